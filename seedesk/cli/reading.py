"""The options that settle how a spreadsheet is read, shared by all commands."""

import argparse
import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Items, Stage
from seedesk.history.notices import Notice
from seedesk.importing.options import recipe_of
from seedesk.importing.questions import Unsettled
from seedesk.importing.reading import Imported, import_history
from seedesk.importing.recipe import Recipe

_COLUMN: dict[str, Any] = {"metavar": "COLUMN"}
_COLUMNS = _COLUMN | {"action": "append"}
_ROWS = {"metavar": "ROW", "type": int, "action": "append"}
_YES, _NO = {"action": "store_const", "const": True}, {"action": "store_const", "const": False}

_OPTIONS: dict[str, list[tuple[str, str, dict[str, Any], str]]] = {
    "columns of the history, where the guess is wrong": [
        ("--effort", "effort", _COLUMN, "the actual effort, or a cost to estimate instead"),
        ("--own-estimate", "own_estimate", _COLUMN, "your own estimate, made beforehand"),
        ("--group", "group", _COLUMN, "the project, epic or release that a row belongs to"),
        ("--name", "name", _COLUMN, "the name or key of a project or task"),
        ("--title-column", "title", _COLUMN, "a task's title, beside its key"),
        ("--date", "date", _COLUMN, "when the work ended, which orders the history"),
        ("--start-column", "start", _COLUMN, "when the work began"),
        ("--duration", "duration", _COLUMN, "the actual duration"),
        ("--status", "status", _COLUMN, "whether a row is finished, under way, open or cancelled"),
        (
            "--numeric",
            "numeric",
            _COLUMNS,
            "a numeric driver; once one is named, only named drivers are used",
        ),
        ("--categorical", "categorical", _COLUMNS, "a categorical driver"),
        ("--ordinal", "ordinal", _COLUMNS | {"metavar": "COLUMN[=LOW,...,HIGH]"}, "a rated driver"),
        ("--use", "use", _COLUMNS, "it is known before the work begins: make it a driver too"),
        ("--ignore", "ignore", _COLUMNS, "leave it out"),
        ("--keep-codes", "keep_codes", _COLUMNS, "a value such as -1 is a number in it, and not missing"),
    ],
    "rows of the history": [
        ("--statuses", "statuses", _COLUMNS | {"metavar": "VALUE=STAGE"}, f"one of: {', '.join(Stage)}"),
        ("--items", "items", {"choices": [*map(str, Items)]}, "what the rows are"),
        ("--keep-row", "keep_rows", _ROWS, "take in a row that was left out"),
        ("--drop-row", "drop_rows", _ROWS, "leave a row out"),
    ],
    "a time log": [
        ("--roll-up", "roll_up", _COLUMNS, "add up the entries by this project or task"),
        ("--no-roll-up", "roll_up", _NO, "take each row as it is"),
        ("--split-by", "split_by", _COLUMNS, "split the effort by this activity or role"),
        ("--no-split", "split_by", _NO, "keep only the sums"),
        ("--details", "details", {"metavar": "FILE"}, "a second file or sheet, which is joined by name"),
        ("--details-sheet", "details_sheet", {"metavar": "NAME"}, "the sheet that holds the details"),
    ],
    "reading the history": [
        ("--sheet", "sheet", {"metavar": "NAME"}, "of a workbook"),
        ("--header-row", "header_row", {"metavar": "ROW", "type": int}, "counted from 1; 0 for no header"),
        ("--beside", "beside", _YES, "also read cells that stand apart, beside the table"),
        ("--unit", "unit", {}, "of the effort: hours, days, weeks, months; seconds and minutes become hours"),
        ("--decimal", "decimal", {"metavar": "MARK"}, "the decimal mark: . or ,"),
        ("--day-first", "day_first", _YES, "03/04/2021 is 3 April"),
        ("--month-first", "day_first", _NO, "03/04/2021 is 4 March"),
        ("--swapped-dates", "swapped_dates", _YES, "the workbook swapped day and month in its dates"),
        ("--no-swapped-dates", "swapped_dates", _NO, "the workbook's dates are right"),
        ("--hidden-days", "hidden_days", _YES, "count the days that a cell shown as a time of day hides"),
        ("--no-hidden-days", "hidden_days", _NO, "take such a cell as it is shown"),
        ("--hours-per-day", "hours_per_day", {"metavar": "HOURS", "type": float}, "for cells such as 3d 4h"),
        ("--encoding", "encoding", {}, "of a text file, such as cp1252"),
        (
            "--separator",
            "separator",
            {"metavar": "MARK"},
            "between the cells of a text file, such as ; or tab",
        ),
    ],
}
"""By section of the help: the flag, the keyword of `read_history`, what it takes, and its help."""
_RENAMED = {"title": "title_column", "start": "start_column"}
"""Commands have a title and a start of their own."""
_ALL = [option for options in _OPTIONS.values() for option in options]


