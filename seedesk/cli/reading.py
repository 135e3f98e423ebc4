"""The options that settle how a spreadsheet is read, shared by all commands."""

import argparse
import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.history.notices import Notice
from seedesk.importing.options import recipe_of
from seedesk.importing.questions import Unsettled
from seedesk.importing.reading import Imported, import_history
from seedesk.importing.recipe import Recipe

_SINGLE = {
    "effort": "the actual effort",
    "own-estimate": "your own estimate, made beforehand",
    "group": "the project, epic or release that a row belongs to",
    "name": "the project's name",
    "date": "the project's date",
    "duration": "the actual duration",
}
_REPEATED = {
    "numeric": "a numeric driver; once a driver is named, only named drivers are used",
    "categorical": "a categorical driver",
    "use": "make it a driver, beside the guessed ones",
    "ignore": "leave it out",
}
_OTHERS = (
    "ordinal",
    "sheet",
    "header_row",
    "keep_rows",
    "drop_rows",
    "beside",
    "unit",
    "decimal",
    "day_first",
    "hours_per_day",
    "encoding",
    "separator",
)


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    columns = parser.add_argument_group("columns of the history, where the guess is wrong")
    for option, meaning in _SINGLE.items():
        columns.add_argument(f"--{option}", metavar="COLUMN", help=meaning)
    for option, meaning in _REPEATED.items():
        columns.add_argument(f"--{option}", metavar="COLUMN", action="append", help=f"{meaning} (repeatable)")
    columns.add_argument(
        "--ordinal",
        metavar="COLUMN[=LOW,...,HIGH]",
        action="append",
        help="a rated driver, with its levels (repeatable)",
    )
    table = parser.add_argument_group("reading the history")
    table.add_argument("--sheet", metavar="NAME")
    table.add_argument("--header-row", metavar="ROW", type=int, help="counted from 1; 0 for no header")
    table.add_argument(
        "--keep-row",
        dest="keep_rows",
        metavar="ROW",
        type=int,
        action="append",
        help="take in a row that was left out (repeatable)",
    )
    table.add_argument(
        "--drop-row",
        dest="drop_rows",
        metavar="ROW",
        type=int,
        action="append",
        help="leave a row out (repeatable)",
    )
    table.add_argument(
        "--beside",
        action="store_const",
        const=True,
        help="also read cells that stand apart, beside the table",
    )
    table.add_argument(
        "--unit", help="of the effort: hours, days, weeks, months; seconds and minutes become hours"
    )
    table.add_argument("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    order = table.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="03/04/2021 is 3 April")
    order.add_argument(
        "--month-first", dest="day_first", action="store_const", const=False, help="03/04/2021 is 4 March"
    )
    table.add_argument("--hours-per-day", metavar="HOURS", type=float, help="for cells such as 3d 4h")
    table.add_argument("--encoding", help="of a text file, such as cp1252")
    table.add_argument(
        "--separator", metavar="MARK", help="between the cells of a text file, such as ; or tab"
    )


def recipe_from(arguments: argparse.Namespace) -> Recipe:
    """Equal to `Recipe()` where no reading option was given."""
    names = [option.replace("-", "_") for option in (*_SINGLE, *_REPEATED, *_OTHERS)]
    options = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    if "ordinal" in options:
        split = (text.partition("=") for text in options["ordinal"])
        options["ordinal"] = {column: levels.split(",") if levels else None for column, _, levels in split}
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


def as_option(option: str, value: Any) -> str:
    if option == "day_first":
        return "--day-first" if value else "--month-first"
    # Double quotes work in the shells of every platform.
    text = str(value)
    return f"--{option.replace('_', '-')} " + (
        text if shlex.quote(text) == text and text not in ".," else f'"{text}"'
    )


def print_notices(notices: Iterable[Notice], about: str = "") -> None:
    """`about` names their file, for a command that reads more than one."""
    for notice in notices:
        print(f"Note: {about and about + ': '}{notice.message}", file=sys.stderr)
