"""Estimating items whose numeric drivers are given as low, likely and high."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress, unwatched
from seedesk.common.words import listing
from seedesk.conformal.ranges import Ranges
from seedesk.history.columns import Kind
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.models.cautions import cautions
from seedesk.models.model import Model
from seedesk.models.result import Result
from seedesk.plans.items import Item, as_projects

_DRAWS = 101
"""One from each equal slice of every uncertain input (a Latin hypercube), so that few are enough."""
_SLICES = (np.arange(_DRAWS) + 0.5) / _DRAWS


def estimate_items(model: Model, items: Sequence[Item], progress: Progress = unwatched) -> Result:
    """As `Model.estimate`, with the ranges of items that have uncertain inputs widened to match."""
    result = model.estimate(as_projects(items, model.history), progress)
    spreads = [usable_spreads(item, model.history) for item in items]
    rows = np.flatnonzero([bool(spread) for spread in spreads])
    if not len(rows):
        return result
    shifts = np.zeros((len(items), _DRAWS))
    drawn = _drawn(result.projects.table.iloc[rows], [spreads[row] for row in rows], model.choice.seed)
    shifts[rows] = model.log_medians(drawn).reshape(-1, _DRAWS) - result.ranges.median[rows, None]
    widened = Result(model, result.projects, _Widened(result.ranges, np.sort(shifts, axis=1)))
    widened.cautions = _cautions(result, spreads)
    return widened


def usable_spreads(item: Item, history: History) -> dict[str, tuple[float, float]]:
    """The spreads of numeric drivers that have a likely value, stretched where needed to hold it."""
    usable = {}
    for column in history.inputs if item.spreads else ():
        likely, ends = item.values.get(column.name), item.spreads.get(column.name)
        if column.kind == Kind.NUMERIC and ends and likely is not None and not isinstance(likely, str):
            points = (likely, *ends)
            if all(map(math.isfinite, points)) and min(points) < max(points):
                usable[column.name] = (min(points), max(points))
    return usable


@dataclass(frozen=True)
class _Widened:
    """The model's error and the doubt about the inputs are independent, so their reaches add as squares."""

    at_likely: Ranges
    shifts: Floats
    """(m, draws), sorted: how far each draw of the inputs moves the median."""

    @property
    def median(self) -> Floats:
        return self.at_likely.median + self._shift(0.5)

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        low, high = self.at_likely.bounds(level)
        likely, middle = self.at_likely.median, self._shift(0.5)
        down, up = middle - self._shift(0.5 - level / 2), self._shift(0.5 + level / 2) - middle
        return self.median - np.hypot(likely - low, down), self.median + np.hypot(high - likely, up)

    def _shift(self, share: float) -> Floats:
        return self.shifts[:, min(int(share * _DRAWS), _DRAWS - 1)]


def _drawn(table: pd.DataFrame, spreads: list[dict[str, tuple[float, float]]], seed: int) -> pd.DataFrame:
    """Each row `_DRAWS` times, with its uncertain inputs drawn from triangular distributions."""
    drawn = table.iloc[np.repeat(np.arange(len(table)), _DRAWS)].reset_index(drop=True)
    for position, name in enumerate(table.columns):
        if not any(name in spread for spread in spreads):
            continue
        # Seeded by column, so that an item gets the same draws alone and in a plan.
        shares = np.random.default_rng([seed, position]).permutation(_SLICES)
        likely = table[name].to_numpy()[:, None]
        ends = np.array([s.get(name, (v, v)) for s, v in zip(spreads, likely[:, 0], strict=True)])
        low, high = ends[:, :1], ends[:, 1:]
        rising = low + np.sqrt(shares * (high - low)) * np.sqrt(likely - low)
        falling = high - np.sqrt((1 - shares) * (high - low)) * np.sqrt(high - likely)
        drawn[name] = np.where(shares * (high - low) < likely - low, rising, falling).ravel()
    return drawn


def _cautions(result: Result, spreads: list[dict[str, tuple[float, float]]]) -> list[list[Notice]]:
    """Those of the likely values, of the ends that leave the history, and that the range is simulated."""
    found = [list(notices) for notices in result.cautions]
    history, table = result.model.history, result.projects.table
    for name in dict.fromkeys(name for spread in spreads for name in spread):
        past = history.table[name]
        least, most = past.min(), past.max()
        for end in (0, 1):
            values = np.array([spread[name][end] if name in spread else np.nan for spread in spreads])
            if not ((values < least) | (values > most)).any():
                continue
            for own, notices in zip(found, cautions(history, table.assign(**{name: values})), strict=True):
                if not any(notice.column == name for notice in own):
                    own += [n for n in notices if (n.code, n.column) == ("outside-history", name)]
    for own, spread in zip(found, spreads, strict=True):
        if spread:
            message = f"The range is widened for the doubt about {listing(spread)}."
            own.append(Notice("simulated", f"{message} That part is simulated, and carries no guarantee."))
    return found
