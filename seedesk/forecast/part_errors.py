"""Distributions for the parts of one project, of which the model has estimated only the whole.

`medians` are the parts' shares of the whole's median, and `whole` is its log effort at each of `SCORES`.
"""

import numpy as np

from seedesk.forecast.lines import Mask
from seedesk.forecast.tails import CENTRE, SCORES, WEIGHTS
from seedesk.history.drivers import Floats

PART_NOISE = 0.7
"""A part's own error in logs, as long as such errors make up at most half of the whole's variance."""


def part_logs(medians: Floats, whole: Floats) -> tuple[Floats, float]:
    """Each part's log effort at the scores, and the share of its variance that all parts have in common.

    Each part gets an error of its own, and their sum keeps the whole's median and spread.
    """
    variance, own = _variances(medians, whole)
    errors, cancelled = whole - whole[CENTRE], _cancelled(own, medians)
    errors = np.sign(SCORES) * np.sqrt(errors**2 + cancelled * SCORES**2) - cancelled / 2
    return np.log(medians)[:, None] + errors, float(1 - own / (variance + cancelled))


def _variances(medians: Floats, whole: Floats) -> tuple[float, float]:
    """In logs: that of the whole, and that of a part's own error."""
    variance = max((whole - whole[CENTRE]) @ (WEIGHTS * SCORES), 1e-6) ** 2
    return variance, min(PART_NOISE**2, np.log1p(np.expm1(min(variance / 2, 50)) / _concentration(medians)))


def _cancelled(own: float, medians: Floats) -> float:
    """The variance that cancels out in these parts' sum, by Fenton and Wilkinson. For a lone part it is 0."""
    return max(own - float(np.log1p(np.expm1(own) * _concentration(medians))), 0)


def _concentration(medians: Floats) -> float:
    """The Herfindahl index: 1 for a lone part, and 1/n for n equal ones."""
    return float(((medians / medians.sum()) ** 2).sum())


def as_shares(logs: Floats, medians: Floats, whole: Floats, spent: Floats, finished: Mask) -> Floats:
    """The parts' `logs`, raised for display. No total rests on them.

    A plan shows each part as its share of the whole's median, and that is more than the part's own median.
    So the open parts are shown as shares of their sum, and as no less than planned unless the work so far
    came in under plan.
    """
    _, own = _variances(medians, whole)
    lift = _cancelled(own, medians[~finished]) / 2
    overruns = np.where(finished, spent - medians, np.maximum(spent - medians, 0))[spent > 0]
    if overruns.sum() < 0:
        return logs + lift
    return logs + np.maximum(lift, np.log(medians) - logs[:, CENTRE])[:, None]
