"""Rows that add up a group under the group's own name, as in a pivot table or a work breakdown."""

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats

_VARIED = 9


def subtotals(numbers: Floats, sparse: NDArray[np.bool_]) -> list[int]:
    """The totals, where the whole table is groups that each have theirs above, or each below.

    One row that equals the sum of its neighbours is often chance, but a table of such groups is not.
    `sparse` marks the rows that lack a text which most rows have.
    """
    amounts, rows = np.nan_to_num(numbers).clip(0, 1e100), np.arange(len(numbers))
    # With a grand total in the first or the last row, each amount stands three times.
    whole = amounts.sum(axis=0)
    grand = [row for row in (0, len(rows) - 1) if (_equal(3 * amounts[row], whole) & (whole > 0)).any()]
    for outside in ([], grand) if grand else ([],):
        inside = np.delete(rows, outside)
        for order in (inside, inside[::-1]):
            if totals := _leading_totals(amounts[order], sparse[order]):
                return [*outside, *order[totals].tolist()]
    return []


def _leading_totals(amounts: Floats, sparse: NDArray[np.bool_]) -> list[int]:
    possible = (amounts[0] > 0) & _equal(np.cumsum(amounts[1:], axis=0), amounts[0]).any(axis=0)
    for column in amounts.T[possible]:
        # A few small numbers, such as story points, can add up by chance.
        if (totals := _tiling(column)) and (sparse[totals].all() or len(set(column)) >= _VARIED):
            return totals
    return []


def _tiling(amounts: Floats) -> list[int]:
    """The first row of each group, if each is the sum of the rest of its group."""
    sums, totals, at = np.cumsum(amounts), [], 0
    while at < len(amounts):
        ends = np.flatnonzero(_equal(sums[at + 1 :] - sums[at], amounts[at]))
        if not len(ends):
            return []
        totals.append(at)
        at += int(ends[-1]) + 2
    # A column of equal values would be groups of one.
    return totals if (np.diff([*totals, at]) > 2).sum() >= max(2, len(totals) / 2) else []


def _equal(sums: Floats, total: Floats) -> NDArray[np.bool_]:
    return abs(sums - total) <= 1e-4 * total
