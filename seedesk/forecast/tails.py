"""The tail model, which completes ranges to a whole distribution for means and simulations.

Log effort runs through the ends of the bounded ranges, linearly in the normal score. Past the widest it
continues as a normal tail with the spread that the ranges show, so the mean is finite.
"""

from statistics import NormalDist

import numpy as np

from seedesk.history.drivers import Floats

CURVE_LEVELS = (*(round(step / 20, 2) for step in range(1, 20)), 0.98)
"""The ranges whose ends make the S-curve: P1, P2.5, P5, P7.5 and so on to P99."""
STEP = 1 / 32
SCORES: Floats = np.linspace(-4, 4, round(8 / STEP) + 1)
"""An even grid of standard normal scores."""
CENTRE = len(SCORES) // 2
WEIGHTS = np.exp(-(SCORES**2) / 2) / np.exp(-(SCORES**2) / 2).sum()

_KNOTS = np.array([0, *(NormalDist().inv_cdf(0.5 + level / 2) for level in CURVE_LEVELS)])
_STEADY = np.array([True, *(level <= 0.9 for level in CURVE_LEVELS)])
"""Wider ranges rest on a few freak projects, which must not set the spread of the tail."""
_SPREAD_WITHOUT_RANGES = 1.0


def log_quantiles(median: Floats, ends: Floats, scores: Floats) -> Floats:
    """(m, len(scores)), from log medians (m,) and the log ends (levels, 2, m) at `CURVE_LEVELS`."""
    reach = np.abs(np.concatenate([np.zeros((1, 2, len(median))), ends - median]))
    below, above = (_one_side(reach[:, side].T, np.abs(scores)) for side in (0, 1))
    return median[:, None] + np.where(scores < 0, -below, above)


def _one_side(reach: Floats, scores: Floats) -> Floats:
    """From the distances (m, knots) between the median and the ends, to those at any scores from 0 up."""
    bounded = np.isfinite(reach)
    known = np.where(bounded, reach, 0)
    weight = (bounded & _STEADY) @ _KNOTS**2
    spread = np.full(len(reach), _SPREAD_WITHOUT_RANGES)
    np.divide((known * _STEADY) @ _KNOTS, weight, out=spread, where=weight > 0)
    last = (bounded * _KNOTS).max(axis=1, keepdims=True)
    filled = np.where(bounded, reach, known.max(axis=1, keepdims=True) + spread[:, None] * (_KNOTS - last))
    between = np.array([np.interp(scores, _KNOTS, unit) for unit in np.eye(len(_KNOTS))])
    return filled @ between + spread[:, None] * np.maximum(scores - _KNOTS[-1], 0)
