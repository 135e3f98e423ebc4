"""The forecast of items, allowing for numeric drivers that are given as low, likely and high."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress, unwatched
from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.rows import forecast_rows
from seedesk.history.drivers import Floats
from seedesk.models.model import Model
from seedesk.plans.items import Item, Spreads, item_table, usable_spreads

_DRAWS = 101
"""One from each equal slice of every uncertain input (a Latin hypercube), so that few are enough."""
_SLICES = (np.arange(_DRAWS) + 0.5) / _DRAWS


def forecast_items(model: Model, items: Sequence[Item], progress: Progress = unwatched) -> Forecast[Floats]:
    table = item_table(items, model.history)
    at_likely = forecast_rows(model, table, progress, reuse=True)
    spreads = [usable_spreads(item, model.history) for item in items]
    rows = np.flatnonzero([bool(spread) for spread in spreads])
    if not len(rows):
        return at_likely
    shifts = np.zeros((len(items), _DRAWS))
    drawn = _drawn(table.iloc[rows], [spreads[row] for row in rows], model.choice.seed)
    shifts[rows] = model.log_medians(drawn).reshape(-1, _DRAWS) - np.log(at_likely.median[rows, None])
    return _widened(at_likely, np.sort(shifts, axis=1))


def _widened(at_likely: Forecast[Floats], shifts: Floats) -> Forecast[Floats]:
    """`shifts` (m, draws), sorted, is how far each draw of the inputs moves the log median.

    The model's error and the doubt about the inputs are independent, so their reaches add as squares.
    """

    def shift(share: float) -> Floats:
        return shifts[:, min(int(share * _DRAWS), _DRAWS - 1)]

    likely, middle = np.log(at_likely.median), shift(0.5)

    def ends(level: float) -> tuple[Floats, Floats]:
        with np.errstate(divide="ignore"):
            low, high = np.log(at_likely.interval(level))
        down = np.hypot(likely - low, middle - shift(0.5 - level / 2))
        up = np.hypot(high - likely, shift(0.5 + level / 2) - middle)
        return effort_from_log(likely + middle - down), effort_from_log(likely + middle + up)

    return Forecast(effort_from_log(likely + middle), ends, Basis.SIMULATED, at_likely.own_level)


def _drawn(table: pd.DataFrame, spreads: list[Spreads], seed: int) -> pd.DataFrame:
    """Each row `_DRAWS` times, with its uncertain inputs drawn from triangular distributions."""
    drawn = table.iloc[np.repeat(np.arange(len(table)), _DRAWS)].reset_index(drop=True)
    for position, name in enumerate(table.columns):
        if not any(name in spread for spread in spreads):
            continue
        # Seeded by column, so that an item gets the same draws alone and in a plan.
        shares = np.random.default_rng([seed, position]).permutation(_SLICES)
        likely = table[name].to_numpy()[:, None]
        ends = np.array([s.get(name, (v, v)) for s, v in zip(spreads, likely[:, 0], strict=True)])
        drawn[name] = triangular(ends[:, :1], likely, ends[:, 1:], shares).ravel()
    return drawn


def triangular(low: Floats, likely: Floats, high: Floats, shares: Floats) -> Floats:
    """The triangular distribution's quantiles at these shares."""
    rising = low + np.sqrt(shares * (high - low)) * np.sqrt(likely - low)
    falling = high - np.sqrt((1 - shares) * (high - low)) * np.sqrt(high - likely)
    return np.where(shares * (high - low) < likely - low, rising, falling)
