"""Rows of totals and statistics among the projects.

A label alone is not enough: Total is also a client, Max a manager and Average a rating. So a row is judged by
its label, by the descriptions that it lacks, and by its arithmetic.
"""

import re
from collections.abc import Callable

import numpy as np

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.tables.subtotals import Mask, agree, marked_subtotals, unmarked_subtotals
from seedesk.importing.text.spelling import bare
from seedesk.importing.text.vocabulary import vocabulary

_WORDS = vocabulary("cells")
_TOTALS, _AVERAGES = ({bare(word) for word in _WORDS[kind]} for kind in ("totals", "averages"))
_STATISTICS = _AVERAGES | set(_WORDS["statistics"])
_AMONG_WORDS = re.compile(rf"\b(?:{'|'.join(_TOTALS | _AVERAGES)})\b")
_LONGEST_LABEL = 40
_EDGE = 15
"""How many rows of figures may stand above the projects, or below them."""
_HAND_MADE = 5000
"""A table with more rows is an export: only labelled totals are sought inside it."""
_USUAL = 0.6
"""A column of texts or dates describes the projects if this share of the rows has one."""
_BEYOND_CHANCE = 5
"""No project equals the sum of this many others by chance."""


def summary_rows(columns: list[Cells], amounts: Mask, work: Mask) -> list[int]:
    """`amounts` marks the columns of numbers, and `work` those whose heading speaks of effort."""
    if len(columns[0]) < 3 or not amounts.any():
        return []
    rows = _Rows(columns, amounts)
    if hand_made := len(rows.projects) <= _HAND_MADE:
        rows.leave_marked_subtotals(work[amounts] if work[amounts].any() else amounts[amounts])
    rows.leave_inner_totals(hand_made)
    rows.leave_edges()
    if hand_made and len(left := np.flatnonzero(rows.projects)) > _BEYOND_CHANCE:
        rows.projects[left[unmarked_subtotals(rows.addends(left))]] = False
    return np.flatnonzero(~rows.projects).tolist()


