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
from seedesk.importing.grids.cells import NUMBER, TEXT, Cells

Mask = NDArray[np.bool_]
_AGREEING = 0.6
"""The share of subtotals that must be right. Typed ones go stale."""
_VARIED = 9
"""Fewer different numbers than this, such as story points, can add up by chance."""
_OUTLINE, _NESTED = re.compile(r"\0(\s*)(?:[0-9]+((?:\.[1-9][0-9]*)*))?"), re.compile(r"\0(?:\s|\d+\.\d)")
_DEEPEST = 8
_EVIDENCE = 4
"""The right subtotals must add up this many figures, counting at most 3 for each."""
_LEADING_COLUMNS = 12
"""Only these, and the efforts, show which rows head a group."""


def agree(shown: Floats, computed: Floats) -> Mask:
    """A total is often shown with fewer decimals than it has."""
    return abs(shown - computed) <= np.minimum(0.51, 0.006 * abs(computed)) + 1e-4 * abs(computed)


def subtotals(columns: list[Cells], amounts: Floats, spent: Mask, after_gap: Mask) -> Mask:
    """`amounts` is (rows, columns of numbers), with no gaps. `spent` marks the columns of efforts."""
    judged = spent | (np.arange(len(spent)) < _LEADING_COLUMNS)
    amounts, spent = amounts[:, judged], spent[judged]
    written = [cells for cells in columns[:_LEADING_COLUMNS] if cells.distinct.values.dtype == object]
    bits = ((cells.forms >= TEXT) * 2**j for j, cells in enumerate(written))
    shapes = sum(bits, np.zeros(len(amounts), np.intp))
    kept = _members([*_outlines(written, shapes), *_levels(columns)], shapes, amounts, spent)
    if kept.all() and after_gap.any():  # only empty rows may show the groups
        firsts, lasts = np.append(True, after_gap[1:]), np.append(after_gap[1:], True)
        kept = _members([1 - firsts, 1 - lasts], shapes, amounts, spent)
    kept[np.flatnonzero(kept)[_unmarked_heads(amounts[kept][:, spent | ~spent.any()])]] = False
    return ~kept


def _members(outlines: list[Integers], shapes: Integers, amounts: Floats, spent: Mask) -> Mask:
    """The rows that head no group in any of these. `shapes` tells which cells each row has."""
    outlines = [depths for depths in outlines if np.ptp(depths)]
    kept, rows = np.ones(len(amounts), dtype=bool), np.empty(0, np.intp)
    while outlines and len(rows) != kept.sum():  # again, for groups of groups
        rows = np.flatnonzero(kept)
        found = [_heads(order, amounts, depths, spent) for depths in outlines for order in (rows, rows[::-1])]
        _, _, sums = max(found, key=itemgetter(0), default=(0, rows[:0], rows[:0]))
        heads = np.concatenate([sums, *(its for _, its, _ in found)])
        # A stale subtotal has no more cells than a right one. A task that only lacks its owner has.
        kept[heads[(shapes[heads, None] & ~np.unique(shapes[sums]) == 0).any(axis=1)]] = False
    return kept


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


def _levels(columns: list[Cells]) -> Iterator[Integers]:
    """A column that counts the depth, as 1, 2, 2, 3 does, or shows it by its digits, as 10, 101, 102 does."""
    for numbers in (cells.numbers for cells in columns[:3] if cells.tally[NUMBER] > 0.9 * len(cells)):
        numbers = np.nan_to_num(numbers).clip(0, 1e9)
        depths = numbers if numbers.max() < _DEEPEST else np.log10(numbers + 0.5).clip(0) // 1
        steps = np.diff(depths)
        if depths[0] == depths.min() and steps.max() == 1 and steps.min() < 0 and not (numbers % 1).any():
            yield depths.astype(np.intp)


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
    """The totals, where a whole column is groups that each have theirs above, or each below."""
    for column in (column for column in amounts.T if len(set(column)) >= _VARIED):
        rows = np.flatnonzero(column)
        for order in (rows, rows[::-1]):
            if totals := _tiling(column[order]):
                return order[totals].tolist()
    return []


def _tiling(amounts: Floats) -> list[int]:
    """The first row of each group, if each is the sum of the rest of its group."""
    sums = np.cumsum(amounts)
    ends = np.searchsorted(sums, sums + amounts * (1 - 1e-4)).clip(max=len(sums) - 1)
    adds_up = abs(sums[ends] - sums - amounts) <= 1e-4 * amounts
    for at in (0, 1):  # the first row and the last may be a grand total
        totals = list[int]()
        while at < len(amounts) and adds_up[at]:
            totals, at = [*totals, at], int(ends[at]) + 1
        # A column of equal values would be groups of one.
        if at >= len(amounts) - 1 and (ends[totals] - totals > 1).sum() >= max(2, len(totals) / 2):
            return totals
    return []
