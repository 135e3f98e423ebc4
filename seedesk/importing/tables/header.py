"""Finding the header of the table in a grid, and naming its columns."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.importing.grids.cells import BLANK, MARK, NUMBER, TEXT
from seedesk.importing.grids.grid import Grid, letters
from seedesk.importing.text.headings import heading
from seedesk.importing.text.spelling import same
from seedesk.importing.text.vocabulary import Sense

_ROWS_SEARCHED = 100
_ROWS_BELOW = 12
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""Full-width letters and brackets as ordinary ones."""
_ANSWERS = {"true", "false", "yes"}
"""Text that is data, and heads no column."""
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
    if chosen is None:
        row = _best_row(grid, {same(name) for name in wanted})
        if not _has_names(grid, row):
            return Header(None, row, blank, blank, blank, row)
        if _is_explanation(grid, row):
            row -= 1
        elif _is_second_row(grid, row) and not (_is_units(grid, row + 1) or _is_explanation(grid, row + 1)):
            row += 1
    else:
        row = int(np.searchsorted(grid.rows, chosen))
        if row == len(grid.rows) or grid.rows[row] != chosen:
            raise SeedeskError(f"Row {chosen} is empty, so it cannot be the header. Choose another row.")
    labels, groups, top = grid.texts(row), blank, row
    if _has_groups(grid, row, labels):
        above, top = grid.texts(row - 1), row - 1
        groups = _spread(above, labels)
        labels = [label or upper for label, upper in zip(labels, above, strict=True)]
    if _is_units(grid, row + 1):
        return Header(row, row + 2, labels, groups, grid.texts(row + 1), top)
    return Header(row, row + 1 + _is_explanation(grid, row + 1), labels, groups, blank, top)


def column_names(header: Header, columns: list[int], places: list[int]) -> list[str]:
    """None blank and no two alike."""
    repeats = Counter(same(header.labels[j]) for j in columns)
    names: list[str] = []
    taken = set(repeats)
    used = set()
    for j in columns:
        name, group = header.labels[j].translate(_NARROW) or f"Column {letters(places[j])}", header.groups[j]
        if repeats[same(name)] > 1 and group and group != name:
            name = f"{group}: {name}"
        unique, copy = name, 1
        while same(unique) in used or (copy > 1 and same(unique) in taken):
            copy += 1
            unique = f"{name} ({copy})"
        used.add(same(unique))
        names.append(unique)
    return names


def _value_columns(below: NDArray[np.int8]) -> NDArray[np.bool_]:
    return (below >= NUMBER).sum(axis=0) > (below == TEXT).sum(axis=0)


def _best_row(grid: Grid, wanted: set[str]) -> int:
    """The row that puts most names over data, above all over columns of values."""
    forms = grid.forms[: _ROWS_SEARCHED + _ROWS_BELOW]
    scores = []
    for row in range(min(len(forms), _ROWS_SEARCHED)):
        here, below = forms[row], forms[row + 1 : row + 1 + _ROWS_BELOW]
        labels, values = here == TEXT, _value_columns(below)
        over_data = (here != BLANK) & (below != BLANK).any(axis=0)
        score = over_data.sum() + 2.0 * (labels & values).sum() - 0.5 * (here >= NUMBER).sum()
        if len(below) and labels.any():
            # Notes above the table have other notes under them, and a header has rows that fill its width.
            filled = (below[:3, here != BLANK] != BLANK).mean()
            score *= 0.7 + 0.3 * min(filled / 0.6, 1)
            if (here >= NUMBER).sum() <= labels.sum() and (labels & values).any():
                texts = [text for text in grid.texts(row) if text]
                score *= 0.5 + 0.5 * min(len(set(texts)) / len(texts) * 2, 1)
                score -= 3 * len(_ANSWERS.intersection(map(same, texts)))
                score += 3 * len(wanted.intersection(map(same, texts)))
        scores.append(score)
    # Without a header, gaps alone would make some later row look best.
    best = int(np.argmax(scores))
    if (
        _has_names(grid, best)
        and (forms[best] == TEXT)[_value_columns(forms[best + 1 :][:_ROWS_BELOW])].any()
    ):
        return best
    widths = (forms[: best + 1] != BLANK).sum(axis=1)
    return int(np.argmax(widths > 0.6 * widths[best]))


