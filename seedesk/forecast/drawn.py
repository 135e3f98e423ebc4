"""A forecast from simulated outcomes."""

import math
from collections.abc import Callable

import numpy as np

from seedesk.forecast.forecast import Basis, Forecast
from seedesk.history.drivers import Floats


class Drawn(Forecast[float]):
    def __init__(
        self,
        draws: Floats,
        bounded: Callable[[float], tuple[bool, bool]] = lambda level: (True, True),
        own_level: float = 1.0,
    ) -> None:
        """`bounded` says which ends exist at a level: a simulation never bounds what an item leaves open."""
        self.draws, self._bounded = np.sort(draws), bounded
        super().__init__(self.at(0.5), self._drawn_ends, Basis.SIMULATED, own_level)

    def at(self, share: float) -> float:
        """What this share of the draws stays within."""
        return float(self.draws[min(int(share * len(self.draws)), len(self.draws) - 1)])

    def share_above(self, value: float) -> float:
        return 1 - int(np.searchsorted(self.draws, value * (1 + 1e-9), side="right")) / len(self.draws)

    def mean(self) -> float:
        return float(self.draws.mean())

    def _drawn_ends(self, level: float) -> tuple[float, float]:
        has_low, has_high = self._bounded(level)
        low, high = self.at(0.5 - level / 2), self.at(0.5 + level / 2)
        if level > self.own_level > 0 and self.median > 0:
            stretch = _student_stretch(self.own_level, level)
            low, high = (self.median * (end / self.median) ** stretch for end in (low, high))
        return low if has_low else 0.0, high if has_high else math.inf


def _student_stretch(own_level: float, level: float) -> float:
    """How much faster than a normal range a Student's t range grows, past the level n ÷ (n + 1) of n rows.

    The draws take the spread as known, though only those rows measured it.
    """
    from scipy.special import ndtri, stdtrit  # slow to load, and most histories never need them

    shares = 0.5 + np.array([own_level, min(level, 0.9999)]) / 2
    inner, outer = stdtrit(own_level / (1 - own_level), shares) / ndtri(shares)
    return float(outer / inner)
