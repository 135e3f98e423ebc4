"""An issued line's own estimate follows its drivers. Left as it was, it would make a larger scope free."""

from collections.abc import Mapping, Sequence

import numpy as np

from seedesk.common.figures import rounded
from seedesk.common.messages import message
from seedesk.estimates.issued import Saved, named
from seedesk.history.columns import Role
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_name, item_table, own_figure, with_own_figure
from seedesk.plans.pairing import paired
from seedesk.plans.plan import Plan


def after_edit(
    model: Model, saved: Saved, plan: Plan, items: Sequence[Item]
) -> tuple[list[Item], list[Notice]]:
    """`items` are the plan's, in their places, with some cells edited. A figure that the user typed stays."""
    job, history = named(saved, plan.name), model.history
    issued = job.latest.estimate.plan.items if job else ()
    edited = {
        j: issued[i]
        for j, i in paired(issued, plan.items).items()
        if items[j].values != plan.items[j].values
        and own_figure(items[j], history) == own_figure(plan.items[j], history)
    }
    so_far = _scaled(model, edited, plan.items)
    following = {j: edited[j] for j, figure in so_far.items() if figure == own_figure(items[j], history)}
    return _with_figures(model, items, _scaled(model, following, items))


def after_reading(
    model: Model, saved: Saved, name: str, items: Sequence[Item]
) -> tuple[list[Item], list[Notice]]:
    """For a revised sheet, in which a line may still have the figure that it had in some revision."""
    job, history = named(saved, name), model.history
    latest: dict[int, Item] = {}
    following = {}
    for revision in reversed(job.revisions if job else ()):
        issued = revision.estimate.plan.items
        for j, i in paired(issued, items).items():
            latest.setdefault(j, issued[i])
            if own_figure(issued[i], history) == own_figure(items[j], history):
                following[j] = latest[j]
    return _with_figures(model, items, _scaled(model, following, items))


def _scaled(model: Model, issued: Mapping[int, Item], items: Sequence[Item]) -> dict[int, float]:
    """By position: the issued line's own estimate × what the drivers alone say of its change since."""
    history = model.history
    drivers = {column.name for column in history.inputs if column.role == Role.DRIVER}
    figures = {
        j: own for j, item in issued.items() if (own := own_figure(item, history)) and not items[j].effort
    }
    sides = []
    for j in figures:
        known = drivers & issued[j].values.keys() & items[j].values.keys()
        sides += [Item("", {name: each.values[name] for name in known}) for each in (issued[j], items[j])]
    logs = model.log_medians(item_table(sides, history)) if sides else np.zeros(0)
    factors = np.exp((logs[1::2] - logs[::2]).clip(-20, 20)).tolist()
    return {
        j: own if np.isclose(factor, 1) else rounded(own * factor, 3)
        for (j, own), factor in zip(figures.items(), factors, strict=True)
    }


def _with_figures(
    model: Model, items: Sequence[Item], figures: Mapping[int, float]
) -> tuple[list[Item], list[Notice]]:
    moved = {j: figure for j, figure in figures.items() if figure != own_figure(items[j], model.history)}
    items = [
        with_own_figure(item, model.history, moved[j]) if j in moved else item for j, item in enumerate(items)
    ]
    names = [item_name(items[j], j) for j in moved]
    text = message("changes.in-step", names=names, count=len(names))
    return items, [Notice("own-figure-in-step", text)] if names else []
