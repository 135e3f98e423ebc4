"""A method's settings, described once for checking, the command line and the Models page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say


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
        return say(
            "methods.whole-number" if self.whole else "methods.any-number", low=self.low, high=self.high
        )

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
        raise SeedeskError(say("methods.wrong-setting", name=self.name, allowed=allowed, value=repr(value)))


def checked_settings(known: Sequence[Setting], given: Mapping[str, Any]) -> dict[str, Any]:
    by_name = {setting.name: setting for setting in known}
    for name in given:
        if name not in by_name:
            key = "methods.unknown-setting" if known else "methods.needs-no-setting"
            raise SeedeskError(say(key, name=str(name), names=list(by_name)))
    return {name: by_name[name].checked(value) for name, value in given.items()}