def add_reading_options(parser: argparse.ArgumentParser, listed: bool = True) -> None:
    """Unless they are `listed`, the help leaves them out."""
    for title, options in _OPTIONS.items():
        section = parser.add_argument_group(title)
        for keyword, flags in groupby(options, key=lambda option: option[1]):
            rivals = list(flags)
            group = section.add_mutually_exclusive_group() if rivals[1:] else section
            for flag, _, takes, meaning in rivals:
                text = f"{meaning} (repeatable)" if takes.get("action") == "append" else meaning
                text = text if listed else argparse.SUPPRESS
                group.add_argument(flag, dest=_RENAMED.get(keyword, keyword), help=text, **takes)


def reading_flags(arguments: argparse.Namespace) -> list[str]:
    """The reading options that were given."""
    return [_flag(keyword, value) for keyword, value in _given(arguments).items()]


def recipe_from(arguments: argparse.Namespace) -> Recipe:
    """Equal to `Recipe()` where no reading option was given."""
    options = _given(arguments)
    if "ordinal" in options:
        split = (text.partition("=") for text in options["ordinal"])
        options["ordinal"] = {column: levels.split(",") if levels else None for column, _, levels in split}
    if "statuses" in options:
        if bare := [text for text in options["statuses"] if "=" not in text]:
            raise SeedeskError(say("inspect.status-without-stage", given=bare[0]))
        options["statuses"] = dict(text.rsplit("=", 1) for text in options["statuses"])
    return recipe_of(**options)


def imported_from(path: str | os.PathLike[str], arguments: argparse.Namespace) -> Imported:
    with naming_options():
        return import_history(path, recipe_from(arguments))


@contextmanager
def naming_options() -> Iterator[None]:
    """A refusal inside names its option as the command line spells it."""
    try:
        yield
    except Unsettled as error:
        raise SeedeskError(error.question.spelt(as_option)) from error


def as_option(keyword: str, value: Any) -> str:
    """A keyword of `read_history` with its value, as it is typed on the command line."""
    if isinstance(value, bool):
        return _flag(keyword, value)
    if isinstance(value, dict):
        value = [f"{key}={each}" for key, each in value.items()]
    texts = map(str, value if isinstance(value, list) else [value])
    # Double quotes work in the shells of every platform.
    quoted = (text if shlex.quote(text) == text and text not in ".," else f'"{text}"' for text in texts)
    return " ".join(f"{_flag(keyword, value)} {text}" for text in quoted)


def print_notices(notices: Iterable[Notice], about: str = "") -> None:
    """`about` names their file, for a command that reads more than one."""
    for notice in notices:
        print(say("inspect.note", text=(notice.about(about) if about else notice).message), file=sys.stderr)


def _given(arguments: argparse.Namespace) -> dict[str, Any]:
    values = {keyword: getattr(arguments, _RENAMED.get(keyword, keyword)) for _, keyword, _, _ in _ALL}
    return {keyword: value for keyword, value in values.items() if value is not None}


def _flag(keyword: str, value: Any) -> str:
    constant = value if isinstance(value, bool) else None
    return next(flag for flag, its, takes, _ in _ALL if its == keyword and takes.get("const") is constant)
