"""Rows that add up a group under the group's own name, as in a pivot table or a work breakdown.

One row that equals the sum of its neighbours is often chance. A table that is built of such groups is not.
"""

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats, Integers

Mask = NDArray[np.bool_]
_AGREEING = 0.6
"""The share of subtotals that must be right. Typed ones go stale."""
_VARIED = 9
"""Fewer different numbers than this, such as story points, can add up by chance."""


def agree(shown: Floats, computed: Floats) -> Mask:
    """A total is often shown with fewer decimals than it has."""
    return abs(shown - computed) <= np.minimum(0.51, 0.006 * abs(computed)) + 1e-4 * abs(computed)


def marked_subtotals(amounts: Floats, marked: Mask) -> Integers:
    """The `marked` rows, if they add up the unmarked ones below them or above them. `amounts` has no gaps."""
    for order in (np.arange(len(marked)), np.arange(len(marked))[::-1]):
        heads = np.flatnonzero(marked[order])
        members = np.diff(heads, append=len(marked)) - 1
        shown = amounts[order[heads]]
        sums = np.add.reduceat(amounts[order], heads) - shown
        filled = (shown > 0) & (members > 0)[:, None]
        right = filled & agree(shown, sums)
        if right[members > 1].any(axis=1).sum() >= 2 and right.sum() >= _AGREEING * filled.sum():
            return order[heads[members > 0]]
    return np.empty(0, np.intp)


def unmarked_subtotals(amounts: Floats) -> list[int]:
    """The totals, where the whole table is groups that each have theirs above, or each below."""
    rows, whole = np.arange(len(amounts)), amounts.sum(axis=0)
    # With a grand total in the first or the last row, each amount stands three times.
    grand = [row for row in (0, len(rows) - 1) if (agree(3 * amounts[row], whole) & (whole > 0)).any()]
    for outside in ([], grand):
        inside = np.delete(rows, outside)
        for order in (inside, inside[::-1]):
            for column in amounts[order].T:
                if (totals := _tiling(column)) and len(set(column)) >= _VARIED:
                    return [*outside, *order[totals].tolist()]
    return []


def _tiling(amounts: Floats) -> list[int]:
    """The first row of each group, if each is the sum of the rest of its group."""
    sums, totals, at = np.cumsum(amounts), [], 0
    while at < len(amounts):
        ends = np.flatnonzero(abs(sums[at + 1 :] - sums[at] - amounts[at]) <= 1e-4 * amounts[at])
        if not len(ends):
            return []
        totals.append(at)
        at += int(ends[-1]) + 2
    # A column of equal values would be groups of one.
    return totals if (np.diff([*totals, at]) > 2).sum() >= max(2, len(totals) / 2) else []
