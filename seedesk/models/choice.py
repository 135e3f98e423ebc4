"""The user's choice of model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from seedesk.augmentation.parameters import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Column
from seedesk.learners.method_settings import checked_settings
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.registry import DEFAULT_METHOD, method_named

_OWN = "scikit-learn"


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

    def with_method(self, method: Any, inputs: Sequence[Column]) -> "ModelChoice":
        """`method` is a name, or a scikit-learn regressor, which then stands in the place of the settings."""
        if isinstance(method, str):
            return replace(self, method=method)
        from seedesk.learners.scikit_learn import UsersRegressor  # scikit-learn is slow to load

        if self.settings:
            raise SeedeskError(say("python.estimator.no-settings"))
        return replace(
            self, method=_OWN, settings={"regressor": UsersRegressor.of(method, inputs, self.seed)}
        )

    @property
    def is_users_regressor(self) -> bool:
        """Never true of a choice that was read from a file, which holds nothing but plain data."""
        return self.method == _OWN and hasattr(self.settings.get("regressor"), "template")

    @property
    def learner(self) -> Method:
        if not self.is_users_regressor:
            return method_named(self.method)
        from seedesk.learners.scikit_learn import METHOD

        return replace(METHOD, title=self.settings["regressor"].name)

    @property
    def title(self) -> str:
        """As in "Linear regression + synthetic"."""
        title = self.learner.title
        if self.settings and not self.is_users_regressor:
            title = say("comparison.title.settings", method=title)
        if synthetic := self.augmentation:
            title = say(
                f"comparison.title.{'automatic' if synthetic.automatic else 'synthetic'}", method=title
            )
        return title

    def checked_settings(self) -> Settings:
        return (
            self.settings
            if self.is_users_regressor
            else checked_settings(self.learner.settings, self.settings)
        )
