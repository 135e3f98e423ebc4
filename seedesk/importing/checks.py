"""Pointing out data that looks wrong, without changing it. These checks need only a history."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.figures import exact, figure
from seedesk.common.words import count, listing
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.drivers import Floats, Integers
from seedesk.history.history import History, project_name
from seedesk.history.notices import Notice
from seedesk.importing.odd_efforts import odd_log_errors
from seedesk.importing.problems import MOST_CELLS_LISTED, Problem, rows_in_words
from seedesk.importing.recipe import Mend
from seedesk.importing.text.headings import heading
from seedesk.importing.text.ratings import ranks_of, rating_words
from seedesk.importing.text.spelling import bare, same
from seedesk.importing.text.vocabulary import Sense

_NEGATIVE_CODES = (-1, -9, -99, -999, -9999)
_LARGE_CODES = (99, 999, 9999, 99999, 999999)
_MOST_LEVELS = 500
_NOT_FINISHED = re.compile(
    r"open|to ?do|new|active|running|ongoing|in (?:progress|review|test\w*|development|arbeit|"
    r"bearbeitung)|on hold"
    r"|blocked|cancell?ed|aborted|abandoned|stopped|won.?t (?:do|fix)|offen|lauf\w+|abgebrochen|en cours|"
    r"annule"
    r"|en curso|cancelado|in corso"
)


def data_notices(history: History) -> list[Notice]:
    return [problem.notice for problem in data_problems(history)]


def data_problems(
    history: History, letters: Mapping[str, str] | None = None, data: Mapping[str, NDArray[Any]] | None = None
) -> list[Problem]:
    """`letters` places the columns in a spreadsheet. `data` is `records` as arrays, if at hand."""
    if data is None:
        data = {name: values.to_numpy() for name, values in history.records.items()}
    checks = _Checks(history, letters or {}, data)
    return [
        *checks.efforts(),
        *checks.odd_efforts(),
        *checks.look_alikes(),
        *checks.missing_codes(),
        *checks.misspelt(),
        *checks.unfinished(),
    ]


class _Checks:
    def __init__(
        self, history: History, letters: Mapping[str, str], data: Mapping[str, NDArray[Any]]
    ) -> None:
        self.history, self.letters, self.data = history, letters, data
        self.ids = history.records.index.to_numpy()
        self.effort: Floats = data[history.effort]
        self.counted = ~np.isin(self.ids, list(history.left_out))
        self.used = np.flatnonzero(self.counted & (self.effort > 0))
        self.numbers = {column.name: data[column.name] for column in history.numeric_inputs}

    def efforts(self) -> Iterator[Problem]:
        name = self.history.effort
        if len(rows := np.flatnonzero(self.counted & (self.effort <= 0))):
            message = (
                f"{name} is zero or negative in {self._rows(rows)}. Such a project is left out; enter its "
                "effort to use it."
            )
            yield self._problem("effort-not-positive", message, name, rows)
        if len(rows := np.flatnonzero(self.counted & np.isnan(self.effort))):
            message = f"{name} is blank in {self._rows(rows)}. Such a project is offered as one to estimate."
            yield self._problem("no-effort", message, name, rows)

    def odd_efforts(self) -> Iterator[Problem]:
        if len(self.used) < 5:
            return
        errors = odd_log_errors(self.effort, list(self.numbers.values()), self.used)
        odd = np.flatnonzero(errors)
        if not len(odd):
            return
        odd = odd[np.argsort(-abs(errors[odd]))]
        rows, factor = self.used[odd], float(np.exp(min(abs(errors[odd[0]]), 30)))
        name, way = self.history.effort, "more" if errors[odd[0]] > 0 else "less"
        message = (
            f"{name} of {exact(self.effort[rows[0]])} in {self._rows(rows[:1])} is about "
            f"{figure(factor, 1)} times "
            f"{way} than the other projects suggest"
        )
        if len(rows) > 1:
            message += (
                f", and {self._rows(np.sort(rows[1:]))} {'is' if len(rows) == 2 else 'are'} far off too"
            )
        yield self._problem("odd-effort", f"{message}. Check for a typo or another unit.", name, rows)

    def look_alikes(self) -> Iterator[Problem]:
        inputs, efforts = self.history.inputs, np.sort(self.effort[self.used])
        if not inputs or not (efforts[1:] == efforts[:-1]).any():
            return
        rows, keys = self.used, pd.factorize(self.effort[self.used])[0]
        # Numbers tell projects apart soonest.
        for column in sorted(inputs, key=lambda column: column.kind != Kind.NUMERIC):
            shared = np.bincount(keys)[keys] > 1
            rows, keys = rows[shared], keys[shared]
            if not len(rows):
                return
            keys = pd.factorize(keys * (len(rows) + 1) + pd.factorize(self.data[column.name][rows])[0] + 1)[0]
        shared = np.bincount(keys)[keys] > 1
        rows, keys = rows[shared], keys[shared]
        # Among thousands of small tasks, many are alike without being the same.
        if not len(rows) or len(rows) > max(50, len(self.used) / 50):
            return
        groups = [self._rows(rows[keys == key]) for key in pd.unique(keys)[:50]]
        message = (
            f"These look like one project entered twice, with the same drivers and effort: "
            f"{'; '.join(groups[:4])}{'; and more' * (len(groups) > 4)}. All are kept; leave a copy out "
            "if it is one."
        )
        yield self._problem("look-alikes", message, self.history.effort, rows)

    def missing_codes(self) -> Iterator[Problem]:
        suspects = {
            name: values
            for name, values in self.numbers.items()
            if np.fmin.reduce(values, initial=0) in _NEGATIVE_CODES
            or np.fmax.reduce(values, initial=0) in _LARGE_CODES
        }
        for column in self.history.inputs:
            if (
                column.levels
                and column.levels[0].startswith("-")
                and all(level.lstrip("-").isdecimal() for level in column.levels)
            ):
                suspects[column.name] = pd.to_numeric(self.data[column.name], errors="coerce").astype(float)
        if np.fmax.reduce(self.effort, initial=0) in _LARGE_CODES:
            suspects[self.history.effort] = self.effort
        for name, values in suspects.items():
            if (code := _missing_code(values[~np.isnan(values)])) is not None:
                rows = np.flatnonzero(values == code)
                message = (
                    f"{name} is {code} in {self._rows(rows)}, which looks like a code for “not known”. If "
                    "it is, make it missing."
                )
                yield self._problem("missing-code", message, name, rows, Mend(name, str(code), ""))

    def misspelt(self) -> Iterator[Problem]:
        for column in self.history.inputs:
            if 1 < len(column.levels) <= _MOST_LEVELS and (pairs := _near_spellings(column)):
                cells = self.data[column.name]
                held = {
                    cell: cell.split(VALUE_SEPARATOR) if column.multi_valued else [cell]
                    for cell in pd.unique(cells)
                    if isinstance(cell, str)
                }
                counts: Counter[str] = Counter()
                for cell, number in pd.Series(cells).value_counts().items():
                    counts.update(dict.fromkeys(held[cell], number))
                ratings = rating_words(column.levels)
                for pair in pairs[:20]:
                    rare, usual = sorted(
                        pair, key=lambda level: (level in ratings, counts[level], len(level))
                    )
                    if (
                        counts[rare]
                        and counts[usual]
                        and (counts[rare] <= max(1, counts[usual] / 2) or rare in ratings)
                    ):
                        rows = np.flatnonzero(
                            pd.Series(cells).isin([cell for cell in held if rare in held[cell]])
                        )
                        message = (
                            f"{column.name} has “{rare}” in {self._rows(rows)}, and “{usual}” in "
                            f"{count(counts[usual], 'project')}. If they are the same, merge them."
                        )
                        yield self._problem(
                            "misspelt-level", message, column.name, rows, Mend(column.name, rare, usual)
                        )

    def unfinished(self) -> Iterator[Problem]:
        """The time booked so far on open or abandoned work makes projects look cheaper than they are."""
        for column in self.history.columns:
            if column.levels and heading(column.name).has(Sense.STATUS):
                states = [level for level in column.levels if _NOT_FINISHED.fullmatch(bare(level))]
                rows = self.used[pd.Series(self.data[column.name][self.used]).isin(states)]
                if len(rows):
                    message = (
                        f"{column.name} is {listing(states, last='or')} in {self._rows(rows)}, so the effort "
                        "may be only a part. Leave out the projects that were not finished."
                    )
                    yield self._problem("not-finished", message, column.name, rows)

    def _rows(self, rows: Integers) -> str:
        """Without a spreadsheet to look in, a project's name says more than its row."""
        name = self.history.with_role(Role.NAME)
        if self.letters or name is None or name.kind == Kind.NUMERIC:
            return rows_in_words(self.ids[rows].tolist())
        names = self.data[name.name][rows].tolist()
        return listing(
            project_name(cell, f"row {row}") for cell, row in zip(names, self.ids[rows].tolist(), strict=True)
        )

    def _problem(
        self, code: str, message: str, name: str, rows: Integers, fix: Mend | None = None
    ) -> Problem:
        ids = self.ids[rows[:MOST_CELLS_LISTED]].tolist() if name in self.letters else []
        return Problem(Notice(code, message, name, tuple(f"{self.letters[name]}{row}" for row in ids)), fix)


def _missing_code(values: Floats) -> int | None:
    low, high = values.min(), values.max()
    if low in _NEGATIVE_CODES and (others := values[values != low]).size and others.min() >= 0:
        return int(low) if low != -1 or others.max() > 1 else None
    if (
        high in _LARGE_CODES
        and (others := values[values != high]).size > 2
        and high > (8 if high == 99 else 3) * others.max()
    ):
        return int(high)
    return None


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
    pairs = dict.fromkeys(pair for levels in neighbours.values() for pair in combinations(levels[:5], 2))
    return [pair for pair in pairs if _could_be_slip(*pair)]


def _could_be_slip(one: str, other: str) -> bool:
    """Not Team A beside Team B, nor SAP beside SAS."""
    words, others = set(bare(one).split()), set(bare(other).split())
    differing = words ^ others
    return not differing or (
        max(map(len, differing)) > 3
        and min(map(len, differing)) > 2
        and not (one[:-1] == other[:-1] and one[-1].isupper())
    )
