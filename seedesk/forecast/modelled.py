"""The forecast of those lines of a plan that the model estimates: each alone, or as parts of one project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from seedesk.common.progress import Progress
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.uncertain_inputs import forecast_items
from seedesk.history.columns import Role
from seedesk.history.drivers import Floats, Integers
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table, modelled_lines
from seedesk.plans.plan import Plan
from seedesk.plans.whole import ProjectParts

_LEAST_EFFECT = 0.01
"""Of half as much again of a size, so that a part made of it alone is never free."""
_LEAST_EXTRA = 0.5
"""A risk adds at least this share of what it would add in proportion to its size."""


@dataclass(frozen=True)
class Modelled:
    rows: Integers
    lines: Forecast[Floats]
    """Of each, if it happens."""
    whole: Item | None = None
    """Where they are parts of one project: those that are certain, put together."""
    of_whole: Forecast[float] | None = None


def modelled_of(model: Model, plan: Plan, progress: Progress) -> Modelled | None:
    if not len(rows := np.flatnonzero(modelled_lines(plan.items, model.history))):
        return None
    items = [plan.items[i] for i in rows]
    if not plan.one_project:
        return Modelled(rows, forecast_items(model, items, progress))
    parts, certain = ProjectParts(items, model.history), np.array([item.chance == 1 for item in items])
    base = certain if certain.any() else ~certain
    whole = parts.whole(base)
    if len(parts.worth) > 1:
        parts = ProjectParts(items, model.history, _worth(model, whole, parts.worth))
        whole = parts.whole(base)
    forecast = forecast_items(model, [whole], progress).row(0)
    shares = parts.weights / parts.weights[base].sum()
    if len(risks := np.flatnonzero(~base)):
        growth = _growth(model, whole, [parts.whole(base | (np.arange(len(items)) == i)) for i in risks])
        shares[risks] = np.maximum(growth, _LEAST_EXTRA * shares[risks])

    def ends(level: float) -> tuple[Floats, Floats]:
        low, high = forecast.interval(level)
        return shares * low, shares * high

    lines = Forecast(shares * forecast.median, ends, forecast.basis, forecast.own_level)
    return Modelled(rows, lines, whole, forecast)


def _worth(model: Model, whole: Item, usual: Mapping[str, float]) -> dict[str, float]:
    """What one more unit of each size adds by the drivers, on the scale of the `usual` weights."""
    own = model.history.with_role(Role.OWN_ESTIMATE)
    values = {name: value for name, value in whole.values.items() if not own or name != own.name}
    sizes = {name: float(values[name]) for name in usual if values.get(name)}
    if len(sizes) < 2:
        return {}
    larger = [Item("", values | {name: 1.5 * size}) for name, size in sizes.items()]
    effects = _growth(model, Item("", values), larger).clip(_LEAST_EFFECT)
    effects *= sum(size * usual[name] for name, size in sizes.items()) / effects.sum()
    return {name: effect / size for (name, size), effect in zip(sizes.items(), effects.tolist(), strict=True)}


def _growth(model: Model, whole: Item, larger: Sequence[Item]) -> Floats:
    """By what share each of the larger projects takes more than the whole."""
    logs = model.log_medians(item_table([whole, *larger], model.history))
    return np.expm1((logs[1:] - logs[0]).clip(-50, 50))
