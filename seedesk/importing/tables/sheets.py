"""Which sheet holds the table."""

import math
from collections.abc import Collection

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.progress import Progress, part_of
from seedesk.history.notices import Notice
from seedesk.importing.files.book import Book
from seedesk.importing.grids.cells import NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.recipe import Recipe
from seedesk.importing.tables.table import Table, find_table
from seedesk.importing.text.headings import Heading, Sense
from seedesk.importing.text.spelling import same

_FEWEST_EFFORTS = 3
_ALIKE = 0.75
"""A sheet with this share of the largest one's size is as good, and the first of such is taken."""
_ENOUGH_CELLS = 200_000
"""A sheet this large that fits is taken without reading the rest."""


def find_sheet(
    book: Book, recipe: Recipe, wanted: Collection[str], progress: Progress, *, finished: bool = True
) -> tuple[str, Table, list[Notice]]:
    """The sheet of `finished` projects has efforts; one of new projects had better not."""
    sheets = _allowed(book, recipe)
    found: list[tuple[tuple[float, ...], str, Table]] = []
    refusals: dict[str, SeedeskError] = {}
    for step, sheet in enumerate(sheets):
        if sheet in book.hidden and any(score[0] for score, _, _ in found):
            break
        try:
            grid = book.grid(sheet, part_of(progress, step, len(sheets)))
            if not len(grid.rows) and grid.names is None:
                continue
            table = find_table(grid, recipe, wanted)
        except SeedeskError as error:
            refusals[sheet] = error
            continue
        if finished and book.separator == "" and len(table.rows) and (grid.forms <= TEXT).all():
            raise Unsettled(Question("separator", say("tables.no-separator"), ((" ", say("tables.spaces")),)))
        if len(sheets) == 1:
            return sheet, table, []
        found.append((_score(table, wanted, finished, sheet not in book.hidden), sheet, table))
        if found[-1][0][0] and grid.forms.size > _ENOUGH_CELLS:
            break
    if refusals and not any(score[0] for score, _, _ in found):
        raise next(iter(refusals.values()))
    if not found:
        named = len(sheets) == 1 and sheets[0]
        raise SeedeskError(say("tables.empty-sheet", sheet=named) if named else say("tables.empty-file"))
    best = max(score for score, _, _ in found)
    sheet, table = next((name, its) for score, name, its in found if score >= (*best[:-1], _ALIKE * best[-1]))
    notices = [
        Notice("sheet-unread", message("tables.sheet-unread", sheet=name, cause=str(why)))
        for name, why in refusals.items()
    ]
    if rivals := [name for score, name, _ in found if name != sheet and score[0] >= best[0] > 0]:
        notices.append(Notice("other-sheets", message("tables.other-sheets", sheet=sheet, others=rivals)))
    return sheet, table, notices


def _allowed(book: Book, recipe: Recipe) -> list[str]:
    """Hidden sheets come last."""
    if recipe.sheet and book.sheets != [""]:
        if chosen := [sheet for sheet in book.sheets if same(sheet) == same(recipe.sheet)]:
            return [recipe.sheet] if recipe.sheet in chosen else chosen[:1]
        if not (recipe.replayed and len(book.sheets) == 1):
            answers = tuple((sheet, "") for sheet in book.sheets)
            raise Unsettled(Question("sheet", say("tables.no-such-sheet", sheet=recipe.sheet), answers))
    return sorted(book.sheets, key=book.hidden.__contains__)


def _score(table: Table, wanted: Collection[str], finished: bool, visible: bool) -> tuple[float, ...]:
    amounts = {name: cells.tally[NUMBER] + cells.tally[QUANTITY] for name, cells in table.cells.items()}
    spent = [name for name, said in table.headings.items() if _may_be_spent(said, table.cells[name])]
    efforts = max((amounts[name] for name in spent), default=0)
    named = sum(table.named(name) is not None for name in wanted) if len(table.rows) else 0
    # A report that lists the same rows under several headings is no larger for it.
    rows = len(pd.DataFrame({name: cells.codes for name, cells in table.cells.items()}).drop_duplicates())
    size = math.sqrt(min(rows, efforts or rows)) * (sum(map(bool, amounts.values())) + len(amounts) / 4)
    if not finished:
        return named, efforts == 0, size
    actual = any(table.headings[name].has(Sense.ACTUAL | Sense.SPENT) and amounts[name] for name in spent)
    size *= 2 if actual else 1
    return named + (efforts >= _FEWEST_EFFORTS), bool(spent), visible and rows >= _FEWEST_EFFORTS, size


def _may_be_spent(said: Heading, cells: Cells) -> bool:
    timed = said.has(Sense.TIME | Sense.DURATION) and cells.tally[QUANTITY] > 0
    actual = said.just(Sense.ACTUAL, Sense.TIME)
    return (said.about_effort or timed or actual) and not said.has(Sense.ESTIMATE)
