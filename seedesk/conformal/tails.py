"""Scores that let the two ends of a range differ. All work along the last axis and treat its rows alike."""

import numpy as np

from seedesk.conformal.ranges import Floats

_EVEN_UP_TO = 15
"""This many errors say nothing about their shape. Twice as many are believed by half."""


def trust(errors: int) -> float:
    return max(0.0, 1 - _EVEN_UP_TO / errors)


def middle(values: Floats) -> Floats:
    """The median, with its axis kept. Sorting short rows is several times faster than `np.median`."""
    ordered, n = np.sort(values), values.shape[-1]
    return (ordered[..., (n - 1) // 2, None] + ordered[..., n // 2, None]) / 2


def lopsided_scores(errors: Floats, scale: Floats) -> Floats:
    """Signed: each error's distance from the median, times `scale`, against the mean distance on its side."""
    believed = trust(errors.shape[-1] - 1)
    if not believed:
        return errors * scale
    centred = errors - believed * middle(errors)
    centred *= scale
    size = np.abs(centred)
    lean = believed * centred.sum(axis=-1, keepdims=True) / (size.sum(axis=-1, keepdims=True) + 1e-12)
    # The same as dividing by 1 + lean above the median and by 1 − lean below it, but for a common factor.
    size *= lean
    centred -= size
    return centred
