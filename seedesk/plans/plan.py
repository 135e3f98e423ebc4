"""Several items that are bid together."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

from seedesk.common.errors import SeedeskError
from seedesk.plans.items import Item


@dataclass(frozen=True)
class Plan:
    name: str = ""
    items: tuple[Item, ...] = ()
    shared_error: float | None = None
    """The share of each item's error that all items have in common. None: as measured from the history."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", tuple(self.items))
        check_shared_error(self.shared_error)

    def to_data(self) -> dict[str, Any]:
        items = [item.to_data() for item in self.items]
        return {"name": self.name, "items": items, "shared_error": self.shared_error}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["name"], tuple(map(Item.from_data, data["items"])), data["shared_error"])


def check_shared_error(share: float | None) -> None:
    if share is not None and not (isinstance(share, Real) and 0 <= float(share) <= 1):
        raise SeedeskError(f"The shared error lies between 0 and 1, such as 0.2 for 20%, not {share!r}.")
