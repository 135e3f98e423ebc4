"""What part each numeric driver is likely to play, judged by its name and values and never by an effort."""

import re
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import DriverLayout, Floats, Integers
from seedesk.history.logs import LogScale
from seedesk.history.size import named_like_size

_WIDE = 0.4
"""A driver whose logarithm has this standard deviation may be a size. A narrower one is a multiplier."""
_VARIES = 0.1
"""Enough for a driver that is named like a size, or where no other could be one."""
_TOP_RATING, _TOP_OF_SCALE = 10, 5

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


def are_ratings(numeric: Floats) -> NDArray[np.bool_]:
    """Columns of small whole numbers: ratings, codes and flags."""
    return (np.isnan(numeric) | (numeric == numeric.round()) & (np.abs(numeric) <= _TOP_RATING)).all(axis=0)


def numeric_kinds(layout: DriverLayout, numeric: Floats, logs: LogScale) -> Integers:
    named = np.array([named_like_size(column.name) for column in layout.numeric], dtype=bool)
    spread = known_spread(logs.apply(numeric))
    measures = logs.logged & (named | ~are_ratings(numeric))
    wide = spread >= np.where(named, _VARIES, _WIDE)
    kinds = np.where(measures, np.where(wide, Term.SIZE, Term.MULTIPLIER), Term.STEP)
    if (own := layout.own_estimate) is not None and logs.logged[own]:
        kinds[own] = Term.OWN
    if not np.isin(kinds, (Term.SIZE, Term.OWN)).any():
        # The likeliest driver may still be a size, unless it is a year, a flag or a five-point scale.
        counts = (numeric > _TOP_OF_SCALE).any(axis=0) & ~(numeric == 0).any(axis=0)
        possible = logs.logged & (named | (spread >= _VARIES) & (measures | counts))
        if possible.any():
            kinds[np.argmax(np.where(possible, spread + named + measures, -1))] = Term.SIZE
    return kinds


def known_mean(values: Floats) -> Floats:
    """Of each column without its gaps, and 0 for one that is all gaps."""
    known = ~np.isnan(values)
    return np.where(known, values, 0).sum(axis=0) / known.sum(axis=0).clip(1)


def known_spread(values: Floats) -> Floats:
    return np.sqrt(known_mean((values - known_mean(values)) ** 2))
