"""A column's cells as text, or as the levels of a category or rating."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.history.columns import VALUE_SEPARATOR, Kind
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, ERROR, GAP_MARKS, MARK, NUMBER, Cells
from seedesk.text.ratings import TICKS, UNTICKED, answer, ranks_of
from seedesk.text.spelling import cell_text, same, tidy

_SEPARATORS = re.compile(r"[;|]|,(?![0-9])")
_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))[.,](?:00?|0{4,})")
_DECIMAL_COMMA = re.compile(r"(-?(?:0|[1-9][0-9]*),[0-9]{1,2})")
_JOINT = "~|~"
_FEW_VALUES, _MOST_VALUES, _LONGEST_VALUE = 12, 100, 25
"""Of the values that cells list: so few are never keys, more are free text, and so are longer ones."""
TEXTS = pd.api.types.pandas_dtype("str")
"""Looked up once, which takes longer than converting a short column."""
MOSTLY_DIFFERENT = 0.7
"""With this many different values to a cell, a column names its rows and groups none."""


def texts(cells: Cells) -> NDArray[np.object_]:
    """Of each of `cells.distinct`; None for a gap, and for a value that these cells do not hold."""
    distinct = cells.distinct
    found = np.full(len(distinct.values), None, dtype=object)
    held = np.flatnonzero((cells.counts > 0) & (distinct.forms != BLANK) & (distinct.forms != ERROR))
    values, numbers = distinct.values[held].tolist(), distinct.first[held]
    if set(map(type, values)) == {float} and (numbers.clip(-1e15, 1e15).round() == numbers).all():
        found[held] = list(map(str, numbers.astype(np.int64).tolist()))
        return found
    found[held] = np.array([text or None for text in _tidied(values)], object)
    for at in cells.present(MARK).tolist() if cells.tally[MARK] else ():
        if found[at].lower() in GAP_MARKS:
            found[at] = None
    if cells.tally[NUMBER] and distinct.values.dtype == object:
        _respell_numbers(found, cells)
    return found


def row_texts(cells: Cells) -> NDArray[np.object_]:
    return texts(cells)[cells.codes]


def in_one_spelling(cells: Cells) -> tuple[Integers, list[str]]:
    """Codes that ignore case and padding, and the commonest spelling of each."""
    written, spellings = pd.factorize(texts(cells))
    merged = pd.factorize(np.array([text.casefold() for text in spellings], dtype=object))[0]
    counts = np.bincount(written + 1, cells.counts, len(spellings) + 1)[1:]
    ranked = np.lexsort((-counts, merged))
    commonest = ranked[np.diff(merged[ranked], prepend=-1) > 0]
    return np.append(merged, -1)[written][cells.codes], spellings[commonest].tolist()


def _tidied(values: list[Any]) -> Iterable[str]:
    """Texts all at once, which is much quicker than tidying each."""
    parts = tidy(_JOINT.join(values)).split(_JOINT) if set(map(type, values)) == {str} else []
    return map(str.strip, parts) if len(parts) == len(values) else map(cell_text, values)


def _respell_numbers(found: NDArray[np.object_], cells: Cells) -> None:
    """3.0 and 3,0 are the level 3, but 007 is no 7 and version 1.10 is not 1.1."""
    for at in cells.present(NUMBER).tolist():
        text = found[at] = unicodedata.normalize("NFKC", found[at])
        if "E+" in text.upper():
            found[at] = cell_text(float(np.fmin(cells.distinct.first[at], cells.distinct.second[at])))
        elif not text.isdecimal() and (whole := _WHOLE.fullmatch(text) or _DECIMAL_COMMA.fullmatch(text)):
            found[at] = whole[1].replace(",", ".")


@dataclass(frozen=True, eq=False)
class Labels:
    """A column in which spellings that differ only in case or spacing are one."""

    codes: Integers
    names: list[str | None]
    """For each code. None is a gap."""
    counts: Counter[str]

    @classmethod
    def of(cls, cells: Cells) -> "Labels":
        if cells.distinct.values.dtype != object:  # numbers that came typed are not yet told apart
            numbers, codes = np.unique(cells.distinct.first[cells.codes], return_inverse=True)
            written = cls(codes, [cell_text(number) or None for number in numbers.tolist()], Counter())
        else:
            written = cls(cells.codes, texts(cells).tolist(), Counter())
        return written._mapped(lambda name: [name])

    def _mapped(self, values_of: Callable[[Any], Iterable[str | None]], gaps_too: bool = False) -> "Labels":
        """With each name replaced by its values, and each value in its usual spelling."""
        held = [list(filter(None, values_of(name))) if name or gaps_too else [] for name in self.names]
        spellings: dict[str, dict[str, int]] = {}
        for values, weight in zip(held, np.bincount(self.codes).tolist(), strict=False):
            for value in values if weight else ():
                seen = spellings.setdefault(same(value), {})
                seen[value] = seen.get(value, 0) + weight
        usual = {key: _usual(seen) for key, seen in spellings.items()}
        spelt = ({usual.get(same(value), value) for value in values} for values in held)
        names = [
            VALUE_SEPARATOR.join(sorted(its, key=natural) if len(its) > 1 else its) or None for its in spelt
        ]
        counts = Counter({usual[key]: sum(seen.values()) for key, seen in spellings.items()})
        return Labels(self.codes, names, counts)

    @cached_property
    def levels(self) -> list[str]:
        return sorted(self.counts, key=natural)

    @cached_property
    def array(self) -> Any:
        """Of dtype `str`, with NaN for a gap."""
        return pd.array(self.names, dtype=TEXTS)[self.codes]

    @property
    def cells(self) -> NDArray[np.object_]:
        return np.array([name or np.nan for name in self.names], dtype=object)[self.codes]

    def as_answers(self) -> "Labels":
        """`Y` and `TRUE` beside `Yes` are one level, and a blank among ticks is a no."""
        if not _say_yes_and_no(self.counts) or any(level.lower() in TICKS for level in self.counts):
            return self.unticked(list(self.counts))
        usual = {answer(level): level for level, _ in reversed(self.counts.most_common())}
        return self._mapped(lambda name: [usual[answer(name)]])

    def unticked(self, levels: Sequence[str]) -> "Labels":
        """With each blank a no, if `levels` are those of a column of ticks."""
        ticks = [level for level in levels if level != UNTICKED]
        if not ticks or any(level.lower() not in TICKS for level in ticks):
            return self
        return self._mapped(lambda name: [name or UNTICKED], gaps_too=True)

    def looks_multi_valued(self) -> bool:
        """`Java; SQL` beside `Java`, but not `Smith, Ann` beside `Smith, Tom`."""
        lists = {cell: _split(cell) for cell in self.counts if _SEPARATORS.search(cell)}
        parts = Counter(same(part) for split in lists.values() for part in split)
        most = min(max(_FEW_VALUES, MOSTLY_DIFFERENT * self.counts.total()), _MOST_VALUES)
        if not parts or len(parts) > most or np.mean([len(part) for part in parts]) > _LONGEST_VALUE:
            return False
        alone = {same(cell) for cell in self.counts if cell not in lists}
        if any("," not in cell for cell in lists):
            return any(key in alone or count > 1 for key, count in parts.items())
        return len(alone & parts.keys()) * 3 >= len(parts)

    def split(self) -> "Labels":
        """With each value of a cell counted as a level."""
        return self._mapped(_split)

    def matched(self, levels: Sequence[str], kind: Kind, multi_valued: bool = False) -> "Labels":
        """In the spelling of `levels`. A value that is none of them stays as it is."""
        spelling = {same(level): level for level in levels} | {level: level for level in levels}

        def match(value: str) -> str:
            if (level := spelling.get(value) or spelling.get(same(value))) is not None:
                return level
            if kind == Kind.ORDINAL and (ranks := ranks_of([*levels, value])):  # `vh` for Very High
                level = next((level for level in levels if ranks[level] == ranks[value]), None)
            elif answer(value) is not None and _say_yes_and_no(levels):
                level = next((level for level in levels if answer(level) == answer(value)), None)
            return level or value

        return self._mapped(lambda name: map(match, _split(name) if multi_valued else [name]))

    def only(self, levels: Sequence[str]) -> "Labels":
        """With a gap for any other value."""
        return self._mapped(lambda name: [name] if name in levels else [])


def natural(level: str) -> tuple[float, list[str | int], str]:
    """Sorts numbers by value, and Team 2 before Team 10."""
    number = float(level) if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", level) else np.inf
    pieces = re.split(r"([0-9]{1,18})", level.casefold())
    return number, [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], level


def _say_yes_and_no(levels: Iterable[str]) -> bool:
    """Both, since X and Y alone are names."""
    return set(map(answer, levels)) == {True, False}


def _split(cell: str) -> list[str]:
    return [part.strip() for part in _SEPARATORS.split(cell) if part.strip()]


def _usual(spellings: dict[str, int]) -> str:
    """The commonest spelling, and of equals the one that looks most deliberate."""
    if len(spellings) == 1:
        return next(iter(spellings))
    ranks = {s: (spellings[s], s.isascii(), not s.isupper(), not s.islower(), -len(s), s) for s in spellings}
    return max(ranks, key=ranks.__getitem__)
