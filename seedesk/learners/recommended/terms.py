"""Drivers as the terms of a linear model of log effort, in natural units so that priors mean something.

Nothing here looks at an effort.
"""

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from seedesk.history.drivers import Drivers, Floats, Integers
from seedesk.history.logs import LogScale

_WIDE = 0.4
"""A driver whose logarithm has this standard deviation may be a size. A narrower one is a multiplier."""
_VARIES = 0.1
_SCALE_TOP = 10
"""Whole numbers that never pass this are a rating or a code, unless the name says otherwise."""
_NAME_ODDS = 10.0
_SIZE_NAME = re.compile(
    r"size|point|loc\b|fp(?![a-z]*adj)|ucp|größe|groesse|umfang|taille|tamaño|\best", re.IGNORECASE
)
_MOST_LEVELS = 150
"""Of all categories together. The rarest beyond that count as never seen."""
TOTAL = 1


class Term(IntEnum):
    CONSTANT = 0
    SIZE = 1
    OWN = 2
    MULTIPLIER = 3
    STEP = 4
    LEVEL = 5
    TOTAL = 6


@dataclass(frozen=True)
class Design:
    """Some projects in the model's terms."""

    values: Floats
    """(n, p), with gaps filled."""
    doubt: Floats
    """(n, p) variance of each value: above zero for a filled gap and for a category never seen."""
    own: Floats
    """(n,) the logarithm of the own estimate, NaN where there is none."""


