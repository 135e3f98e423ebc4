"""A second table, with the facts of each project, joined to the first by name."""

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.progress import unwatched
from seedesk.history.columns import Kind, Role
from seedesk.history.notices import Notice
from seedesk.importing.draft import Draft, draft_table
from seedesk.importing.files.book import Book
from seedesk.importing.grids.cells import TEXT
from seedesk.importing.problems import Problem
from seedesk.importing.recipe import Recipe
from seedesk.importing.tables.table import find_table
from seedesk.importing.time_logs.adding_up import Rows
from seedesk.text.headings import heading
from seedesk.text.senses import Sense
from seedesk.text.spelling import cell_text, same


def sheets_naming(book: Book, names: pd.Series, taken: Container[str]) -> Iterator[str]:
    """The other visible sheets that have a column with most of these names, each about once."""
    sheets = [sheet for sheet in book.sheets if sheet not in taken and sheet not in book.hidden]
    wanted = {*_spellings(names).dropna()} if sheets else set()
    for sheet in sheets:
        with suppress(SeedeskError):
            columns = book.grid(sheet, unwatched).columns
            texts = (its.distinct_texts for its in columns if 2 * len(its.distinct_texts) > its.tally[TEXT])
            if any(2 * len(wanted.intersection(map(same, map(str, its)))) > len(wanted) for its in texts):
                yield sheet


def read_details(book: Book, taken: str | None, recipe: Recipe, unit: str) -> list[Draft]:
    """Each sheet that may hold them. `taken` is the one that holds the hours, if that is in this book."""
    sheets = [sheet for sheet in book.sheets if sheet != taken]
    if recipe.details_sheet and book.sheets != [""]:
        sheets = [book.sheet_named(recipe.details_sheet, "details_sheet")]
    choices = {name: choice for name, choice in recipe.columns.items() if choice.role != Role.EFFORT}
    own = replace(recipe.for_other_cells(), unit=unit, mends=recipe.mends, columns=choices)
    grids = {sheet: grid for sheet in sheets if len((grid := book.grid(sheet, unwatched)).rows)}
    return [replace(draft_table(find_table(grid, own)), sheet=sheet) for sheet, grid in grids.items()]


def join_details(rows: Rows, sheets: list[Draft], file: str) -> tuple[Rows, Draft]:
    """With the sheet that was joined. A project that only the details have is added, to be estimated."""
    key, details, their_key = _best_match(rows, sheets)
    file = file or details.sheet or say("time_logs.table")
    own, theirs = _spellings(rows.records[key]), _spellings(details.records[their_key])
    facts = details.records[theirs.notna() & ~theirs.duplicated()]
    twice = details.records[theirs.notna() & theirs.duplicated() & ~details.records.duplicated()]
    matches = own.map(pd.Series(facts.index, theirs[facts.index]))
    unmatched, extra = rows.records[key][matches.isna()], facts[~facts.index.isin(matches)]
    by_name = key in rows.known and rows.known[key].role == Role.NAME
    records, added = rows.records, extra.index if by_name else extra.index[:0]
    ids = [*records.index, *range(records.index.max() + 1, records.index.max() + 1 + len(added))]
    facts = facts.reindex([*matches, *added]).set_axis(ids)
    columns = dict(records.reindex(ids).items())
    columns[key] = columns[key].astype(object).fillna(facts.pop(their_key).dropna().map(cell_text))
    spelt = {same(name): name for name in columns}
    for name, values in facts.items():
        if (twin := spelt.get(same(name), name)) in rows.known:
            twin = say("time_logs.from-details", name=name)
        columns[twin] = values.astype(object).fillna(columns[twin]) if twin in columns else values
    joined = message("time_logs.joined", count=int(matches.notna().sum()), file=file, column=key)
    lists = {
        "no-details": unmatched,
        "only-details" if by_name else "unused-details": extra[their_key],
        "details-twice": twice[their_key],
    }
    notices = [Notice("details-joined", joined)]
    for code, cells in lists.items():
        if names := [*map(cell_text, cells.dropna().unique())]:
            text = message(f"time_logs.{code}", count=len(names), names=names, file=file)
            notices.append(Notice(code, text))
    read = [replace(its, notice=its.notice.about(file)) for its in details.reading_problems(details.records)]
    problems = [*rows.problems, *map(Problem, notices), *read]
    return Rows(pd.DataFrame(columns), rows.known, rows.items, problems), details


def with_listed_status(rows: Rows, book: Book, taken: Container[str], recipe: Recipe, unit: str) -> Rows:
    """Joined with a third sheet too, if only that says what is finished."""
    key = rows.name_column
    if key is None or any(heading(name).has(Sense.STATUS) for name in rows.records):
        return rows
    for sheet in sheets_naming(book, rows.records[key], taken):
        listed = read_details(book, None, replace(recipe, details_sheet=sheet), unit)
        if listed[0].with_role(Role.STATUS) is not None:
            return join_details(rows, listed, "")[0]
    return rows


def _best_match(rows: Rows, sheets: list[Draft]) -> tuple[str, Draft, str]:
    """The pair of columns with the most names in common. That of the details tells its rows apart."""
    name = rows.name_column
    texts = rows.records.select_dtypes(["str", object])
    own = {each: {*_spellings(values).dropna()} for each, values in texts.items()}
    ranked = []
    for details, column in ((sheet, column) for sheet in sheets for column in sheet.columns):
        values = details.records[column.name]
        if column.kind == Kind.DATE or values.nunique() <= values.count() / 2:
            continue
        theirs = {*_spellings(values).dropna()}
        for each, names in own.items():
            alike = same(each) == same(column.name)
            # A size of 12 is no project number 12.
            if (column.kind != Kind.NUMERIC or alike) and names & theirs:
                score = (len(names & theirs), alike, each == name, len(details.columns))
                ranked.append((score, each, details, column.name))
    if not ranked:
        names = rows.records[name or rows.records.columns[0]].dropna().unique()[:3]
        raise SeedeskError(say("time_logs.no-match", names=[*map(cell_text, names)]))
    return max(ranked, key=lambda entry: entry[0])[1:]


def _spellings(values: pd.Series) -> pd.Series:
    """Equal for names that differ only in case or spacing."""
    return values.map({value: same(cell_text(value)) for value in values.dropna().unique()})
