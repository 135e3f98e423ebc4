"""The total of several items. Medians and percentiles do not add, so it is simulated.

Each item keeps its own distribution, and one shared normal factor ties their errors (a Gaussian copula).
"""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.forecast.forecast import Basis, Forecast
from seedesk.forecast.shared_error import SharedError, measure_shared_error
from seedesk.forecast.tails import SCORES, STEP, WEIGHTS
from seedesk.history.drivers import Floats
from seedesk.models.model import Model
from seedesk.plans.plan import check_shared_error

_DRAWS = 20_000
_FEWEST_DRAWS = 2_000
_MOST_CELLS = 4_000_000
"""Items × draws. A total of many items is smooth, and needs fewer draws."""
_ITEMS_AT_ONCE = 32


class Total(Forecast[float]):
    """The forecast of a sum, with what it rests on."""

    def __init__(
        self,
        median: float,
        ends: Callable[[float], tuple[float, float]],
        basis: Basis,
        risk_shares: Floats,
        shared_error: float,
        measured: SharedError,
    ) -> None:
        super().__init__(median, ends, basis)
        self.risk_shares = risk_shares
        """Each item's share of the total's variance. They add up to 1."""
        self.shared_error, self.measured = shared_error, measured


def total_of(
    model: Model,
    table: pd.DataFrame,
    items: Forecast[Floats],
    shared_error: float | None = None,
    progress: Progress = unwatched,
) -> Total:
    """`items` is the forecast of each row of `table`."""
    check_shared_error(shared_error)
    if not len(table):
        raise SeedeskError(say("plans.nothing-to-add"))
    measured = measure_shared_error(model, table, items.median)
    shared = measured.share if shared_error is None else float(shared_error)
    if len(table) == 1:
        alone = items.row(0)
        return Total(alone.median, alone.interval, alone.basis, np.ones(1), shared, measured)
    draws, spreads = _simulate(items.quantiles(), shared, model.choice.seed, progress)

    def drawn(share: float) -> float:
        return float(draws[min(int(share * len(draws)), len(draws) - 1)])

    def ends(level: float) -> tuple[float, float]:
        # The tail model fills in a simulation, and never bounds a range that an item leaves open.
        lows, highs = items.interval(level)
        low = drawn(0.5 - level / 2) if lows.all() else 0.0
        return low, drawn(0.5 + level / 2) if np.isfinite(highs).all() else math.inf

    return Total(drawn(0.5), ends, Basis.SIMULATED, _risk_shares(spreads, shared), shared, measured)


def _simulate(items: Floats, shared: float, seed: int, progress: Progress) -> tuple[Floats, Floats]:
    """The sorted draws of the total and each item's standard deviation, from its quantiles at `SCORES`."""
    pairs = min(max(_MOST_CELLS // len(items), _FEWEST_DRAWS), _DRAWS) // 2
    rng = np.random.default_rng(seed)
    common = np.array([NormalDist().inv_cdf((i + 0.5) / (2 * pairs)) for i in range(pairs)], dtype=np.float32)
    totals, means, spreads = np.zeros((2, pairs)), np.empty(len(items)), np.empty(len(items))
    centre = len(SCORES) // 2
    order = np.lexsort(np.log(items[:, [-1, centre]]).round(7).T)  # so that rearranging changes nothing
    for start in range(0, len(items), _ITEMS_AT_ONCE):
        progress(start / len(items))
        rows = order[start : start + _ITEMS_AT_ONCE]
        efforts = items[rows]
        means[rows] = efforts @ WEIGHTS
        spreads[rows] = np.sqrt((efforts - means[rows, None]) ** 2 @ WEIGHTS)
        own = rng.standard_normal((len(rows), pairs), dtype=np.float32)
        scores = math.sqrt(shared) * common + math.sqrt(1 - shared) * own
        steps = np.rint(scores / STEP).clip(-centre, centre).astype(np.intp)
        middles = (np.arange(len(rows)) * len(SCORES) + centre)[:, None]
        # Each draw is used mirrored as well, which halves the work and steadies the median.
        totals[0] += efforts.take(middles + steps).sum(axis=0)
        totals[1] += efforts.take(middles - steps).sum(axis=0)
    return np.sort(totals, axis=None), spreads


def _risk_shares(spreads: Floats, shared: float) -> Floats:
    """Each item's covariance with the total, over the total's variance."""
    relative = spreads / spreads.max() if spreads.any() else np.ones_like(spreads)
    covariances = relative * ((1 - shared) * relative + shared * relative.sum())
    return covariances / covariances.sum()
