"""The predictive distribution behind every figure: ranges, percentiles, chances, the mean and draws."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from numbers import Real
from typing import Generic, Literal, TypeVar

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.conformal.ranks import checked_level
from seedesk.forecast.tails import CURVE_LEVELS, SCORES, WEIGHTS, log_quantiles
from seedesk.history.drivers import Floats

Value = TypeVar("Value", float, Floats)
_TENTHS = range(10, 991)
"""Chances are read from 1% to 99%, in tenths of a percent."""
_LARGEST_LOG = 230.0
"""About 1e100: a bounded range stays a finite number, and so do sums of them."""


class Basis(StrEnum):
    """Why the ranges can be trusted."""

    GUARANTEED = "guaranteed"
    TESTED = "tested"
    SIMULATED = "simulated"
    REFERENCE = "reference"


@dataclass(frozen=True)
class Chance:
    share: float
    limit: Literal["", "above", "below"] = ""
    """Not empty where the budget lies past all that the history can tell apart."""

    def __str__(self) -> str:
        """62%, or more than 97%. Rounded towards what is known."""
        points = round(self.share * 100, 6)
        whole = math.ceil(points) if self.limit == "below" else math.floor(points)
        return say(f"forecast.chance.{self.limit or 'at'}", share=whole / 100)


class Forecast(Generic[Value]):
    """The distribution of one positive quantity, read as floats, or of m at once, read as arrays (m,).

    It is defined by its median and its central ranges, so a conformal interval stays exactly what it is.
    """

    def __init__(
        self,
        median: Value,
        ends: Callable[[float], tuple[Value, Value]],
        basis: Basis,
        own_level: float = 1.0,
    ) -> None:
        """`ends` gives the range at a level. Ranges nest and hold the median.

        Those above `own_level` rest on reference figures. At 0 all do, and so does the median.
        """
        self.median: Value = median
        self.basis, self.own_level = basis if own_level else Basis.REFERENCE, own_level
        self._ends: Callable[[float], tuple[Value, Value]] = lru_cache(maxsize=64)(ends)

    def __repr__(self) -> str:
        if np.ndim(self.median):
            return f"<{np.size(self.median)} forecasts>"
        low, high = self.interval(0.8)
        return say("python.forecast", median=self.median, level=0.8, low=low, high=high)

    def interval(self, level: float = 0.8) -> tuple[Value, Value]:
        """The ends of the range that holds this share of outcomes: (0, inf) where it is unbounded."""
        return self._ends(checked_level(level))

    def basis_at(self, level: float) -> Basis:
        """Why the range at this level can be trusted."""
        return Basis.REFERENCE if checked_level(level) > self.own_level else self.basis

    def percentile(self, percent: float) -> Value:
        """What this percentage of outcomes stays within. P90 is the top of the 80% range."""
        if isinstance(percent, Real) and 0 < float(percent) < 1:
            raise SeedeskError(say("forecast.percentile-as-share", given=percent, meant=100 * percent))
        if not isinstance(percent, Real) or not 0 < float(percent) < 100:
            raise SeedeskError(say("forecast.no-percentile", given=repr(percent)))
        level = round(abs(percent - 50) / 50, 12)
        return self.interval(level)[int(percent > 50)] if level else self.median

    def quantiles(self, scores: Floats = SCORES) -> Floats:
        """(m, len(scores)), with m = 1 for one quantity: the values at these standard normal scores.

        Random scores give draws. They pass through the history's own ranges, and past them are still finite.
        """
        ends = np.array([self.interval(level) for level in CURVE_LEVELS]).reshape(len(CURVE_LEVELS), 2, -1)
        # Ranges filled in from reference figures stay out, or they would move a total at every level.
        ends[np.array(CURVE_LEVELS) > (self.own_level or 1)] = [[0], [np.inf]]
        with np.errstate(divide="ignore"):
            return effort_from_log(log_quantiles(np.log(np.atleast_1d(self.median)), np.log(ends), scores))

    def row(self: "Forecast[Floats]", i: int) -> "Forecast[float]":
        def ends(level: float) -> tuple[float, float]:
            low, high = self.interval(level)
            return float(low[i]), float(high[i])

        return Forecast(float(self.median[i]), ends, self.basis, self.own_level)

    def take(self: "Forecast[Floats]", rows: np.ndarray) -> "Forecast[Floats]":
        def ends(level: float) -> tuple[Floats, Floats]:
            low, high = self.interval(level)
            return low[rows], high[rows]

        return Forecast(self.median[rows], ends, self.basis, self.own_level)

    # The rest is read from a forecast of one quantity.

    def mean(self) -> float:
        return float(self.quantiles()[0] @ WEIGHTS)

    @cached_property
    def expected(self) -> float | None:
        """The mean, or None where it would rest on the tail that the history has not seen."""
        top = float(self.percentile(90))
        return mean if math.isfinite(top) and (mean := self.mean()) <= top * (1 + 1e-9) else None

    @cached_property
    def readable(self) -> tuple[float, float]:
        """The lowest and the highest percentile that have a bound, such as (2.4, 97.6)."""
        first = bisect_right(_TENTHS, 0.0, key=self._at_tenths)
        last = bisect_right(_TENTHS, False, key=lambda tenths: math.isinf(self._at_tenths(tenths))) - 1
        # A plan of nothing but risks can have a median of 0.
        middle = _TENTHS.index(500)
        return _TENTHS[min(first, middle)] / 10, _TENTHS[last] / 10

    @cached_property
    def curve(self) -> dict[float, float]:
        """The S-curve: the bounded percentiles, by their percentage in rising order."""
        steps: set[float] = {percent for level in (0, *CURVE_LEVELS) for percent in range_percents(level)}
        values = {percent: float(self.percentile(percent)) for percent in sorted({*steps, *self.readable})}
        return {percent: value for percent, value in values.items() if 0 < value < math.inf or percent == 50}

    def chance_within(self, budget: float) -> Chance:
        """The highest percentile that the budget covers."""
        if not isinstance(budget, Real) or math.isnan(budget):
            raise SeedeskError(say("forecast.no-budget"))
        lowest, highest = self.readable
        tenths = range(round(lowest * 10), round(highest * 10) + 1)
        # A budget that went through a change of unit and back must still cover its own percentile.
        generous = budget * (1 + 1e-9)
        covered = bisect_right(tenths, generous, key=self._at_tenths)
        if covered == 0:
            return Chance(lowest / 100, "below")
        past_all = budget > self.percentile(highest) * (1 + 1e-9)
        return Chance(tenths[covered - 1] / 1000, "above" if past_all else "")

    def _at_tenths(self, tenths: int) -> float:
        return float(self.percentile(tenths / 10))


def effort_from_log(logs: Floats) -> Floats:
    return np.exp(np.where(np.isinf(logs), logs, np.clip(logs, -_LARGEST_LOG, _LARGEST_LOG)))


def range_percents(level: float) -> tuple[float, float]:
    """The percentiles at the ends of a range: 10 and 90 for 0.8."""
    return round(50 - 50 * level, 6), round(50 + 50 * level, 6)
