"""The estimator's own figure beside the drivers: what they say without it, and whether it has gone stale."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seedesk.common.figures import rounded
from seedesk.common.messages import message
from seedesk.history.columns import Role
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table, own_figure, with_value

_NOTICEABLE = math.log(1.05)


def drivers_only(item: Item, history: History) -> Item | None:
    """The item without its own estimate. None unless it has both that and a driver."""
    column = history.with_role(Role.OWN_ESTIMATE)
    drivers = [each for each in history.inputs if each.role == Role.DRIVER and each.name in item.values]
    if column is None or own_figure(item, history) is None or not drivers:
        return None
    return with_value(item, history, column.name, None)


def stale_figures(model: Model, items: Sequence[Item]) -> dict[int, tuple[float, Notice]]:
    """By position: the own estimate scaled by what its drivers changed since it was typed, and its notice."""
    history, column, stale = model.history, model.history.with_role(Role.OWN_ESTIMATE), {}
    now = {i: bare for i, item in enumerate(items) if item.earlier and (bare := drivers_only(item, history))}
    if not (now and column):
        return {}
    then = [replace(bare, values={**bare.values, **items[i].earlier}) for i, bare in now.items()]
    before, after = np.split(model.log_medians(item_table([*then, *now.values()], history)), 2)
    for i, change in zip(now, (after - before).clip(-50, 50).tolist(), strict=True):
        if abs(change) > _NOTICEABLE and (own := own_figure(items[i], history)) and not items[i].effort:
            rescaled = rounded(own * math.exp(change), 3)
            text = message("estimates.stale", own=own, changed=list(items[i].earlier), rescaled=rescaled)
            stale[i] = rescaled, Notice("stale-own-estimate", text, column.name)
    return stale
