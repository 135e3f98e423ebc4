"""Scores that let the two ends of a range differ. All work along the last axis and treat its rows alike."""

import numpy as np

from seedesk.conformal.ranges import Floats

_EVEN_UP_TO = 15
"""The median and the skew of n errors are ignored up to this n, and then shrunk by the factor 1 − 15/n."""


def skew_weight(errors: int) -> float:
    """From 0 to 1: how much of the skew and the median of so many errors to use."""
    return max(0.0, 1 - _EVEN_UP_TO / errors)


def row_median(values: Floats) -> Floats:
    """Along the last axis, which is kept. Sorting short rows is several times faster than `np.median`."""
    ordered, n = np.sort(values), values.shape[-1]
    return (ordered[..., (n - 1) // 2, None] + ordered[..., n // 2, None]) / 2


def lopsided_scores(errors: Floats, scale: Floats) -> Floats:
    """Signed conformity scores: (error − median) × `scale`, divided by the mean of those on the same side."""
    believed = skew_weight(errors.shape[-1] - 1)
    if not believed:
        return errors * scale
    centred = errors - believed * row_median(errors)
    centred *= scale
    size = np.abs(centred)
    # A skew is less sure than a median, so it is shrunk twice. On short rows, einsum is faster than sum.
    lean = believed**2 * np.einsum("...i->...", centred) / (np.einsum("...i->...", size) + 1e-12)
    # The same as dividing by 1 + lean above the median and by 1 − lean below it, but for a common factor.
    size *= lean[..., None]
    centred -= size
    return centred
