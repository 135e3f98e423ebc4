"""Finding the header of the table in a grid, and naming its columns."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, compress, count

import numpy as np
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import are_years
from seedesk.common.messages import say
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import BLANK, DATE, NUMBER, TEXT
from seedesk.importing.grids.grid import Grid, letters
from seedesk.text.headings import heading
from seedesk.text.senses import SPENT, Sense
from seedesk.text.spelling import same

_FIRST_ROWS, _ROWS_SEARCHED, _ROWS_BELOW = 5, 100, 12
_FILLED = 0.6
"""A row of the table fills at least this share of the header's width."""
_SHORTEST_RUN = 4
"""Of headings that count days or sprints. Two years are a run too."""
_SPARSE, _TELLING, _KNOWN_NAME = 0.75, 2, 3
"""A row's score is scaled if little is under it, or if it has values or a heading of effort. A name that
is wanted adds points."""
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""Full-width letters and brackets as ordinary ones."""
_ANSWERS = {"true", "false", "yes"}
"""Text that is data, and heads no column."""
_DAY = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2}\.|[日일])")
_UNIT = re.compile(
    r"[(\[].*[)\]]|k?[%$€£#]|eur|usd|gbp|chf|[au]?fps?|sp|k?s?loc|(?:\w+ )?points|count|number|people|years"
    r"|k?[gm]|date|units?|[dmy/.-]{8,10}",
    re.I,
)


@dataclass(frozen=True)
class Header:
    row: int | None
    """The grid's row of the names. None where the grid has no such row."""
    start: int
    """The grid's first row of data."""
    labels: list[str]
    """For each column of the grid, as written. May be blank or repeated."""
    groups: list[str]
    units: list[str]
    """From a row above the names, and from one below them."""
    top: int = 0
    """The header's first row."""


def find_header(grid: Grid, chosen: int | None, wanted: Collection[str]) -> Header:
    """`chosen` is the user's row number. A row that holds the `wanted` names is preferred."""
    blank = [""] * len(grid.columns)
    if grid.names is not None:
        return Header(None, 0, [grid.names[place] for place in grid.places], blank, blank)
    if chosen == 0:
        return Header(None, 0, blank, blank, blank)
    top = _Top(grid, _ROWS_SEARCHED if chosen is None else int(np.searchsorted(grid.rows, chosen)))
    if chosen is None:
        row = top.best_row({same(name) for name in wanted})
        if not top.has_names(row):
            return Header(None, row, blank, blank, blank, row)
        upper, row = row, top.plan_and_actual(row) or row + top.refines(row + 1)
    elif chosen in grid.rows:
        upper = row = int(np.searchsorted(grid.rows, chosen))
    else:
        raise SeedeskError(say("tables.empty-header", row=chosen))
    labels, groups, first = grid.texts(row), blank, row
    if upper < row - 1 or top.has_groups(row - 1, labels):
        above = grid.texts(first := min(upper, row - 1))
        groups = _spread(above, labels)
        labels = [label or group for label, group in zip(labels, above, strict=True)]
    if top.has_units(row + 1):
        return Header(row, row + 2, labels, groups, grid.texts(row + 1), first)
    return Header(row, row + 1 + top.explains(row + 1), labels, groups, blank, first)


def repeats_names(texts: list[str], names: list[str]) -> bool:
    """Whether a row has most of the header's `names`, which are given as `same` spells them."""
    repeated = sum(same(text) == name != "" for text, name in zip(texts, names, strict=True))
    return 2 * repeated > sum(map(bool, names))


def column_names(header: Header, columns: list[int], places: list[int]) -> list[str]:
    """None blank and no two alike."""
    repeats = Counter(same(header.labels[j]) for j in columns)
    names: dict[str, str] = {}
    for j in columns:
        name, group = header.labels[j].translate(_NARROW) or f"Column {letters(places[j])}", header.groups[j]
        if repeats[same(name)] > 1 and group and group != name:
            name = f"{group}: {name}"
        copies = (copy for number in count(2) if same(copy := f"{name} ({number})") not in repeats)
        unique = next(each for each in chain([name], copies) if same(each) not in names)
        names[same(unique)] = unique
    return list(names.values())