def _has_names(grid: Grid, row: int) -> bool:
    here = grid.forms[row]
    values = np.flatnonzero(here >= NUMBER)
    if not (here >= TEXT).any():
        return False
    numeric = _value_columns(grid.forms[row + 1 : row + 1 + _ROWS_BELOW])
    if (here[numeric] == TEXT).sum() * 2 >= len(values):
        return True
    # Years or months as headings: a run of them over values of another kind.
    texts = [grid.columns[j].text(row) for j in values]
    years = [int(text) for text in texts if re.fullmatch("(19|20)[0-9]{2}", text)]
    if len(years) == len(values) > 1 and set(np.diff(years)) == {1}:
        return True
    unlike = row + 1 < len(grid.rows) and (grid.forms[row + 1, values] != here[values]).all()
    return bool(
        unlike and len(values) > 1 and (here == TEXT).any() and (grid.forms[row + 1, values] >= NUMBER).all()
    )


def _is_second_row(grid: Grid, row: int) -> bool:
    if row + 2 >= len(grid.rows):
        return False
    here, numeric = grid.forms[row + 1], _value_columns(grid.forms[row + 2 : row + 2 + _ROWS_BELOW])
    return not (here >= NUMBER).any() and (here[numeric] == TEXT).sum() >= max(1, min(2, numeric.sum()))


def _is_explanation(grid: Grid, row: int) -> bool:
    """Under a full row of short names, a template says in a few words what belongs in each column."""
    if not 0 < row < len(grid.rows) - 1 or (grid.forms[row] >= NUMBER).any():
        return False
    if (grid.forms[row - 1] != TEXT).any() or not _is_second_row(grid, row - 1):
        return False
    names, texts = grid.texts(row - 1), grid.texts(row)
    lengths = [len(text.split()) - len(name.split()) for name, text in zip(names, texts, strict=True) if text]
    named = any(said.about_effort or said.has(Sense.ACTUAL) for said in map(heading, names))
    return named and len(set(names)) == len(names) and bool(np.median(lengths) >= 2)


def _is_units(grid: Grid, row: int) -> bool:
    if row + 1 >= len(grid.rows) or (grid.forms[row] >= NUMBER).any():
        return False
    numeric = _value_columns(grid.forms[row + 1 : row + 1 + _ROWS_BELOW])
    texts, above = grid.texts(row), grid.texts(row - 1)
    cells = [j for j in np.flatnonzero(numeric) if grid.forms[row, j] == TEXT]
    if not cells or any(not above[j] for j in cells) or len({above[j] for j in cells}) < len(cells):
        return False
    others = (grid.forms[row, ~numeric] > MARK).sum()
    units = sum(_is_unit(texts[j]) for j in cells)
    return units * 2 >= len(cells) and (
        others == 0 or units == len(cells) or any(text[0] in "([" for text in texts if text)
    )


def _is_unit(text: str) -> bool:
    said = heading(f"({text})")
    return bool(_UNIT.fullmatch(text) or (said.unit and said.only(Sense.PERSON)))


def _has_groups(grid: Grid, row: int, labels: list[str]) -> bool:
    if row == 0 or grid.rows[row - 1] != grid.rows[row] - 1:
        return False
    above = grid.forms[row - 1] != BLANK
    named = [same(label) for label in labels if label]
    needed = len(set(named)) < len(named)
    fills = any(upper and not label for upper, label in zip(above, labels, strict=True))
    if above.sum() == 1:  # in the first column, it is a title
        return needed or not above[0]
    return (
        needed or fills or bool((grid.forms[row - 1, above] == TEXT).all() and _stands_alone(grid, row - 1))
    )


def _stands_alone(grid: Grid, row: int) -> bool:
    """Whether it is not just the last of some lines of notes."""
    return row == 0 or grid.rows[row - 1] < grid.rows[row] - 1 or (grid.forms[row - 1] != BLANK).sum() == 1


def _spread(above: list[str], labels: list[str]) -> list[str]:
    """A merged cell has its text at the left only."""
    groups, current = [], ""
    for upper, label in zip(above, labels, strict=True):
        current = (upper or current) if label and label != upper else ""
        groups.append(current)
    return groups
