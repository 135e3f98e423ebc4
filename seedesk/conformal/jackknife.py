"""Jackknife+ and its form over folds, CV+ (Barber, Candès, Ramdas and Tibshirani 2021).

Past row i has a score Rᵢ, its absolute error under the model fitted without its fold, and that model predicts
μᵢ for the new project. The range runs from the k-th largest μᵢ − Rᵢ to the k-th smallest μᵢ + Rᵢ, with
k = ⌈level × (n + 1)⌉. It is stretched where needed to hold the median.
"""

import numpy as np
from numpy.typing import NDArray

from seedesk.conformal.ranges import Floats, Ranges, by_rank

MOST_RANKED = 1000
"""Past this many scores, an end is searched for when asked instead of kept for every rank."""
_HALVINGS = 40


class JackknifePlus:
    def __init__(self, residuals: Floats, fold_of: NDArray[np.intp]) -> None:
        self._scores, self._fold_of = np.abs(residuals), fold_of
        # Each fold's scores get a stretch of one number line, so that one search counts in all the folds.
        self._stretch = self._scores.max() + 2
        self._line = np.sort(self._scores + fold_of * self._stretch)

    def ranges(self, median: Floats, by_fold: Floats) -> Ranges:
        """`median` is (m,), and `by_fold` (m, folds) what each fold's model predicts."""
        offsets, n = by_fold - median[:, None], len(self._scores)
        if n > MOST_RANKED:
            return by_rank(median, n, lambda k: (self._reach(-offsets, k), self._reach(offsets, k)))
        by_row = offsets.take(self._fold_of, axis=1)
        below, above = self._scores - by_row, self._scores + by_row
        for reach in (below, above):
            reach.sort(axis=1)
            np.maximum(reach, 0, out=reach)
        return by_rank(median, n, lambda k: (below[:, k - 1], above[:, k - 1]))

    def _reach(self, offsets: Floats, k: int) -> Floats:
        """The k-th smallest of offset + score for each row of `offsets`, and at least 0, by bisection."""
        starts = np.arange(offsets.shape[1]) * self._stretch
        wanted = k + np.searchsorted(self._line, starts - 0.5).sum()
        low, high = np.zeros(len(offsets)), np.maximum(offsets.max(axis=1), 0) + self._stretch
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            scores = np.clip(middle[:, None] - offsets, -0.5, self._stretch - 1)
            enough = np.searchsorted(self._line, scores + starts, side="right").sum(axis=1) >= wanted
            low, high = np.where(enough, low, middle), np.where(enough, middle, high)
        return high
