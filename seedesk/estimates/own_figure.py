"""The estimator's own figure beside the drivers: what they say without it, and whether it has gone stale."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seedesk.common.figures import rounded
from seedesk.common.messages import message
from seedesk.estimates.estimate import Estimate
from seedesk.history.columns import Role
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table, own_figure, with_own_figure, with_value
from seedesk.plans.plan import Plan

_NOTICEABLE = math.log(1.05)


def drivers_only(item: Item, history: History) -> Item | None:
    """The item without its own estimate. None unless it has both that and a driver."""
    column = history.with_role(Role.OWN_ESTIMATE)
    drivers = [each for each in history.inputs if each.role == Role.DRIVER and each.name in item.values]
    if column is None or own_figure(item, history) is None or not drivers:
        return None
    return with_value(item, history, column.name, None)


def rescaled_figures(model: Model, items: Sequence[Item]) -> list[float | None]:
    """Each own estimate, scaled by what the drivers changed since it was typed. None where it is current."""
    history = model.history
    now = {i: bare for i, item in enumerate(items) if item.earlier and (bare := drivers_only(item, history))}
    figures: list[float | None] = [None] * len(items)
    if now:
        then = [replace(bare, values={**bare.values, **items[i].earlier}) for i, bare in now.items()]
        before, after = np.split(model.log_medians(item_table([*then, *now.values()], history)), 2)
        for i, change in zip(now, (after - before).clip(-50, 50).tolist(), strict=True):
            if abs(change) > _NOTICEABLE and (own := own_figure(items[i], history)):
                figures[i] = rounded(own * math.exp(change), 3)
    return figures


def stale_notice(model: Model, item: Item, rescaled: float) -> Notice:
    own = own_figure(item, model.history)
    text = message("estimates.stale", own=own, changed=list(item.earlier), rescaled=rescaled)
    column = model.history.with_role(Role.OWN_ESTIMATE)
    return Notice("stale-own-estimate", text, column.name if column else "")


def rescaled_work(estimate: Estimate, history: History) -> Item | Plan:
    """The work with each stale own figure brought into step with its drivers."""
    rows = zip(estimate.plan.items, estimate.lines, strict=True)
    items = tuple(
        with_own_figure(item, history, line.rescaled) if line.rescaled else item for item, line in rows
    )
    return replace(estimate.plan, items=items) if estimate.is_plan else items[0]
