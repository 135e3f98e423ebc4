"""Assigning rows to cross-validation folds and to a calibration set."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def fold_numbers(groups: NDArray[np.intp], most: int, seed: int = 0) -> NDArray[np.intp]:
    """Each row's fold, from 0. A group stays whole, and with few groups each is a fold of its own."""
    distinct, group_of = np.unique(groups, return_inverse=True)
    return (np.random.default_rng(seed).permutation(len(distinct)) % most)[group_of]


def stable_shuffle(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """A pseudo-random order of the rows in which one more row leaves the others as they were.

    A row's place is a hash of its value's distance from the least and of how many equal values precede it.
    """
    steps = np.round((values - values.min()) * 1e6).astype(np.uint64)
    order = np.argsort(steps, kind="stable")
    repeat = np.empty(len(values), dtype=np.uint64)
    repeat[order] = np.arange(len(values)) - np.searchsorted(steps[order], steps[order])
    return np.argsort(pd.util.hash_array((steps << np.uint64(32)) + repeat + np.uint64(1)), kind="stable")
