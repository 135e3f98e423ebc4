"""Rows that add up a group under the group's own name, as in a pivot table or a work breakdown.

One row that equals the sum of its neighbours is often chance. A table that is built of such groups is not.
"""

import re
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import TEXT, Cells

Mask = NDArray[np.bool_]
_AGREEING = 0.6
"""The share of subtotals that must be right. Typed ones go stale."""
_VARIED = 9
"""Fewer different numbers than this, such as story points, can add up by chance."""
_OUTLINE, _NESTED = re.compile(r"\0(\s*)(?:[0-9]+((?:\.[1-9][0-9]*)*))?"), re.compile(r"\0(?:\s|\d+\.\d)")
_EVIDENCE = 4
"""The right subtotals must add up this many figures, counting at most 3 for each."""
_LEADING_COLUMNS = 12
"""Only these, and the efforts, show which rows head a group."""


def agree(shown: Floats, computed: Floats) -> Mask:
    """A total is often shown with fewer decimals than it has."""
    return abs(shown - computed) <= np.minimum(0.51, 0.006 * abs(computed)) + 1e-4 * abs(computed)


def subtotals(columns: list[Cells], amounts: Floats, spent: Mask) -> Mask:
    """`amounts` is (rows, columns of numbers), with no gaps. `spent` marks the columns of efforts."""
    judged = spent | (np.arange(len(spent)) < _LEADING_COLUMNS)
    amounts, spent = amounts[:, judged], spent[judged]
    written = [cells for cells in columns[:_LEADING_COLUMNS] if cells.distinct.values.dtype == object]
    bits = ((cells.forms >= TEXT) * 2**j for j, cells in enumerate(written))
    shapes = sum(bits, np.zeros(len(amounts), np.intp))
    outlines = [depths for depths in _outlines(written, shapes) if np.ptp(depths)]
    kept, rows = np.ones(len(amounts), dtype=bool), np.empty(0, np.intp)
    while outlines and len(rows) != kept.sum():  # again, for groups of groups
        rows = np.flatnonzero(kept)
        found = [_heads(order, amounts, depths, spent) for depths in outlines for order in (rows, rows[::-1])]
        _, _, sums = max(found, key=itemgetter(0), default=(0, rows[:0], rows[:0]))
        heads = np.concatenate([sums, *(its for _, its, _ in found)])
        # A stale subtotal has no more cells than a right one. A task that only lacks its owner has.
        kept[heads[(shapes[heads, None] & ~np.unique(shapes[sums]) == 0).any(axis=1)]] = False
    kept[np.flatnonzero(kept)[_unmarked_heads(amounts[kept])]] = False
    return ~kept


def _outlines(columns: list[Cells], shapes: Integers) -> Iterator[Integers]:
    """Each way to tell how deep a row lies: by an indent, a number such as 2.1.3, or the cells it lacks."""
    for j, cells in enumerate(columns):
        if j < 2 or 2 * cells.tally[TEXT] > len(cells):
            written = "\0".join(map(str, ["", *cells.distinct.values.tolist()]))
            starts = _OUTLINE.findall(written) if _NESTED.search(written) else ()
            if len(starts) == len(cells.distinct.values):
                yield np.array([len(indent) + steps.count(".") for indent, steps in starts])[cells.codes]
        yield (cells.forms >= TEXT).astype(np.intp)
    (usual, _), *others = Counter(shapes.tolist()).most_common(_LEADING_COLUMNS)
    yield from ((shapes != shape).astype(np.intp) for shape, count in others if count > 1 and usual & ~shape)


def _heads(
    rows: Integers, amounts: Floats, depths: Integers, spent: Mask
) -> tuple[float, Integers, Integers]:
    """How well those of the `rows` that have deeper ones after them add these up, which, and which do."""
    amounts, depths = amounts[rows], depths[rows]
    is_head = np.diff(depths, append=0) > 0
    if len(heads := np.flatnonzero(is_head)) < 2:
        return 0, heads[:0], heads[:0]
    ends = heads.copy()
    for depth in np.unique(depths[heads]):
        stops, level = np.flatnonzero(np.append(depths, 0) <= depth), depths[heads] == depth
        ends[level] = stops[np.searchsorted(stops, heads[level], "right")] - 1
    leaves, filled = amounts * ~is_head[:, None], amounts[heads] > 0
    sums, counts = np.cumsum(leaves, axis=0), np.cumsum(leaves > 0, axis=0)
    right = filled & agree(amounts[heads], sums[ends] - sums[heads])
    holds = right.sum(axis=0) >= _AGREEING * filled.sum(axis=0)
    right &= holds & (2 * right.sum(axis=0) >= max(len(heads), 3)) & (np.ptp(amounts[heads], axis=0) > 0)
    added = np.minimum(counts[ends] - counts[heads], 3) * right
    # A parent with hours of its own is work too. Among many columns of numbers, one may agree by chance.
    agreed = holds[spent].all() and (right[:, spent].any() or 2 * right.sum() >= filled.sum())
    if not agreed or added.sum() < _EVIDENCE or added.max() < 2:
        return 0, heads[:0], heads[:0]
    return added.sum() * right.any(axis=1).mean(), rows[heads], rows[heads[right.any(axis=1)]]


def _unmarked_heads(amounts: Floats) -> list[int]:
    """The totals, where the whole table is groups that each have theirs above, or each below."""
    rows, whole = np.arange(len(amounts)), amounts.sum(axis=0)
    # With a grand total in the first or the last row, each amount stands three times.
    grand: list[int] = rows[[0, -1]][(agree(3 * amounts[[0, -1]], whole) & (whole > 0)).any(axis=1)].tolist()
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
