"""What a file leaves open. The wizard asks; the command line and Python refuse and name the option."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say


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
            spell(self.option, value)
            if reading in ("", value)
            else say("cells.option-for", option=spell(self.option, value), reading=reading)
            for value, reading in self.answers
        ]
        return say("cells.give", cause=self.cause, ways=ways) if ways else self.cause


class Unsettled(SeedeskError):
    """A refusal that one option would lift. Its message is in Python's spelling."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question

    def __str__(self) -> str:
        return self.question.spelt(lambda option, value: f"{option}={value!r}")
