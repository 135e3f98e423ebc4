"""Final effort, given that work is not finished and what it has spent: a forecast truncated from below.

A forecast knows little of its far tail, so what is to come is never less than under a Pareto tail that starts
at the effort spent. docs/evidence/under-way.md has the method and the tested shares.
"""

import math
from statistics import NormalDist

import numpy as np

from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.tails import SCORES, STEP
from seedesk.history.drivers import Floats

CENTRE = len(SCORES) // 2
TAIL_OF_SPREAD = 0.5
"""The Pareto tail's mean log excess, as a share of the forecast's spread in logs."""
TAIL_OF_OVERRUN = 0.25
"""The same as a share of the log overrun so far, where that is more: a forecast far out was a poor one."""
LIGHTEST_TAIL, HEAVIEST_TAIL = 0.1, 0.6
_WIDE_SCORES = np.linspace(-8, 12, 2001)
_HAZARDS = -np.log([math.erfc(score / math.sqrt(2)) / 2 for score in _WIDE_SCORES])
_SAME = 1e-6
"""In logs. Work that has spent just its estimate is past all the work that finished on it."""


def given_spent(forecast: Forecast[Floats], spent: Floats) -> Forecast[Floats]:
    """Rows that have spent nothing keep their forecast."""
    started = spent > 0
    if not started.any():
        return forecast
    final = from_quantiles(truncated(np.log(forecast.quantiles()), spent), forecast)

    def ends(level: float) -> tuple[Floats, Floats]:
        low, high = np.where(started, final.interval(level), forecast.interval(level))
        return low, high

    return Forecast(np.where(started, final.median, forecast.median), ends, final.basis)


def from_quantiles(logs: Floats, before: Forecast[Floats]) -> Forecast[Floats]:
    """From log quantiles at `SCORES`. A range has no top where it had none before, unless it is one point."""

    def ends(level: float) -> tuple[Floats, Floats]:
        score = NormalDist().inv_cdf(0.5 + level / 2)
        low, high = effort_from_log(at_scores(logs, np.array([[-score, score]]))).T
        return low, np.where(np.isinf(before.interval(level)[1]) & (low < high), np.inf, high)

    basis = Basis.TESTED if before.basis == Basis.GUARANTEED else before.basis
    return Forecast(effort_from_log(logs[:, CENTRE]), ends, basis)


def truncated(logs: Floats, spent: Floats) -> Floats:
    """Log quantiles (rows, `SCORES`) of effort, given that each row takes more than it has spent."""
    rows, final = spent > 0, logs.copy()
    before, reached = logs[rows], np.log(spent[rows, None])
    # Given X > s, the survival function is S(x) ÷ S(s), so cumulative hazards add.
    hazards = hazard(SCORES) + hazard(scores_of(before, reached + _SAME))[:, None]
    spread = (at_scores(before, np.array([[1.28]])) - before[:, [CENTRE]]) / 1.28
    tail = np.maximum(TAIL_OF_SPREAD * spread, TAIL_OF_OVERRUN * (reached - before[:, [CENTRE]]))
    final[rows] = np.maximum(
        at_scores(before, np.interp(hazards, _HAZARDS, _WIDE_SCORES)),
        reached + tail.clip(LIGHTEST_TAIL, HEAVIEST_TAIL) * hazard(SCORES),
    )
    return final


def hazard(scores: Floats) -> Floats:
    """The standard normal's cumulative hazard: −log of the chance of a higher score."""
    return np.interp(scores, _WIDE_SCORES, _HAZARDS)


def at_scores(logs: Floats, scores: Floats) -> Floats:
    """Each row's quantiles at its own scores (rows, k), or at the same ones (1, k)."""
    places = (scores / STEP + CENTRE).clip(0, len(SCORES) - 1)
    first = np.minimum(places.astype(np.intp), len(SCORES) - 2)
    below, above = (np.take_along_axis(logs, first + step, axis=1) for step in (0, 1))
    return below + (places - first) * (above - below)


def scores_of(logs: Floats, values: Floats) -> Floats:
    """The inverse of `at_scores`, for one value (rows, 1) to a row."""
    return np.array([np.interp(value, row, SCORES) for row, value in zip(logs, values[:, 0], strict=True)])
