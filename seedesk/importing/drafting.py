"""From an open book to a draft: its table as it is, or added up as a time log and joined with details."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.history.columns import Items, Role, Stage
from seedesk.history.notices import Notice
from seedesk.importing.draft import Draft, draft_records, draft_table, one_each
from seedesk.importing.files.book import Book, open_book
from seedesk.importing.files.decoding import other_encodings
from seedesk.importing.plan_titles import ask_if_plan
from seedesk.importing.problems import Problem
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.recipe import ColumnChoice, Recipe
from seedesk.importing.tables.sheets import find_sheet
from seedesk.importing.tables.table import Table
from seedesk.importing.time_logs.adding_up import Rows, add_up
from seedesk.importing.time_logs.joining import join_details, read_details, sheets_naming, with_listed_status
from seedesk.importing.time_logs.keys import guess_keys, guess_splits
from seedesk.importing.time_logs.log import Keys, Log
from seedesk.importing.worked_out import with_worked_out_columns
from seedesk.text.spelling import same


def draft_book(
    book: Book, recipe: Recipe, progress: Progress = unwatched, details: Book | None = None
) -> Draft:
    """`details` is the book that the recipe's details are in, if it is open already."""
    named = [sheet for sheet in book.sheets if same(sheet) == same(Path(recipe.details or "").name)]
    if recipe.details and named and not Path(recipe.details).exists():
        recipe = replace(recipe, details=None, details_sheet=named[0])
    details = details or open_details(book, recipe)
    taken = same(recipe.details_sheet or "") if details is book else None
    others = replace(book, sheets=[name for name in book.sheets if same(name) != taken] or book.sheets)
    wanted = [*recipe.columns, *(recipe.roll_up or ())]
    sheet, found, notices = find_sheet(others, recipe, wanted, part_of(progress, 0, 2))
    table, worked_out, if_parts = with_worked_out_columns(found)
    notices += worked_out
    if book.encoding and not book.encoding.startswith(("utf", "ascii")) and not recipe.encoding:
        if _is_garbled(table):
            raise Unsettled(other_encodings(say("reading.garbled"), book.encoding, "utf-8"))
        text = message("reading.encoding-guessed", encoding=book.encoding)
        notices.append(Notice("encoding-guessed", text))
    log, keys, question = _as_log(table, details is not None, part_of(progress, 1, 2))
    draft = log.draft
    if keys or details:
        draft = _combined(log, keys, recipe, details, sheet if details is book else None)
    if not details and recipe.details_sheet is None:
        draft = _with_own_details(draft, log, keys, recipe, book, sheet)
    questions = one_each(question or ask_if_plan(draft, sheet), if_parts, *draft.questions)
    problems = [*map(Problem, notices), *draft.problems]
    return replace(draft, sheet=sheet, problems=problems, questions=questions)


def open_details(book: Book, recipe: Recipe) -> Book | None:
    """A sheet without a file is one of `book`."""
    if not recipe.details:
        return book if recipe.details_sheet else None
    try:
        return open_book(recipe.details, Recipe())
    except SeedeskError as error:
        raise SeedeskError(say("time_logs.details-unread", cause=str(error))) from error


def _with_own_details(draft: Draft, log: Log, keys: Keys, recipe: Recipe, book: Book, taken: str) -> Draft:
    """Hours with nothing to estimate them from are joined with a sheet that has their sizes or estimates."""
    named = draft.with_role(Role.NAME)
    if not named or not draft.effort or draft.history.numeric_inputs or draft.questions or recipe.only_named:
        return draft
    for sheet in sheets_naming(book, draft.records[named], {taken}):
        with suppress(SeedeskError):
            joined = _combined(log, keys, replace(recipe, details_sheet=sheet), book, taken)
            as_before = len(joined.history.table) > len(draft.history.table) / 2 and not joined.questions
            if as_before and joined.history.numeric_inputs:
                return joined
    return draft


