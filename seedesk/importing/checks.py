"""Pointing out data that looks wrong, without changing it. These checks need only a history."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from seedesk.common.figures import rounded
from seedesk.common.messages import Message, message
from seedesk.history.columns import VALUE_SEPARATOR, Column, Items, Kind, Role, Stage
from seedesk.history.drivers import Floats, Integers
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.problems import Problem
from seedesk.importing.recipe import Mend
from seedesk.importing.tables.table import Table
from seedesk.text.ratings import ranks_of, rating_words
from seedesk.text.spelling import bare, same

NEGATIVE_CODES = (-1, -9, -99, -999, -9999)
_LARGE_CODES = (99, 999, 9999, 99999, 999999)
_FEW_SLIPS, _LONG_NAME = 5, 10
_MOST_LEVELS, _MOST_NAMED = 500, 6
_ODD_FACTOR = 5
"""Below the 7 or 8 between hours and days."""
_FITTED_ROWS, _FITTED_COLUMNS = 2000, 40


def data_notices(history: History) -> list[Notice]:
    return [problem.notice for problem in data_problems(history)]


def data_problems(
    history: History, table: Table | None = None, numbers: Mapping[str, Floats] | None = None
) -> list[Problem]:
    """`table` gives the cells their addresses. An import has the `numbers` at hand, free of codes."""
    checks = _Checks(history, table, numbers)
    codes = checks.odd_codes([history.effort, *([] if numbers else checks.numbers)])
    misspelt = (problem for column in history.inputs for problem in checks.misspelt(column))
    return [*checks.efforts(), *checks.odd_efforts(), *checks.look_alikes(), *codes, *misspelt]


def rows_named(numbers: list[int]) -> Message:
    """Row 4, or rows 4, 9 and 12."""
    return message("checks.rows", count=len(numbers), numbers=_first(numbers, len(numbers)))


def _first(items: Sequence[Any], count: int) -> list[Any]:
    """A message is saved, so it holds only the items that it names."""
    more = message("lists.more", count=count - _MOST_NAMED + 1)
    return list(items) if count <= _MOST_NAMED else [*items[: _MOST_NAMED - 1], more]


class _Checks:
    def __init__(self, history: History, table: Table | None, numbers: Mapping[str, Floats] | None) -> None:
        self.history, self.table, self.ids = history, table, history.records.index.to_numpy()
        columns = numbers or history.records
        self.effort, self.used = np.asarray(columns[history.effort]), np.flatnonzero(history.used)
        self.numbers = {its.name: np.asarray(columns[its.name]) for its in history.numeric_inputs}

    def efforts(self) -> Iterator[Problem]:
        name, stages = self.history.effort, self.history.stages
        finished, left_out = stages == Stage.FINISHED, [*self.history.left_out]
        for code, key, chosen in (
            ("effort-not-positive", "checks.not-positive", finished & (self.effort <= 0)),
            ("finished-no-effort", "checks.finished-blank", finished & np.isnan(self.effort)),
            ("no-effort", "checks.open", stages == Stage.OPEN),
            ("under-way", "checks.under-way", stages == Stage.UNDER_WAY),
            ("cancelled", "checks.cancelled", stages == Stage.CANCELLED),
        ):
            if chosen.any() and len(rows := np.flatnonzero(chosen & ~np.isin(self.ids, left_out))):
                yield self._found(code, message(key, column=name, rows=self._rows(rows)), name, rows)

    def odd_efforts(self) -> Iterator[Problem]:
        drivers = [values[self.used] for values in self.numbers.values()][:_FITTED_COLUMNS]
        errors = _odd_log_errors(np.log(self.effort[self.used]), drivers)
        if not len(odd := np.flatnonzero(errors)):
            return
        odd = odd[np.argsort(-abs(errors[odd]))]
        rows, factor = self.used[odd], float(np.exp(min(abs(errors[odd[0]]), 30)))
        name, key = self.history.effort, "checks.odd-high" if errors[odd[0]] > 0 else "checks.odd-low"
        value = float(self.effort[rows[0]])
        text = message(key, column=name, value=value, rows=self._rows(rows[:1]), factor=rounded(factor, 1))
        if len(rows) > 1:
            text = message("checks.odd-too", first=text, rows=self._rows(np.sort(rows[1:])))
        yield self._found("odd-effort", text, name, rows)

    def look_alikes(self) -> Iterator[Problem]:
        history, rows = self.history, self.used
        # Small tasks are often alike, and their names or keys tell them apart.
        if not history.inputs or (history.items == Items.TASKS and history.with_role(Role.NAME)):
            return
        columns = [*history.inputs, *filter(None, [history.with_role(Role.START)])]
        # Equal rows have equal sums, which rules out nearly all others at once.
        sums = sum((np.fmax(x, 0) / at**0.5 for at, x in enumerate(self.numbers.values(), 2)), self.effort)
        if not len(rows := rows[pd.Index(sums[rows]).duplicated(keep=False)]):
            return
        keys = pd.factorize(self.effort[rows])[0]
        for column in columns:
            codes, values = pd.factorize(history.records[column.name].array[rows], use_na_sentinel=False)
            keys = pd.factorize(keys * len(values) + codes)[0]
        shared = np.bincount(keys)[keys] > 1
        rows, keys = rows[shared], keys[shared]
        # Among thousands of small tasks, many are alike without being the same.
        if 0 < len(rows) <= max(50, len(self.used) / 50):
            groups = [self._rows(rows[keys == key]) for key in pd.unique(keys)[:50]]
            yield self._found(
                "look-alikes", message("checks.look-alikes", groups=groups), history.effort, rows
            )

    def odd_codes(self, names: list[str]) -> Iterator[Problem]:
        """An effort below zero is reported as such."""
        for name in names:
            values = self.numbers.get(name, self.effort)
            if (code := missing_code(values)) and (code > 0 or name != self.history.effort):
                rows = np.flatnonzero(values == code)
                text = message("checks.odd-code", column=name, code=code, rows=self._rows(rows))
                yield self._found("odd-code", text, name, rows, Mend(name, str(code), ""))

    def misspelt(self, column: Column) -> Iterator[Problem]:
        if not 1 < len(column.levels) <= _MOST_LEVELS or not (pairs := _near_spellings(column)):
            return
        cells = self.history.records[column.name].reset_index(drop=True).dropna()
        values = cells.str.split(VALUE_SEPARATOR).explode() if column.multi_valued else cells
        counts, ratings = Counter(values.value_counts().to_dict()), rating_words(column.levels)
        # Where many short names are alike, as logins are, they are no slips.
        for pair in [its for its in pairs if len(pairs) <= _FEW_SLIPS or len(its[0]) >= _LONG_NAME][:20]:
            rare, usual = sorted(pair, key=lambda level: (level in ratings, counts[level], len(level)))
            if 0 < counts[rare] <= max(1, counts[usual] / (1 if rare in ratings else 2)):
                rows = values.index[values == rare].to_numpy()
                said = {"rare": rare, "usual": usual, "count": counts[usual]}
                text = message("checks.misspelt", column=column.name, rows=self._rows(rows), **said)
                yield self._found("misspelt-level", text, column.name, rows, Mend(column.name, rare, usual))

    def _rows(self, rows: Integers) -> Message:
        """Without a spreadsheet to look in, a project's name says more than its row."""
        name = self.history.with_role(Role.NAME)
        if self.table or name is None or name.kind == Kind.NUMERIC:
            return rows_named(self.ids[rows].tolist())
        named = [self.history.name_of(row) for row in rows[:_MOST_NAMED].tolist()]
        return message("checks.names", names=_first(named, len(rows)))

    def _found(self, code: str, text: Message, name: str, rows: Integers, fix: Mend | None = None) -> Problem:
        return Problem(Notice(code, text, name, self.table.addresses(name, rows) if self.table else ()), fix)


