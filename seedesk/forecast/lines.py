"""Joint draws of a plan's lines: by drivers, as parts of one project or by own hours, with chances."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.forecast.drawn import Drawn
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.modelled import Modelled, modelled_of
from seedesk.forecast.simulation import simulate
from seedesk.forecast.tails import SCORES
from seedesk.forecast.totals import in_total
from seedesk.forecast.uncertain_inputs import triangular
from seedesk.history.drivers import Floats
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table, items_of, require
from seedesk.plans.plan import Plan

Mask = NDArray[np.bool_]
_SHARES = np.array([NormalDist().cdf(score) for score in SCORES])
USUAL_SHARED_ERROR = 0.2
"""For lines of own hours, where no separate modelled lines give a measure."""


@dataclass(frozen=True)
class LineDraws:
    plan: Plan
    modelled: Modelled | None
    efforts: NDArray[np.floating]
    """(lines, draws): 0 in the draws where a line does not happen."""
    money: Floats
    """(draws,) the sum of the money lines that happen."""
    shared_error: float | None

    @cached_property
    def certain(self) -> Mask:
        return np.array([item.chance == 1 for item in self.plan.items])

    @cached_property
    def means(self) -> Floats:
        return self.efforts.mean(axis=1, dtype=float)

    @cached_property
    def totals(self) -> Floats:
        return self.efforts.sum(axis=0, dtype=float)

    def sums(self, among: Mask) -> Floats:
        return self.totals if among.all() else self.efforts[among].sum(axis=0, dtype=float)

    def forecast(self, among: Mask | None = None) -> Forecast[float]:
        """Of some lines together, or all. What the model estimated in one piece keeps its own ranges."""
        among = np.ones(len(self.efforts), dtype=bool) if among is None else among
        modelled, counted = self.modelled, among & (self.means > 0)
        if modelled is None or not (inside := counted[modelled.rows]).any():
            return Drawn(self.sums(among))
        if inside.sum() == counted.sum() and self.certain[counted].all():
            if modelled.of_whole and (inside == self.certain[modelled.rows]).all():
                return modelled.of_whole
            if inside.sum() == 1:
                return modelled.lines.row(int(inside.argmax()))

        return Drawn(self.sums(among), partial(self._least_reach, modelled, inside), modelled.lines.own_level)

    def _least_reach(self, modelled: Modelled, inside: Mask, level: float) -> tuple[float, float]:
        """A simulation never bounds what a line leaves open, nor hides what reference figures add to it."""
        lines, reach = modelled.lines, np.zeros(2)
        ends, sure = np.array(lines.interval(level)), inside & self.certain[modelled.rows]
        if level > lines.own_level > 0 and sure.any():
            # Parts of one project err as one. Separate lines err at least as independent ones do.
            of_lines = np.linalg.norm((ends - lines.median)[:, sure], 1 if modelled.of_whole else 2, axis=1)
            together = np.median(self.efforts[np.array(modelled.rows)[sure]].sum(axis=0))
            reach = of_lines * together / lines.median[sure].sum()
        below, above = np.where([ends[0, inside].all(), np.isfinite(ends[1, inside]).all()], reach, np.inf)
        return float(below), float(above)

    def risk_shares(self) -> Floats:
        """Each line's covariance with the total, over the total's variance."""
        deviations = self.totals - self.totals.mean()
        if (scale := np.abs(deviations).max()) <= 1e-6 * self.totals.max():
            return np.zeros(len(self.efforts))
        covariances = np.maximum(
            self.efforts @ (deviations / scale / len(deviations)).astype(np.float32), 0, dtype=float
        )
        return covariances / covariances.sum()


def draw_lines(model: Model, plan: Plan, progress: Progress = unwatched) -> LineDraws:
    items, seed = plan.items, model.choice.seed
    require(bool(items), "nothing-to-add")
    own = [i for i, item in enumerate(items) if item.effort and item.effort[0] < item.effort[2]]
    modelled = modelled_of(model, plan, part_of(progress, 0, 2))
    # The simulation has a row for the whole, or for each modelled line, then one for each of own hours.
    quantiles, shared = np.empty((0, len(SCORES))), plan.shared_error
    if modelled and modelled.of_whole:
        quantiles = modelled.of_whole.quantiles()
    elif modelled:
        table = item_table([items[i] for i in modelled.rows], model.history)
        quantiles, shared = in_total(model, table, modelled.lines, shared)
    if own:
        quantiles = np.vstack([quantiles, own_quantiles([items[i] for i in own])])
        shared = USUAL_SHARED_ERROR if shared is None else shared
    draws = simulate(quantiles, shared or 0.0, seed, len(items), part_of(progress, 1, 2))
    likely = np.array([item.effort[1] if item.effort else 0 for item in items], dtype=np.float32)
    efforts = np.repeat(likely[:, None], draws.shape[1], axis=1)
    efforts[own] = draws[len(draws) - len(own) :]
    if modelled and modelled.of_whole:
        shares = modelled.lines.median / modelled.of_whole.median
        efforts[modelled.rows] = np.outer(shares.astype(np.float32), draws[0])
    elif modelled:
        efforts[modelled.rows] = draws[: len(modelled.rows)]
    return LineDraws(plan, modelled, efforts, apply_chances(items, efforts, seed), shared)


def own_quantiles(items: Sequence[Item]) -> Floats:
    low, likely, high = np.array([item.effort for item in items], dtype=float).T[..., None]
    return np.maximum(triangular(low, likely, high, _SHARES), 1e-30)


def apply_chances(items: Sequence[Item], efforts: NDArray[np.floating], seed: int) -> Floats:
    """Each risk happens in just its share of the draws, independently of all else. Returns the money."""
    rng, size = np.random.default_rng([seed, 1]), efforts.shape[1]
    money = np.full(size, float(sum(item.money or 0 for item in items if item.chance == 1)))
    risks = [i for i, item in enumerate(items) if item.chance < 1]
    # In an order of their own, so that rearranging a plan changes nothing.
    for i in sorted(risks, key=lambda i: (items[i].chance, items[i].money or 0, float(efforts[i].max()))):
        happens = rng.permutation(size) < round(items[i].chance * size)
        efforts[i] *= happens
        money += happens * (items[i].money or 0)
    return money


def total_of(model: Model, table: pd.DataFrame, progress: Progress = unwatched) -> Forecast[float]:
    """Of rows of typed values, each of which is real work, however little is known of it."""
    items = items_of([""] * len(table), table, model.history)
    return draw_lines(
        model, Plan("", tuple(replace(item, typical=True) for item in items)), progress
    ).forecast()
