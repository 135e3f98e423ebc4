"""Full conformal ranges for any score, at every level, from one sweep over candidate targets."""

import numpy as np

from seedesk.conformal.ranges import Floats, Ranges, by_rank

_FINE, _COARSE = np.array([0.6, 1.2, 1.9, 3.0, 5.0, 12.0, 100.0]), np.array([1.2, 3.2, 100.0])
_COARSE_FROM = 20
"""With this many rows a candidate hardly moves the fit, and fewer candidates are as accurate."""


def candidates(rows: int) -> Floats:
    """(G,) in standard errors from the median. Scores are nearly linear between them."""
    steps = _FINE if rows < _COARSE_FROM else _COARSE
    return np.concatenate([-steps[::-1], [0.0], steps])


def swept_ranges(median: Floats, spread: Floats, scores: np.ndarray) -> Ranges:
    """Each end lies where the candidate's score last passes a past one: the hull of all that conform.

    The `candidates` are in units of `spread` (m,), and `scores` (m, G, n + 1) are as `ranked` leaves them.
    """
    n, middle = scores.shape[2] - 1, scores.shape[1] // 2

    def reach(k: int) -> Floats:
        past, own = scores[:, :, [k - 1, -1]].T.astype(float, order="C")
        # Each end is found from the signed score, which has no kink to spoil the interpolation.
        margins = np.array([(past + own)[middle::-1], (past - own)[middle:]])
        steps, conforms = candidates(n)[middle:, None], margins >= 0
        inside, outside = np.maximum(margins[:, :-1], 0), np.minimum(margins[:, 1:], -1e-30)
        crossings = (steps[:-1] + (steps[1:] - steps[:-1]) * inside / (inside - outside)) * conforms[:, :-1]
        return np.where(conforms[:, -1], np.inf, crossings.max(axis=1)) * spread

    return by_rank(median, n, reach)


def ranked(scores: Floats) -> Floats:
    """From signed scores (m, G, n + 1): the past ones' sizes in rising order, then the candidate's own."""
    sizes = np.abs(scores)
    sizes[..., :-1].sort(axis=2)
    sizes[..., -1] = scores[..., -1]
    return sizes
