"""The model's estimate beside other opinions: the similar projects, the drivers alone, and one's own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from seedesk.estimates.estimate import Estimate
from seedesk.estimates.own_figure import drivers_only
from seedesk.estimates.similar import SimilarProject
from seedesk.forecast.forecast import Chance
from seedesk.forecast.uncertain_inputs import forecast_items
from seedesk.models.model import Model
from seedesk.plans.items import own_figure

Source = Literal["model", "similar", "similar-adjusted", "drivers", "own"]
_AGREEING = 0.6
"""Figures agree while each lies between P20 and P80: a budget with a 10% chance is another opinion."""


@dataclass(frozen=True)
class Opinion:
    source: Source
    effort: float
    ends: tuple[float, float] | None
    chance: Chance
    """By the model, of staying within `effort`."""
    side: Literal["", "above", "below"]
    """Empty where it agrees with the model."""


@dataclass(frozen=True)
class CrossCheck:
    opinions: list[Opinion]
    """The model's first."""

    @property
    def agrees(self) -> bool:
        return not any(opinion.side for opinion in self.opinions)


def cross_check(
    model: Model, estimate: Estimate, similar: Sequence[SimilarProject], own: float | None = None
) -> CrossCheck:
    """`own` is the estimator's figure where the history has no column for one, so that the item has none."""
    forecast = estimate.effort
    low, high = forecast.interval(_AGREEING)

    def opinion(source: Source, effort: float, ends: tuple[float, float] | None = None) -> Opinion:
        side: Literal["", "above", "below"] = "above" if effort > high else "below" if effort < low else ""
        return Opinion(source, effort, ends, forecast.chance_within(effort), side)

    opinions = [opinion("model", forecast.median, estimate.ends)]
    adjusted = [project.adjusted for project in similar if project.adjusted is not None]
    if efforts := adjusted or [project.effort for project in similar]:
        middle, ends = float(np.median(efforts)), (min(efforts), max(efforts))
        opinions.append(opinion("similar-adjusted" if adjusted else "similar", middle, ends))
    if alone := drivers_alone(model, estimate):
        opinions.append(opinion("drivers", *alone))
    if (figure := own_figure(estimate.item, model.history) or own) and 0 < figure < math.inf:
        opinions.append(opinion("own", figure))
    return CrossCheck(opinions)


def drivers_alone(model: Model, estimate: Estimate) -> tuple[float, tuple[float, float]] | None:
    """The median and range that the item would get with its own estimate blank, if it has one."""
    if not (bare := drivers_only(estimate.item, model.history)):
        return None
    forecast = forecast_items(model, [bare]).row(0)
    return forecast.median, forecast.interval(estimate.level)
