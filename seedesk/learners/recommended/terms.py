"""Drivers as the terms of a linear model of log effort, in natural units so that priors mean something.

Nothing here looks at an effort.
"""

from dataclasses import dataclass

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.history.drivers import Drivers, Floats, Integers
from seedesk.history.logs import LogScale
from seedesk.learners.recommended.kinds import (
    Term,
    are_ratings,
    direction,
    known_mean,
    known_spread,
    named_like_size,
    numeric_kinds,
)

_LEADING = (Term.CONSTANT, Term.TOTAL, Term.BEND)
"""The first terms. Each stands at the position that is its number."""
_NAME_ODDS = 10.0
_MOST_ORDERED = 300
"""Numbers and ratings. Time grows with the cube of this, and memory with its square."""
_MOST_LEVELS = 150
"""Of all categories together. The rarest beyond that count as never seen."""
_STEPS_BEYOND, _LOGS_BEYOND = 4.0, 0.5
"""How far past the history a rating and a multiplier are followed. Only a size is followed all the way."""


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
    """The leading terms, one for each numeric and ordinal driver, then one for each level of a category."""

    def __init__(self, past: Drivers) -> None:
        layout = past.layout
        names = [column.name for column in (*layout.numeric, *layout.ordinal)]
        if len(names) > _MOST_ORDERED:
            raise SeedeskError(
                f"The recommended method takes at most {_MOST_ORDERED} numbers and ratings as drivers, and "
                f"this history has {len(names):,}. Keep those that matter, and ignore the other columns."
            )
        self._own = layout.own_estimate
        numeric = past.numeric
        self._logs = LogScale.of(numeric)
        self.numeric_kinds = numeric_kinds(layout, numeric, self._logs)
        self._ratings = are_ratings(numeric)
        self._magnitude = known_mean(np.abs(numeric)).clip(1e-300)

        ordered = self._ordered(past)
        kinds = np.concatenate([self.numeric_kinds, np.full(len(layout.ordinal), Term.STEP)])
        self._sizes = sizes = np.flatnonzero(np.isin(kinds, (Term.SIZE, Term.OWN)))
        self._centre, self._spread = known_mean(ordered), known_spread(ordered)
        centred = ordered - self._centre
        self._limit = np.fmax.reduce(np.abs(centred), axis=0, initial=0)
        self._limit += np.where(kinds == Term.STEP, _STEPS_BEYOND, _LOGS_BEYOND)
        self._limit[sizes] = np.inf

        standard = np.nan_to_num(centred[:, sizes]) / self._spread[sizes].clip(1e-6)
        self._likeness = standard.T @ standard / len(past)
        # A few known sizes understate how much sizes vary, so one more counts as a factor of e away.
        known = (~np.isnan(centred[:, sizes])).sum(axis=0)
        self._spread[sizes] = np.sqrt((known * self._spread[sizes] ** 2 + 1) / (known + 1))
        shares = _size_shares([names[size] for size in sizes], kinds[sizes], self._likeness)
        self._total_weights = shares / known_mean(np.exp(centred[:, sizes]))

        self._levels = _commonest_levels(past.categorical)
        levels = np.full(sum(map(len, self._levels)), Term.LEVEL)
        self._ordered_terms = slice(len(_LEADING), len(_LEADING) + len(kinds))
        self.kinds = np.concatenate([_LEADING, kinds, levels])
        self.shares = np.zeros(len(self.kinds))
        """(p,) each term's chance, beforehand, of being the measure of size."""
        self.shares[len(_LEADING) + sizes] = shares
        self.directions = np.zeros(len(self.kinds))
        """(p,) the sign of the effect that a rating's name suggests."""
        self.directions[self._ordered_terms] = (kinds == Term.STEP) * [direction(name) for name in names]
        self.main = int(np.argmax(self.kinds == Term.OWN)) or Term.TOTAL
        """The term that effort is expected to follow most closely."""
        self.categories = len(self._levels)

    def __call__(self, drivers: Drivers) -> Design:
        ordered = self._ordered(drivers)
        filled, filled_doubt = self._filled((ordered - self._centre).clip(-self._limit, self._limit))
        values, doubt = np.zeros((2, len(drivers), len(self.kinds)))
        values[:, self._ordered_terms], doubt[:, self._ordered_terms] = filled, filled_doubt
        values[:, Term.CONSTANT] = 1
        if self.shares.any():
            sizes = np.exp(filled[:, self._sizes].clip(-300, 300))
            values[:, Term.TOTAL] = np.log(sizes @ self._total_weights)
            doubt[:, Term.TOTAL] = doubt @ self.shares**2
        values[:, Term.BEND] = np.hypot(1, values[:, self.main].clip(-4, 4))
        start = self._ordered_terms.stop
        for codes, levels in zip(drivers.categorical.T, self._levels, strict=True):
            if len(levels):
                values[:, start : start + len(levels)] = held = codes[:, None] == levels
                doubt[:, start] = ~held.any(axis=1)
                start += len(levels)
        has_own = self.kinds[self.main] == Term.OWN
        return Design(values, doubt, ordered[:, self._own] if has_own else np.full(len(drivers), np.nan))

    def _ordered(self, drivers: Drivers) -> Floats:
        numeric = drivers.numeric
        # Like a logarithm, arcsinh tames large values, and it also takes negative ones.
        tamed = np.arcsinh(numeric.clip(-1e6 * self._magnitude, 1e6 * self._magnitude) / self._magnitude)
        steps = np.where(self._ratings, numeric, tamed)
        scaled = np.where(self.numeric_kinds == Term.STEP, steps, self._logs.apply(numeric))
        return np.hstack([scaled, drivers.ordinal])

    def _filled(self, centred: Floats) -> tuple[Floats, Floats]:
        """A missing size is inferred from the known size most like it; any other gap counts as typical."""
        gaps = np.isnan(centred)
        filled, doubt = np.where(gaps, 0, centred), gaps * self._spread**2
        standard = filled[:, self._sizes] / self._spread[self._sizes]
        for i in np.flatnonzero(gaps[:, self._sizes].any(axis=0)):
            column = self._sizes[i]
            rows = np.flatnonzero(gaps[:, column])
            likeness = ~gaps[np.ix_(rows, self._sizes)] * self._likeness[i].clip(0, 0.95)
            closest, correlation = likeness.argmax(axis=1), likeness.max(axis=1)
            filled[rows, column] = correlation * standard[rows, closest] * self._spread[column]
            doubt[rows, column] *= 1 - correlation**2
        return filled, doubt


def _size_shares(names: list[str], kinds: Integers, likeness: Floats) -> Floats:
    """A true size goes with the other wide drivers, where a count of something else does not."""
    odds = likeness.sum(axis=1).clip(0.1) ** 2 * (kinds == Term.SIZE)
    odds *= [_NAME_ODDS if named_like_size(name) else 1.0 for name in names]
    return odds / max(odds.sum(), 1e-300)


def _commonest_levels(categorical: Integers) -> list[Integers]:
    """A blank counts as a level of its own."""
    counted = [np.unique(codes, return_counts=True) for codes in categorical.T]
    counts = np.sort(np.concatenate([np.zeros(_MOST_LEVELS + 1), *(times for _, times in counted)]))
    return [levels[times > counts[-_MOST_LEVELS - 1]] for levels, times in counted]
