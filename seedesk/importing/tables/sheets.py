"""Which sheet holds the table, or which sheets do, where there is one for each sprint or person."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.progress import Progress, part_of
from seedesk.history.notices import Notice
from seedesk.importing.files.book import Book
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT
from seedesk.importing.grids.grid import Grid
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.recipe import Recipe
from seedesk.importing.tables.outlines import with_heads_as_projects
from seedesk.importing.tables.sections import with_projects, with_statuses, with_titles_as_columns
from seedesk.importing.tables.stacking import side_by_side, stacked
from seedesk.importing.tables.table import Table, find_table
from seedesk.text.headings import has_word, heading
from seedesk.text.senses import SPENT, Sense
from seedesk.text.spelling import same

_FEWEST_EFFORTS, _TEXTS, _MOST_MEASURES = 3, 500, 100
_WORK = Sense.EFFORT | Sense.PERSON | Sense.TIME | Sense.DURATION | Sense.TOTAL | Sense.PROJECT | SPENT
_BEFOREHAND = Sense.SIZE | Sense.THING | Sense.ESTIMATE
_ALIKE = 0.75
"""A sheet with this share of the largest one's size is as good, and the first of such is taken."""
_ENOUGH_CELLS = 200_000
"""A sheet this large that has efforts is taken without reading the rest."""


