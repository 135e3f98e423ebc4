"""A method's settings, described once for checking, the command line and the Models page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.words import listing


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    """The plain name, with the paper's term beside it."""
    low: float = 0.0
    high: float = 0.0
    whole: bool = False
    words: tuple[str, ...] = ()
    """Words that it takes, beside or in place of a number."""
    default: Any = None
    """What it is when not given. None where the method then picks it from the history."""

    @property
    def numbers(self) -> str:
        return f"a {'whole ' * self.whole}number from {self.low:g} to {self.high:g}"

    def checked(self, value: Any) -> Any:
        if isinstance(value, str) and value in self.words:
            return value
        try:
            number = float(value)
        except (TypeError, ValueError):
            number = float("nan")
        if (
            self.low < self.high
            and self.low <= number <= self.high
            and (number.is_integer() or not self.whole)
        ):
            return int(number) if self.whole else number
        allowed = [f'"{word}"' for word in self.words]
        if self.low < self.high:
            allowed.insert(0, self.numbers)
        raise SeedeskError(f"The setting {self.name} must be {listing(allowed, last='or')}, not {value!r}.")


def checked_settings(known: Sequence[Setting], given: Mapping[str, Any]) -> dict[str, Any]:
    by_name = {setting.name: setting for setting in known}
    for name in given:
        if name not in by_name:
            offer = f"Its settings are {listing(by_name)}." if known else "It needs none."
            raise SeedeskError(f"This method has no setting {name!r}. {offer}")
    return {name: by_name[name].checked(value) for name, value in given.items()}
