"""Which confidence levels a history supports, and what the next would take."""

from seedesk.common.messages import message
from seedesk.conformal.ranks import projects_needed
from seedesk.history.notices import Notice
from seedesk.models.model import Model

OFFERED_LEVELS = (0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
BAND_LEVELS = (0.5, 0.8, 0.9, 0.95)


def usable_level(model: Model, wanted: float) -> float:
    """The level wanted if the history supports it, or else the highest on offer that it does."""
    if model.supports(wanted):
        return wanted
    return max((level for level in OFFERED_LEVELS if model.supports(level)), default=OFFERED_LEVELS[0])


def too_short(model: Model, level: float) -> Notice:
    scores, usable = model.predictor.scores, usable_level(model, level)
    text = message(
        "forecast.too-short",
        projects=scores,
        level=level,
        count=projects_needed(level) - scores,
        usable=usable,
    )
    return Notice("history-too-short", text)
