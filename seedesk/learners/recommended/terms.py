"""Drivers as the terms of a linear model of log effort, in natural units so that priors mean something.

Nothing here looks at an effort.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.drivers import MISSING, Drivers, Floats, Integers
from seedesk.history.logs import LogScale, known_mean, known_spread
from seedesk.history.size import named_like_size
from seedesk.learners.recommended.term_kinds import Term, blank_as_level, direction, numeric_kinds, winsorised

_LEADING = (Term.CONSTANT, Term.TOTAL, Term.BEND)
"""The first terms. Each stands at the position that is its number."""
_NAME_ODDS = 10.0
"""A name like a size makes a column this many times as likely to be one, or more among many columns."""
MANY_SIZES = 10
"""With more wide drivers than this, most are taken to be no sizes at all."""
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
    gaps: Floats
    """(n, p) 1 where a value was filled in, and 0 where it is known."""
    doubt: Floats
    """(n, p) the variance of each value that was filled in."""
    unseen: Floats
    """(n, p) 1 in the first term of a category whose value was never seen."""
    lenders: Integers
    loans: Floats
    """(n, sizes) for a missing size, the term that it was inferred from and the slope that was used."""
    own: Floats
    """(n,) the logarithm of the own estimate, NaN where there is none."""


class Terms:
    """The leading terms, one for each numeric and ordinal driver, then one for each level of a category."""

    def __init__(self, past: Drivers) -> None:
        layout = past.layout
        names = [column.name for column in (*layout.numeric, *layout.ordinal)]
        if len(names) > _MOST_ORDERED:
            raise SeedeskError(say("model.too-many-drivers", most=_MOST_ORDERED, drivers=len(names)))
        self._own = layout.own_estimate
        numeric = past.numeric
        self._logs = LogScale.of(numeric)
        found = numeric_kinds(layout, numeric, self._logs)
        self.numeric_kinds, self._ratings = found.kinds, found.ratings
        self._magnitude = known_mean(winsorised(np.abs(numeric))).clip(1e-300)

        ordered = self._ordered(past)
        kinds = np.concatenate([self.numeric_kinds, np.full(len(layout.ordinal), Term.STEP)])
        self._sizes = sizes = np.flatnonzero(np.isin(kinds, (Term.SIZE, Term.OWN)))
        # One far cell would set a driver's slope by itself. Sizes do lie far apart, and a prior holds theirs.
        surely_sizes = np.flatnonzero(found.parts[:, [Term.SIZE, Term.OWN]].sum(axis=1) == 1)
        ordered = np.where(np.isin(np.arange(len(kinds)), surely_sizes), ordered, winsorised(ordered))
        self._centre, self._spread = known_mean(ordered), known_spread(ordered)
        centred = ordered - self._centre
        self._limit = np.fmax.reduce(np.abs(centred), axis=0, initial=0)
        self._limit += np.where(kinds == Term.STEP, _STEPS_BEYOND, _LOGS_BEYOND)
        self._limit[sizes] = np.inf

        standard = np.nan_to_num(centred[:, sizes]) / self._spread[sizes].clip(1e-6)
        likeness = standard.T @ standard / len(past)
        # Among many columns one correlates by chance, so what chance would give is taken off.
        chance = 2 * np.log(max(len(sizes) - 1, 1)) / len(past)
        self._likeness = likeness.clip(0, 0.95) * (1 - chance / (likeness**2 + 1e-12)).clip(0)
        # A few known sizes understate how much sizes vary, so one more counts as a factor of e away.
        known = (~np.isnan(centred[:, sizes])).sum(axis=0)
        self._spread[sizes] = np.sqrt((known * self._spread[sizes] ** 2 + 1) / (known + 1))
        shares = _size_shares([names[size] for size in sizes], found.parts[sizes], likeness)
        self._total_weights = shares / known_mean(np.exp(centred[:, sizes]))

        self._levels = _commonest_levels(past.categorical)
        self._blank_as_level = blank_as_level(past.categorical)
        self._level_shares = [
            (codes[:, None] == levels).mean(axis=0)
            for codes, levels in zip(past.categorical.T, self._levels, strict=True)
        ]
        levels = np.full(sum(map(len, self._levels)), Term.LEVEL)
        self._ordered_terms = slice(len(_LEADING), len(_LEADING) + len(kinds))
        self.kinds = np.concatenate([_LEADING, kinds, levels])
        numbers = slice(len(_LEADING), len(_LEADING) + len(layout.numeric))
        self.parts, self.steps = np.eye(len(Term))[self.kinds], np.ones(len(self.kinds))
        """(p, len(Term)) and (p,), as in `NumericKinds`."""
        self.parts[numbers], self.steps[numbers] = found.parts, found.steps
        self.shares = np.zeros(len(self.kinds))
        """(p,) each term's chance, beforehand, of being the measure of size."""
        self.shares[len(_LEADING) + sizes] = shares
        self.directions = np.zeros(len(self.kinds))
        """(p,) the sign of the effect that a rating's name suggests."""
        self.directions[self._ordered_terms] = [direction(name) for name in names]
        self.directions *= self.parts[:, Term.STEP] * self.steps
        self.main = int(np.argmax(self.kinds == Term.OWN)) or Term.TOTAL
        """The term that effort is expected to follow most closely."""
        self.categories = len(self._levels)
        self._total_shortfall = 0.0
        self.past = self._design(ordered, past.categorical)
        """The projects that the terms were made from."""
        # The log of a sum of typical sizes is less than the typical log of their sum.
        if self.shares.any():
            self._total_shortfall = self.past.values[:, Term.TOTAL].mean() - np.log(self._total_weights.sum())

    def __call__(self, drivers: Drivers) -> Design:
        return self._design(self._ordered(drivers), drivers.categorical)

    def _design(self, ordered: Floats, categorical: Integers) -> Design:
        at = self._ordered_terms
        values, gaps, doubt, unseen = np.zeros((4, len(ordered), len(self.kinds)))
        values[:, at], doubt[:, at], lenders, loans = self._filled(
            (ordered - self._centre).clip(-self._limit, self._limit)
        )
        gaps[:, at] = np.isnan(ordered)
        values[:, Term.CONSTANT] = 1
        if self.shares.any():
            sizes = values[:, at.start + self._sizes].clip(-300, 300)
            unknown = doubt[:, at][:, self._sizes] / self._spread[self._sizes] ** 2
            values[:, Term.TOTAL] = np.log(np.exp(sizes) @ self._total_weights)
            values[:, Term.TOTAL] += self._total_shortfall * (unknown @ self.shares[at][self._sizes])
            doubt[:, Term.TOTAL] = doubt @ self.shares**2
        values[:, Term.BEND] = np.sqrt(1 + values[:, self.main].clip(-4, 4) ** 2 + doubt[:, self.main] / 2)
        for codes, levels, shares, as_level in zip(
            categorical.T, self._levels, self._level_shares, self._blank_as_level, strict=True
        ):
            if len(levels):
                at = slice(at.stop, at.stop + len(levels))
                held = codes == levels[:, None]
                values[:, at] = held.T
                blank = codes == MISSING
                unseen[:, at.start] = ~held.any(axis=0) & ~blank
                if blank.any():
                    values[blank, at] = as_level * held.T[blank] + (1 - as_level) * shares
                    gaps[blank, at] = 1 - as_level
                    doubt[blank, at] = (1 - as_level) * shares * (1 - shares)
        has_own = self.kinds[self.main] == Term.OWN
        own = ordered[:, self._own] if has_own else np.full(len(ordered), np.nan)
        return Design(values, gaps, doubt, unseen, len(_LEADING) + lenders, loans, own)

    def gap_variance(self, design: Design, coefficients: Floats, covariance: Floats) -> Floats:
        """(n,) the variance in log effort that each project's blanks could have explained.

        It is lᵀCl, with l the coefficients of the blank terms and C the covariance of the terms in the past.
        An inferred size counts only for its difference from the size that it was inferred from.
        """
        if not design.gaps.any():
            return np.zeros(len(design.gaps))
        loads = design.gaps * (coefficients + coefficients[Term.TOTAL] * self.shares)
        inferred = loads[:, len(_LEADING) + self._sizes] * design.loans
        np.subtract.at(loads, (np.arange(len(loads))[:, None], design.lenders), inferred)
        # The past's own gaps were filled, and would otherwise count as no variation.
        variance = np.vecdot(loads @ self.scatter, loads).clip(0) + loads**2 @ self.past.doubt.mean(axis=0)
        # A few projects understate how far a new one can lie from their mean, as in Student's t.
        variance *= (len(self.past.values) + 2) / max(len(self.past.values) - 2, 2)
        # The coefficients are uncertain too. A size acts through its own and through that of the total.
        total = covariance[Term.TOTAL]
        unsure = covariance.diagonal() + self.shares * (2 * total + self.shares * total[Term.TOTAL])
        return variance + design.doubt @ (unsure.clip(0) * (self.kinds > Term.BEND))

    @cached_property
    def scatter(self) -> Floats:
        """(p, p) the covariance of the terms in the past."""
        centred = self.past.values - self.past.values.mean(axis=0)
        return centred.T @ centred / len(centred)

    def _ordered(self, drivers: Drivers) -> Floats:
        numeric = drivers.numeric
        # Like a logarithm, arcsinh tames large values, and it also takes negative ones.
        tamed = np.arcsinh(numeric.clip(-1e6 * self._magnitude, 1e6 * self._magnitude) / self._magnitude)
        steps = np.where(self._ratings, numeric, tamed)
        scaled = np.where(self.numeric_kinds == Term.STEP, steps, self._logs.apply(numeric))
        return np.hstack([scaled, drivers.ordinal])

    def _filled(self, centred: Floats) -> tuple[Floats, Floats, Integers, Floats]:
        """A missing size is inferred from the known size most like it; any other gap counts as typical."""
        gaps, sizes = np.isnan(centred), self._sizes
        filled, doubt = np.where(gaps, 0, centred), gaps * self._spread**2
        lenders, loans = np.zeros((len(gaps), len(sizes)), dtype=np.intp), np.zeros((len(gaps), len(sizes)))
        for i in np.flatnonzero(gaps[:, sizes].any(axis=0)):
            rows = np.flatnonzero(gaps[:, sizes[i]])
            likeness = ~gaps[np.ix_(rows, sizes)] * self._likeness[i]
            lenders[rows, i] = closest = sizes[likeness.argmax(axis=1)]
            correlation = likeness.max(axis=1)
            loans[rows, i] = correlation * self._spread[sizes[i]] / self._spread[closest]
            filled[rows, sizes[i]] = loans[rows, i] * filled[rows, closest]
            doubt[rows, sizes[i]] *= 1 - correlation**2
        return filled, doubt, lenders, loans


def _size_shares(names: list[str], parts: Floats, likeness: Floats) -> Floats:
    """A true size goes with the other wide drivers, where a count of something else does not."""
    named = np.array([named_like_size(name) for name in names], dtype=bool)
    size = parts[:, Term.SIZE]
    odds = (likeness @ (size + parts[:, Term.OWN]) + 1 - size).clip(0.1) ** 2 * size
    odds[named] *= _NAME_ODDS
    if len(names) > MANY_SIZES:
        # The sum of so many correlations is mostly chance, and no number of columns outvotes a name.
        odds = np.where(named, np.maximum(odds, 3 * odds[~named].sum() / max(named.sum(), 1)), odds)
        odds *= size > 0
    return odds / max(odds.sum(), 1e-300)


def _commonest_levels(categorical: Integers) -> list[Integers]:
    """The levels of each category that get a term. A blank is one of them."""
    counted = [np.unique(codes, return_counts=True) for codes in categorical.T]
    counts = np.sort(np.concatenate([np.zeros(_MOST_LEVELS + 1), *(times for _, times in counted)]))
    return [levels[times > counts[-_MOST_LEVELS - 1]] for levels, times in counted]
