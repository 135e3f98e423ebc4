"""Rows of totals and statistics among the projects.

A label alone is not enough: Total is also a client, Max a manager and Average a rating. So a row is judged by
its label, by the descriptions that it lacks, and by its arithmetic.
"""

import re
from collections.abc import Callable
from itertools import compress, islice, takewhile

import numpy as np

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.tables.subtotals import Mask, agree, subtotals
from seedesk.importing.text.spelling import bare
from seedesk.importing.text.vocabulary import vocabulary

_TOTAL, _AVERAGE, _OTHER = (
    "|".join(re.escape(bare(word)).replace(r"\*", r"\w*") for word in vocabulary("cells")[kind])
    for kind in ("totals", "averages", "statistics")
)
_AMONG_WORDS = re.compile(rf"\b(?:{_TOTAL}|{_AVERAGE})\b")
_IS_TOTAL, _IS_STATISTIC = re.compile(_TOTAL).fullmatch, re.compile(f"{_AVERAGE}|{_OTHER}").fullmatch
_STATISTICS: list[Callable[..., Floats]] = [np.nanmean, np.nanmedian, np.nanmin, np.nanmax]
_LONGEST_LABEL = 40
_EDGE = 15
"""How many rows of figures may stand above the projects, or below them."""
_HAND_MADE = 5000
"""A table with more rows is an export: only labelled totals are sought inside it."""
_USUAL = 0.6
"""A column of texts or dates describes the projects if this share of the rows has one."""
_STALE = 1.5
"""A labelled row is a total, right or not, if it is this many times the largest project."""
_FEW, _SEVERAL, _MANY = 3, 5, 8
"""The less else marks a row as a total, the more rows it must be the sum of."""


def summary_rows(columns: list[Cells], amounts: Mask, spent: Mask) -> Integers:
    """`amounts` marks the columns of numbers, and `spent` those that are headed as an effort."""
    numbers = np.array([_numbers(columns[j]) for j in np.flatnonzero(amounts)]).T
    counted = np.flatnonzero(~np.isnan(numbers).all(axis=-1))
    if len(counted) < _FEW:
        return counted[:0]
    if len(counted) < len(numbers):
        columns, numbers = [column.take(counted) for column in columns], numbers[counted]
    rows = _Rows(columns, amounts, numbers)
    if rows.hand_made:
        rows.projects = ~subtotals(columns, np.nan_to_num(numbers).clip(0), spent[amounts])
    rows.leave_inner_totals()
    rows.leave_edges()
    return counted[~rows.projects]


