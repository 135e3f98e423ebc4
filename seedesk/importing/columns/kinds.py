"""Guessing what a column's values are."""

from dataclasses import dataclass, field

import numpy as np

from seedesk.common.messages import Message, message
from seedesk.history.columns import Kind
from seedesk.history.drivers import Floats
from seedesk.importing.columns.levels import MOSTLY_DIFFERENT, Labels
from seedesk.importing.grids.cells import DATE, ERROR, MARK, NUMBER, QUANTITY, TEXT, Cells, is_mark
from seedesk.importing.recipe import ColumnChoice
from seedesk.text.dates import SERIALS, numbered_days
from seedesk.text.headings import Heading
from seedesk.text.numerals import UNIT_WORDS
from seedesk.text.ratings import in_order, ranks_of, without_abbreviations
from seedesk.text.senses import Sense
from seedesk.text.spelling import same

MOST_LEVELS = 200
QUANTITIES = Sense.SIZE | Sense.COUNT | Sense.FACTOR | Sense.RATING | Sense.COST
_AMOUNTS = Sense.SIZE | Sense.EFFORT | Sense.ESTIMATE | Sense.ACTUAL | Sense.DURATION | Sense.COST
_MEASURED = _AMOUNTS | Sense.COUNT | Sense.DEFECTS | Sense.RATIO | Sense.YEAR | Sense.OUTCOME
_USUAL_SCALE, _TOP_OF_SCALE, _MOST_STEPS = 7, 10, 20
_STEPS = set(map(str, range(_TOP_OF_SCALE + 1)))
_FEWEST_FOR_SCALE = 8
"""Fewer cells than this do not show whether a column's values repeat."""
_LONGEST_LEVEL, _LONGEST_LIST = 40, 200


@dataclass(frozen=True)
class Typed:
    kind: Kind
    labels: Labels | None = None
    """Of a categorical or ordinal column."""
    levels: list[str] = field(default_factory=list)
    multi_valued: bool = False
    guess: Message | None = None
    """Says so, where the kind is only a best guess."""


def broad_kind(cells: Cells, said: Heading) -> Kind:
    """Numeric, date or text, by what most cells hold. A typo or two changes nothing."""
    tally = cells.tally
    amounts, others = tally[NUMBER] + tally[QUANTITY], tally[TEXT]
    expected = said.has(_AMOUNTS) or bool(said.unit)
    dated = tally[DATE] > others or said.has(Sense.DATE | Sense.START | Sense.END, but=_AMOUNTS)
    if tally[DATE] > max(amounts, others - 1) or (dated and _holds_numbered_days(cells)):
        return Kind.DATE
    if not amounts:
        return Kind.NUMERIC if not others and (tally[ERROR] or expected) else Kind.TEXT
    if tally[QUANTITY] and not expected and _are_labels(cells):
        return Kind.TEXT
    return Kind.NUMERIC if amounts >= (1 if expected else 2) * (others + tally[DATE]) else Kind.TEXT


def _holds_numbered_days(cells: Cells) -> bool:
    """A column of years stays a number."""
    numbers = np.fmin(cells.distinct.first, cells.distinct.second)[cells.present(NUMBER)]
    return bool(len(numbers) and numbers.min() >= SERIALS[0] and not np.isnan(numbered_days(numbers)).any())


def _are_labels(cells: Cells) -> bool:
    """`1 Low` and `2 High`, or `2D` and `3D`."""
    quantities = cells.present(QUANTITY).tolist()
    words = {cells.distinct.parts[at][0].unit for at in quantities} - UNIT_WORDS.keys()
    drawn = {cells.distinct.values[at] for at in quantities} <= {"2D", "3D"}
    return (drawn or len({word.rstrip("s") for word in words}) > 1) and cells.tally[QUANTITY] > cells.tally[
        NUMBER
    ]


def number_kind(numbers: Floats, name: str, said: Heading, is_group: bool) -> tuple[Kind, Message | None]:
    """Whole numbers may be codes or ratings. With the kind comes the reason for the guess."""
    known = numbers[~np.isnan(numbers)]
    if not len(known) or (known != known.round()).any() or said.unit:
        return Kind.NUMERIC, None
    distinct = np.unique(known)
    low, high, repeats = distinct[0], distinct[-1], len(distinct) * 2 <= len(known)
    keyed = said.has(Sense.ID | Sense.CODE) and said.has(Sense.CATEGORY | Sense.PROJECT)
    if repeats and (is_group or keyed or (said.has(Sense.WHO) and said.only(Sense.CATEGORY))):
        return Kind.CATEGORICAL, message("roles.code")
    measured = said.has(_MEASURED, but=Sense.CATEGORY | Sense.RATING) or said.has(Sense.SIZE | Sense.RATIO)
    if measured or said.counts_things or said.has(Sense.COUNT, but=Sense.RATING):
        return Kind.NUMERIC, None
    small = low >= 0 and high <= _TOP_OF_SCALE
    if said.has(Sense.RATING) and small:
        return Kind.ORDINAL, message("roles.guess.rating")
    if said.has(Sense.CATEGORY | Sense.CODE, but=_AMOUNTS) and (repeats or small):
        return Kind.CATEGORICAL, message("roles.guess.codes")
    if low == 0 and high == 1:
        return Kind.CATEGORICAL, message("roles.guess.yes-no")
    if len(known) < _FEWEST_FOR_SCALE or not repeats or low < 0:
        return Kind.NUMERIC, None
    if name.isalpha() and len(name) <= 2 and high <= _MOST_STEPS:
        return Kind.CATEGORICAL, message("roles.guess.unordered")
    if small and (high <= _USUAL_SCALE or (low == 1 and len(distinct) >= MOSTLY_DIFFERENT * high)):
        return Kind.ORDINAL, message("roles.guess.rating")
    return Kind.NUMERIC, None


