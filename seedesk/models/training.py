from collections.abc import Mapping
from datetime import date
from typing import Any

from seedesk.augmentation.settings import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, unwatched
from seedesk.history.history import History
from seedesk.learners.registry import DEFAULT_METHOD
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model


def train(
    history: History,
    method: str = DEFAULT_METHOD,
    *,
    settings: Mapping[str, Any] | None = None,
    augmentation: Augmentation | None = None,
    seed: int = 0,
    changed_since: str | int | float | date | None = None,
    change_note: str = "",
    progress: Progress = unwatched,
) -> Model:
    """Learn from a history of at least three finished projects.

    `changed_since` is the date of a change that you know of, and `change_note` says what it was.
    """
    if not isinstance(settings, Mapping | None):
        raise SeedeskError(f'Give settings as a dict, such as {{"gamma": 5.5}}, not {settings!r}.')
    since = None if changed_since is None else str(changed_since)
    return Model(
        history,
        ModelChoice(method, dict(settings or {}), augmentation, seed, since, str(change_note)),
        progress,
    )
