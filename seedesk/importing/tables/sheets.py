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
from seedesk.importing.text.headings import Heading, Sense, heading
from seedesk.importing.text.spelling import same

_FEWEST_EFFORTS, _TEXTS = 3, 500
_SPENT = Sense.ACTUAL | Sense.SPENT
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
    rivals = {name: its for score, name, its in found if score[0] >= best[0] > 0}
    if finished and rivals:
        sheet = _sheet_of_actuals(sheet, {name: rivals[name] for name in rivals if name not in book.hidden})
        table = rivals[sheet]
    notices = [
        Notice("sheet-unread", message("tables.sheet-unread", sheet=name, cause=str(why)))
        for name, why in refusals.items()
    ]
    if others := [name for name in rivals if name != sheet]:
        notices.append(Notice("other-sheets", message("tables.other-sheets", sheet=sheet, others=others)))
    return sheet, table, notices


def _sheet_of_actuals(sheet: str, tables: dict[str, Table]) -> str:
    """The fullest `sheet`, unless it may hold the totals of the other `tables`, or the plan for one."""
    if sheet not in tables or len(tables) == 1:
        return sheet
    table, names = tables[sheet], {name: _texts(its) for name, its in tables.items()}
    # A list of projects may have a sheet for each, but it also has their sizes.
    summed = [name for name in tables if name != sheet and any(same(name) in its for its in names[sheet])]
    sized = any(said.has(Sense.SIZE | Sense.COUNT) for said in table.headings.values())
    if 2 * len(summed) > len(table.rows) and not sized:
        answers = tuple((name, "") for name in (*summed, sheet))
        raise Unsettled(Question("sheet", say("tables.sheet-of-totals", sheet=sheet), answers))
    if any(said.has(_SPENT) and said.about_effort for said in table.headings.values()):
        return sheet
    tasks = {name: max(its, key=len, default=set()) for name, its in names.items()}
    twins = [name for name in tables if 2 * len(tasks[name] & tasks[sheet]) > len(tasks[sheet])]
    twins = [name for name in twins if len(tables[name].columns) == len(table.columns)]
    planned = [name for name in tables if heading(name).has(Sense.ESTIMATE | Sense.FIRST, but=_SPENT)]
    actual = [name for name in tables if heading(name).has(_SPENT) and (name in twins or sheet in planned)]
    if len(actual) == 1:
        return actual[0]
    if len(twins) > 1 and (sheet in planned or (len(twins) == 2 and not {*twins} & {*planned})):
        answers = tuple((name, "") for name in twins)
        raise Unsettled(Question("sheet", say("tables.plan-or-actual", sheets=twins), answers))
    return sheet


def _texts(table: Table) -> list[set[str]]:
    """Those of each column."""
    columns = table.cells.values()
    return [{same(str(text)) for text in its.distinct.values[its.present(TEXT)[:_TEXTS]]} for its in columns]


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
    headed = sum(map(bool, table.header.labels)) or len(amounts)
    size = math.sqrt(min(rows, efforts or rows)) * (sum(map(bool, amounts.values())) + headed / 4)
    if not finished:
        return named, efforts == 0, size
    actual = any(table.headings[name].has(_SPENT) and amounts[name] for name in spent)
    size *= 2 if actual else 1
    return named + (efforts >= _FEWEST_EFFORTS), bool(spent), visible and rows >= _FEWEST_EFFORTS, size


def _may_be_spent(said: Heading, cells: Cells) -> bool:
    timed = said.has(Sense.TIME | Sense.DURATION) and cells.tally[QUANTITY] > 0
    actual = said.just(Sense.ACTUAL, Sense.TIME)
    return (said.about_effort or timed or actual) and not said.has(Sense.ESTIMATE)
