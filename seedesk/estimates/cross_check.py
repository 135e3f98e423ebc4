"""The model's estimate beside two other opinions: the estimator's own figure and the similar projects."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seedesk.common.figures import percent
from seedesk.common.words import count
from seedesk.estimates.similar import SimilarProject
from seedesk.forecast.outlook import Outlook
from seedesk.history.columns import Role
from seedesk.models.model import Model
from seedesk.plans.items import Item


@dataclass(frozen=True)
class Opinion:
    source: str
    effort: float
    ends: tuple[float, float] | None
    note: str
    """What the figure and its ends are."""


@dataclass(frozen=True)
class CrossCheck:
    opinions: list[Opinion]
    """The model's first."""
    agrees: bool
    """No other opinion lies outside the model's range."""
    verdict: str


def cross_check(
    model: Model,
    item: Item,
    outlook: Outlook,
    similar: Sequence[SimilarProject],
    level: float = 0.8,
    own: float | None = None,
) -> CrossCheck:
    """`own` is the estimator's figure where the history has no column for one, so that the item has none."""
    low, high = outlook.interval(level)
    opinions = [Opinion("The model", outlook.median, (low, high), f"Median and {percent(level)} range")]
    opinions += _by_analogy(similar) + _own_figure(model, item, outlook, own)
    outside = [
        f"{opinion.source} {'point' if opinion.ends else 'points'} "
        f"{'above' if opinion.effort > high else 'below'} the {percent(level)} range."
        for opinion in opinions[1:]
        if not low * (1 - 1e-9) <= opinion.effort <= high * (1 + 1e-9)
    ]
    if outside:
        verdict = " ".join([*outside, "Find out why before you commit to a figure."])
    elif len(opinions) == 1:
        verdict = "There is nothing to check the model against."
    elif math.isinf(high):
        verdict = f"The {percent(level)} range has no limit, so it cannot show whether the figures agree."
    else:
        verdict = f"The figures agree: each middle one lies within the model's {percent(level)} range."
    return CrossCheck(opinions, not outside, verdict)


def _by_analogy(similar: Sequence[SimilarProject]) -> list[Opinion]:
    adjusted = [project.adjusted for project in similar if project.adjusted is not None]
    efforts = adjusted or [project.effort for project in similar]
    if not efforts:
        return []
    note = f"Middle, lowest and highest of {count(len(efforts), 'project')}"
    note += ", adjusted to this size" if adjusted else ""
    return [Opinion("Similar projects", float(np.median(efforts)), (min(efforts), max(efforts)), note)]


def _own_figure(model: Model, item: Item, outlook: Outlook, own: float | None) -> list[Opinion]:
    column = model.history.with_role(Role.OWN_ESTIMATE)
    given = item.values.get(column.name) if column else None
    figure = own if given is None or isinstance(given, str) else given
    if figure is None or not 0 < figure < math.inf:
        return []
    note = f"Chance of staying within it: {outlook.chance_within(figure)}"
    note += ". The model uses this figure too" if figure is given else ""
    return [Opinion("The estimator's own figure", float(figure), None, note)]
