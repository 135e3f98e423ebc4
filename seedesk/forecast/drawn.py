"""A forecast from simulated outcomes."""

from collections.abc import Callable

import numpy as np

from seedesk.forecast.forecast import Basis, Forecast
from seedesk.history.drivers import Floats


class Drawn(Forecast[float]):
    def __init__(
        self,
        draws: Floats,
        least_reach: Callable[[float], tuple[float, float]] = lambda level: (0.0, 0.0),
        own_level: float = 1.0,
    ) -> None:
        """`least_reach` is how far at least each end lies from the median. It is infinite for an open end."""
        self.draws, self._least_reach = np.sort(draws), least_reach
        super().__init__(self.at(0.5), self._drawn_ends, Basis.SIMULATED, own_level)

    def at(self, share: float) -> float:
        """What this share of the draws stays within."""
        return float(self.draws[min(int(share * len(self.draws)), len(self.draws) - 1)])

    def share_above(self, value: float) -> float:
        return 1 - int(np.searchsorted(self.draws, value * (1 + 1e-9), side="right")) / len(self.draws)

    def mean(self) -> float:
        return float(self.draws.mean())

    def _drawn_ends(self, level: float) -> tuple[float, float]:
        low, high = self.at(0.5 - level / 2), self.at(0.5 + level / 2)
        if level > self.own_level > 0 and self.median > 0:
            stretch = _student_stretch(self.own_level, level)
            low, high = (self.median * (end / self.median) ** stretch for end in (low, high))
        below, above = self._least_reach(level)
        return max(min(low, self.median - below), 0.0), max(high, self.median + above)


def _student_stretch(own_level: float, level: float) -> float:
    """How much faster than a normal range a Student's t range grows, past the level n ÷ (n + 1) of n rows.

    The draws take the spread as known, though only those rows measured it.
    """
    from scipy.special import ndtri, stdtrit  # slow to load, and most histories never need them

    shares = 0.5 + np.array([own_level, min(level, 0.9999)]) / 2
    inner, outer = stdtrit(own_level / (1 - own_level), shares) / ndtri(shares)
    return float(outer / inner)
