"""What a file leaves open. The wizard asks; the command line and Python refuse and name the option."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.words import listing


@dataclass(frozen=True)
class Question:
    option: str
    """The keyword of `read_history` that settles it."""
    cause: str
    answers: tuple[tuple[Any, str], ...]
    """Each value of the option, with how the file then reads."""

    def spelt(self, spell: Callable[[str, Any], str]) -> str:
        """The whole refusal, with the option as one interface spells it."""
        ways = [
            spell(self.option, value) + (f" for {reading}" if reading not in ("", value) else "")
            for value, reading in self.answers
        ]
        return f"{self.cause} Give {listing(ways, last='or')}." if ways else self.cause


class Unsettled(SeedeskError):
    """A refusal that one option would lift. Its message is in Python's spelling."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question

    def __str__(self) -> str:
        return self.question.spelt(lambda option, value: f"{option}={value!r}")
