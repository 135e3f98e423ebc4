"""Which projects are estimated from which, for a track record: singly, or by blocks to stay quick."""

from dataclasses import dataclass

import numpy as np

from seedesk.conformal.folds import fold_numbers
from seedesk.history.drivers import Floats, Integers
from seedesk.models.model import FEWEST_PROJECTS

_FOLDS = 10
_BLOCKS = 20
_FIRST_EARLIER = 4
"""The fewest projects that give an 80% range."""
_FEWEST_JUDGED = 3


@dataclass(frozen=True)
class Split:
    known: Integers
    judged: Integers


def left_out_in_turn(groups: Integers, singly: bool, seed: int) -> list[Split]:
    fold_of = fold_numbers(groups, len(groups) if singly else _FOLDS, seed)
    splits = [Split(np.flatnonzero(fold_of != f), np.flatnonzero(fold_of == f)) for f in np.unique(fold_of)]
    return [split for split in splits if len(split.known) >= FEWEST_PROJECTS]


def from_earlier(groups: Integers, times: Floats, singly: bool) -> list[Split]:
    """Each block of projects from the rows dated strictly before it. Empty where the dates cannot do that.

    A group is judged at its first date. Blocks grow with the history, so each misses a like share of it.
    """
    dated = ~np.isnan(times)
    first = np.full(groups.max() + 1, np.nan)
    np.fmin.at(first, groups, times)
    starts = np.unique(first[~np.isnan(first)])
    earlier = np.searchsorted(np.sort(times[dated]), starts)
    starts, earlier = starts[earlier >= _FIRST_EARLIER], earlier[earlier >= _FIRST_EARLIER]
    if len(starts) > _BLOCKS and not singly:
        wanted = np.geomspace(earlier[0], earlier[-1], _BLOCKS, endpoint=False)
        starts = starts[np.unique(np.searchsorted(earlier, wanted - 1e-9))]
    when = first[groups]
    splits = [
        Split(np.flatnonzero(times < start), np.flatnonzero((start <= when) & (when < end)))
        for start, end in zip(starts, [*starts[1:], np.inf], strict=False)
    ]
    judged = sum(len(split.judged) for split in splits)
    return splits if 2 * dated.sum() >= len(groups) and judged >= _FEWEST_JUDGED else []
