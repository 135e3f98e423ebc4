"""How good some estimates and their ranges were. All arguments are natural logarithms of effort."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from seedesk.forecast.forecast import effort_from_log
from seedesk.history.drivers import Floats


@dataclass(frozen=True)
class Errors:
    log_error: float
    """The mean absolute error of log effort."""
    mae: float
    """The mean absolute error, in the effort's unit."""
    median_relative: float
    """The median of |estimate − actual| ÷ actual."""
    pred25: float
    """The share of estimates within 25% of the actual."""
    standardised_accuracy: float
    """1 − MAE ÷ the MAE of guessing another project's effort at random. NaN if all efforts are equal."""

    @classmethod
    def of(cls, actual: Floats, estimated: Floats) -> Self:
        efforts = effort_from_log(actual)
        misses = np.abs(effort_from_log(estimated) - efforts)
        mae, guessing = float(misses.mean()), _guessing_error(efforts)
        return cls(
            float(np.abs(actual - estimated).mean()),
            mae,
            float(np.median(misses / efforts)),
            # The margin keeps 125 against 100 inside after its trip through logarithms.
            float((misses / efforts <= 0.25 + 1e-12).mean()),
            1 - mae / guessing if guessing else np.nan,
        )


def share_held(actual: Floats, low: Floats, high: Floats) -> float:
    """Of the bounded ranges: an unbounded one holds by saying nothing. NaN if there are none."""
    bounded = np.isfinite(high - low)
    held = (low - 1e-9 <= actual) & (actual <= high + 1e-9)
    return float(held[bounded].mean()) if bounded.any() else np.nan


def typical_width(low: Floats, high: Floats) -> float:
    """The median of high ÷ low in effort: 3 means that the top of a range is three times its bottom."""
    return float(effort_from_log(np.median(high - low, keepdims=True))[0])


def _guessing_error(efforts: Floats) -> float:
    """The exact mean of |yᵢ − yⱼ| over all pairs, from the gaps between neighbours in order."""
    n = len(efforts)
    below = np.arange(1.0, n)
    return float(2 * np.diff(np.sort(efforts)) @ (below * (n - below)) / max(n * (n - 1), 1))