class _Rows:
    def __init__(self, columns: list[Cells], amounts: Mask, numbers: Floats) -> None:
        self._columns, self._amounts, self._numbers = columns, amounts, numbers
        self._usual = [
            its for its in compress(columns, ~amounts) if sum(its.tally[TEXT:]) > _USUAL * len(its)
        ]
        self._gaps = sum((cells.forms < TEXT for cells in self._usual), np.zeros(len(numbers), int))
        self._nameless = self._gaps == max(len(self._usual), 1)
        self.hand_made = len(numbers) <= _HAND_MADE
        self.projects = np.ones(len(numbers), dtype=bool)

    def leave_inner_totals(self) -> None:
        searched = np.flatnonzero(self.hand_made | (self._gaps > 0))
        suspects = self._nameless & self.hand_made
        for column in (column for column in self._columns if column.tally[TEXT]):
            suspects[searched] |= _mention_totals(column.take(searched))
        for row in np.flatnonzero(suspects & self.projects)[:_HAND_MADE].tolist():
            start = max(row - _HAND_MADE, 0)
            above = start + np.flatnonzero(self.projects[start:row])
            since_total = above[above > start + np.flatnonzero(~self.projects[start:row]).max(initial=-1)]
            until_next = row + 1 + np.flatnonzero(~np.logical_or.accumulate(suspects[row + 1 :][:_HAND_MADE]))
            self.projects[row] = not self._is_summary(row, [since_total, until_next, above], at_edge=False)

    def leave_edges(self) -> None:
        """From the inside outwards, so that each row is held against the projects alone."""
        highest = np.fmax.reduce(self._numbers)
        for inwards in (range(len(self.projects))[::-1], range(len(self.projects))):
            edge, past_total = inwards[:_EDGE], False
            depth = max(len(list(takewhile(self._is_odd, edge))), self.hand_made)
            for n, row in reversed(list(enumerate(edge[: max(depth, _FEW)]))):
                if n >= depth and not (self._numbers[row] >= highest).any():
                    continue
                inner = np.flatnonzero(self.projects)
                spans = [inner[inner < row] if inwards.step < 0 else inner[inner > row]]
                sums, _, count = self._agreeing(row, spans, np.nansum)
                if (sums and count >= _MANY) or (past_total and self._gaps[row] and n < depth):
                    self.projects[row] = False
                elif n < depth and self.projects[row]:
                    self.projects[row] = not self._is_summary(row, spans, at_edge=True)
                past_total |= sums > 0 and not self.projects[row]

    def _is_odd(self, row: int) -> bool:
        return bool(self._gaps[row] or not self.projects[row] or self._label(row)[1])

    def _is_summary(self, row: int, spans: list[Integers], at_edge: bool) -> bool:
        j, label = self._label(row)
        sums, filled, count = self._agreeing(row, spans, np.nansum)
        if label:
            by_sum = sums > 0 and (2 * sums >= filled or bool(_IS_TOTAL(label)))
            return by_sum or self._label_holds(row, j, label, spans, at_edge)
        if not at_edge:
            return 2 * sums >= filled > 0 and (count >= _FEW or sums == filled > 1)
        unmarked_mean = not self._usual and (self._numbers[row] % 1 > 0).any()
        if count >= _FEW and (self._nameless[row] or unmarked_mean):
            means = self._agreeing(row, spans, np.nanmean)[0]
            if means == filled > 1 or (sums and self._nameless[row]):
                return True
        sparse = filled < self._amounts.sum() and not self._usual
        if 2 * sums > filled:
            return count >= (_FEW if sums > 1 or sparse or self._gaps[row] else _SEVERAL)
        return bool(sums and self._gaps[row] and count >= _SEVERAL)

    def _label_holds(self, row: int, j: int, label: str, spans: list[Integers], at_edge: bool) -> bool:
        """Whether a labelled row is a summary though it is no sum: an average, say, or a total gone stale."""
        cells, gaps, exact = self._columns[j], self._gaps[row], _IS_TOTAL(label) or _IS_STATISTIC(label)
        lacks = any(c.forms[row] < TEXT and sum(c.tally[TEXT:]) > len(c) / 2 for c in self._columns)
        if (self._amounts[j] and (gaps or exact)) or (lacks and _IS_TOTAL(label)):
            return True
        if cells.counts[cells.codes[row]] > 2 or not (gaps or at_edge):
            return False
        only_names = len(self._usual) <= 1 and np.count_nonzero(cells.counts) > _USUAL * len(cells)
        if at_edge and exact and (gaps or (only_names and len(label) > len("Max"))):
            return True
        highest = np.fmax.reduce(self._numbers[spans[-1]], initial=0)
        if gaps >= len(self._usual) - 1 and ((self._numbers[row] > _STALE * highest) & (highest > 0)).any():
            return True
        statistics = _STATISTICS if exact else _STATISTICS[:2]  # any project may be the least or the most
        found = (self._agreeing(row, spans, statistic) for statistic in statistics)
        return any(0 < filled <= 2 * same and (same > 1 or filled == 1) for same, filled, _ in found)

    def _label(self, row: int) -> tuple[int, str]:
        """The column and the words that could make the row a summary."""
        texts = (j for j, cells in enumerate(self._columns) if cells.forms[row] == TEXT)
        for j in islice(texts, _FEW):
            text = bare(self._columns[j].text(row)).strip(" :=*.()")
            if len(text) < _LONGEST_LABEL and (_IS_STATISTIC(text) or _AMONG_WORDS.search(text)):
                return j, text
        return 0, ""

    def _agreeing(self, row: int, spans: list[Integers], of: Callable[..., Floats]) -> tuple[int, int, int]:
        """In how many of its numbers the row is that statistic, how many it has, and of how many rows."""
        best = (0, 0, 0)
        for block in (self._numbers[span] for span in spans):
            counts = (block > 0).sum(axis=0)
            if (usable := (abs(self._numbers[row]) > 0) & (counts > 1)).any():
                same = agree(self._numbers[row, usable], of(block[:, usable], axis=0))
                count = counts[usable][same].max() if same.any() else len(block)
                best = max(best, (int(same.sum()), int(usable.sum()), int(count)))
        return best


def _numbers(cells: Cells) -> Floats:
    """Before the decimal mark is settled: beside a plain 850, `1.250` is taken for the larger reading."""
    first, second, forms = cells.distinct.first, cells.distinct.second, cells.distinct.forms
    if first is second:  # the numbers came typed
        return first.clip(-1e100, 1e100)[cells.codes]
    unsettled = not (np.isnan(first) | np.isnan(second))[forms == NUMBER].any()
    grouped = unsettled and ((first == second) & (first >= 100)).any()
    numbers = np.fmax(first, second) if grouped else np.fmin(first, second)
    return np.where((forms == NUMBER) | (forms == QUANTITY), numbers, np.nan).clip(-1e100, 1e100)[cells.codes]


def _mention_totals(cells: Cells) -> Mask:
    texts = {at: str(cells.distinct.values[at]) for at in cells.present(TEXT).tolist()}
    short = {at: bare(text) for at, text in texts.items() if len(text) < _LONGEST_LABEL}
    return np.isin(cells.codes, [at for at, text in short.items() if _AMONG_WORDS.search(text)])
