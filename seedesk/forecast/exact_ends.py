"""Undoing the noise of exp(log(x)): a range that ends on 1.8 hours says 1.8, and holds a task of 1.8."""

import numpy as np

from seedesk.history.drivers import Floats

_NOISE = 1e-10
"""Relative. Far more than the arithmetic loses, and far less than anybody records."""


def without_noise(efforts: Floats) -> Floats:
    """Those that are a number of at most four decimals, but for noise, as that number."""
    short = efforts.round(4)
    return np.where((short >= efforts * (1 - _NOISE)) & (short <= efforts * (1 + _NOISE)), short, efforts)


def exact_ends(ends: Floats, recorded: Floats) -> tuple[Floats, Floats]:
    """`ends` is (2, m). An end within noise of a `recorded` effort, such as a third of a day, takes it in."""
    (low, high), padded = without_noise(ends), np.concatenate([[0.0], recorded[recorded > 0], [np.inf]])
    above = padded[padded.searchsorted(low * (1 - _NOISE))]
    below = padded[padded.searchsorted(high * (1 + _NOISE), side="right") - 1]
    return np.minimum(low, above), np.maximum(high, below)