class _Top:
    """The first rows of a grid, and what each of them could be in a header."""

    def __init__(self, grid: Grid, searched: int) -> None:
        self.grid, self.forms = grid, grid.forms[: searched + _ROWS_BELOW].copy()
        firsts = np.array([cells.distinct.first[cells.codes[:searched]] for cells in grid.columns]).T
        # Further down, a header has text, and no row above it has values in the same places.
        changes = abs(np.diff(self.forms, axis=0, prepend=0)).sum(axis=1) + (self.forms.max(axis=1) < NUMBER)
        rows = range(len(firsts))
        self._tried = [row for row in rows if row < _FIRST_ROWS or (changes[row] and TEXT in self.forms[row])]
        for row in self._tried:
            self.forms[row, self._counted_headings(row, firsts[row])] = TEXT

    def _counted_headings(self, row: int, numbers: Floats) -> list[int]:
        """Days, sprints or years that head columns of numbers: dates, or a run such as 0, 1, 2, 3."""
        here, below = self.forms[row], self.forms[row + 1 : row + 1 + _ROWS_BELOW]
        dates = np.flatnonzero((here == DATE) & ~(below == DATE).any(axis=0))
        if len(dates) > 1 and (len(dates) >= _SHORTEST_RUN or (below[:, dates] >= NUMBER).any()):
            return dates.tolist()
        valued = np.flatnonzero(here >= NUMBER).tolist()
        if len(valued) >= _SHORTEST_RUN and all(
            _DAY.fullmatch(self.grid.columns[j].text(row)) for j in valued
        ):
            return valued
        run = np.flatnonzero(here == NUMBER)
        shortest = 2 if len(run) and are_years(*numbers[run[[0, -1]]]) else _SHORTEST_RUN
        is_run = len(run) >= shortest and (np.diff(numbers[run]) == 1).all()
        return run.tolist() if is_run else []

    def _over_values(self, row: int) -> NDArray[np.bool_]:
        below = self.forms[row + 1 : row + 1 + _ROWS_BELOW]
        return (below >= NUMBER).sum(axis=0) > (below == TEXT).sum(axis=0)

    def _names_over_values(self, row: int) -> NDArray[np.bool_]:
        return (self.forms[row] == TEXT) & self._over_values(row)

    def _is_wordy(self, row: int) -> bool:
        """Whether it has no value, and has rows above and below it."""
        return 0 < row < len(self.forms) - 1 and not (self.forms[row] >= NUMBER).any()

    def best_row(self, wanted: set[str]) -> int:
        best = max(self._tried, key=lambda row: self._score(row, wanted))
        if self.has_names(best) and self._names_over_values(best).any():
            names = list(map(same, self.grid.texts(best)))  # each section may repeat them
            return next(row for row in range(best + 1) if repeats_names(self.grid.texts(row), names))
        # Without a header, gaps alone would make some later row look best.
        widths = (self.forms[: best + 1] != BLANK).sum(axis=1)
        return int(np.argmax(widths > _FILLED * widths[best]))

    def _score(self, row: int, wanted: set[str]) -> float:
        """Highest for the row that puts most names over data, above all over columns of values."""
        here, below = self.forms[row], self.forms[row + 1 : row + 1 + _ROWS_BELOW] != BLANK
        names, values = self._names_over_values(row).sum(), (here >= NUMBER).sum()
        score = ((here != BLANK) & below.any(axis=0)).sum() + 2 * names - values / 2
        if len(below) and (here == TEXT).any() and below[:3, here != BLANK].mean() < _FILLED / 2:
            score *= _SPARSE  # notes above the table have other notes under them
        texts = [text for text in self.grid.texts(row) if text] if values <= (here == TEXT).sum() else []
        labels = texts
        if (here[self._over_values(row)] >= NUMBER).any():  # it is data, or has a small table beside it
            score /= _TELLING
            labels = (
                [*compress(self.grid.texts(row), self._names_over_values(row))] if texts and names else []
            )
        if len(texts) > 1 and any(said.about_effort or said.just(SPENT) for said in map(heading, labels)):
            score *= _TELLING
        if names and texts:
            keys = set(map(same, texts))
            score *= min(0.5 + len(keys) / len(texts), 1) * (self._rows_under(row) / _ROWS_BELOW) ** 0.5
            score += _KNOWN_NAME * (len(wanted & keys) - len(_ANSWERS & keys))
        return score

    def _rows_under(self, row: int) -> int:
        """Up to the header of another table. A small summary often stands above the main one."""
        for later in range(row + 2, min(row + _ROWS_BELOW, len(self.forms))):
            apart = self.grid.rows[later] > self.grid.rows[later - 1] + 1
            if apart and self.has_more_names(later) and not self._is_wordy(later - 1):
                return later - row
        return _ROWS_BELOW

    def has_names(self, row: int) -> bool:
        here = self.forms[row]
        return bool((here >= TEXT).any() and 2 * self._names_over_values(row).sum() >= (here >= NUMBER).sum())

    def has_more_names(self, row: int) -> bool:
        if not self._is_wordy(row):
            return False
        return bool(self._names_over_values(row).sum() >= self._over_values(row).sum().clip(1, 2))

    def refines(self, row: int) -> bool:
        """Whether it has the names under a row of groups, and is no first project with words for numbers."""
        if not self.has_more_names(row) or self.has_units(row) or self.explains(row):
            return False
        return bool((self.forms[row - 1] < self.forms[row]).any())

    def plan_and_actual(self, row: int) -> int | None:
        """The row that splits a heading into the two. Beside them, a Gantt chart's days take a row or two."""
        for lower in range(row + 1, min(row + 3, len(self.forms))):
            names = self._names_over_values(lower) & (self.forms[row + 1 : lower] == BLANK).all(axis=0)
            said = [heading(self.grid.columns[j].text(lower)) for j in np.flatnonzero(names)]
            split = any(its.has(SPENT) for its in said) and any(its.has(Sense.ESTIMATE) for its in said)
            if split and not self.explains(lower):
                return lower
        return None

    def explains(self, row: int) -> bool:
        """Under a full row of short names, a template says in a few words what belongs in each column."""
        if not self.has_more_names(row) or (self.forms[row - 1] != TEXT).any():
            return False
        # Three points, such as 30 / 40 / 70, are not five words.
        names, texts = self.grid.texts(row - 1), [text.replace(" / ", "/") for text in self.grid.texts(row)]
        longer = [texts[j].count(" ") - name.count(" ") for j, name in enumerate(names) if texts[j]]
        return bool(np.median(longer) >= 2)

    def has_units(self, row: int) -> bool:
        """Whether most of its words over columns of values are units, each under a name of its own."""
        over = np.flatnonzero(self._names_over_values(row)) if self._is_wordy(row) else ()
        names = {self.grid.columns[j].text(row - 1) for j in over} - {""}
        return 2 * sum(_is_unit(self.grid.columns[j].text(row)) for j in over) > len(over) == len(names)

    def has_groups(self, row: int, labels: list[str]) -> bool:
        """Whether it names groups of the `labels` in the next row, and is no title or note."""
        numbers = self.grid.rows
        if row < 0 or numbers[row] + 1 != numbers[row + 1]:
            return False
        filled, named = self.forms[row] != BLANK, [same(label) for label in labels if label]
        if filled.sum() == 1 and len(set(named)) == len(named):
            return not filled[0]  # in the first column, it is a title
        fills_gaps = any(upper and not label for upper, label in zip(filled, labels, strict=True))
        after_notes = numbers[row] - 1 in numbers[:row] and (self.forms[row - 1] != BLANK).sum() > 1
        wordy = bool((self.forms[row, filled] == TEXT).all())
        return len(set(named)) < len(named) or fills_gaps or (wordy and not after_notes)


def _is_unit(text: str) -> bool:
    said = heading(f"({text})")
    return bool(_UNIT.fullmatch(text) or (said.unit and said.only(Sense.PERSON)))


def _spread(above: list[str], labels: list[str]) -> list[str]:
    """A merged cell has its text at the left only."""
    groups, current = [], ""
    for upper, label in zip(above, labels, strict=True):
        current = (upper or current) if label and label != upper else ""
        groups.append(current)
    return groups
