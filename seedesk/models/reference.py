"""Estimates from reference figures, corrected by each of the firm's own projects from the first.

Log effort is a Bayesian line in the log of one figure: the own estimate, else a size, else nothing. The
reference figures are its conjugate prior, so a new project's error follows Student's t.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.conformal.ranges import SIDES, Ranges
from seedesk.history.columns import Column, Items, Role
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.reference_figures import ReferenceFigures, field_rate, unit_hours
from seedesk.learners.level_change import STEADY

_NO_LEVEL = 100.0
"""The doubt about a level, in logs, that the field has no figure for: the firm's own projects set it."""
_CONFLICT = 3.0
"""Past this many standard deviations between a firm and the field, the field's level soon drops out."""
_TASK_TO_PROJECT = np.log([40.0, 400.0])
"""An own estimate of so few hours scatters as a task's does, and one of so many as a project's."""


@dataclass(frozen=True)
class StudentRanges(Ranges):
    scale: Floats
    level_variance: Floats
    """The part of scale² that is doubt about the firm's level, which all its projects share."""

    @classmethod
    def of(cls, median: Floats, scale: Floats, freedom: Floats, level_variance: Floats) -> Self:
        def bounds(level: float) -> Floats:
            from scipy.special import stdtrit  # slow to load, and most histories never need it

            freedoms, of_row = np.unique(freedom, return_inverse=True)
            return median + SIDES * scale * stdtrit(freedoms, min(0.5 + level / 2, 1 - 1e-16))[of_row]

        return cls(median, bounds, scale, level_variance)

    def reach(self, level: float) -> Floats:
        return self.bounds(level)[1] - self.median


@dataclass(frozen=True)
class _Prior:
    """Log effort = level + slope × (log figure − centre) + noise, with the doubt about level and slope."""

    column: Column | None
    noise: tuple[float, float]
    """Of small work and of large, as in `_TASK_TO_PROJECT`."""
    slope: float = 0.0
    slope_doubt: float = 0.0
    level: float = 0.0
    level_doubt: float = _NO_LEVEL
    centre: float | None = None

    def logs(self, drivers: Drivers) -> Floats:
        """NaN where a row lacks the figure."""
        if self.column is None:
            return np.zeros(len(drivers))
        values = drivers.numeric[:, drivers.layout.numeric.index(self.column)]
        return np.log(np.where(values > 0, values, np.nan))


class _Posterior:
    def __init__(self, prior: _Prior, sample: Sample, counts_as: int, log_hours: float) -> None:
        self.prior, self._log_hours = prior, log_hours
        rows = np.flatnonzero(~np.isnan(prior.logs(sample.drivers)))
        # Rows that share an identifier are one piece of evidence.
        rows = rows[np.unique(sample.identifiers[rows], return_index=True)[1]]
        logs, self.projects = prior.logs(sample.drivers)[rows], len(rows)
        self._centre = logs.sum() / max(len(rows), 1) if prior.centre is None else prior.centre
        terms, weights = self._terms(logs), self._noise(logs) ** -2
        errors = sample.log_effort[rows] - terms @ (prior.level, prior.slope)
        # A firm that lies far from the field, or counts in another unit, is not pulled back to it.
        level_doubt = prior.level_doubt
        if len(rows):
            usual = _CONFLICT * np.sqrt(level_doubt**2 + 1 / weights.sum())
            level_doubt += _CONFLICT * max(abs(np.average(errors, weights=weights)) - usual, 0)
        precision = np.diag(np.array([level_doubt, max(prior.slope_doubt, 1e-6)]) ** -2)
        self._covariance = np.linalg.inv(precision + (terms.T * weights) @ terms)
        shift = self._covariance @ (terms.T @ (weights * errors))
        self._line = shift + np.array([prior.level, prior.slope])
        misfit = weights @ (errors - terms @ shift) ** 2 + shift @ precision @ shift
        self.freedom = counts_as + len(rows) - (prior.level_doubt == _NO_LEVEL)
        self._inflation = (counts_as + misfit) / self.freedom

    @property
    def has_level(self) -> bool:
        return self.projects > 0 or self.prior.level_doubt < _NO_LEVEL

    def answer(self, logs: Floats) -> Floats:
        """(4, m): the arguments of `StudentRanges.of`."""
        terms = self._terms(logs)
        shared = self._inflation * ((terms @ self._covariance) * terms).sum(axis=1)
        scale = np.sqrt(shared + self._inflation * self._noise(logs) ** 2)
        return np.array([terms @ self._line, scale, np.full(len(logs), self.freedom), shared])

    def _terms(self, logs: Floats) -> Floats:
        return np.column_stack([np.ones(len(logs)), logs - self._centre])

    def _noise(self, logs: Floats) -> Floats:
        return np.interp(logs + self._log_hours, _TASK_TO_PROJECT, self.prior.noise)


class ReferencePredictor:
    """A `Predictor` whose ranges are bounded at every level, and are never guaranteed."""

    guaranteed, change = False, STEADY
    notices: Sequence[Notice] = ()

    def __init__(
        self, history: History, sample: Sample, sizes: Sequence[Column], figures: ReferenceFigures
    ) -> None:
        self.scores, self.residuals = sample.distinct, np.empty(0)
        hours = unit_hours(history)
        posteriors = (
            _Posterior(prior, sample, figures.counts_as, np.log(hours) if hours else np.inf)
            for prior in _priors(history, sizes, figures)
        )
        self._posteriors = [each for each in posteriors if each.has_level]

    @property
    def columns(self) -> list[Column]:
        """The figures that it can estimate from, the best first."""
        return [each.prior.column for each in self._posteriors if each.prior.column]

    def given_own_estimates(self, logs: Floats) -> StudentRanges:
        """For a history that has a column of them."""
        return StudentRanges.of(*self._posteriors[0].answer(logs))

    def predict(self, new: Drivers) -> Floats:
        return self.ranges(new).median

    def ranges(self, new: Drivers) -> StudentRanges:
        answers = np.full((4, len(new)), np.nan)
        for posterior in self._posteriors:
            logs = posterior.prior.logs(new)
            rows = np.isnan(answers[0]) & ~np.isnan(logs)
            answers[:, rows] = posterior.answer(logs[rows])
        if np.isnan(answers[0]).any():
            names = [column.name for column in self.columns]
            raise SeedeskError(say("reference.needs-figure" if names else "reference.no-figure", names=names))
        return StudentRanges.of(*answers)


def _priors(history: History, sizes: Sequence[Column], figures: ReferenceFigures) -> list[_Prior]:
    """In the order in which a row tries them."""
    priors, own, size, are_tasks = [], figures.own, figures.size, history.items == Items.TASKS
    if column := history.with_role(Role.OWN_ESTIMATE):
        noise = own.task_noise, own.task_noise if are_tasks else own.project_noise
        priors.append(_Prior(column, noise, 1.0, 0.0, np.log(own.factor), own.between_firms, 0.0))
    # A size says no more of a task than its own estimate does.
    by_size = max(size.noise, own.task_noise) if are_tasks else size.noise
    for column in sizes:
        rate = field_rate(column, history, figures)
        level = (np.log(rate.effort), rate.between_firms, np.log(rate.size)) if rate else ()
        priors.append(_Prior(column, (by_size, by_size), size.exponent, size.exponent_doubt, *level))
    return [*priors, _Prior(None, (figures.noise_of_any, figures.noise_of_any))]
