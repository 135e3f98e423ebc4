"""Full conformal ranges for any score, at every level, from one sweep over candidate targets."""

import numpy as np

from seedesk.conformal.ranges import Floats

_FINE, _COARSE = np.array([0.6, 1.2, 1.9, 3.0, 5.0, 12.0, 100.0]), np.array([1.0, 2.2, 6.0, 100.0])
_COARSE_FROM = 20
"""With this many rows a candidate hardly moves the fit, and fewer candidates are as accurate."""


def candidates(rows: int) -> Floats:
    """(G,) in standard errors from the median. Scores are nearly linear between them."""
    steps = _FINE if rows < _COARSE_FROM else _COARSE
    return np.concatenate([-steps[::-1], [0.0], steps])


def reaches(scores: Floats) -> tuple[Floats, Floats]:
    """How many standard errors down and up a candidate can go and stay within each rank of the past scores.

    `scores` is (m, G, n + 1) at the `candidates`, signed, the candidate's own last. Both results are (m, n).
    """
    past = np.abs(scores[..., :-1])
    past.sort(axis=2)
    own, middle = scores[..., -1], scores.shape[1] // 2
    steps = candidates(past.shape[2])[middle:].astype(scores.dtype)
    # Each end is found from the signed score, which has no kink to spoil the interpolation.
    below = _reach(past[:, middle::-1], -own[:, middle::-1], steps)
    return below, _reach(past[:, middle:], own[:, middle:], steps)


def _reach(past: Floats, own: Floats, steps: Floats) -> Floats:
    """Where the candidate's score last passes each past one: a range is the hull of all that conform."""
    margin = past - own[..., None]
    conforms = (margin >= 0).view(np.int8) * np.arange(len(steps), dtype=np.int8)[:, None]
    last = conforms.max(axis=1)
    at = np.minimum(last, len(steps) - 2).astype(np.intp)
    projects, ranks = last.shape
    flat = at * ranks + np.arange(ranks) + (np.arange(projects) * len(steps) * ranks)[:, None]
    inside, outside = margin.take(flat).clip(0), margin.take(flat + ranks)
    reach = steps.take(at) + np.diff(steps).take(at) * inside / np.maximum(inside - outside, 1e-30)
    reach[last == len(steps) - 1] = np.inf
    return np.maximum.accumulate(reach, axis=1)
