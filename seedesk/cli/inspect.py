import argparse
import sys
from pathlib import Path

import pandas as pd

from seedesk.cli.reading import add_reading_options, as_option, naming_options, print_notices, recipe_from
from seedesk.common.errors import SeedeskError
from seedesk.common.files import is_project
from seedesk.common.words import count
from seedesk.history.columns import Column, Role
from seedesk.history.notices import Notice
from seedesk.importing.columns.samples import sample_values
from seedesk.importing.draft import Draft, draft_book
from seedesk.importing.files.book import Book, open_book
from seedesk.importing.questions import Unsettled
from seedesk.importing.recipe import Recipe
from seedesk.reports.tables import csv_text

_WIDEST_NAME = 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a spreadsheet or a project")
    parser.add_argument("--csv", action="store_true", help="print the typed table instead")
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    recipe = recipe_from(arguments)
    if is_project(arguments.file):
        from seedesk.project.file import load_project

        if recipe != Recipe():
            raise SeedeskError(
                "A project keeps the choices that it was imported with. Give no reading option."
            )
        history = load_project(arguments.file).history
        columns, table, notices, unit, facts = (
            history.columns,
            history.table,
            history.notices,
            history.unit,
            [],
        )
    else:
        with naming_options():
            book = open_book(arguments.file, recipe)
            draft = draft_book(book, recipe)
            columns, unit, facts = draft.columns, draft.unit, _facts(book, draft)
            table, notices = _table(draft)
    print_notices(notices)
    sys.stdout.write(csv_text(table) if arguments.csv else _description(columns, table, unit, facts))


def _table(draft: Draft) -> tuple[pd.DataFrame, list[Notice]]:
    """Not knowing the effort column changes no value, so the table can be shown all the same."""
    for question in draft.questions:
        if question.option != "effort" or draft.records.empty:
            raise Unsettled(question)
    if draft.questions:
        return draft.records, [
            *draft.notices,
            Notice("no-effort-column", draft.questions[0].spelt(as_option)),
        ]
    return draft.history.table, draft.notices


def _facts(book: Book, draft: Draft) -> list[str]:
    grid, row = draft.table.grid, draft.table.header.row
    facts = [f"Sheet: {draft.sheet}"] if draft.sheet else []
    if book.encoding:
        facts.append(f"Encoding: {book.encoding}")
    if book.separator:
        facts.append(f"Separator: {book.separator!r}")
    if grid.names is None:
        facts.append("Header: none" if row is None else f"Header: row {grid.rows[row]}")
    return facts


def _description(columns: list[Column], table: pd.DataFrame, unit: str, facts: list[str]) -> str:
    effort = next((column.name for column in columns if column.role == Role.EFFORT), None)
    lines = [
        *facts,
        f"Table: {count(len(table), 'project' if effort else 'row')}, {count(len(columns), 'column')}",
    ]
    lines += [f"Effort: {effort} ({unit or 'unit not stated'})" if effort else "Effort: not chosen", ""]
    width = min(max(len("Column"), *(len(column.name) for column in columns)), _WIDEST_NAME)
    lines.append(f"{'Column':<{width}}  {'Kind':<11}  {'Role':<12}  Values")
    for column in columns:
        lines.append(
            f"{column.name:<{width}}  {column.kind:<11}  {column.role:<12}  "
            f"{sample_values(column, table[column.name])}"
        )
        if column.reason:
            lines.append(f"{'':<{width + 29}}{column.reason}")
    return "\n".join(lines) + "\n"
