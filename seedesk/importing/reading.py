"""A spreadsheet, pasted cells or a DataFrame as a history."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.history.columns import Column, Kind
from seedesk.history.history import History
from seedesk.importing.draft import Draft
from seedesk.importing.drafting import draft_book
from seedesk.importing.files.book import open_book
from seedesk.importing.options import recipe_of
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.recipe import ColumnChoice, Recipe
from seedesk.importing.roles.exclusions import FOR_NOW
from seedesk.importing.sources import Pasted, Source

_NO_CHOICES = Recipe()


@dataclass(frozen=True, eq=False)
class Imported:
    history: History
    recipe: Recipe
    """Makes the same choices when the file has changed."""


def read_history(source: Source, **options: Any) -> History:
    """Read past work from a path, a DataFrame or `Pasted` cells, guessing as the wizard does.

    Columns, by name, whatever the case and spacing:
        effort, own_estimate, group, name, title, date, start, duration, status: the column with that role.
        numeric, categorical: lists of drivers. Once a driver is named, only named drivers are used.
        ordinal: a dict of drivers, each with its levels from lowest to highest; or a list.
        use, ignore: columns to add to the guessed drivers, or to take from them.
        keep_codes: columns in which a value such as -1 is a number, and no code for "not known".
    The rows:
        statuses: a dict from a status to "finished", "under_way", "open" or "cancelled".
        items: "projects" or "tasks".
    A time log:
        roll_up: the column or columns to add its entries up by, or False for the rows as they are.
        split_by: the columns that split the effort into parts, or False for none.
        details: a second table to join by name: a path, a sheet of the same workbook or a DataFrame.
        details_sheet: its sheet, or "" to join no other sheet of the same workbook.
    The table:
        sheet; header_row (from 1, or 0 for none); keep_rows and drop_rows (row numbers);
        beside (True to read cells that stand apart from the table too).
    The values:
        unit (of the effort); decimal ("." or ","); day_first; hours_per_day; encoding; separator;
        swapped_dates and hidden_days (True or False, where a refusal asks for them).

    Raises `SeedeskError` where the file cannot be read, or could be read in more than one way.
    """
    in_memory = isinstance(options.get("details"), pd.DataFrame | Pasted)
    details = open_book(options.pop("details"), _NO_CHOICES) if in_memory else None
    recipe = recipe_of(**options)
    return _settled(draft_book(open_book(source, recipe), recipe, details=details)).history


def import_history(source: Source, recipe: Recipe = _NO_CHOICES, progress: Progress = unwatched) -> Imported:
    return finish(draft_book(open_book(source, recipe), recipe, progress))


def finish(draft: Draft) -> Imported:
    """The draft's guesses become choices, so that a reload does not guess differently."""
    table, recipe = _settled(draft).table, draft.table.recipe
    chosen = {table.named(name) or name: choice.keep_codes for name, choice in recipe.columns.items()}
    lasting = [column for column in draft.columns if column.reason not in FOR_NOW or column.name in chosen]
    columns = {column.name: choice_of(column, chosen.get(column.name, False)) for column in lasting}
    keep = tuple(map(table.grid.mark, table.grid.find(recipe.keep_rows)))
    drop = tuple(map(table.grid.mark, table.grid.find(recipe.drop_rows)))
    recipe = replace(recipe, sheet=draft.sheet or None, columns=columns, keep_rows=keep, drop_rows=drop)
    return Imported(draft.history, replace(recipe, replayed=True))


def choice_of(column: Column, keep_codes: bool) -> ColumnChoice:
    levels, several = tuple(column.levels) if column.kind == Kind.ORDINAL else (), column.multi_valued or None
    return ColumnChoice(column.kind, column.role, levels, several, column.reason, keep_codes, column.part_set)


def _settled(draft: Draft) -> Draft:
    if draft.questions:
        raise Unsettled(draft.questions[0])
    effort = draft.history.effort
    if not (draft.records[effort].to_numpy() > 0).any():
        cause = say("reading.no-positive-effort", effort=effort)
        others = [name for name, values in draft.records.select_dtypes(float).items() if values.max() > 0]
        raise Unsettled(Question("effort", cause, tuple((name, "") for name in others)))
    return draft
