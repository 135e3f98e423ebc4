"""`seedesk inspect`: what was understood of a file, what was assumed, and each column's role."""

import argparse
import sys
from pathlib import Path

import pandas as pd

from seedesk.cli.reading import (
    add_reading_options,
    as_option,
    naming_options,
    print_notices,
    reading_flags,
    recipe_from,
)
from seedesk.common.errors import SeedeskError
from seedesk.common.files import is_project
from seedesk.common.messages import message, say
from seedesk.history.columns import Column, Role, Stage
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.overview import largest, overview, stage_name
from seedesk.importing.columns.samples import sample_values
from seedesk.importing.draft import Draft
from seedesk.importing.drafting import draft_book
from seedesk.importing.files.book import Book, open_book
from seedesk.importing.questions import Unsettled
from seedesk.reports.spreadsheets import csv_text

_WIDEST_NAME = 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a spreadsheet or a project")
    parser.add_argument("--csv", action="store_true", help="print the typed table instead")
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if is_project(arguments.file):
        from seedesk.project.project_file import load_project

        if flags := reading_flags(arguments):
            raise SeedeskError(say("inspect.project-is-read", flag=flags[0], file=arguments.file.name))
        history = load_project(arguments.file).history
        table, notices = history.table, history.notices
        sections = [_understood(history), _columns(history.columns, history.records)]
    else:
        with naming_options():
            book = open_book(arguments.file, recipe := recipe_from(arguments))
            draft = draft_book(book, recipe)
            notices = _notices(draft)
        table = draft.history.table if draft.effort else draft.records
        understood = _understood(draft.history) if draft.effort else _without_effort(draft)
        sections = [understood, _assumed(draft), _format(book, draft), _columns(draft.columns, draft.records)]
    print_notices(notices)
    description = "\n".join("\n".join(lines) + "\n" for lines in sections if lines)
    sys.stdout.write(csv_text(table) if arguments.csv else description)


def _notices(draft: Draft) -> list[Notice]:
    """Not knowing the effort column changes no value, so the table can be shown all the same."""
    for question in draft.questions:
        if question.option != "effort" or draft.records.empty:
            raise Unsettled(question)
    return [
        *draft.notices,
        *(Notice.worded("no-effort-column", each.spelt(as_option)) for each in draft.questions),
    ]


def _understood(history: History) -> list[str]:
    rows = message(f"inspect.{history.items}", count=len(history.table))
    tops = [
        message("inspect.one-of-largest", name=name, amount=effort) for name, effort in largest(history, 3)
    ]
    inputs = [column.name for column in history.inputs]
    lines = [
        str(overview(history)),
        say("inspect.table", rows=rows, columns=message("inspect.columns", count=len(history.columns))),
        say(
            "inspect.effort" if history.unit else "inspect.effort-without-unit",
            name=history.effort,
            unit=history.unit,
        ),
        *([say("inspect.largest", rows=tops)] if tops else []),
        say("inspect.drivers" if inputs else "inspect.no-drivers", names=inputs),
    ]
    for stage in Stage:
        if values := [value for value, its in history.statuses.items() if value and its == stage]:
            lines.append(say("inspect.stage", stage=stage_name(stage), values=values))
    return lines + [
        say("inspect.parts", name=name, columns=parts) for name, parts in history.part_sets.items()
    ]


def _without_effort(draft: Draft) -> list[str]:
    rows, columns = (
        message("inspect.rows", count=len(draft.records)),
        message("inspect.columns", count=len(draft.columns)),
    )
    return [say("inspect.table", rows=rows, columns=columns), say("inspect.no-effort")]


def _assumed(draft: Draft) -> list[str]:
    return [
        say("inspect.assumed", column=name, stake=stake, option=as_option("use", name))
        for name, stake in draft.doubts.items()
    ]


def _format(book: Book, draft: Draft) -> list[str]:
    grid, row = draft.table.grid, draft.table.header.row
    lines = [say("inspect.sheet", name=draft.sheet)] if draft.sheet else []
    if book.encoding:
        lines.append(say("inspect.encoding", name=book.encoding))
    if book.separator:
        lines.append(say("inspect.separator", mark=repr(book.separator)))
    if grid.names is None:
        lines.append(say("inspect.no-header") if row is None else say("inspect.header", row=grid.rows[row]))
    return lines


def _columns(columns: list[Column], records: pd.DataFrame) -> list[str]:
    """An export can have a hundred empty columns, which are only named."""
    empty = [each.name for each in columns if each.role == Role.IGNORED and not records[each.name].count()]
    filled = [column for column in columns if column.name not in empty]
    width = min(max(map(len, ["Column", *(column.name for column in filled)])), _WIDEST_NAME)
    lines = [f"{'Column':<{width}}  {'Kind':<11}  {'Role':<12}  Values"]
    for column in filled:
        values = sample_values(column, records[column.name])
        lines.append(f"{column.name:<{width}}  {column.kind:<11}  {column.role:<12}  {values}")
        if column.reason:
            lines.append(f"{'':<{width + 29}}{column.reason}")
    return [*lines, say("inspect.empty-columns", count=len(empty), names=empty)] if empty else lines