def text_kind(cells: Cells, said: Heading, choice: ColumnChoice) -> Typed:
    filled = sum(cells.tally[TEXT:]) + cells.tally[MARK]
    if not filled or np.count_nonzero(cells.counts) > 10 * MOST_LEVELS:
        return Typed(Kind.TEXT)
    lengths = [len(str(text)) for text in cells.distinct.values[cells.present(TEXT)]]
    if sum(lengths) > _LONGEST_LIST * len(lengths):  # spares comparing the spellings of whole paragraphs
        return Typed(Kind.TEXT)
    labels = Labels.of(cells)
    if rated := _rated(labels):
        return with_levels(labels, Kind.ORDINAL, choice) if choice.levels else _in_order(labels, rated)
    typed = with_levels(labels, Kind.CATEGORICAL, choice)
    if typed.multi_valued:
        return typed
    wordy = sum(map(len, typed.levels)) > _LONGEST_LEVEL * len(typed.levels)
    fewest = _FEWEST_FOR_SCALE * (2 if said.has(Sense.CATEGORY | Sense.RATING) else 1)
    unique = filled >= fewest and len(typed.levels) > MOSTLY_DIFFERENT * filled
    free = said.has(Sense.REMARK) or wordy or unique or len(typed.levels) > MOST_LEVELS
    return Typed(Kind.TEXT) if free or not typed.levels else typed


def with_levels(labels: Labels, kind: Kind, choice: ColumnChoice) -> Typed:
    if kind == Kind.CATEGORICAL:
        multi_valued = labels.looks_multi_valued() if choice.multi_valued is None else choice.multi_valued
        labels = labels.split() if multi_valued else labels.as_answers()
        return Typed(kind, labels, labels.levels, multi_valued)
    levels = _extended(list(choice.levels), labels) if choice.levels else _rated(labels) or _counted(labels)
    return _in_order(labels, levels)


def _in_order(labels: Labels, levels: list[str]) -> Typed:
    if labels.counts.keys() - levels:
        labels = labels.matched(levels, Kind.ORDINAL).only(levels)
    return Typed(Kind.ORDINAL, labels, levels)


def _rated(labels: Labels) -> list[str] | None:
    """Med beside Medium is one level. Normal beside Medium may be another, and is only pointed out."""
    levels = in_order(_without_gaps(labels)) if len(labels.counts) <= _MOST_STEPS else None
    return levels and without_abbreviations(levels)


def _without_gaps(labels: Labels) -> list[str]:
    """Among rating words, NA and TBD are gaps, while None is the lowest level."""
    return [level for level in labels.levels if same(level) == "none" or not is_mark(level)]


def _counted(labels: Labels) -> list[str]:
    """A scale of small whole numbers keeps its steps even where no project has one of them."""
    levels = _without_gaps(labels)
    if not levels or not set(levels) <= _STEPS:
        return levels
    low, high = int(levels[0]), int(levels[-1])
    return [str(step) for step in range(min(low, 1) if high == 5 else low, high + 1)]


def nearest_levels(levels: list[str], labels: Labels) -> dict[str, str]:
    """For each value that is on the scale of `levels` but none of them, its neighbour towards the middle."""
    scale, nearest = _extended(levels, labels), {}
    for at, value in enumerate(scale):
        below = sum(level in levels for level in scale[:at])
        if value not in levels and 2 * below != len(levels):
            nearest[value] = levels[below if 2 * below < len(levels) else below - 1]
    return nearest


def _extended(levels: list[str], labels: Labels) -> list[str]:
    """The chosen order, with any new value put in where it is plainly on the same scale."""
    known = labels.matched(levels, Kind.ORDINAL).counts
    for value in [value for value in known if value not in levels][:MOST_LEVELS]:
        longer = [*levels, value]
        ranks = {its: float(its) for its in longer} if set(longer) <= _STEPS else ranks_of(longer) or {}
        if ranks and levels in (rising := sorted(levels, key=ranks.__getitem__), rising[::-1]):
            levels = sorted(longer, key=ranks.__getitem__, reverse=levels != rising)
    return levels
