"""The total of several items. Medians and percentiles do not add, so it is simulated.

Each item keeps its own distribution, and one shared normal factor ties their errors (a Gaussian copula).
"""

import math
from statistics import NormalDist

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.forecast.outlook import Outlook, outlook_of
from seedesk.forecast.shared_error import measure_shared_error
from seedesk.forecast.tails import SCORES, STEP, WEIGHTS, Completed
from seedesk.forecast.three_point import estimate_items
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice
from seedesk.models.levels import too_unlike
from seedesk.models.model import Model
from seedesk.models.result import Result
from seedesk.plans.plan import Plan, check_shared_error

_DRAWS = 20_000
_FEWEST_DRAWS = 2_000
_MOST_CELLS = 4_000_000
"""Items × draws. A total of many items is smooth, and needs fewer draws."""
_ITEMS_AT_ONCE = 32
_SIMULATED = Notice(
    "simulated", "The total is simulated from the items' ranges, and carries no guarantee of its own."
)


class Total(Outlook):
    def __init__(
        self, items: Result, shared_error: float | None = None, progress: Progress = unwatched
    ) -> None:
        check_shared_error(shared_error)
        if not len(items):
            raise SeedeskError("There is nothing to add up. Add an item first.")
        self.items = items
        """Each item's own estimate."""
        self.measured = measure_shared_error(items)
        self.shared_error = self.measured.share if shared_error is None else float(shared_error)
        self.risk_shares = np.ones(1)
        """Each item's share of the total's variance. They add up to 1."""
        if len(items) == 1:
            alone = outlook_of(items)
            super().__init__(alone.median, alone.interval, alone._mean, alone.guaranteed, alone.cautions)
            return
        self._draws, means, spreads = _simulate(items, self.shared_error, progress)
        self.risk_shares = _risk_shares(spreads, self.shared_error)
        super().__init__(
            self._drawn(0.5), self._simulated_ends, lambda: float(means.sum()), False, [_SIMULATED]
        )

    @property
    def item_cautions(self) -> list[Notice]:
        """What is unusual about the items, each caution once with the items that it concerns."""
        concerned: dict[Notice, list[str]] = {}
        for name, notices in zip(self.items.projects.names, self.items.cautions, strict=True):
            for notice in notices:
                concerned.setdefault(notice, []).append(name)
        return [each.about(*names) for each, names in concerned.items()]

    def open_ended(self, level: float) -> list[Notice]:
        """Names any items that leave the total with no bounded range at a level that is supported."""
        rows = np.flatnonzero(np.isinf(self.items.interval(level)[1]))
        if not len(rows) or not self.items.model.supports(level):
            return []
        return [too_unlike(level).about(*(self.items.projects.names[row] for row in rows))]

    def _simulated_ends(self, level: float) -> tuple[float, float]:
        """The tail model fills in a simulation, and never bounds a range that an item leaves open."""
        lows, highs = self.items.interval(level)
        low = self._drawn(0.5 - level / 2) if lows.all() else 0.0
        return low, self._drawn(0.5 + level / 2) if np.isfinite(highs).all() else math.inf

    def _drawn(self, share: float) -> float:
        return float(self._draws[min(int(share * len(self._draws)), len(self._draws) - 1)])


def plan_total(model: Model, plan: Plan, progress: Progress = unwatched) -> Total:
    items = estimate_items(model, plan.items, part_of(progress, 0, 2))
    return Total(items, plan.shared_error, part_of(progress, 1, 2))


def _simulate(items: Result, shared: float, progress: Progress) -> tuple[Floats, Floats, Floats]:
    """The sorted draws of the total, and each item's mean and standard deviation."""
    completed = Completed(items.ranges, items.model.predictor)
    pairs = min(max(_MOST_CELLS // len(items), _FEWEST_DRAWS), _DRAWS) // 2
    rng = np.random.default_rng(items.model.choice.seed)
    common = np.array([NormalDist().inv_cdf((i + 0.5) / (2 * pairs)) for i in range(pairs)], dtype=np.float32)
    totals, means, spreads = np.zeros((2, pairs)), np.empty(len(items)), np.empty(len(items))
    order, centre = completed.order(), len(SCORES) // 2  # so that rearranging a plan changes nothing
    for start in range(0, len(items), _ITEMS_AT_ONCE):
        progress(start / len(items))
        rows = order[start : start + _ITEMS_AT_ONCE]
        efforts = completed.efforts(rows)
        means[rows] = efforts @ WEIGHTS
        spreads[rows] = np.sqrt((efforts - means[rows, None]) ** 2 @ WEIGHTS)
        own = rng.standard_normal((len(rows), pairs), dtype=np.float32)
        scores = math.sqrt(shared) * common + math.sqrt(1 - shared) * own
        steps = np.rint(scores / STEP).clip(-centre, centre).astype(np.intp)
        middles = (np.arange(len(rows)) * len(SCORES) + centre)[:, None]
        # Each draw is used mirrored as well, which halves the work and steadies the median.
        totals[0] += efforts.take(middles + steps).sum(axis=0)
        totals[1] += efforts.take(middles - steps).sum(axis=0)
    return np.sort(totals, axis=None), means, spreads


def _risk_shares(spreads: Floats, shared: float) -> Floats:
    """Each item's covariance with the total, over the total's variance."""
    relative = spreads / spreads.max() if spreads.any() else np.ones_like(spreads)
    covariances = relative * ((1 - shared) * relative + shared * relative.sum())
    return covariances / covariances.sum()
