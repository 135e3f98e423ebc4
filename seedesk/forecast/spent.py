"""Final effort, given that work is not finished and what it has spent: a forecast truncated from below.

A forecast knows little of its far tail, so what is to come is never less than under a Pareto tail that starts
at the effort spent. docs/evidence/under-way.md has the method and the tested shares.
"""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.tails import CENTRE, SCORES, STEP
from seedesk.history.drivers import Floats
from seedesk.models.model import FEWEST_PROJECTS

TAIL_OF_OVERRUN = 0.3
"""The Pareto tail's mean log excess, as a share of the log overrun so far: a forecast far out was poor."""
LIGHTEST_TAIL, HEAVIEST_TAIL = 0.2, 0.6
DOUBT = 5
"""The lower part of a range moves towards the effort spent by this ÷ √(past rows) in logs."""
_P90 = 1.2816
_WIDE_SCORES = np.linspace(-8, 12, 2001)
_HAZARDS = -np.log([math.erfc(score / math.sqrt(2)) / 2 for score in _WIDE_SCORES])
_SAME = 1e-6
"""In logs. Work that has spent just its estimate is past all the work that finished on it."""


def given_spent(forecast: Forecast[Floats], spent: Floats, past: int) -> Forecast[Floats]:
    """`past` is the length of the history. Rows that have spent nothing keep their forecast."""
    started = spent > 0
    if not started.any():
        return forecast
    logs = truncated(np.log(forecast.quantiles()), spent, np.full(len(spent), past))
    return from_quantiles(logs, forecast, started, forecast)


def from_quantiles(
    logs: Floats, before: Forecast[Floats], rows: NDArray[np.bool_], others: Forecast[Floats]
) -> Forecast[Floats]:
    """These rows from log quantiles at `SCORES`, and the rest from `others`. An unbounded top stays so."""

    def ends(level: float) -> tuple[Floats, Floats]:
        score = NormalDist().inv_cdf(0.5 + level / 2)
        low, high = effort_from_log(at_scores(logs, np.array([[-score, score]]))).T
        high = np.where(np.isinf(before.interval(level)[1]), np.inf, high)
        low, high = np.where(rows, (low, high), others.interval(level))
        return low, high

    median = np.where(rows, effort_from_log(logs[:, CENTRE]), others.median)
    basis = Basis.TESTED if before.basis == Basis.GUARANTEED else before.basis
    return Forecast(median, ends, basis, before.own_level)


def truncated(logs: Floats, spent: Floats, past: Floats) -> Floats:
    """Log quantiles (rows, `SCORES`) of effort, given that each row takes more than it has spent.

    `past` is the number of past rows that each one's forecast rests on.
    """
    rows, final = spent > 0, logs.copy()
    before, reached = logs[rows], np.log(spent[rows, None])
    # Given X > s, the survival function is S(x) ÷ S(s), so cumulative hazards add.
    so_far = hazard(scores_of(before, reached + _SAME))[:, None]
    scores = np.interp(so_far + hazard(SCORES), _HAZARDS, _WIDE_SCORES)
    tail = (TAIL_OF_OVERRUN * (reached - before[:, [CENTRE]])).clip(LIGHTEST_TAIL, HEAVIEST_TAIL)
    excess = np.maximum(at_scores(before, scores) - reached, tail * hazard(SCORES))
    # A short history's ranges err on the wide side. Cut off at one end, they would err on the high side.
    doubt = -np.expm1(-so_far) * DOUBT / np.sqrt(past[rows, None].clip(FEWEST_PROJECTS))
    final[rows] = reached + excess * np.exp(doubt * np.minimum(SCORES / _P90 - 1, 0) / 2)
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
