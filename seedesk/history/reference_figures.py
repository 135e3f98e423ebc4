"""The reference figures of resources/reference.toml, and which of a history's columns they speak of."""

import re
from dataclasses import dataclass
from functools import cache

import msgspec

from seedesk.common.resources import shipped
from seedesk.common.units import HOURS_PER_DAY, TIME_UNITS, hours_in
from seedesk.history.columns import Column, Role
from seedesk.history.history import History
from seedesk.history.size import named_like_no_size, named_like_size

_FUNCTION_POINTS = re.compile(r"function.?points?|\b(a|u|adj|raw)?.?fps?\b", re.I)
_THOUSAND_LINES = re.compile(r"k[se]?loc|kdsi|thousand.*lines", re.I)
_LINES = re.compile(r"lines.of.code|\b(e?s)?loc\b", re.I)


@dataclass(frozen=True)
class OwnFigures:
    """How own estimates turn out. All spreads are scales of Student's t, in log effort."""

    factor: float
    """The median of actual ÷ estimate."""
    between_firms: float
    project_noise: float
    task_noise: float
    total_factor: float
    """How far the total of many tasks lies above the sum of their medians."""


@dataclass(frozen=True)
class Rate:
    """A project of `size` typically takes `effort`, in hours unless it was converted."""

    size: float
    effort: float
    between_firms: float


@dataclass(frozen=True)
class SizeFigures:
    exponent: float
    exponent_doubt: float
    noise: float


@dataclass(frozen=True)
class ReferenceFigures:
    counts_as: int
    """How many of the firm's own projects each figure of noise is worth: the degrees of freedom."""
    noise_of_any: float
    """Among one firm's projects, where nothing is known of them."""
    own: OwnFigures
    size: SizeFigures
    function_points: Rate
    lines_of_code: Rate


@cache
def reference_figures() -> ReferenceFigures:
    return msgspec.toml.decode(shipped("resources/reference.toml").read_bytes(), type=ReferenceFigures)


def unit_hours(history: History) -> float | None:
    """The hours in one unit of effort. None where that is no time."""
    return hours_in(history.unit, HOURS_PER_DAY) if history.unit in TIME_UNITS else None


def field_rate(column: Column, history: History, figures: ReferenceFigures) -> Rate | None:
    """In the units of the column and the history. None for a size that the field has no figure for."""
    hours, name = unit_hours(history), column.name.replace("_", " ")
    if hours is None or named_like_no_size(name):
        return None
    for pattern, rate, per in (
        (_FUNCTION_POINTS, figures.function_points, 1),
        (_THOUSAND_LINES, figures.lines_of_code, 1000),
        (_LINES, figures.lines_of_code, 1),
    ):
        if pattern.search(name):
            return Rate(rate.size / per, rate.effort / hours, rate.between_firms)
    return None


def likely_sizes(history: History) -> list[Column]:
    """The drivers that may be a size, the likeliest first. A few rows cannot show it, so names decide."""
    drivers = [each for each in history.numeric_inputs if each.role == Role.DRIVER]
    drivers = [each for each in drivers if not named_like_no_size(each.name)]
    rated = [each for each in drivers if field_rate(each, history, reference_figures())]
    named = [each for each in drivers if named_like_size(each.name) and each not in rated]
    # Failing a name, the largest count is taken for the size, as ratings and multipliers are small.
    return rated + named or sorted(drivers, key=lambda each: -history.table[each.name].sum())[:1]
