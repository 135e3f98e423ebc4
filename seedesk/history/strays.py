"""Stray cells: a lone zero, negative or wild value that would otherwise decide how its column is treated."""

import numpy as np
from numpy.typing import NDArray

_RARE = 0.05
"""Zeros or negative values are stray up to this share of a column. So are one zero and two negatives."""
_SMALL_COUNT = 10
_WILD = 10.0
"""A value is wild at this many times its neighbour, if that is also more than the others span."""
_FEWEST_FOR_WILD = 8


def stray_cells(numeric: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which cells of (n, p) past drivers to treat as blank. No effort and no unit has a say in it."""
    known = (~np.isnan(numeric)).sum(axis=0)
    rare_zeros, rare_negatives = (np.clip(_RARE * known, least, known / 4) for least in (1, 2))
    negative, zero = numeric < 0, numeric == 0
    stray = negative & (negative.sum(axis=0) <= rare_negatives)
    signed = (negative & ~stray).any(axis=0)
    for j in np.flatnonzero(zero.any(axis=0) & (zero.sum(axis=0) <= rare_zeros) & ~signed):
        if not _is_small_count(numeric[numeric[:, j] > 0, j]):
            stray[:, j] |= zero[:, j]
    positive = np.where(numeric > 0, numeric, np.nan)
    return stray | _wild(np.log(positive)) & ~signed


def _is_small_count(positive: NDArray[np.float64]) -> bool:
    """A flag, a rating or a count that is sometimes small, in any unit: a zero is ordinary however rare."""
    steps = np.outer(np.arange(1, _SMALL_COUNT + 1), positive / positive.min(initial=np.inf))
    return bool((np.abs(steps - steps.round()) < 1e-6).all(axis=1).any())


def _wild(logs: NDArray[np.float64]) -> NDArray[np.bool_]:
    """The largest or the smallest value of a column, where it lies far from all the others."""
    if len(logs) < _FEWEST_FOR_WILD:
        return np.zeros(logs.shape, dtype=bool)
    known, ordered, columns = (~np.isnan(logs)).sum(axis=0), np.sort(logs, axis=0), np.arange(logs.shape[1])
    low, high = ordered[1], ordered[known - 2, columns]
    # Among few values, a gap as wide as the span of the others happens by chance.
    span = (high - low) * np.maximum(2 * _FEWEST_FOR_WILD / known.clip(1), 1)
    reach = np.where(known >= _FEWEST_FOR_WILD, np.maximum(np.log(_WILD), span), np.inf) + 1e-9
    return (logs > high + reach) | (logs < low - reach)
