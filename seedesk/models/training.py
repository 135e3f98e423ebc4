from collections.abc import Mapping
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
    progress: Progress = unwatched,
) -> Model:
    """Learn from a history of at least three finished projects."""
    if not isinstance(settings, Mapping | None):
        raise SeedeskError(f'Give settings as a dict, such as {{"gamma": 5.5}}, not {settings!r}.')
    return Model(history, ModelChoice(method, dict(settings or {}), augmentation, seed), progress)
