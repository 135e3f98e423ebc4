"""Which confidence levels a history supports, and what to say where a range is unbounded."""

from seedesk.common.figures import percent
from seedesk.common.words import count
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
    return Notice(
        "history-too-short",
        f"{count(model.predictor.scores, 'project')} cannot support a range at {percent(level)}: that takes "
        f"{_more_projects(model, level)}. They do support {percent(usable_level(model, level))}.",
    )


def next_level(model: Model) -> str:
    """For a short history: what the next band would take."""
    level = next((level for level in BAND_LEVELS if not model.supports(level)), None)
    return f"A range at {percent(level)} needs {_more_projects(model, level)}." if level else ""


def _more_projects(model: Model, level: float) -> str:
    return count(projects_needed(level) - model.predictor.scores, "more finished project")


def too_unlike(level: float) -> Notice:
    return Notice(
        "too-unlike",
        f"This project is too unlike your history for a bounded range at {percent(level)}. "
        "Check its drivers, choose a lower confidence, or add similar projects to the history.",
    )
