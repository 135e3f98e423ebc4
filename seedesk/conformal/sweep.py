"""Full conformal ranges for any score, at every level, from one sweep over candidate targets."""

import numpy as np

from seedesk.conformal.ranges import Floats

_STEPS = np.array([0.6, 1.2, 1.9, 3.0, 5.0, 12.0, 100.0])
OFFSETS = np.concatenate([-_STEPS[::-1], [0.0], _STEPS])
"""The candidates, in standard errors from the median. Scores are nearly linear between them."""


def reaches(scores: Floats) -> tuple[Floats, Floats]:
    """How many standard errors down and up a candidate can go and stay within each rank of the past scores.

    `scores` is (m, G, n + 1), with the candidate's own last, and is overwritten. Both results are (m, n).
    """
    margin = scores[..., :-1]
    margin.sort(axis=2)
    margin -= scores[..., -1:].copy()
    middle = len(_STEPS)
    return _reach(margin[:, middle::-1]), _reach(margin[:, middle:])


def _reach(margin: Floats) -> Floats:
    """Where the margin last falls below zero: a range is the hull of the candidates that conform."""
    steps = OFFSETS[len(_STEPS) :]
    last = np.zeros(margin[:, 0].shape, dtype=np.int8)
    for step in range(1, len(steps)):
        np.maximum(last, (margin[:, step] >= 0) * np.int8(step), out=last)
    at = np.minimum(last, len(steps) - 2, dtype=np.intp)
    projects, ranks = np.ogrid[: at.shape[0], : at.shape[1]]
    inside, outside = margin[projects, at, ranks].clip(0), margin[projects, at + 1, ranks]
    reach = steps[at] + np.diff(steps)[at] * inside / np.maximum(inside - outside, 1e-300)
    reach[last == len(steps) - 1] = np.inf
    return np.maximum.accumulate(reach, axis=1)
