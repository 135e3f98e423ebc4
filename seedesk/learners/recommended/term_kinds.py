"""What part each driver is likely to play, judged by its name and values and never by an effort."""

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import MISSING, DriverLayout, Floats, Integers
from seedesk.history.logs import LogScale, known_spread
from seedesk.history.size import named_like_size

_NARROW, _WIDE = 0.25, 0.4
"""The standard deviation of a driver's logarithm up to which it is a multiplier, and from which a size."""
_VARIES = 0.1
"""Enough for a driver that is named like a size, or where no other could be one."""
_TOP_RATING, _TOP_OF_SCALE = 10, 5
_ROWS_PER_SLIP = 8
"""Among this many cells of a rating, one may be off its scale. Among fewer, a slip cannot be told."""
_OFF_SCALE = 0.1
"""Small whole numbers are treated less and less like a rating until this share of them is something else."""
_LEAST_REACH = 0.4
_FEW_TO_MANY, _COMMON = (2, 10), 0.1

# The short names are those of COCOMO's ratings.
_RAISES = re.compile(
    r"[ck]omplex|difficult|risk|volatil|reliab|^(rely|data|cplx|time|stor|virt|pvol|turn|ruse|docu)$", re.I
)
_LOWERS = re.compile(
    r"\bexperien|exp$|erfahr|capab|skill|familiar|maturity|^([ap]cap|[lp]tex|modp|tool|pcon|site|prec|flex|resl|pmat)$",
    re.I,
)


class Term(IntEnum):
    """The kinds of term in the model."""

    CONSTANT = 0
    TOTAL = 1
    """All sizes together."""
    BEND = 2
    """Lets the exponent of size differ between small and large projects."""
    SIZE = 3
    OWN = 4
    MULTIPLIER = 5
    STEP = 6
    """A rating, or a number that has no logarithm."""
    LEVEL = 7


def direction(name: str) -> int:
    """1 for a rating whose name says that it raises effort, such as complexity, and −1 for experience."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
    return bool(_RAISES.search(words)) - bool(_LOWERS.search(words))


@dataclass(frozen=True)
class NumericKinds:
    """Of p numeric drivers. One on a border is partly of each kind, so that no single cell tips it over."""

    kinds: Integers
    ratings: NDArray[np.bool_]
    """Columns of small whole numbers, one mistyped cell aside: ratings, codes and flags."""
    parts: Floats
    """(p, len(Term)) the share of each kind's prior that a driver gets."""
    steps: Floats
    """How many steps of a rating one unit of its term is worth: 1, unless the term is a logarithm."""


def numeric_kinds(layout: DriverLayout, numeric: Floats, logs: LogScale) -> NumericKinds:
    named = np.array([named_like_size(column.name) for column in layout.numeric], dtype=bool)
    spread, like_rating = known_spread(winsorised(logs.apply(numeric))), _like_rating(numeric)
    step = np.where(logs.logged, like_rating * ~named, 1)
    wide = np.where(named, spread >= _VARIES, ((spread - _NARROW) / (_WIDE - _NARROW)).clip(0, 1))
    parts = np.zeros((len(named), len(Term)))
    parts[:, [Term.STEP, Term.SIZE, Term.MULTIPLIER]] = np.transpose(
        [step, (1 - step) * wide, (1 - step) * (1 - wide)]
    )
    kinds = np.where(step == 1, Term.STEP, np.where(wide > 0, Term.SIZE, Term.MULTIPLIER))
    if (own := layout.own_estimate) is not None and logs.logged[own]:
        kinds[own], parts[own] = Term.OWN, np.arange(len(Term)) == Term.OWN
    elif parts[:, Term.SIZE].sum() < 1:
        # The likeliest driver may still be a size, unless it is a year, a flag or a five-point scale.
        counts = ((numeric > _TOP_OF_SCALE).sum(axis=0) > _slips(len(numeric))) & (logs.shift == 0)
        possible = logs.logged & (named | (spread >= _VARIES) & ((step < 1) | counts))
        if possible.any():
            size = np.argmax(np.where(possible, spread + named + 1 - step, -1))
            kinds[size], parts[size] = Term.SIZE, np.arange(len(Term)) == Term.SIZE
    steps = known_spread(winsorised(numeric.clip(0, 2 * _TOP_RATING))) / spread.clip(0.01)
    return NumericKinds(kinds, like_rating == 1, parts, np.where(kinds == Term.STEP, 1, steps))


def blank_as_level(categorical: Integers) -> Floats:
    """(r,) from 0 to 1: how far a blank in each past category counts as a level of its own.

    Where blanks are common they can mean something, such as "unassigned". A few mean only that nobody filled
    the cell in, and the projects that have them say nothing of a new project with a blank.
    """
    blanks = (categorical == MISSING).sum(axis=0)
    return np.interp(blanks, _FEW_TO_MANY, (0, 1)) * np.minimum(blanks / len(categorical) / _COMMON, 1)


def _like_rating(numeric: Floats) -> Floats:
    """(p,) from 1 for a column of small whole numbers down to 0, as more of its cells are something else."""
    on_scale = (numeric == numeric.round()) & (np.abs(numeric) <= _TOP_RATING)
    # Zeros are not counted: a count that is mostly zero is no rating.
    known, others = (np.abs(numeric) > 0).sum(axis=0), (~on_scale & ~np.isnan(numeric)).sum(axis=0)
    # Multipliers that are nearly all 1 are no rating: the whole numbers must show a scale.
    has_scale = known_spread(np.where(on_scale, numeric, np.nan)) > 0
    off_scale = (others - _slips(known)) / (_OFF_SCALE * known.clip(1))
    return np.where(has_scale, 1 - off_scale.clip(0, 1), others == 0)


def _slips(cells: Integers | int) -> Integers:
    return np.minimum(cells // _ROWS_PER_SLIP, 1)


def winsorised(values: Floats) -> Floats:
    """With each column's least and greatest value at most 2/√n of the others' span from its neighbour."""
    known, ordered = (~np.isnan(values)).sum(axis=0), np.sort(values, axis=0)
    if len(values) < _ROWS_PER_SLIP:
        return values
    low, high = ordered[1], ordered[known - 2, np.arange(len(known))]
    reach = np.maximum(2 * (high - low) / np.sqrt(known.clip(1)), _LEAST_REACH)
    return np.where(known < _ROWS_PER_SLIP, values, values.clip(low - reach, high + reach))
