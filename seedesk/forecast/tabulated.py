"""A forecast reduced to a table of its percentiles, which is how an issued one is kept."""

import math
from dataclasses import dataclass, field

from seedesk.forecast.forecast import Basis, Forecast, range_percents


@dataclass
class Tabulated(Forecast[float]):
    """A percentile that is not in the table is NaN, or unbounded where it lies past the table's ends."""

    basis: Basis
    curve: dict[float, float] = field(default_factory=dict)
    expected: float | None = None
    own_level: float = 1.0

    def __post_init__(self) -> None:
        self.curve = dict(sorted(self.curve.items()))
        super().__init__(self.curve[50], self._looked_up, self.basis, self.own_level)
        self.readable = min(self.curve), max(self.curve)

    def _looked_up(self, level: float) -> tuple[float, float]:
        (low, high), (lowest, highest) = range_percents(level), self.readable
        return (
            self.curve.get(low, 0.0 if low < lowest else math.nan),
            self.curve.get(high, math.inf if high > highest else math.nan),
        )


def tabulated(forecast: Forecast[float], level: float) -> Tabulated:
    """The S-curve's points, and the ends of the range at this level."""
    ends = zip(range_percents(level), forecast.interval(level), strict=True)
    bounded = {percent: end for percent, end in ends if 0 < end < math.inf}
    return Tabulated(forecast.basis, forecast.curve | bounded, forecast.expected, forecast.own_level)
