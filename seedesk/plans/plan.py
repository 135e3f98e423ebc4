"""Several items that are bid together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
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

    def with_items(self, items: Sequence[Item]) -> "Plan":
        """An emptied plan starts afresh, or the next client's would carry this one's name."""
        return replace(self, items=tuple(items)) if items else Plan()


def check_shared_error(share: float | None) -> None:
    if share is not None and not (isinstance(share, Real) and 0 <= float(share) <= 1):
        raise SeedeskError(say("plans.no-share", given=repr(share)))
