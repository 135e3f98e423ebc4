"""The categories of a long history as sparse columns of random effects.

A key is a category or a pair of categories. Each value of a key has an effect of its own. For the few
categories that matter most, it also has a slope and a bend along size, and an effect on recent rows only.
One key times one such multiplier is a block, and the effects in a block share a variance.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse

from seedesk.history.drivers import MISSING, Drivers, Floats, Integers
from seedesk.learners.recommended.term_kinds import blank_as_level

_LEADING = 4
"""This many categories get pairs, slopes and recent effects."""
_MAIN_SD, _OTHER_SD = 0.2, 0.1
"""Of the effects in a block, in log effort, before seeing any: a category's plain effect, and any other."""


@dataclass(frozen=True)
class Coded:
    matrix: sparse.csr_array
    """(n, effects)."""
    blank: Floats
    """(n, blocks) the multiplier, where the key's value is not known."""
    unseen: Floats
    """(n, blocks) 1 for the plain effect of a category whose value the history does not have."""


class Effects:
    def __init__(self, past: Drivers, errors: Floats, multipliers: Floats, plain: bool) -> None:
        """`errors` (n,) are those before any category. `multipliers` (n, k) may be all zero in a column."""
        codes = past.categorical
        self._base = max((len(column.levels) for column in past.layout.categorical), default=0) + 2
        self._blank_as_level = blank_as_level(codes)
        varied = [j for j, column in enumerate(codes.T) if np.ptp(column)]
        leading = sorted(
            sorted(varied, key=lambda j: -_explained(codes[:, j], errors))[: 0 if plain else _LEADING]
        )
        every = [0, *(1 + np.flatnonzero(multipliers.any(axis=0)))]
        self._keys: list[tuple[tuple[int, ...], list[int]]] = [
            ((j,), every if j in leading else [0]) for j in varied
        ]
        self._keys += [(pair, every) for pair in combinations(leading, 2)]
        self._values = [np.sort(pd.unique(self._key_values(codes, key))) for key, _ in self._keys]

        blocks = [
            (len(values), len(key) == 1 and not m)
            for (key, ms), values in zip(self._keys, self._values, strict=True)
            for m in ms
        ]
        sizes, self._main = np.array(blocks, dtype=np.intp).reshape(-1, 2).T
        self._starts = np.append(0, np.cumsum(sizes))
        self.block_of: Integers = np.repeat(np.arange(len(sizes)), sizes)
        self.variances: Floats = np.where(self._main, _MAIN_SD, _OTHER_SD) ** 2
        """(blocks,) before seeing any effort."""

    def __call__(self, drivers: Drivers, multipliers: Floats) -> Coded:
        n, blocks = len(drivers), len(self.variances)
        multipliers = np.vstack([np.ones(n), multipliers.T])
        known = np.where(drivers.categorical == MISSING, self._blank_as_level, 1).T
        columns, (entries, blank, unseen) = np.zeros((blocks, n), dtype=np.int32), np.zeros((3, blocks, n))
        first = 0
        for (key, which), values in zip(self._keys, self._values, strict=True):
            at, first = slice(first, first + len(which)), first + len(which)
            wanted = self._key_values(drivers.categorical, key)
            position = np.searchsorted(values, wanted).clip(max=len(values) - 1)
            seen, weight = values[position] == wanted, known[list(key)].min(axis=0)
            columns[at] = self._starts[at, None] + position
            entries[at], blank[at] = weight * seen * multipliers[which], (1 - weight) * multipliers[which]
            unseen[at.start] = weight * ~seen * self._main[at.start]
        matrix = sparse.csr_array(
            (entries.T.ravel(), columns.T.ravel(), np.arange(n + 1, dtype=np.int32) * blocks),
            shape=(n, self._starts[-1]),
        )
        return Coded(matrix, blank.T, unseen.T)

    def block_sums(self, values: Floats) -> Floats:
        return np.bincount(self.block_of, values, len(self.variances)).astype(float)

    def _key_values(self, codes: Integers, key: tuple[int, ...]) -> Integers:
        return (codes[:, key] - MISSING) @ self._base ** np.arange(len(key))


def _explained(codes: Integers, errors: Floats) -> float:
    """The sum of squares between a category's levels, less what so many levels would explain by chance."""
    counts, sums = np.bincount(codes - MISSING), np.bincount(codes - MISSING, errors - errors.mean())
    return float((sums**2 / counts.clip(1)).sum() - np.count_nonzero(counts) * errors.var())