def _combined(log: Log, keys: Keys, recipe: Recipe, details: Book | None, taken: str | None) -> Draft:
    """Its table stays the sheet's own, with the guesses about adding up and joining in its recipe."""
    entries, table, settled, questions = log.draft, log.draft.table, recipe, [*log.draft.questions]
    if not entries.effort:
        return entries
    sheets = read_details(details, taken, recipe, entries.unit) if details else []
    if keys:
        splits = guess_splits(log, keys) if recipe.split_by is None else _named(table, recipe.split_by)
        has_status = any(column.role == Role.STATUS for sheet in sheets for column in sheet.columns)
        rows = add_up(log, entries.effort, keys, splits, has_status)
        settled = replace(recipe, roll_up=keys, split_by=splits)
    else:
        anchors = (column for column in entries.columns if column.role in (Role.EFFORT, Role.NAME))
        known = {column.name: ColumnChoice(role=column.role, reason=column.reason) for column in anchors}
        rows = Rows(entries.records, known, entries.items, entries.reading_problems(entries.records))
    if details:
        rows, joined = join_details(rows, sheets, Path(recipe.details or "").name)
        settled = replace(settled, details_sheet=joined.sheet or None)
        if taken is not None:
            rows = with_listed_status(rows, details, {taken, joined.sheet}, recipe, entries.unit)
        questions += [each for each in joined.questions if each.option not in ("effort", "statuses")]
    draft = draft_records(rows.records, _for_rows(rows, entries.unit, recipe))
    draft = replace(draft, questions=questions + draft.questions, problems=rows.problems + draft.problems)
    return replace(draft, table=replace(table, recipe=settled), read_as=entries.read_as)


def _for_rows(rows: Rows, unit: str, recipe: Recipe) -> Recipe:
    """The user's choices overrule what is `known`, and the other columns are guessed as in any table."""
    finished = dict.fromkeys((say("time_logs.active"), say("time_logs.ended")), Stage.FINISHED)
    merged = replace(recipe, columns=rows.known, unit=unit, items=recipe.items or rows.items)
    merged = replace(merged, statuses={**finished, **recipe.statuses}, keep_rows=(), drop_rows=(), mends=())
    for name, choice in recipe.columns.items():
        if choice.role:
            merged = merged.with_role(name, choice.role)
        known = rows.known.get(name, choice)
        both = choice if choice.role else replace(choice, role=known.role, part_set=known.part_set)
        merged = replace(merged, columns={**merged.columns, name: both})
    return merged


def _as_log(table: Table, joined: bool, progress: Progress) -> tuple[Log, Keys, Question | None]:
    """The sheet's own rows, and what they are to be added up by, if they are the entries of a log."""
    recipe = table.recipe
    # The other choices may be for columns that only adding up or joining will bring.
    choices = {name: choice for name, choice in recipe.columns.items() if table.named(name)}
    own = table if choices == recipe.columns else replace(table, recipe=replace(recipe, columns=choices))
    log = Log(draft_table(own, progress, as_is=bool(recipe.roll_up)))
    guess = guess_keys(log) if recipe.roll_up is None else None
    keys, question = guess or (_named(table, recipe.roll_up or ()), None)
    if keys and len(log.draft.records) < len(table.rows):  # equal entries are no repeats
        log = Log(draft_table(own, progress, as_is=True))
    elif not keys and not joined and own is not table:
        log = Log(draft_table(table, progress))
    if guess and not keys:
        notice = Notice("entries-as-tasks", message("time_logs.entries-as-tasks"))
        problems = [Problem(notice), *log.draft.problems]
        log = Log(replace(log.draft, problems=problems, items=recipe.items or Items.TASKS))
    return log, keys, question


def _is_garbled(table: Table) -> bool:
    """Another script, read in a Western code page, comes out as accented letters and signs only."""
    names = "".join(table.columns)
    return 2 * sum("\x7f" < letter <= "\xff" for letter in names) > len(names)


def _named(table: Table, names: Keys) -> Keys:
    for name in names:
        if not table.named(name):
            raise SeedeskError(say("time_logs.no-column", name=name, columns=[*table.columns]))
    return tuple(dict.fromkeys(filter(None, map(table.named, names))))