class Terms:
    """A constant, all sizes together, each numeric driver, each ordinal one, then each level of a category."""

    def __init__(self, past: Drivers) -> None:
        self._own = past.layout.own_estimate
        numeric = self._numeric(past)
        self._logs = LogScale.of(numeric)
        known = ~np.isnan(numeric)
        self._typical = np.maximum(_mean(np.abs(numeric)), 1e-300)
        named = np.array([bool(_SIZE_NAME.search(column.name)) for column in past.layout.numeric], dtype=bool)
        if self._own is not None:
            named[self._own] = True
        spread = _spread(self._logs.apply(numeric))
        rating = (~known | (numeric == numeric.round()) & (np.abs(numeric) <= _SCALE_TOP)).all(
            axis=0
        ) & ~named
        kinds = np.where(self._logs.logged & ~rating, Term.MULTIPLIER, Term.STEP)
        wide = (spread >= _WIDE) | named & (spread >= _VARIES)
        kinds[(kinds == Term.MULTIPLIER) & wide] = Term.SIZE
        if self._own is not None and known[:, self._own].any():
            kinds[self._own] = Term.OWN
        if not np.isin(kinds, (Term.SIZE, Term.OWN)).any():
            _promote_widest(kinds, spread + named, self._logs.logged & ~(numeric == 0).any(axis=0))
        self._stepped, self._rating = kinds == Term.STEP, rating

        ordered = self._ordered(past)
        kinds = np.concatenate([kinds, np.full(past.ordinal.shape[1], Term.STEP)])
        self._centre, self._spread = _mean(ordered), _spread(ordered)
        self._sizes = np.flatnonzero(np.isin(kinds, (Term.SIZE, Term.OWN)))
        # Only a size is followed far beyond the history.
        farthest = np.fmax.reduce(np.abs(ordered - self._centre), axis=0, initial=0)
        self._limit = np.where(kinds == Term.STEP, farthest + 4, farthest + 0.5)
        self._limit[self._sizes] = np.inf

        standard = np.nan_to_num((ordered - self._centre)[:, self._sizes]) / self._size_spread
        self._likeness = standard.T @ standard / len(past)
        shares = self._likeness.sum(axis=1).clip(0.1) ** 2 * np.where(named[self._sizes], _NAME_ODDS, 1)
        shares *= kinds[self._sizes] == Term.SIZE
        self._shares = shares / max(shares.sum(), 1e-300)
        self._size_means = _mean(np.exp((ordered - self._centre)[:, self._sizes])).clip(1e-300)

        self._levels = _commonest_levels(past.categorical)
        self.categories = np.repeat(np.arange(len(self._levels)), [len(each) for each in self._levels])
        """For each level term, its categorical column."""
        self.kinds = np.concatenate(
            [[Term.CONSTANT, Term.TOTAL], kinds, np.full(len(self.categories), Term.LEVEL)]
        )
        self.shares = np.zeros(len(self.kinds))
        """(p,) how likely each term is, beforehand, to be the measure of size."""
        self.shares[2 + self._sizes] = self._shares
        self.main = int(np.argmax(self.kinds == Term.OWN)) or TOTAL
        """The term that effort is expected to follow most closely."""

    def __call__(self, drivers: Drivers) -> Design:
        ordered = self._ordered(drivers)
        own = np.full(len(drivers), np.nan) if self._own is None else ordered[:, self._own].copy()
        values, doubt = np.zeros((2, len(drivers), len(self.kinds)))
        start = 2 + ordered.shape[1]
        values[:, 0] = 1
        values[:, 2:start], doubt[:, 2:start] = self._filled(
            (ordered - self._centre).clip(-self._limit, self._limit)
        )
        if self._shares.any():
            sizes = 2 + self._sizes
            values[:, TOTAL] = np.log(
                np.exp(values[:, sizes].clip(-300, 300)) @ (self._shares / self._size_means)
            )
            doubt[:, TOTAL] = doubt[:, sizes] @ self._shares**2
        for codes, levels in zip(drivers.categorical.T, self._levels, strict=True):
            if len(levels):
                values[:, start : start + len(levels)] = held = codes[:, None] == levels
                doubt[:, start] = ~held.any(axis=1)
                start += len(levels)
        return Design(values, doubt, own)

    @property
    def _size_spread(self) -> Floats:
        return self._spread[self._sizes].clip(1e-6)

    def _numeric(self, drivers: Drivers) -> Floats:
        """An own estimate of zero or less is no estimate."""
        numeric = drivers.numeric.copy()
        if self._own is not None:
            numeric[numeric[:, self._own] <= 0, self._own] = np.nan
        return numeric

    def _ordered(self, drivers: Drivers) -> Floats:
        numeric = self._numeric(drivers)
        steps = np.where(
            self._rating,
            numeric,
            np.arcsinh(numeric.clip(-1e6 * self._typical, 1e6 * self._typical) / self._typical),
        )
        return np.hstack([np.where(self._stepped, steps, self._logs.apply(numeric)), drivers.ordinal])

    def _filled(self, centred: Floats) -> tuple[Floats, Floats]:
        """A missing size is inferred from the known size most like it; any other gap counts as typical."""
        gaps = np.isnan(centred)
        filled, doubt = np.where(gaps, 0, centred), gaps * self._spread**2
        standard = filled[:, self._sizes] / self._size_spread
        for i in np.flatnonzero(gaps[:, self._sizes].any(axis=0)):
            column = self._sizes[i]
            rows = np.flatnonzero(gaps[:, column])
            likeness = ~gaps[np.ix_(rows, self._sizes)] * self._likeness[i].clip(0, 0.95)
            filled[rows, column] = (
                likeness.max(axis=1) * standard[rows, likeness.argmax(axis=1)] * self._spread[column]
            )
            doubt[rows, column] *= 1 - likeness.max(axis=1) ** 2
        return filled, doubt


def _promote_widest(kinds: Integers, width: Floats, positive: Integers) -> None:
    """Where nothing looks like a size, the widest positive driver may still be one."""
    if positive.any():
        kinds[np.argmax(np.where(positive, width + (kinds == Term.MULTIPLIER) * (width >= _VARIES), -1))] = (
            Term.SIZE
        )


def _commonest_levels(categorical: Integers) -> list[Integers]:
    """A blank counts as a level of its own."""
    counted = [np.unique(codes, return_counts=True) for codes in categorical.T]
    counts = np.sort(np.concatenate([np.zeros(_MOST_LEVELS + 1), *(times for _, times in counted)]))
    return [levels[times > counts[-_MOST_LEVELS - 1]] for levels, times in counted]


def _mean(values: Floats) -> Floats:
    known = ~np.isnan(values)
    return np.where(known, values, 0).sum(axis=0) / known.sum(axis=0).clip(1)


def _spread(values: Floats) -> Floats:
    return np.sqrt(_mean((values - _mean(values)) ** 2))
