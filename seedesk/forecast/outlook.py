"""The one distribution behind a screen, read as ranges, percentiles, chances and an S-curve."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from numbers import Real
from typing import Literal

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.forecast.tails import WEIGHTS, Completed
from seedesk.forecast.three_point import estimate_items
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.models.result import Result, band_end, checked_level
from seedesk.plans.items import Item

_TENTHS = range(5, 996)
"""Chances are read from 0.5% to 99.5%, in tenths of a percent."""


@dataclass(frozen=True)
class Chance:
    share: float
    limit: Literal["", "more than", "less than"] = ""
    """Not empty where the budget lies past all that the history can tell apart."""

    def __str__(self) -> str:
        """62%, or more than 97%. Rounded towards what is known."""
        points = round(self.share * 100, 6)
        whole = math.ceil(points) if self.limit == "less than" or points < 1 else math.floor(points)
        return f"{self.limit} {whole}%".strip()


class Outlook:
    """Of one item, a total or a duration. Efforts are floats in the history's unit."""

    def __init__(
        self,
        median: float,
        ends: Callable[[float], tuple[float, float]],
        mean: Callable[[], float],
        guaranteed: bool = False,
        cautions: Sequence[Notice] = (),
    ) -> None:
        self.median = median
        self.guaranteed = guaranteed
        """Whether theory proves that the ranges hold. The expected value never carries a guarantee."""
        self.cautions = list(cautions)
        self._ends = cache(ends)
        self._mean = mean

    def interval(self, level: float = 0.8) -> tuple[float, float]:
        """The ends of the range that holds this share of outcomes: (0, inf) where it is unbounded."""
        return self._ends(checked_level(level))

    def percentile(self, percent: float) -> float:
        """What this percentage of outcomes stays within. 0 or inf past what the history supports."""
        level, side = band_end(percent)
        return self.interval(level)[side] if level else self.median

    def chance_within(self, budget: float) -> Chance:
        """The highest percentile that the budget covers."""
        if not isinstance(budget, Real) or math.isnan(budget):
            raise SeedeskError("A budget must be a number.")
        lowest, highest = self.readable
        tenths = range(round(lowest * 10), round(highest * 10) + 1)
        # A budget that went through a change of unit and back must still cover its own percentile.
        covered = bisect_right(tenths, budget * (1 + 1e-12), key=self._at_tenths)
        if covered == 0:
            return Chance(lowest / 100, "less than")
        past_all = budget > self.percentile(highest) * (1 + 1e-12)
        return Chance(tenths[covered - 1] / 1000, "more than" if past_all else "")

    @cached_property
    def readable(self) -> tuple[float, float]:
        """The lowest and the highest percentile that have a bound, such as (2.4, 97.6)."""
        first = bisect_right(_TENTHS, 0.0, key=self._at_tenths)
        last = bisect_right(_TENTHS, False, key=lambda tenths: math.isinf(self._at_tenths(tenths))) - 1
        return _TENTHS[first] / 10, _TENTHS[last] / 10

    @cached_property
    def expected(self) -> float | None:
        """The mean. None where it would rest on the tail that the history has not seen."""
        top = self.percentile(90)
        if math.isinf(top):
            return None
        mean = self._mean()
        return mean if mean <= top * (1 + 1e-9) else None

    def curve(self) -> tuple[Floats, Floats]:
        """The S-curve: finite efforts, and the chance from 0 to 1 of staying within each."""
        lowest, highest = self.readable
        steps = {1, 99, *(step * 2.5 for step in range(1, 40))}
        percents = sorted({lowest, highest, *(p for p in steps if lowest < p < highest)})
        return np.array([self.percentile(p) for p in percents]), np.array(percents) / 100

    def _at_tenths(self, tenths: int) -> float:
        return self.percentile(tenths / 10)


def outlook(model: Model, item: Item) -> Outlook:
    """The distribution of one item's effort, uncertain inputs included."""
    return outlook_of(estimate_items(model, [item]))


def outlook_of(result: Result) -> Outlook:
    """Of a result that holds one project."""

    def ends(level: float) -> tuple[float, float]:
        low, high = result.interval(level)
        return float(low[0]), float(high[0])

    def mean() -> float:
        return float(Completed(result.ranges, result.model.predictor).efforts()[0] @ WEIGHTS)

    cautions = result.cautions[0]
    simulated = any(notice.code == "simulated" for notice in cautions)
    return Outlook(
        float(result.median[0]),
        ends,
        mean,
        result.model.guaranteed_for(result.projects.table) and not simulated,
        cautions,
    )
