"""The recommended model on a short history: an average over plausible models, and full conformal ranges."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.figures import rounded
from seedesk.common.messages import message
from seedesk.conformal.adjusted import widened
from seedesk.conformal.mixture import ExtendedMixture, LinearMixture, RobustFit
from seedesk.conformal.ranges import Ranges
from seedesk.conformal.skewed_scores import lopsided_scores, skew_weight
from seedesk.conformal.sweep import candidates, ranked, swept_ranges
from seedesk.history.drivers import Drivers, Floats, Integers, Sample
from seedesk.history.notices import Notice
from seedesk.learners.protocol import Fitted
from seedesk.learners.recommended.own_estimate import bias_and_weight, shrunk_median
from seedesk.learners.recommended.priors import Priors
from seedesk.learners.recommended.term_kinds import Term
from seedesk.learners.recommended.terms import MANY_SIZES, Design, Terms

_CHUNK_CELLS, _LEAST_CHUNK = 20_000, 8
"""New × past projects worked on at once: few enough to stay in the processor's cache."""
_SLIPPED_DIGIT = np.log(8)
_SHRINKAGE_ROWS = 4

# glibc keeps twice the largest block that was ever freed (mallopt(3), M_MMAP_THRESHOLD). Without this 16 MB,
# which is never touched, each estimate would give its working memory back and fault it in again.
np.empty(2_000_000)


