"""Dealing rows into folds."""

import numpy as np
from numpy.typing import NDArray


def fold_numbers(groups: NDArray[np.intp], most: int, seed: int = 0) -> NDArray[np.intp]:
    """Each row's fold, from 0. A group stays whole, and with few groups each is a fold of its own."""
    distinct, group_of = np.unique(groups, return_inverse=True)
    return (np.random.default_rng(seed).permutation(len(distinct)) % most)[group_of]