def find_sheet(
    book: Book, recipe: Recipe, wanted: Collection[str], progress: Progress, *, finished: bool = True
) -> tuple[str, Table, list[Notice]]:
    """The sheet of `finished` work has efforts; one of new work had better not. A stack has no name."""
    tables, notices = _tables(book, replace(recipe, keep_rows=(), drop_rows=()), wanted, progress)
    turned = _transposed(tables, wanted) if finished else {}
    tables |= turned
    stacks = _stacks(tables, book.hidden if finished else tables)
    stack = stacks[0]
    if stacks[1:]:
        scores = [_score(stack, tables, wanted, finished, stack[0] in book.hidden) for stack in stacks]
        *best, size = max(scores)
        stack = next(each for each, its in zip(stacks, scores, strict=True) if its >= (*best, _ALIKE * size))
    sheet, table = stack[0], tables[stack[0]]
    if finished and book.separator == "" and len(table.rows) and (table.grid.forms <= TEXT).all():
        raise Unsettled(Question("separator", say("tables.no-separator"), ((" ", say("tables.spaces")),)))
    if others := [name for name in tables if name not in (*stack, *book.hidden) and _efforts(tables[name])]:
        twins = [sheet, *(name for name in others if _are_alike(tables, sheet, name))]
        if finished and len(twins) == 2 and not stack[1:] and not _has_actuals(table):
            answers = tuple((name, "") for name in twins)
            raise Unsettled(Question("sheet", say("tables.plan-or-actual", sheets=twins), answers))
        notices.append(Notice("other-sheets", message("tables.other-sheets", sheet=stack, others=others)))
    if len(parts := [part for name in stack for part in side_by_side(tables[name])]) > 1:
        table, step = stacked(parts)
        if len(parts) == len(stack):
            table = with_statuses(with_projects(table, stack, at := table.ids // step), stack, at)
        key = "tables.stacked-sheets" if stack[1:] else "tables.stacked-tables"
        notices.append(
            Notice("stacked", message(key, sheets=[*map(str.strip, stack)], count=len(parts), step=step))
        )
    if finished:
        table = with_titles_as_columns(with_heads_as_projects(table))
    if sheet in turned:
        notices.append(Notice("transposed", message("tables.transposed")))
    return "" if stack[1:] else sheet, table.under(recipe), notices


def _tables(
    book: Book, recipe: Recipe, wanted: Collection[str], progress: Progress
) -> tuple[dict[str, Table], list[Notice]]:
    """Of each sheet that may be meant, and why any could not be read."""
    sheets, tables, refusals = sorted(book.sheets, key=book.hidden.__contains__), {}, {}
    if recipe.sheet and sheets != [""] and not (recipe.replayed and len(sheets) == 1):
        sheets = [book.sheet_named(recipe.sheet, "sheet")]
    for step, sheet in enumerate(sheets):
        try:
            grid = book.grid(sheet, part_of(progress, step, len(sheets)))
            if len(grid.rows) or grid.names is not None:
                tables[sheet] = find_table(grid, recipe, wanted)
                if grid.forms.size > _ENOUGH_CELLS and _efforts(tables[sheet]):
                    break
        except SeedeskError as error:
            refusals[sheet] = error
    if refusals and not any(map(_efforts, tables.values())):
        raise next(iter(refusals.values()))
    if not tables:
        named = len(sheets) == 1 and sheets[0]
        raise SeedeskError(say("tables.empty-sheet", sheet=named) if named else say("tables.empty-file"))
    unread = (message("tables.sheet-unread", sheet=name, cause=str(why)) for name, why in refusals.items())
    return tables, [Notice("sheet-unread", text) for text in unread]


def _transposed(tables: dict[str, Table], wanted: Collection[str]) -> dict[str, Table]:
    """Where no sheet has a column of effort, those that list an effort and a size or estimate downwards."""
    # A project's name may look like a heading of effort, as HR portal does.
    headings = (table.headings[name] for table in tables.values() for name in _efforts(table))
    if any(said.only(_WORK) or said.has(SPENT) for said in headings):
        return {}
    turned = {
        sheet: find_table(table.grid.transposed(), table.recipe, wanted)
        for sheet, table in tables.items()
        if _lists_measures(table.grid)
    }
    efforts = sum(max(_efforts(table).values(), default=0) for table in turned.values())
    return turned if efforts >= _FEWEST_EFFORTS else {}


def _lists_measures(grid: Grid) -> bool:
    if grid.names is not None or len(grid.rows) > _MOST_MEASURES:
        return False
    labels = (heading(grid.columns[0].text(row)) for row in range(len(grid.rows)))
    plain = [said for said in labels if not said.other_words]
    return any(said.may_be_spent for said in plain) and any(said.has(_BEFOREHAND) for said in plain)


def _stacks(tables: dict[str, Table], alone: Collection[str]) -> list[list[str]]:
    """Sheets go together if they are laid out alike and list other work. A copy lists the same."""
    stacks: list[list[str]] = []
    for name in tables:
        alike = [stack for stack in stacks if name not in alone and _are_alike(tables, stack[0], name)]
        alike.sort(key=lambda stack: tables[stack[0]].columns.keys() != tables[name].columns.keys())
        if stack := next((its for its in alike if not any(_repeats(tables, at, name) for at in its)), None):
            stack.append(name)
        else:
            stacks.append([name])
    return stacks


def _are_alike(tables: dict[str, Table], one: str, other: str) -> bool:
    """In the headings of their efforts and in most others, but those of days; and neither is a plan."""
    names = []
    for table in (tables[one], tables[other]):
        headed = (name for name, j in table.columns.items() if table.header.labels[j])
        names.append({same(name) for name in headed if not table.headings[name].just(Sense.PERIOD)})
    shared = names[0] & names[1]
    efforts = all(shared.intersection(map(same, _efforts(tables[name]))) for name in (one, other))
    # Stories and their tasks share many headings too, but each has some that the other lacks.
    most = len(shared) / len(names[0] | names[1]) > (0.5 if shared in names else 0.65) if shared else False
    return efforts and most and _weight(one) == _weight(other)


def _repeats(tables: dict[str, Table], one: str, other: str) -> bool:
    """Whether most tasks of one are in the other. With other actuals or days, they were only carried over.

    The hours on sheets such as Week 1 and Week 2 are each week's own, however they are headed.
    """
    tasks, periods = [], has_word(one, "period") and has_word(other, "period")
    for table in (tables[one], tables[other]):
        naming = max(table.columns, key=lambda name: len(table.cells[name].present(TEXT)))
        words, keyed = table.cells[naming], table.headings[naming].has(Sense.ID)
        spent = table.cells[next(iter(_efforts(table)))] if periods or _has_actuals(table) else words
        rows = np.flatnonzero((words.forms == TEXT) & (spent.forms >= TEXT))[:_TEXTS].tolist()
        # A story's key tells it from others, even where two sheets disagree on its day.
        is_story = keyed and any(said.has(Sense.ESTIMATE) for said in table.headings.values())
        days = [cells for cells in table.cells.values() if cells.tally[DATE] and not is_story][:1]
        tasks.append({(same(words.text(row)), *(its.text(row) for its in (spent, *days))) for row in rows})
    return 2 * len(tasks[0] & tasks[1]) > min(map(len, tasks)) + 1


def _score(
    stack: list[str],
    tables: dict[str, Table],
    wanted: Collection[str],
    finished: bool,
    hidden: bool,
) -> tuple[float, ...]:
    table, efforts = tables[stack[0]], sum(max(_efforts(tables[at]).values(), default=0) for at in stack)
    named = sum(table.named(name) is not None for name in wanted) if len(table.rows) else 0
    # A report that lists the same rows under several headings is no larger for it.
    rows = len(stack) * np.unique([cells.codes for cells in table.cells.values()], axis=-1).shape[-1]
    amounts = sum(cells.tally[NUMBER] + cells.tally[QUANTITY] > 0 for cells in table.cells.values())
    width = amounts - len(_efforts(table)) + 1 + sum(map(bool, table.header.labels)) / 4
    size = math.sqrt(min(rows, efforts or rows) * width)
    if not finished:
        return named, efforts == 0, size
    size *= 2 if _has_actuals(table) else _weight(stack[0])
    enough = efforts >= _FEWEST_EFFORTS
    rank = _rank_as_summary(table, efforts, tables)
    return enough and not hidden, named + enough, efforts > 0 and not hidden, rank, size


def _rank_as_summary(table: Table, efforts: int, tables: dict[str, Table]) -> int:
    """Rows that sum up other sheets go first if they are projects with sizes, and last if they are totals."""
    others, said = {name: its for name, its in tables.items() if _efforts(its)}, [*table.headings.values()]
    sheets = {*map(same, others)}
    texts = (its.distinct_texts[:_TEXTS] for its in table.cells.values())
    names_sheets = any(2 * len(sheets & {*map(same, map(str, its))}) > efforts for its in texts)
    if not any(its.has(Sense.SIZE | Sense.COUNT) for its in said):
        return -names_sheets
    lists_work = any(its.has(Sense.SIZE | Sense.THING) for its in said) and not said[0].has(
        Sense.PERIOD | Sense.WHO
    )
    return lists_work and (names_sheets or any(_breaks_down(other, table) for other in others.values()))


def _breaks_down(lines: Table, register: Table) -> bool:
    """Whether one has several rows for each that the other's first column names."""
    keys, again = (next(iter(table.cells.values())) for table in (register, lines))
    names = [{*its.distinct_texts.tolist()} for its in (keys, again)]
    is_once = len(names[0]) == keys.tally[TEXT] and len(again) >= 2 * len(keys)
    return is_once and 2 * len(names[0] & names[1]) > len(names[0] | names[1])


def _weight(sheet: str) -> float:
    """By its name, a sheet may hold what was spent, or only what was planned."""
    return 2 if heading(sheet).has(SPENT) else 0.5 if heading(sheet).has(Sense.ESTIMATE | Sense.FIRST) else 1


def _has_actuals(table: Table) -> bool:
    """Whether an effort is headed so, or stands beside its estimate."""
    planned = any(said.has(Sense.ESTIMATE, but=Sense.DATE) for said in table.headings.values())
    return any(planned or table.headings[name].has(SPENT) for name in _efforts(table))


def _efforts(table: Table) -> dict[str, int]:
    """The columns that may hold work that was spent, with how many amounts each has."""
    found, periods = {}, sum(said.just(Sense.PERIOD) for said in table.headings.values())
    for name, said in table.headings.items():
        its = table.cells[name]
        timed = said.has(Sense.TIME | Sense.DURATION, but=Sense.ESTIMATE | Sense.START | Sense.END)
        summed = said.just(Sense.TOTAL) and (periods >= _FEWEST_EFFORTS or its.tally[QUANTITY])
        if (
            said.may_be_spent
            or summed
            or (timed and (its.tally[QUANTITY] or said.unit or said.only(Sense.DURATION)))
        ):
            found[name] = int(np.sum(its.numbers > 0))
    return {name: count for name, count in found.items() if count}