def missing_code(values: Floats) -> int | None:
    """A figure such as -1 or 9999 that stands far apart from the others, and so for “not known”."""
    low, high = np.fmin.reduce(values, initial=0), np.fmax.reduce(values, initial=0)
    if low in NEGATIVE_CODES and (others := values[values > low]).size and others.min() >= 0:
        return int(low) if low != -1 or others.max() > 1 else None
    if high in _LARGE_CODES and (others := values[values < high]).size > 2:
        return int(high) if high > (8 if high == 99 else 3) * others.max() else None
    return None


def _odd_log_errors(y: Floats, drivers: list[Floats]) -> Floats:
    """Each log effort's error under a ridge fit to the other rows; 0 unless it is far beyond the rest."""
    if len(y) < 5:
        return np.zeros(len(y))
    x = np.array([*drivers, y])
    known = x > 0
    np.log(x, out=x, where=known)
    x -= x.sum(axis=1, where=known, keepdims=True) / known.sum(axis=1, keepdims=True).clip(1)
    x[~known] = 0
    x[-1] = 100  # so large a constant is hardly shrunk
    fitted = np.zeros(len(y), bool)
    fitted[:: len(y) // _FITTED_ROWS + 1] = True
    for _ in range(2):  # one wild effort drags the fit and makes its neighbours look odd, so it goes first
        inverse = np.linalg.inv((sample := x[:, fitted]) @ sample.T + 0.3 * np.eye(len(x)))
        leverage = np.einsum("ij,ij->j", inverse @ x, x)
        room = np.where(fitted, np.maximum(1 - leverage, 1e-3), 1 / (1 + leverage))
        errors = (y - (inverse @ (sample @ y[fitted])) @ x) / np.where(fitted, room, 1)
        surprise = abs(errors) * np.sqrt(room)
        usual = 1.48 * np.partition(surprise, len(y) // 2)[len(y) // 2]
        odd = (abs(errors) > np.log(_ODD_FACTOR)) & (surprise > (3.5 if len(y) < 200 else 5) * usual)
        if not odd.any():
            break
        fitted[(surprise * odd).argmax()] = False
    return errors * (odd & (known[:-1].any(axis=0) | (not drivers)))


def _near_spellings(column: Column) -> list[Sequence[str]]:
    """Pairs of levels that one slip of the finger turns into each other, or that name one rating."""
    ranks = ranks_of(column.levels) if column.kind == Kind.ORDINAL else None
    if ranks:
        return [pair for pair in combinations(column.levels, 2) if ranks[pair[0]] == ranks[pair[1]]]
    neighbours: dict[str, list[str]] = {}
    for level in column.levels:
        key = bare(same(level))
        if 3 <= len(key) <= 40:
            for variant in {key, *(key[:i] + key[i + 1 :] for i in range(len(key)) if key[i].isalpha())}:
                neighbours.setdefault(variant, []).append(level)
    pairs = {pair for levels in neighbours.values() for pair in combinations(levels[:5], 2)}
    return [pair for pair in sorted(pairs) if _could_be_slip(*pair)]


def _could_be_slip(one: str, other: str) -> bool:
    """Not Team A beside Team B, nor SAP beside SAS."""
    lengths = [len(word) for word in set(bare(one).split()) ^ set(bare(other).split())]
    return not lengths or (max(lengths) > 3 and min(lengths) > 2 and not one[-1].isupper())