class ShortHistory:
    def __init__(self, sample: Sample) -> None:
        self.terms = Terms(sample.drivers)
        past, further_sizes = self.terms.past, _further_sizes(self.terms, sample.log_effort)
        self.priors = priors = Priors(self.terms, further_sizes)
        # Those sizes were picked by the past efforts alone, so the new project is not treated like the rest.
        self.guaranteed = not further_sizes
        self._level = sample.log_effort.mean()
        noise = priors.noise(past, past.doubt + past.unseen)
        self._mixture = LinearMixture(
            past.values,
            sample.log_effort - self._level,
            priors.mean,
            priors.covariance,
            noise,
            priors.log_odds,
        )
        summary = self._mixture.robust()
        self._coefficients, self.covariance = summary.coefficients, summary.covariance
        self.scores = len(sample)
        self.notices: Sequence[Notice] = _suspect_efforts(sample, summary)
        # Where errors are lopsided, the median is not the mean.
        self._shift = skew_weight(len(sample)) * shrunk_median(summary.errors).item()
        self.residuals = summary.errors - self._shift

        self._with_own = np.flatnonzero(~np.isnan(past.own))
        self._overruns = (sample.log_effort - past.own)[self._with_own]
        self._own_bias = self._own_weight = 0.0
        if len(self._with_own):
            bias, weight = _blend_in_own(self.residuals, self._with_own, self._overruns)
            self._own_bias, self._own_weight = bias.item(), weight.item()

    def predict(self, new: Drivers) -> Floats:
        return self._median(self.terms(new))

    def medians_only(self) -> Fitted:
        """Lets go of what only ranges need, since a model with synthetic projects keeps dozens of fits."""
        del self._mixture, self.priors, self.covariance
        return self

    def ranges(self, new: Drivers) -> Ranges:
        design = self.terms(new)
        median, lacks_own = self._median(design), np.isnan(design.own)
        noise = self.priors.noise(design, design.unseen)
        extended, steps, spread = ExtendedMixture(self._mixture), candidates(self.scores), np.empty(len(new))
        scores = np.empty((len(new), len(steps), self.scores + 1), dtype=np.float32)
        step = max(_LEAST_CHUNK, _CHUNK_CELLS // self.scores)
        for alike in (np.flatnonzero(lacks_own), np.flatnonzero(~lacks_own)):
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                spread[rows], errors, precision = extended.errors(
                    design.values[rows], noise[:, rows], median[rows] - self._level, steps
                )
                overruns = (median - design.own)[rows, None] + spread[rows, None] * steps
                scores[rows] = ranked(self._scores(errors, precision, overruns))
        ranges = swept_ranges(median, spread, scores)
        if not design.gaps.any():
            return ranges
        variance = self.terms.gap_variance(design, self._coefficients, self.covariance)
        return widened(ranges, np.sqrt(variance) * np.where(lacks_own, 1, 1 - self._own_weight))

    def contrast_variances(self, pair: Drivers) -> tuple[float, float]:
        """Of the difference between two projects' medians: given the history, and before it."""
        step = np.diff(self.terms(pair).values, axis=0)[0]
        return step @ self.covariance @ step, step @ self.priors.pooled()[1] @ step

    def _median(self, design: Design) -> Floats:
        modelled = design.values @ self._coefficients + self._level + self._shift
        return modelled + self._own_weight * np.nan_to_num(design.own + self._own_bias - modelled)

    def _scores(self, errors: Floats, precision: Floats, new_overruns: Floats) -> Floats:
        """(m, G, n + 1) conformity scores. All that is learnt from efforts is learnt with each candidate.

        `new_overruns` (m, G) are the candidates' over their own estimates, which all have or all lack.
        """
        rows, overruns = (
            self._with_own,
            np.broadcast_to(self._overruns, (*new_overruns.shape, len(self._overruns))),
        )
        if not np.isnan(new_overruns[0, 0]):
            rows, overruns = np.append(rows, self.scores), np.dstack([overruns, new_overruns])
        if len(rows):
            _blend_in_own(errors, rows, overruns)
        if 0 < len(rows) <= self.scores:
            precision[..., rows] *= _own_advantage(np.abs(errors) * np.sqrt(precision), rows) ** 2
            precision /= precision[..., -1:].copy()
        return lopsided_scores(errors, np.sqrt(precision, out=precision))


def _further_sizes(terms: Terms, log_effort: Floats) -> list[int]:
    """Where wide drivers are too many for each to be tried as the size, those that effort follows best."""
    sizes = np.flatnonzero(terms.kinds == Term.SIZE)
    if len(sizes) <= MANY_SIZES:
        return []
    follows = (log_effort - log_effort.mean()) @ terms.past.values[:, sizes]
    return sizes[
        np.argsort(-follows / np.sqrt(terms.scatter.diagonal()[sizes] + 1e-12))[:MANY_SIZES]
    ].tolist()


def _blend_in_own(errors: Floats, rows: Integers, overruns: Floats) -> tuple[Floats, Floats]:
    """Turns the model's errors on these rows into those of its blend with the own estimate, in place."""
    model_errors = errors[..., rows]
    bias, weight = bias_and_weight(overruns, model_errors)
    errors[..., rows] = model_errors + weight * (overruns - bias - model_errors)
    return bias, weight


def _own_advantage(misses: Floats, rows: Integers) -> Floats:
    """The mean miss of the rows with no own estimate ÷ that of these rows, each shrunk to the mean of all."""
    total, own, n = (
        misses.sum(axis=-1, keepdims=True),
        misses[..., rows].sum(axis=-1, keepdims=True),
        misses.shape[-1],
    )
    shrinkage = _SHRINKAGE_ROWS * total / n + 1e-9
    own_mean = (own + shrinkage) / (len(rows) + _SHRINKAGE_ROWS)
    return (total - own + shrinkage) / (n - len(rows) + _SHRINKAGE_ROWS) / own_mean


def _suspect_efforts(sample: Sample, summary: RobustFit) -> list[Notice]:
    """The one effort that looks most like a slipped digit, if any does."""
    errors = summary.errors * (summary.blunder > 0.95)
    worst = np.argmax(np.abs(errors))
    if abs(errors[worst]) < _SLIPPED_DIGIT:
        return []
    effort, times = np.exp([sample.log_effort[worst], min(abs(errors[worst]), 200)])
    key = "model.effort-far-above" if errors[worst] > 0 else "model.effort-far-below"
    text = message(key, effort=rounded(effort, 10), times=rounded(times, 1))
    return [Notice("suspect-effort", text, project=int(sample.identifiers[worst]))]
