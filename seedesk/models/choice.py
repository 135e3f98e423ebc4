"""The user's choice of model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from seedesk.augmentation.parameters import Augmentation
from seedesk.learners.registry import DEFAULT_METHOD


@dataclass(frozen=True)
class ModelChoice:
    """With a history, all that decides a model. It is what a project file keeps of one."""

    method: str = DEFAULT_METHOD
    settings: Mapping[str, Any] = field(default_factory=dict)
    augmentation: Augmentation | None = None
    seed: int = 0
    changed_since: str | None = None
    """When the user says the work changed: 2026-03-15, 2026-03 or 2026, or a number of a numeric date."""
    change_note: str = ""
    """What changed then, in the user's words, such as "a new team"."""
    reference: bool = False
    """Whether reference figures stand in where the history is too short."""
