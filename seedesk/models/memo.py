"""The cache of results that were worked out from one model. It lives, and is freed, with that model."""

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memo:
    """A result must not refer to the model, or both would wait for the garbage collector."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[tuple[object, Any], ...]] = {}

    def get(self, kind: str, work: Callable[[], Result], key: object = None, most: int = 1) -> Result:
        """The result of this kind for an equal key, or else that of `work`, which is then kept."""
        for its_key, result in self._kept.get(kind, ()):
            if its_key == key:
                return result
        return self.keep(kind, work(), key, most)

    def keep(self, kind: str, result: Result, key: object = None, most: int = 1) -> Result:
        """Only the newest `most` of a kind stay."""
        # Replaced in one step, since jobs on several threads share a model.
        self._kept[kind] = (*self._kept.get(kind, ()), (key, result))[-most:]
        return result
