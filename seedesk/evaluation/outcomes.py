"""Estimates beside what really happened, and the measures of how good they were."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seedesk.common.messages import say
from seedesk.forecast.forecast import Forecast
from seedesk.history.drivers import Floats, Rows

_GAP_THAT_MATTERS = 0.03


def bounded(low: Any, high: Any) -> Any:
    return (low > 0) & np.isfinite(high)


def held(actual: Any, low: Any, high: Any) -> Any:
    """Whether a range held, or each of an array. Its ends count. An unbounded one says nothing, so no."""
    return bounded(low, high) & (low <= actual) & (actual <= high)


@dataclass(frozen=True)
class Coverage:
    """How many of the bounded ranges at a level held."""

    level: float
    held: int
    judged: int

    @property
    def share(self) -> float:
        return self.held / self.judged if self.judged else math.nan

    @property
    def plausible(self) -> tuple[float, float]:
        """The true rates that such a count could come from: the 95% Clopper–Pearson interval."""
        from scipy.special import betaincinv  # slow to load, and the page is built on the window's thread

        missed = self.judged - self.held
        low = betaincinv(self.held, missed + 1, 0.025) if self.held else 0.0
        return float(low), float(betaincinv(self.held + 1, missed, 0.975) if missed else 1.0)

    @property
    def falls_short(self) -> bool:
        """By more than luck, and by enough to matter: thousands of tasks tell 79% from 80%."""
        return self.plausible[1] < self.level and self.share < self.level - _GAP_THAT_MATTERS

    @property
    def exceeds(self) -> bool:
        return self.plausible[0] > self.level and self.share > self.level + _GAP_THAT_MATTERS

    def __str__(self) -> str:
        key = "record.coverage" if self.judged else "record.no-range"
        return say(key, held=self.held, judged=self.judged, share=self.share)


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Each array is (n,), in the unit of effort."""

    actual: Floats
    median: Floats
    ranges: Mapping[float, tuple[Floats, Floats]] = field(default_factory=dict)
    """The low and the high ends, by level."""

    @staticmethod
    def of(actual: Floats | float, forecast: Forecast[Any], levels: Sequence[float]) -> "Outcomes":
        ranges = {level: np.atleast_1d(*forecast.interval(level)) for level in levels}
        return Outcomes(np.atleast_1d(actual), np.atleast_1d(forecast.median), ranges)

    @staticmethod
    def joined(outcomes: Iterable["Outcomes"]) -> "Outcomes":
        parts = list(outcomes)
        actual, median = np.hstack([(part.actual, part.median) for part in parts])
        ends = {level: np.hstack([part.ranges[level] for part in parts]) for level in parts[0].ranges}
        return Outcomes(actual, median, {level: (low, high) for level, (low, high) in ends.items()})

    def __len__(self) -> int:
        return len(self.actual)

    def take(self, rows: Rows) -> "Outcomes":
        ranges = {level: (low[rows], high[rows]) for level, (low, high) in self.ranges.items()}
        return Outcomes(self.actual[rows], self.median[rows], ranges)

    def bounded(self, level: float) -> NDArray[np.bool_]:
        return bounded(*self.ranges[level])

    def held(self, level: float) -> NDArray[np.bool_]:
        return held(self.actual, *self.ranges[level])

    def coverage(self, level: float) -> Coverage:
        return Coverage(level, int(self.held(level).sum()), int(self.bounded(level).sum()))

    def width(self, level: float) -> float:
        """The median of high ÷ low: 3 means that the top of a range is three times its bottom."""
        with np.errstate(divide="ignore"):
            low, high = np.log(self.ranges[level])
        return math.exp(np.median(high - low))

    @property
    def errors(self) -> Floats:
        """log(actual ÷ estimate): above 0 where the work took more."""
        return np.log(self.actual / self.median)

    @property
    def log_error(self) -> float:
        """The mean absolute error of log effort."""
        return float(np.abs(self.errors).mean())

    @property
    def mae(self) -> float:
        return float(np.abs(self.median - self.actual).mean())

    @property
    def typical_miss(self) -> float:
        """The median relative error, |estimate − actual| ÷ actual."""
        return float(np.median(np.abs(self.median / self.actual - 1)))

    @property
    def pred25(self) -> float:
        """The share of estimates within 25% of the actual, give or take rounding."""
        return float((np.abs(self.median / self.actual - 1) <= 0.25 + 1e-12).mean())

    @property
    def bias(self) -> float:
        """The median of actual ÷ estimate."""
        return math.exp(np.median(self.errors))

    @property
    def standardised_accuracy(self) -> float:
        """1 − MAE ÷ the MAE of guessing another row's effort at random. NaN if all efforts are equal."""
        n, below = len(self), np.arange(1.0, len(self))
        # The exact mean of |yᵢ − yⱼ| over all pairs, from the gaps between neighbours in order.
        guessing = 2 * np.diff(np.sort(self.actual)) @ (below * (n - below)) / max(n * (n - 1), 1)
        return 1 - self.mae / guessing if guessing else math.nan
