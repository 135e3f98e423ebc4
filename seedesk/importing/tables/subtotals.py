"""Rows that add up a group under the group's own name, as in a pivot table or a work breakdown.

One row that equals the sum of its neighbours is often chance. A table that is built of such groups is not.
"""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import TEXT, Cells

Mask = NDArray[np.bool_]
_AGREEING = 0.6
"""The share of subtotals that must be right. Typed ones go stale."""
_VARIED = 9
"""Fewer different numbers than this, such as story points, can add up by chance."""
_OUTLINE = re.compile(r"(\s*)(?:[0-9]+((?:\.[1-9][0-9]*)*))?")
_LEADING_COLUMNS = 8
"""Only these show which rows head a group."""


def agree(shown: Floats, computed: Floats) -> Mask:
    """A total is often shown with fewer decimals than it has."""
    return abs(shown - computed) <= np.minimum(0.51, 0.006 * abs(computed)) + 1e-4 * abs(computed)


def subtotals(columns: list[Cells], amounts: Floats, spent: Mask) -> Mask:
    """`amounts` is (rows, columns of numbers), with no gaps. `spent` marks the columns of efforts."""
    kept = np.ones(len(amounts), dtype=bool)
    for depths in 2 * list(_outlines(columns[:_LEADING_COLUMNS])):  # twice, for groups of groups
        for rows in (np.flatnonzero(kept), np.flatnonzero(kept)[::-1]):
            if len(heads := _heads(amounts[rows], depths[rows], spent)):
                kept[rows[heads]] = False
                break
    rows = np.flatnonzero(kept)
    kept[rows[_unmarked_heads(amounts[rows])]] = False
    return ~kept


def _outlines(columns: list[Cells]) -> Iterator[Integers]:
    """Each way to tell how deep a row lies: by an indent, a number such as 2.1.3, or a cell that is blank."""
    for cells in (cells for cells in columns if cells.distinct.values.dtype == object):
        written = (str(value).removesuffix(".0") for value in cells.distinct.values.tolist())
        starts = filter(None, map(_OUTLINE.match, written))
        numbered = np.array([len(start[1]) + (start[2] or "").count(".") for start in starts])[cells.codes]
        filled = (cells.forms >= TEXT).astype(np.intp)
        yield from (depths for depths in (numbered, filled, 1 - filled) if np.ptp(depths))


def _heads(amounts: Floats, depths: Integers, spent: Mask) -> Integers:
    """The rows with deeper ones after them, if they add those up."""
    is_head = np.diff(depths, append=0) > 0
    if len(heads := np.flatnonzero(is_head)) < 2:
        return heads[:0]
    ends = heads.copy()
    for depth in np.unique(depths[heads]):
        stops, level = np.flatnonzero(np.append(depths, 0) <= depth), depths[heads] == depth
        ends[level] = stops[np.searchsorted(stops, heads[level], "right")] - 1
    sums, filled = np.cumsum(amounts * ~is_head[:, None], axis=0), amounts[heads] > 0
    right = filled & agree(amounts[heads], sums[ends] - sums[heads])
    holds = right.sum(axis=0) >= _AGREEING * filled.sum(axis=0)
    shown = holds & (right[ends > heads + 1].sum(axis=0) >= 2)  # a group of one shows nothing
    # A parent with hours of its own is work too.
    return heads if shown.any() and holds[spent].all() else heads[:0]


def _unmarked_heads(amounts: Floats) -> list[int]:
    """The totals, where the whole table is groups that each have theirs above, or each below."""
    rows, whole = np.arange(len(amounts)), amounts.sum(axis=0)
    # With a grand total in the first or the last row, each amount stands three times.
    grand = [row for row in (0, len(rows) - 1) if (agree(3 * amounts[row], whole) & (whole > 0)).any()]
    for outside in ([], grand) if grand else ([],):
        inside = np.delete(rows, outside)
        for order in (inside, inside[::-1]):
            first, rest = amounts[order[0]], np.cumsum(amounts[order[1:]], axis=0)
            for column in amounts[order].T[agree(rest, first).any(axis=0)]:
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
