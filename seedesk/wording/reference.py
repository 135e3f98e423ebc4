"""Sentences that name reference figures, and say when the user's own record takes over from them."""

from seedesk.common.messages import message, say
from seedesk.conformal.ranks import projects_needed
from seedesk.forecast.forecast import Basis, Forecast
from seedesk.history.notices import Notice
from seedesk.models.levels import BAND_LEVELS
from seedesk.models.model import FEWEST_PROJECTS, Model


def take_over(model: Model, shown: float = 0.8) -> str:
    """How much more finished work frees a range of reference figures: the one shown, or else the next."""
    level = next((level for level in (shown, *BAND_LEVELS) if level > model.own_level), None)
    if level is None:
        return ""
    count = max(projects_needed(level), FEWEST_PROJECTS) - (
        len(model.sample) if model.on_reference else model.predictor.scores
    )
    return say(f"reference.take-over.{model.history.items}", level=level, count=count)


def on_reference(forecast: Forecast, percent: float) -> bool:
    """Whether this percentile rests on reference figures."""
    return forecast.basis == Basis.REFERENCE or round(abs(percent - 50) / 50, 12) > forecast.own_level


def reference_notices(forecast: Forecast, level: float) -> list[Notice]:
    """For a table of figures, which has no sentence of its own to name them."""
    if forecast.basis_at(level) != Basis.REFERENCE:
        return []
    key = "reference.in-estimates" if forecast.basis == Basis.REFERENCE else "reference.in-ranges"
    return [Notice("reference", message(key, level=level))]
