"""The options of Python and the command line, as a recipe."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Items, Kind, Role, Stage
from seedesk.importing.recipe import SINGLE_ROLES, ColumnChoice, Recipe, RowMark
from seedesk.text.numerals import time_unit
from seedesk.text.spelling import cell_text, same

_TABS = ("tab", "\\t")
_USES = {
    **{str(role): ColumnChoice(role=role) for role in SINGLE_ROLES},
    **{str(kind): ColumnChoice(kind, Role.DRIVER) for kind in (Kind.NUMERIC, Kind.CATEGORICAL, Kind.ORDINAL)},
    "use": ColumnChoice(role=Role.DRIVER),
    "ignore": ColumnChoice(role=Role.IGNORED),
}
"""The options that name columns, each with what it makes of them."""
_FIELDS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("sheet", "details_sheet", "encoding", "decimal"), str),
    **dict.fromkeys(("day_first", "swapped_dates", "hidden_days", "beside"), bool),
    **dict.fromkeys(("roll_up", "split_by"), lambda names: tuple(map(cell_text, _listed(names or ())))),
    **dict.fromkeys(("keep_rows", "drop_rows"), lambda rows: tuple(RowMark(int(row)) for row in rows)),
    "header_row": int,
    "hours_per_day": float,
    "separator": lambda sign: "\t" if sign in _TABS else sign,
    "unit": lambda unit: time_unit(unit) or unit,
    "details": lambda path: str(Path(path).resolve()) if path else None,
    "statuses": lambda stages: {cell_text(value): _member(Stage, stage) for value, stage in stages.items()},
    "items": lambda items: _member(Items, items),
}
"""The options that are fields of a recipe, each with what makes the field's value."""
_CHECKS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "decimal": (lambda mark: mark in (".", ","), "options.decimal"),
    "separator": (lambda at: at in _TABS or (len(at) == 1 and at not in '"\r\n'), "options.separator"),
    "header_row": (lambda row: isinstance(row, Integral) and 0 <= int(row) < 2**31, "options.header-row"),
    "hours_per_day": (lambda day: isinstance(day, Real) and 0 < float(day) <= 24, "options.hours-per-day"),
    "details": (lambda path: isinstance(path, str | os.PathLike), "time_logs.details-type"),
    **dict.fromkeys(("roll_up", "split_by"), (lambda names: names is not True, "time_logs.name-a-column")),
}


def recipe_of(*, keep_codes: str | Iterable[str] | None = None, **options: Any) -> Recipe:
    """From the keywords that `read_history` lists. None leaves one to the guess."""
    for option in options.keys() - {*_USES, *_FIELDS}:
        raise TypeError(f"unexpected keyword argument {option!r}")
    options = {option: value for option, value in options.items() if value is not None}
    for option, (holds, refusal) in _CHECKS.items():
        if option in options and not holds(options[option]):
            raise SeedeskError(say(refusal))
    columns: dict[str, ColumnChoice] = {}
    for option, choice in _USES.items():
        for name in _listed(given := options.get(option, ())):
            if option == "numeric" and name == options.get("own_estimate"):
                continue
            levels = _levels(name, given[name]) if option == "ordinal" and isinstance(given, Mapping) else ()
            its = ColumnChoice(choice.kind, choice.role, levels)
            if columns.setdefault(cell_text(name), its) != its:
                raise SeedeskError(say("options.two-uses", column=name))
    for name in map(cell_text, _listed(() if keep_codes is None else keep_codes)):
        columns[name] = replace(columns.get(name, ColumnChoice()), keep_codes=True)
    fields = {option: _FIELDS[option](value) for option, value in options.items() if option in _FIELDS}
    only_named = any(option in options for option in ("numeric", "categorical", "ordinal"))
    return Recipe(columns=columns, only_named=only_named, **fields)


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _levels(column: str, given: Iterable[Any] | None) -> tuple[str, ...]:
    if isinstance(given, str):
        raise SeedeskError(say("options.levels-no-list", column=column))
    levels = tuple(map(cell_text, () if given is None else given))
    if len({same(level) for level in levels if level}) < len(levels):
        raise SeedeskError(say("options.levels-repeat", column=column))
    return levels


def _member(choices: type[StrEnum], given: str) -> StrEnum:
    try:
        return choices(str(given).lower().replace(" ", "_").replace("-", "_"))
    except ValueError:
        raise SeedeskError(say("options.not-among", given=str(given), choices=list(choices))) from None
