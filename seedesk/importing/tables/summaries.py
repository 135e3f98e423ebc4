"""Rows of totals and statistics among the projects."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.tables.subtotals import subtotals
from seedesk.importing.text.spelling import bare

_TOTAL = (
    r"(?:grand |sub ?-?|sous[- ]|overall )?tota(?:l|ls|le|les|ux|al|alt|li)|sum|summe|summa|suma|somme|"
    r"somma|soma"
    r"|gesamt\w*|zwischensumme|insgesamt|razem|celkem|yhteensa|i alt|итого|всего|合计|合計|σ|overall"
)
_STATISTIC = (
    r"avg|averages?|mean|median[ae]?|mittel(?:wert)?|durchschnitt|moyenne|promedio|media|gemiddelde?|min|max"
    r"|minimum|maximum|st\.? ?d(?:\.? ?ev\w*)?|sd|standard deviation|variance|count|anzahl|n|q[13]"
    r"|(?:quartile|percentile) ?\d*|all projects|all"
)
_EXACT = re.compile(rf"\W*(?:(?P<total>{_TOTAL})|{_STATISTIC})\W*")
_AMONG_WORDS = re.compile(rf"\b(?:{_TOTAL}|average|avg|mean|median|durchschnitt|moyenne)\b")
Statistic = Callable[..., Floats]
_LONGEST_LABEL = 30
_MOST_TRAILING = 15
_MOST_INSIDE = 2000


class Summaries:
    """A label alone is not enough: Total is also a client, Max a manager and Average a rating."""

    def __init__(self, columns: list[Cells], forms: NDArray[np.int8], numeric: NDArray[np.bool_]) -> None:
        self._columns, self._forms, self._numeric = columns, forms, numeric
        self._usual_text = (forms == TEXT).sum(axis=0) > 0.6 * len(forms)
        self._projects = np.ones(len(forms), dtype=bool)

    def among(self, rows: NDArray[np.bool_]) -> list[int]:
        """Of the `rows` that are still in the table."""
        self._projects = rows.copy()
        numbers = np.flatnonzero(rows)
        if len(numbers) < 3 or not self._numeric.any():
            return []
        # Subtotals first: the total at the foot is the sum of the projects alone.
        for row in self._inner_suspects(numbers):
            if self._is_summary(row, at_edge=False):
                self._projects[row] = False
        trailing = numbers[-_MOST_TRAILING:].tolist()
        odd = [row for row in trailing if self._label(row) or self._text_gaps(row) or row == trailing[-1]]
        for row in [*odd, int(numbers[0])]:
            at_edge = row == numbers[0] or all(later in odd for later in trailing if later > row)
            if self._projects[row] and self._is_summary(row, at_edge):
                self._projects[row] = False
        self._leave_group_totals()
        return np.flatnonzero(rows & ~self._projects).tolist()

    def _leave_group_totals(self) -> None:
        rows = np.flatnonzero(self._projects)
        if not 6 <= len(rows) <= _MOST_INSIDE:
            return
        sparse = (self._forms[rows][:, self._usual_text] < TEXT).sum(axis=1) > 0
        for numbers in self._readings:
            self._projects[rows[subtotals(numbers[rows], sparse)]] = False

    def _inner_suspects(self, numbers: NDArray[np.intp]) -> list[int]:
        """Rows with a label, or with none of the usual texts."""
        suspect = np.zeros(len(self._forms), dtype=bool)
        if self._usual_text.any():
            suspect |= (self._forms[:, self._usual_text] != TEXT).all(axis=1)
        for column in self._columns:
            if column.tally[TEXT] and len(texts := column.present(TEXT)):
                values = column.distinct.values[texts].tolist()
                joined = "\n".join(map(str, values)).lower()
                if any(
                    stem in joined for stem in ("tota", "sum", "somm", "gesamt", "итого", "average", "avg")
                ):
                    short = np.flatnonzero(
                        np.array(list(map(len, map(str, values)))) < _LONGEST_LABEL
                    ).tolist()
                    labels = [texts[i] for i in short if _AMONG_WORDS.search(str(values[i]).lower())]
                    suspect |= np.isin(column.codes, labels)
        found = numbers[suspect[numbers]]
        return found.tolist() if len(found) <= min(_MOST_INSIDE, len(numbers) / 2) else []

    def _is_summary(self, row: int, at_edge: bool) -> bool:
        gaps, label = self._text_gaps(row), self._label(row)
        if label is None:
            if not gaps and not (at_edge and self._could_be_sum(row)):
                return False
            unnamed = gaps > 0 and gaps == self._usual_text.sum()
            sums, filled, rows = self._matches(row, np.nansum)
            if unnamed:
                # A blank category is common, and says less than a blank name.
                named = any(map(self._names_rows, np.flatnonzero(self._usual_text).tolist()))
                if sums and (sums * (2 if named or at_edge else 1) >= filled or (at_edge and rows >= 3)):
                    return True
                return at_edge and rows >= 3 and self._matches(row, np.nanmean)[0] == filled > 1
            if at_edge and not sums and not self._has_text and rows >= 4:
                fractional = (self._readings[0][row] % 1 > 0).any() or (self._readings[-1][row] % 1 > 0).any()
                return bool(fractional) and self._matches(row, np.nanmean)[0] == filled > 1
            if not at_edge or not sums:
                return False
            if self._usual_text.any():  # a label in a language that is not known here
                return sums >= 2 and (rows >= 5 or gaps > 0) and sums * 2 > filled
            sparse = filled < self._numeric.sum()
            return (
                rows >= 3
                and (sparse or sums > 1)
                and (sums >= filled - 1 or (rows >= 5 and 3 * sums >= filled))
            )
        j, exact = label
        column = self._columns[j]
        rare = column.counts[column.codes[row]] <= 2
        is_total = bool(exact and exact["total"])
        if self._numeric[j] and (exact or gaps):
            return True
        if gaps and (is_total or (at_edge and rare and (exact or gaps == self._usual_text.sum() - 1))):
            return True
        if not exact or is_total:
            sums, filled, _ = self._matches(row, np.nansum)
            if sums and (is_total or sums * 2 >= filled):
                return True
        if gaps and rare and not exact:  # Retail average
            means, filled, _ = self._matches(row, np.nanmean)
            if means == filled > 0:
                return True
        if not (at_edge and rare):
            return False
        if exact and self._usual_text.sum() <= 1 and self._names_rows(j) and len(exact[0]) > 3:
            return True
        matches = [
            self._matches(row, statistic) for statistic in (np.nanmean, np.nanmedian, np.nanmin, np.nanmax)
        ]
        return any(
            0 < filled <= 2 * same and (same > 1 or filled == 1) for same, filled, _ in matches
        ) and self._names_rows(j)

    def _could_be_sum(self, row: int) -> bool:
        """A quick test that spares adding up a long table: a sum is above that of every tenth row."""
        if len(self._forms) < _MOST_INSIDE:
            return True
        for j in np.flatnonzero(self._numeric).tolist():
            distinct, codes = self._columns[j].distinct, self._columns[j].codes
            tenth = codes[1:-1:10]
            some = np.fmin(distinct.first[tenth], distinct.second[tenth]).clip(0, 1e100)
            if np.fmax(distinct.first[codes[row]], distinct.second[codes[row]]) > np.nansum(some):
                return True
        return False

    def _names_rows(self, j: int) -> bool:
        return bool(np.count_nonzero(self._columns[j].counts) > 0.7 * len(self._forms))

    def _label(self, row: int) -> tuple[int, re.Match[str] | None] | None:
        """The column of the row's label, and the match if the label is the whole cell."""
        for j in np.flatnonzero(self._forms[row] == TEXT)[:3].tolist():
            text = bare(self._columns[j].text(row))
            if (exact := _EXACT.fullmatch(text)) or (
                len(text) < _LONGEST_LABEL and _AMONG_WORDS.search(text)
            ):
                return j, exact
        return None

    def _text_gaps(self, row: int) -> int:
        return int((self._forms[row, self._usual_text] < TEXT).sum()) if self._has_text else 0

    @cached_property
    def _has_text(self) -> bool:
        return bool(self._usual_text.any())

    @cached_property
    def _readings(self) -> list[Floats]:
        """(rows, numeric columns) under each decimal mark."""
        columns = [column for column, numeric in zip(self._columns, self._numeric, strict=True) if numeric]
        forms = self._forms[:, self._numeric]
        amounts = (forms == NUMBER) | (forms == QUANTITY)
        readings = [[column.distinct.first[column.codes] for column in columns]]
        if any(column.distinct.first is not column.distinct.second for column in columns):
            readings.append([column.distinct.second[column.codes] for column in columns])
        return [np.where(amounts, np.array(reading).T, np.nan) for reading in readings]

    def _matches(self, row: int, statistic: Statistic) -> tuple[int, int, int]:
        """In how many of its numbers the row is that statistic, how many it has, and of how many rows."""
        above = np.flatnonzero(self._projects[:row])
        breaks = np.flatnonzero(~self._projects[:row])
        spans = [above] if len(above) else [np.flatnonzero(self._projects)[1:]]
        if len(breaks) and len(above) and breaks[-1] < row - 1:
            spans.insert(0, above[above > breaks[-1]])
            if len(above) > _MOST_INSIDE and row < len(self._forms) - _MOST_TRAILING:
                del spans[1]
        best = (0, 0, 0)
        for numbers in self._readings:
            own = numbers[row]
            for span in spans:
                block = numbers[span]
                usable = ~np.isnan(own) & ((block > 0).sum(axis=0) > 1)
                if usable.any():
                    expected = statistic(block[:, usable].clip(-1e100, 1e100), axis=0)
                    # A total is often shown with fewer decimals than it has.
                    slack = np.minimum(0.51, 0.006 * abs(expected)) + 1e-4 * abs(expected)
                    same = int((abs(own[usable] - expected) <= slack).sum())
                    best = max(best, (same, int(usable.sum()), len(span)))
        return best
