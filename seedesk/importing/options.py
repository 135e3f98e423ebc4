"""The options of Python and the command line, as a recipe."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal, TypeVar

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Items, Kind, Role, Stage
from seedesk.importing.recipe import ColumnChoice, Recipe, RowMark
from seedesk.importing.text.numerals import time_unit
from seedesk.importing.text.spelling import cell_text, same

_Choice = TypeVar("_Choice", bound=StrEnum)
Names = str | Iterable[str]
Ordinals = Mapping[str, Iterable[Any] | None] | Names


def recipe_of(
    *,
    effort: str | None = None,
    numeric: Names | None = None,
    categorical: Names | None = None,
    ordinal: Ordinals | None = None,
    own_estimate: str | None = None,
    group: str | None = None,
    name: str | None = None,
    title: str | None = None,
    date: str | None = None,
    start: str | None = None,
    duration: str | None = None,
    status: str | None = None,
    statuses: Mapping[Any, str] | None = None,
    items: str | None = None,
    keep_codes: Names = (),
    use: Names = (),
    ignore: Names = (),
    roll_up: Names | Literal[False] | None = None,
    split_by: Names | Literal[False] | None = None,
    details: str | os.PathLike[str] | None = None,
    details_sheet: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    keep_rows: Iterable[int] = (),
    drop_rows: Iterable[int] = (),
    beside: bool = False,
    unit: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    swapped_dates: bool | None = None,
    hidden_days: bool | None = None,
    hours_per_day: float | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> Recipe:
    singles = {
        Role.EFFORT: effort,
        Role.OWN_ESTIMATE: own_estimate,
        Role.GROUP: group,
        Role.NAME: name,
        Role.DATE: date,
        Role.DURATION: duration,
        Role.TITLE: title,
        Role.START: start,
        Role.STATUS: status,
    }
    choices = [(column, ColumnChoice(role=role)) for role, column in singles.items() if column is not None]
    choices += [
        (column, ColumnChoice(Kind.NUMERIC, Role.DRIVER))
        for column in _names(numeric)
        if column != own_estimate
    ]
    choices += [(column, ColumnChoice(Kind.CATEGORICAL, Role.DRIVER)) for column in _names(categorical)]
    for column in _names(ordinal):
        levels = _levels(column, ordinal[column]) if isinstance(ordinal, Mapping) else ()
        choices.append((column, ColumnChoice(Kind.ORDINAL, Role.DRIVER, levels)))
    choices += [(column, ColumnChoice(role=Role.DRIVER)) for column in _names(use)]
    choices += [(column, ColumnChoice(role=Role.IGNORED)) for column in _names(ignore)]
    columns: dict[str, ColumnChoice] = {}
    for column, choice in choices:
        if columns.setdefault(cell_text(column), choice) != choice:
            raise SeedeskError(say("options.two-uses", column=column))
    for column in map(cell_text, _names(keep_codes)):
        columns[column] = replace(columns.get(column, ColumnChoice()), keep_codes=True)

    separator = {"tab": "\t", "\\t": "\t"}.get(separator or "", separator)
    _require(decimal in (None, ".", ","), say("options.decimal"))
    _require(
        separator is None or (len(separator) == 1 and separator not in '"\r\n'),
        say("options.separator"),
    )
    _require(
        header_row is None or (isinstance(header_row, Integral) and 0 <= header_row < 2**31),
        say("options.header-row"),
    )
    _require(
        hours_per_day is None
        or (isinstance(hours_per_day, Real) and math.isfinite(hours_per_day) and 0 < hours_per_day <= 24),
        say("options.hours-per-day"),
    )
    _require(isinstance(details, str | os.PathLike | None), say("time_logs.details-type"))
    _require(roll_up is not True and split_by is not True, say("time_logs.name-a-column"))
    return Recipe(
        roll_up=None if roll_up is None else tuple(map(cell_text, _names(roll_up or ()))),
        split_by=None if split_by is None else tuple(map(cell_text, _names(split_by or ()))),
        details=str(Path(details).resolve()) if details else None,
        details_sheet=None if details_sheet is None else str(details_sheet),
        sheet=None if sheet is None else str(sheet),
        header_row=None if header_row is None else int(header_row),
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        day_first=None if day_first is None else bool(day_first),
        swapped_dates=None if swapped_dates is None else bool(swapped_dates),
        hidden_days=None if hidden_days is None else bool(hidden_days),
        hours_per_day=None if hours_per_day is None else float(hours_per_day),
        unit=unit and (time_unit(unit) or unit),
        keep_rows=tuple(RowMark(int(row)) for row in keep_rows),
        drop_rows=tuple(RowMark(int(row)) for row in drop_rows),
        beside=beside,
        columns=columns,
        statuses={cell_text(value): _member(Stage, stage) for value, stage in (statuses or {}).items()},
        items=None if items is None else _member(Items, items),
        only_named=any(named is not None for named in (numeric, categorical, ordinal)),
    )


def _names(given: Ordinals | None) -> list[str]:
    return [] if given is None else [given] if isinstance(given, str) else list(given)


def _levels(column: str, given: Iterable[Any] | None) -> tuple[str, ...]:
    _require(not isinstance(given, str), say("options.levels-no-list", column=column))
    levels = tuple(cell_text(level) for level in (() if given is None else given))
    _require(
        len({same(level) for level in levels if level}) == len(levels),
        say("options.levels-repeat", column=column),
    )
    return levels


def _member(choices: type[_Choice], given: str) -> _Choice:
    try:
        return choices(str(given).lower().replace(" ", "_").replace("-", "_"))
    except ValueError:
        raise SeedeskError(say("options.not-among", given=str(given), choices=list(choices))) from None


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise SeedeskError(message)
