"""Ranges completed to whole distributions, which totals and expected values need.

A distribution runs through the ends of the ranges up to 90%, or the widest that is bounded. Past that, log
effort continues as a normal tail with the spread that those ranges show, so the mean is finite. Wider ranges
rest on a few freak projects, and a long plan would meet those freaks in nearly every draw.
"""

from statistics import NormalDist

import numpy as np

from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Floats
from seedesk.learners.protocol import Predictor
from seedesk.models.result import effort_from_log

STEP = 1 / 32
SCORES = np.arange(-128, 129) * STEP
"""The normal scores at which a distribution is tabled."""
WEIGHTS = np.exp(-(SCORES**2) / 2) / np.exp(-(SCORES**2) / 2).sum()

_LEVELS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9)


class Completed:
    def __init__(self, ranges: Ranges, predictor: Predictor) -> None:
        widest = min(predictor.scores / (predictor.scores + 1), _LEVELS[-1])
        levels = [*(level for level in _LEVELS if level < widest), widest]
        self._knots = np.array([0, *(NormalDist().inv_cdf(0.5 + level / 2) for level in levels)])
        self._median = ranges.median
        ends = np.array([(self._median, self._median), *map(ranges.bounds, levels)])
        self._reach = np.abs(ends - self._median)
        """(knots, 2, m): down and up from the median."""
        self._usual_spread = float(np.sqrt(np.mean(predictor.residuals**2)))

    def efforts(self, rows: np.ndarray | slice = slice(None)) -> Floats:
        """(rows, scores): each project's effort at each of `SCORES`."""
        below, above = (self._side(self._reach[:, side, rows].T) for side in (0, 1))
        return effort_from_log(self._median[rows, None] + np.hstack([-below[:, :0:-1], above]))

    def order(self) -> np.ndarray:
        """An order of the projects that depends on their distributions alone."""
        return np.lexsort((self._reach[-1, 1], self._reach[1, 1], self._median.round(9)))

    def _side(self, reach: Floats) -> Floats:
        """From (rows, knots) reaches to those at each score from 0 upwards."""
        knots, scores = self._knots, SCORES[SCORES >= 0]
        bounded = np.isfinite(reach)
        known = np.where(bounded, reach, 0)
        weight = bounded @ knots**2
        spread = np.divide(
            known @ knots, weight, out=np.full(len(reach), self._usual_spread), where=weight > 0
        )
        last = (bounded * knots).max(axis=1, keepdims=True)
        filled = np.where(bounded, reach, known.max(axis=1, keepdims=True) + spread[:, None] * (knots - last))
        between = np.array([np.interp(scores, knots, unit) for unit in np.eye(len(knots))])
        return filled @ between + spread[:, None] * np.maximum(scores - knots[-1], 0)
