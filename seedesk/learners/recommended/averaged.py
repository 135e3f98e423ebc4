"""The recommended model on a short history: an average over plausible models, and full conformal ranges."""

import numpy as np

from seedesk.conformal.mixture import LinearMixture
from seedesk.conformal.ranges import RankedRanges
from seedesk.conformal.sweep import OFFSETS, reaches
from seedesk.conformal.tails import lopsided_scores, trust
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.learners.recommended.own_estimate import bias_and_weight
from seedesk.learners.recommended.priors import Priors
from seedesk.learners.recommended.terms import Design, Terms

_CHUNK_CELLS = 4000
"""New × past projects worked on at once: few enough to stay in the processor's cache."""


class Averaged:
    guaranteed = True
    notices = ()

    def __init__(self, sample: Sample) -> None:
        self.terms = Terms(sample.drivers)
        past = self.terms(sample.drivers)
        self._priors = priors = Priors(self.terms, past)
        self._level = sample.log_effort.mean()
        self._mixture = LinearMixture(
            past.values, sample.log_effort - self._level, priors.mean, priors.covariance, priors.noise(past)
        )
        self.summary = self._mixture.robust()
        self.scores = len(sample)
        errors = self.summary.errors
        self._with_own = np.flatnonzero(~np.isnan(past.own))
        self._overruns = (sample.log_effort - past.own)[self._with_own]
        self._shift = trust(len(sample)) * np.median(errors)
        self.residuals = errors - self._shift
        self.own_bias = self.own_weight = 0.0
        if len(self._with_own):
            model_errors = self.residuals[self._with_own]
            bias, weight = bias_and_weight(self._overruns, model_errors)
            self.own_bias, self.own_weight = bias.item(), weight.item()
            self.residuals[self._with_own] += weight * (self._overruns - bias - model_errors)

    def predict(self, new: Drivers) -> Floats:
        return self._median(self.terms(new))

    def ranges(self, new: Drivers) -> RankedRanges:
        design = self.terms(new)
        median, noise = self._median(design), self._priors.noise(design)
        below, above = np.empty((2, len(new), self.scores))
        step = max(1, _CHUNK_CELLS // self.scores)
        for alike in (np.flatnonzero(np.isnan(design.own)), np.flatnonzero(~np.isnan(design.own))):
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                below[rows], above[rows] = self._reaches(
                    design.values[rows], noise[:, rows], design.own[rows], median[rows]
                )
        return RankedRanges(median, below, above)

    def _median(self, design: Design) -> Floats:
        modelled = design.values @ self.summary.coefficients + self._level + self._shift
        return modelled + self.own_weight * np.nan_to_num(design.own + self.own_bias - modelled)

    def _reaches(self, terms: Floats, noise: Floats, own: Floats, median: Floats) -> tuple[Floats, Floats]:
        """For projects that all have an own estimate, or all lack one."""
        extended = self._mixture.with_new(terms, noise)
        spread = extended.spread()[:, None]
        candidates = median[:, None] + spread * OFFSETS
        errors, precision = extended.errors(candidates - self._level)
        rows, overruns = (
            self._with_own,
            np.broadcast_to(self._overruns, (*candidates.shape, len(self._overruns))),
        )
        if not np.isnan(own[0]):
            rows = np.append(rows, self.scores)
            overruns = np.dstack([overruns, candidates - own[:, None]])
        if len(rows):
            model_errors = errors[..., rows]
            bias, weight = bias_and_weight(overruns, model_errors)
            errors[..., rows] = model_errors + weight * (overruns - bias - model_errors)
        precision /= precision[..., -1:].copy()
        below, above = reaches(lopsided_scores(errors, np.sqrt(precision, out=precision)))
        return below * spread, above * spread
