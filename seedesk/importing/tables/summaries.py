"""Rows of totals and statistics among the projects.

A label alone is not enough: Total is also a client, Max a manager and Average a rating. So a row is judged by
its label, by the descriptions that it lacks, and by its arithmetic, unless a workbook's formula tells.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import compress, takewhile

import numpy as np
import pandas as pd

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.tables.subtotals import Mask, agree, subtotals
from seedesk.text.headings import Heading, heading
from seedesk.text.numerals import IN_HOURS
from seedesk.text.senses import Sense
from seedesk.text.spelling import bare
from seedesk.text.vocabulary import vocabulary

_TOTAL, _AVERAGE, _OTHER = (
    "|".join(re.escape(bare(word)).replace(r"\*", r"\w*") for word in vocabulary("cells")[kind])
    for kind in ("totals", "averages", "statistics")
)
_AMONG_WORDS = re.compile(rf"\b(?:{_TOTAL}|{_AVERAGE})\b").search
_IS_LABEL = re.compile(f"{_TOTAL}|{_AVERAGE}|{_OTHER}").fullmatch
_LONGEST_LABEL, _LONGEST_PERIOD = 40, 16
_TRIM = " :=*.()%"
_EDGE = 15
"""How many rows of figures may stand above the projects, or below them."""
_HAND_MADE = 5000
"""A table with more rows is an export: only labelled totals are sought inside it."""
_USUAL = 0.6
"""A column of texts, dates or keys describes the projects if this share of the rows has one."""
_STALE = 1.5
"""A labelled row is a total, right or not, if it is this many times the largest project."""
_MOST_FORMULAS = 0.75
"""Where this share of the rows are sums, they are projects that add up the entries of another table."""
_FEW, _SEVERAL, _MANY = 3, 5, 8
"""The less else marks a row as a total, the more rows it must be the sum of."""


def summary_rows(
    columns: list[Cells], amounts: Mask, headings: list[Heading], summed: Mask, after_gap: Mask
) -> Integers:
    """`amounts` marks the columns of numbers, and `summed` their cells that are a formula over other rows."""
    numbers = np.array([_numbers(cells) for cells in compress(columns, amounts)]).T.clip(-1e100, 1e100)
    if len(counted := np.flatnonzero(~np.isnan(numbers).all(axis=-1))) < _FEW:
        # A year's sheet may have one project and its total.
        again = len(counted) == 2 and (numbers[counted[0]] == numbers[counted[1]]).any()
        return (
            counted[1:] if again and re.fullmatch(_TOTAL, bare(columns[0].text(counted[1]))) else counted[:0]
        )
    if len(counted) < len(numbers):
        columns, numbers = [column.take(counted) for column in columns], numbers[counted]
    rows = _Rows(columns, amounts, numbers, headings)
    if len(numbers) <= _HAND_MADE:
        rows.leave_subtotals(after_gap[counted])
    if summed.any():
        rows.leave_formulas(summed[counted])
    rows.leave_inner_totals()
    rows.leave_edges()
    rows.leave_same_labels()
    rows.keep_counted_first()
    return counted[~rows.projects]


class _Rows:
    def __init__(self, columns: list[Cells], amounts: Mask, numbers: Floats, headings: list[Heading]) -> None:
        self._columns, self._amounts, self._numbers = columns, amounts, numbers
        self._hand_made, self.projects = len(numbers) <= _HAND_MADE, np.ones(len(numbers), bool)
        self._spent = np.array([said.may_be_spent for said in compress(headings, amounts)])
        describing = compress(columns, ~amounts | [said.just(Sense.ID, Sense.PROJECT) for said in headings])
        self._usual = [cells for cells in describing if sum(cells.tally[TEXT:]) > _USUAL * len(cells)]
        self._gaps = sum((cells.forms < TEXT for cells in self._usual), np.zeros(len(numbers), int))
        self._texts = np.array([cells.forms for cells in columns]) == TEXT
        worded = self._texts.any(axis=0)
        self._nameless = self._gaps == len(self._usual) if self._usual else ~worded & (worded.mean() > _USUAL)
        self._lacking = self._gaps > 0
        if self._hand_made:  # a subtask with no task beside it is one of many such rows, and lacks nothing
            shapes = pd.factorize(np.array([row.tobytes() for row in self._texts.T], object))[0]
            ordinary = worded & (np.bincount(shapes)[shapes] > max(_FEW, len(numbers) / _SEVERAL))
            self._gaps[ordinary], self._nameless = 0, self._nameless & ~ordinary
        self._named = any(len(cells.present(TEXT)) > _USUAL * len(cells) for cells in self._usual)

    def leave_subtotals(self, after_gap: Mask) -> None:
        amounts = np.nan_to_num(self._numbers).clip(0)
        self.projects = ~subtotals(self._columns, amounts, self._spent, after_gap)

    def leave_formulas(self, summed: Mask) -> None:
        """A parent that adds up only its tasks' estimates, and has hours of its own, is work too."""
        if summed.any(axis=1).mean() < _MOST_FORMULAS:
            worked = (self._numbers[:, self._spent] > 0).any(axis=1)
            self.projects &= ~np.where(worked, summed[:, self._spent].any(axis=1), summed.any(axis=1))

    def leave_same_labels(self) -> None:
        """Where rows that say only Total often add up, the others of them are totals gone stale."""
        for cells in compress(self._columns, self._texts.any(axis=1)):
            for code, count in Counter(cells.codes[~self.projects].tolist()).items():
                often = count > 1 and _FEW * count >= cells.counts[code]
                if often and re.fullmatch(_TOTAL, bare(str(cells.distinct.values[code])).strip(_TRIM)):
                    self.projects &= (cells.codes != code) | (self._texts.sum(axis=0) > 1)

    def leave_inner_totals(self) -> None:
        searched = np.flatnonzero(self._hand_made | (self._gaps > 0))
        suspects = self._nameless & self._hand_made
        for column in compress(self._columns, self._texts.any(axis=1)):
            suspects[searched] |= _saying(column.take(searched), _AMONG_WORDS, _LONGEST_LABEL)
        # Day 2 or Sprint 3 heads the tasks, whether or not it is their sum, unless they have one too.
        for column in self._usual if self._hand_made and (lacking := self._lacking).any() else ():
            if _saying(column.take(np.flatnonzero(lacking)), _is_period, _LONGEST_PERIOD).any():
                periods = _saying(column, _is_period, _LONGEST_PERIOD)
                self.projects &= ~(periods & lacking[periods].all() & (self._texts.sum(axis=0) < _FEW))
        for row in np.flatnonzero(suspects & self.projects)[:_HAND_MADE].tolist():
            start = max(row - _HAND_MADE, 0)
            above = start + np.flatnonzero(self.projects[start:row])
            since_total = above[above > start + np.flatnonzero(~self.projects[start:row]).max(initial=-1)]
            until_next = row + 1 + np.flatnonzero(~np.logical_or.accumulate(suspects[row + 1 :][:_HAND_MADE]))
            # Several figures that add up the same few rows above them are no chance.
            sums = np.nancumsum(self._numbers[above[:-_EDGE:-1]], axis=0)
            agreed = self._nameless[row] & agree(self._numbers[row], sums)
            some = above[-1 - np.flatnonzero(agreed.sum(axis=1) > 1).max(initial=-1) :]
            spans = [since_total, until_next, some, above]
            self.projects[row] = not self._is_summary(row, spans, at_edge=False)

    def leave_edges(self) -> None:
        """From the inside outwards, so that each row is held against the projects alone."""
        highest = np.fmax.reduce(self._numbers)
        for inwards in (range(len(self.projects))[::-1], range(len(self.projects))):
            edge, past_total, past_all = inwards[:_EDGE], False, False
            depth = max(len(list(takewhile(self._is_odd, edge))), self._hand_made)
            for n, row in reversed(list(enumerate(edge[: max(depth, _FEW)]))):
                may_be_mean = not self._usual and n == 0 > inwards.step
                if not (self._is_odd(row) or may_be_mean or (self._numbers[row] >= highest).any()):
                    continue
                inner = np.flatnonzero(self.projects)
                spans = [inner[inner < row] if inwards.step < 0 else inner[inner > row]]
                sums, _, count = self._agreeing(row, spans, np.nansum)
                # Odd rows after the last total say more about it, such as what remains.
                after = past_total and self._is_odd(row) and (past_all or self.projects[[*edge[:n]]].all())
                if after or (sums and count >= _MANY):
                    self.projects[row] = False
                elif n < depth and self.projects[row]:
                    self.projects[row] = not self._is_summary(row, spans, at_edge=True)
                past_all |= bool(sums and count >= _MANY)
                past_total |= not self.projects[row] and bool(sums or _IS_LABEL(self._label(row)[1]))

    def keep_counted_first(self) -> None:
        """The first task's estimate may equal the others' by chance. The total then counts its effort."""
        if self.projects[[0, -1]].any() or self._label(0)[1] or not self._spent.any():
            return
        first, last = self._numbers[[0, -1]][:, self._spent]
        rest = np.nansum(self._numbers[self.projects][:, self._spent], axis=0)
        self.projects[0] = (agree(last, first + rest) & ~agree(last, rest) & (first < rest / _STALE)).any()

    def _is_odd(self, row: int) -> bool:
        return bool(self._gaps[row] or not self.projects[row] or self._label(row)[1])

    def _is_summary(self, row: int, spans: list[Integers], at_edge: bool) -> bool:
        (j, label), gaps, numbers = self._label(row), self._gaps[row], self._numbers[row]
        sums, filled, count = self._agreeing(row, spans, np.nansum)
        plain = sums == filled and self._texts[:, row].sum() == 1 and re.fullmatch(_TOTAL, label)
        fewest = (1 if gaps or plain else 2) if label else _FEW if gaps or sums > 1 else _SEVERAL
        if 2 * sums >= filled > 0 and count >= fewest:
            return True
        if label:
            return self._label_holds(row, j, label, spans, at_edge)
        if (
            self._nameless[row]
            and (self._named or not self._usual)
            and filled <= max(self._amounts.sum() - 1, 1)
        ):
            # Figures alone that are above any project's add up some of them.
            highest = np.fmax.reduce(self._numbers[self.projects & ~self._nameless], initial=0)
            if (numbers > highest)[self._spent].any():
                return True
        # At an end, what lacks a description is a stale total if it is near most sums, or beyond the hours'.
        rest, words = np.nansum(self._numbers[spans[-1]], axis=0), self._texts.sum(axis=0)
        near = gaps and np.sum(np.isclose(numbers, rest, rtol=0.2) & (numbers > 0)) >= max(filled - 1, 2)
        beyond = words[row] < np.median(words) and (numbers > _STALE * rest)[self._spent & (rest > 0)].any()
        if at_edge and count >= 2 * _MANY and (near or beyond):
            return True
        in_hours = (agree(numbers / IN_HOURS["minutes"], rest) & self._spent).any()
        if at_edge and self._nameless[row] and count >= _SEVERAL and in_hours:  # under a column of minutes
            return True
        unmarked = self._nameless[row] or (not self._usual and (numbers % 1 > 0).any())
        if at_edge and unmarked and count >= _FEW and self._agreeing(row, spans, np.nanmean)[0] == filled > 1:
            return True
        return bool(sums and gaps and (sums == filled > 1 < count or (at_edge and count >= _SEVERAL)))

    def _label_holds(self, row: int, j: int, label: str, spans: list[Integers], at_edge: bool) -> bool:
        """Whether a labelled row is a summary though it is no sum: an average, say, or a total gone stale."""
        cells, gaps, exact = self._columns[j], self._gaps[row], _IS_LABEL(label)
        lacks = any(its.forms[row] < TEXT and 2 * sum(its.tally[TEXT:]) > len(its) for its in self._columns)
        common = cells.counts[cells.codes[row]] > 2
        if (self._amounts[j] and (gaps or exact)) or (lacks and re.fullmatch(_TOTAL, label)):
            return True
        if common or not (gaps or at_edge):
            return False
        if (
            at_edge
            and exact
            and (gaps or (self._named and len(self._usual) == 1 and len(label) > len("Max")))
        ):
            return True
        highest = np.fmax.reduce(self._numbers[spans[-1]], initial=0)
        stale = ((self._numbers[row] > _STALE * highest) & (highest > 0)).any()
        means, filled, count = self._agreeing(row, spans, np.nanmean)
        return bool((stale and gaps >= len(self._usual) - 1) or (0 < filled <= 2 * means and count > 1))

    def _label(self, row: int) -> tuple[int, str]:
        """The column and the words that could make the row a summary."""
        for j in np.flatnonzero(self._texts[:, row])[:_FEW].tolist():
            text = bare(self._columns[j].text(row)).strip(_TRIM)
            if len(text) < _LONGEST_LABEL and (_IS_LABEL(text) or _AMONG_WORDS(text)):
                return j, text
        return 0, ""

    def _agreeing(self, row: int, spans: list[Integers], of: Callable[..., Floats]) -> tuple[int, int, int]:
        """In how many of its numbers the row is that statistic, how many it has, and of how many rows."""
        best = (0, 0, 0)
        for block in (self._numbers[span] for span in spans):
            counts = (block > 0).sum(axis=0)
            if (usable := (abs(self._numbers[row]) > 0) & (counts > 0)).any():
                same = agree(self._numbers[row, usable], of(block[:, usable], axis=0))
                count = counts[usable][same].max() if same.any() else len(block)
                best = max(best, (int(same.sum()), int(usable.sum()), int(count)))
        return best


def _numbers(cells: Cells) -> Floats:
    """Before the decimal mark is settled: beside a plain 850, `1.250` is taken for the larger reading."""
    first, second, forms = cells.distinct.first, cells.distinct.second, cells.distinct.forms
    if first is second:  # the numbers came typed
        return first[cells.codes]
    unsettled = not (np.isnan(first) | np.isnan(second))[forms == NUMBER].any()
    grouped = unsettled and ((first == second) & (first >= 100)).any()
    numbers = np.fmax(first, second) if grouped else np.fmin(first, second)
    return np.where((forms == NUMBER) | (forms == QUANTITY), numbers, np.nan)[cells.codes]


def _is_period(text: str) -> bool:
    return any(map(str.isalpha, text)) and heading(text).just(Sense.PERIOD)  # and no mistyped date


def _saying(cells: Cells, says: Callable[[str], object], longest: int) -> Mask:
    """The cells with a short text that says so."""
    held = cells.present(TEXT)
    texts = (str(its)[: 2 * longest] for its in cells.distinct.values[held])  # unaccenting is slow
    texts = (its.lower() if its.isascii() else bare(its) for its in texts)
    found = np.array([len(text) < longest and bool(says(text)) for text in texts], bool)
    return np.isin(cells.codes, held[found])