class _Rows:
    def __init__(self, columns: list[Cells], amounts: Mask) -> None:
        self._columns, self._amounts = columns, amounts
        self._forms = np.array([column.forms for column in columns]).T
        self._numbers = np.array([_numbers(columns[j]) for j in np.flatnonzero(amounts)]).T
        self._described = self._forms[:, ~amounts] >= TEXT
        self._usual = self._described.mean(axis=0) > _USUAL
        self._gaps = (~self._described[:, self._usual]).sum(axis=1)
        self._nameless = (self._gaps > 0) & (self._gaps == self._usual.sum())
        self.projects = np.ones(len(self._forms), dtype=bool)

    def addends(self, rows: Integers) -> Floats:
        return np.nan_to_num(self._numbers[rows]).clip(0)

    def leave_inner_totals(self, hand_made: bool) -> None:
        searched = np.flatnonzero(self.projects & (hand_made | (self._gaps > 0)))
        suspects = self._nameless & self.projects & hand_made
        for column in self._columns:
            suspects[searched] |= _mention_totals(column.take(searched))
        for row in np.flatnonzero(suspects)[:_HAND_MADE].tolist():
            self.projects[row] = not self._is_summary(row, self._neighbours(row, suspects), at_edge=False)

    def leave_edges(self) -> None:
        """From the inside outwards, so that each row is held against the projects alone."""
        count = len(self.projects)
        for inwards in (range(count - 1, -1, -1), range(count)):
            edge = inwards[:_EDGE]
            odd = next((n for n, row in enumerate(edge) if not self._is_odd(row)), len(edge))
            past_total = False
            for row in reversed(edge[: max(odd, 1)]):
                inner = np.flatnonzero(self.projects)
                inner = inner[inner < row] if inwards.step < 0 else inner[inner > row]
                if (past_total and self._gaps[row]) or self._is_summary(row, [inner], at_edge=True):
                    self.projects[row] = False
                past_total |= not self.projects[row] and self._agreeing(row, [inner], np.nansum)[0] > 0

    def leave_marked_subtotals(self, judged: Mask) -> None:
        """A group's row lacks a text that its members have, or has one that they lack."""
        for marked in (*self._described.T, *~self._described.T) * 2:  # twice, for groups of groups
            rows = np.flatnonzero(self.projects)
            if 2 <= marked[rows].sum() <= _USUAL * len(rows):
                self.projects[rows[marked_subtotals(self.addends(rows)[:, judged], marked[rows])]] = False

    def _is_summary(self, row: int, spans: list[Integers], at_edge: bool) -> bool:
        j, label = self._label(row)
        gaps, total = self._gaps[row], label in _TOTALS
        rare = bool(label) and self._columns[j].counts[self._columns[j].codes[row]] <= 2
        alone = gaps == self._usual.sum() - 1  # nothing but the label describes the row
        if label and self._amounts[j] and (gaps or total or label in _STATISTICS):
            return True
        if (total and gaps) or (at_edge and rare and (alone or (gaps and label in _STATISTICS))):
            return bool(gaps) or (len(label) > 3 and self._names_rows(j)) or self._is_statistic(row, spans)
        sums, filled, count = self._agreeing(row, spans, np.nansum)
        if label:
            by_sum = sums > 0 and (total or 2 * sums >= filled)
            return by_sum or (rare and bool(gaps or at_edge) and self._is_statistic(row, spans))
        if at_edge and count >= 3 and (self._nameless[row] or not self._usual.any()):
            means = self._agreeing(row, spans, np.nanmean)[0]
            if means == filled > 1 and (self._nameless[row] or (self._numbers[row] % 1 > 0).any()):
                return True
        if at_edge and gaps and sums and count >= (3 if self._nameless[row] else _BEYOND_CHANCE):
            return True
        if not at_edge:  # a blank category is common, and says less than a blank name
            named = any(map(self._names_rows, np.flatnonzero(~self._amounts)[self._usual]))
            return sums > 0 and sums * (2 if named else 1) >= filled and (named or sums > 1 or count > 2)
        sparse = filled < self._amounts.sum() and not self._usual.any()
        return 2 * sums > filled and count >= (3 if sums > 1 or sparse else _BEYOND_CHANCE)

    def _is_odd(self, row: int) -> bool:
        return bool(self._gaps[row] or not self.projects[row] or self._label(row)[1])

    def _is_statistic(self, row: int, spans: list[Integers]) -> bool:
        found = (
            self._agreeing(row, spans, f) for f in (np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax)
        )
        return any(0 < filled <= 2 * same and (same > 1 or filled == 1) for same, filled, _ in found)

    def _names_rows(self, j: int) -> bool:
        return bool(np.count_nonzero(self._columns[j].counts) > _USUAL * len(self.projects))

    def _label(self, row: int) -> tuple[int, str]:
        """The column and the words that could make the row a summary."""
        for j in np.flatnonzero(self._forms[row] == TEXT)[:3].tolist():
            text = bare(self._columns[j].text(row)).strip(" :=*.()")
            if text in _STATISTICS or (len(text) < _LONGEST_LABEL and _AMONG_WORDS.search(text)):
                return j, text
        return 0, ""

    def _neighbours(self, row: int, suspects: Mask) -> list[Integers]:
        """The projects since the last total, those up to the next, and all those above."""
        start = max(row - _HAND_MADE, 0)
        above = start + np.flatnonzero(self.projects[start:row])
        since = above[above > start + np.flatnonzero(~self.projects[start:row]).max(initial=-1)]
        plain = ~suspects[row + 1 : row + _HAND_MADE]
        return [since, row + 1 + np.flatnonzero(np.logical_and.accumulate(plain)), above]

    def _agreeing(
        self, row: int, spans: list[Integers], statistic: Callable[..., Floats]
    ) -> tuple[int, int, int]:
        """In how many of its numbers the row is that statistic, how many it has, and of how many rows."""
        best = (0, 0, 0)
        for span in spans:
            block = self._numbers[span]
            usable = (abs(self._numbers[row]) > 0) & ((block > 0).sum(axis=0) > 1)
            if usable.any():
                same = agree(self._numbers[row, usable], statistic(block[:, usable], axis=0))
                best = max(best, (int(same.sum()), int(usable.sum()), len(span)))
        return best


def _numbers(cells: Cells) -> Floats:
    """Before the decimal mark is settled: beside a plain 850, `1.250` is taken for the larger reading."""
    first, second, forms = cells.distinct.first, cells.distinct.second, cells.distinct.forms
    grouped = ((first == second) & (first >= 100)).any() and not np.isnan(first + second)[
        forms == NUMBER
    ].any()
    numbers = np.fmax(first, second) if grouped else np.fmin(first, second)
    return np.where((forms == NUMBER) | (forms == QUANTITY), numbers, np.nan).clip(-1e100, 1e100)[cells.codes]


def _mention_totals(cells: Cells) -> Mask:
    texts = {at: str(cells.distinct.values[at]) for at in cells.present(TEXT).tolist()}
    labels = [
        at for at, text in texts.items() if len(text) < _LONGEST_LABEL and _AMONG_WORDS.search(bare(text))
    ]
    return np.isin(cells.codes, labels)
