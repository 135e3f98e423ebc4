"""A spreadsheet, pasted cells or a DataFrame as a history."""

from dataclasses import dataclass, replace
from typing import Any

from seedesk.common.progress import Progress, unwatched
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.history import History
from seedesk.importing.draft import Draft, draft_book
from seedesk.importing.files.book import open_book
from seedesk.importing.options import recipe_of
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.recipe import ColumnChoice, Recipe
from seedesk.importing.roles.guessing import FOR_NOW
from seedesk.importing.sources import Source

_NO_CHOICES = Recipe()


@dataclass(frozen=True, eq=False)
class Imported:
    history: History
    recipe: Recipe
    """Makes the same choices when the file has changed."""


def read_history(source: Source, **options: Any) -> History:
    """Read finished projects from a path, a DataFrame or `Pasted` cells, guessing as the wizard does.

    Columns, by name, whatever the case and spacing:
        effort, own_estimate, name, date, duration: the column with that role.
        numeric, categorical: lists of drivers. Once a driver is named, only named drivers are used.
        ordinal: a dict of drivers, each with its levels from lowest to highest; or a list.
        use, ignore: columns to add to the guessed drivers, or to take from them.
    The table:
        sheet; header_row (from 1, or 0 for none); keep_rows and drop_rows (row numbers);
        beside (True to read cells that stand apart from the table too).
    The values:
        unit (of the effort); decimal ("." or ","); day_first; hours_per_day; encoding; separator.

    Raises `SeedeskError` where the file cannot be read, or could be read in more than one way.
    """
    recipe = recipe_of(**options)
    return _settled(draft_book(open_book(source, recipe), recipe)).history


def import_history(source: Source, recipe: Recipe = _NO_CHOICES, progress: Progress = unwatched) -> Imported:
    return finish(draft_book(open_book(source, recipe), recipe, progress))


def finish(draft: Draft) -> Imported:
    """The draft's guesses become choices, so that a reload does not guess differently."""
    table, recipe = _settled(draft).table, draft.table.recipe
    chosen = {table.named(name) for name in recipe.columns}
    columns = {
        column.name: choice_of(column)
        for column in draft.columns
        if column.reason not in FOR_NOW or column.name in chosen
    }
    keep, drop = (
        tuple(map(table.grid.mark, table.grid.find(marks))) for marks in (recipe.keep_rows, recipe.drop_rows)
    )
    replay = replace(
        recipe, sheet=draft.sheet or None, columns=columns, keep_rows=keep, drop_rows=drop, replayed=True
    )
    return Imported(draft.history, replay)


def choice_of(column: Column) -> ColumnChoice:
    levels = tuple(column.levels) if column.kind == Kind.ORDINAL else ()
    return ColumnChoice(column.kind, column.role, levels, column.multi_valued or None, column.reason)


def _settled(draft: Draft) -> Draft:
    if draft.questions:
        raise Unsettled(draft.questions[0])
    effort = draft.history.effort
    if not (draft.records[effort].to_numpy() > 0).any():
        cause = f"{effort} holds no positive number, so there is no finished project to learn from."
        others = [
            c.name
            for c in draft.columns
            if c.kind == Kind.NUMERIC and c.role != Role.EFFORT and (draft.records[c.name] > 0).any()
        ]
        raise Unsettled(Question("effort", cause, tuple((name, "") for name in others)))
    return draft
