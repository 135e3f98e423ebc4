"""What the work so far says about the error that a plan's lines share, and so about each open line.

A line's normal score is the shared error plus its own. The shared error's prior is Student's t, so that
strong evidence can overrule a history in which lines shared little. Its posterior is on the grid `SCORES`.
"""

import numpy as np

from seedesk.forecast.lines import Mask
from seedesk.forecast.spent import at_scores, hazard, scores_of
from seedesk.forecast.tails import CENTRE, SCORES, WEIGHTS
from seedesk.history.drivers import Floats

PERSISTENCE = 0.7
"""The correlation between the shared error of the work so far and that of the rest."""
STALLED = 0.1
"""The chance that a line is still open for a reason of its own, and so says nothing about the others."""
_WILDEST_SCORE = 3.0
"""A finished line further out, perhaps mistyped, says no more about the others."""


def posterior_scores(logs: Floats, spent: Floats, finished: Mask, shared: float) -> tuple[Floats, float]:
    """What each line's `SCORES` become, given the other lines, and the share of error that they still share.

    `logs` are the lines' log quantiles before the work began. A line that has spent 0 is no evidence.
    """
    telling = (spent > 0) & (logs[:, 0] < logs[:, -1])
    if not telling.any() or not shared:
        return SCORES[None], shared
    within, running, ended = min(max(shared, 0.002), 0.9), telling & ~finished, telling & finished
    prior = -3 * np.log1p(SCORES**2 / (3 * within))
    so_far = prior + (_of_finished(logs[ended], spent[ended], within) if ended.any() else 0)
    # A line that is still running is a censored observation. Each is given all the evidence but its own,
    # which its truncation adds. The extra last row is given all of it.
    reached = _scores_reached(logs, spent, running)
    own = np.zeros((len(logs) + 1, len(SCORES)))
    survival = np.exp(-hazard((reached[:, None] - SCORES) / np.sqrt(1 - within)))
    own[:-1][running] = np.log(STALLED + (1 - STALLED) * survival)
    means, variances = _moments(so_far + own.sum(axis=0) - own)
    left = shared * (1 - PERSISTENCE**2 * (1 - variances / _moments(prior[None])[1]))
    scores = PERSISTENCE * means[:-1, None] + np.sqrt(left + (1 - shared))[:-1, None] * SCORES
    return scores, float(left[-1] / (left[-1] + (1 - shared)))


def _scores_reached(logs: Floats, spent: Floats, running: Mask) -> Floats:
    """No higher than in a range of the plan's usual width: a hair past a narrow range says little."""
    usual = np.average(logs @ (WEIGHTS * SCORES), weights=np.exp(logs[:, CENTRE] - logs[:, CENTRE].max()))
    reached = np.log(spent[running, None])
    overruns = (reached[:, 0] - logs[running, CENTRE]) / max(usual, 1e-9)
    return np.minimum(scores_of(logs[running], reached), overruns.clip(0))


def _of_finished(logs: Floats, spent: Floats, shared: float) -> Floats:
    """The log likelihood of their sum, taken as log-normal (Fenton and Wilkinson's approximation).

    The sum is used, since a total follows the means, and small lines have wild ratios.
    """
    means, spreads = np.exp(logs) @ WEIGHTS, logs @ (WEIGHTS * SCORES)
    shares = means / means.sum()
    slope = shares @ spreads
    noise = np.log1p(shares**2 @ np.expm1(np.minimum((1 - shared) * spreads**2, 50))) + 1e-12
    bounds = np.exp(at_scores(logs, np.array([[-_WILDEST_SCORE, _WILDEST_SCORE]])))
    seen = np.log(spent.clip(*bounds.T).sum() / means.sum())
    return -((seen + (noise + shared * slope**2) / 2 - slope * SCORES) ** 2) / (2 * noise)


def _moments(log_densities: Floats) -> tuple[Floats, Floats]:
    weights = np.exp(log_densities - log_densities.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    means = weights @ SCORES
    return means, np.maximum(weights @ SCORES**2 - means**2, 0)
