"""Sentences for the user, made from a key and arguments. Their wording is in resources/words.

The key `files.disk-full` is the entry `disk-full` of files.toml. An entry that is a table of `one` and
`other` is chosen by the argument `count`. A field is filled according to its value and its format:

    {name}          text as it is, a number as recorded, a date, another Message, or a list as "A, B and C"
    {x:figure}      an estimate, rounded: 4,200
    {x:percent}     0.8 as 80%
    {x:plain}       a year or a row number, with no grouping
    {x:entered}     a driver's value, which may be a year
    {x:date}        a date given as ISO 8601 text, as in a message that is saved
    {x:.2f}         any number format of Python's, with the user's marks
    {names:or}      a list. Also `quoted`, and a number for the most that are named: {names:quoted or 3}
"""

import tomllib
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from numbers import Real
from string import Formatter
from typing import Any

from seedesk.common.figures import entered, exact, figure, percent, recorded
from seedesk.common.region import region
from seedesk.common.resources import shipped

_MOST_LISTED = 6
_LONGEST_QUOTED = 50
"""Characters of a name in a list. A task's title can be a paragraph."""


@dataclass(frozen=True)
class Message:
    """A sentence before it is worded. Compare messages by their keys."""

    key: str
    arguments: "dict[str, str | int | float | Message | list[str | int | float | Message]]" = field(
        default_factory=dict, hash=False
    )

    def __str__(self) -> str:
        return say(self.key, **self.arguments)


def message(key: str, /, **arguments: Any) -> Message:
    return Message(key, arguments)


def say(key: str, /, **arguments: Any) -> str:
    template = entry(key)
    if not isinstance(template, str):
        template = template["one" if arguments["count"] == 1 else "other"]
    return _FIELDS.vformat(template, (), arguments)


def entry(key: str) -> Any:
    """The template for a key, or its table of plural forms."""
    topic, *path = key.split(".")
    found = _topic(topic)
    for name in path:
        found = found[name]
    return found


@cache
def _topic(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped(f"resources/words/{name}.toml").read_text(encoding="utf-8"))


class _Fields(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, list | tuple):
            return self._list(value, spec.split())
        if spec == "date":
            value = date.fromisoformat(str(value)[:10])
        if isinstance(value, date):
            return region().day(value)
        if not isinstance(value, Real):
            return str(value)
        if spec == "plain":
            return region().number(float(value), ".15g")
        if not spec:
            return exact(recorded(float(value)))
        worded = {"entered": entered, "figure": figure, "percent": percent}.get(spec)
        return worded(float(value)) if worded else region().number(float(value), spec)

    def _list(self, values: list[Any] | tuple[Any, ...], options: list[str]) -> str:
        most = next((int(option) for option in options if option.isdecimal()), _MOST_LISTED)
        named = values[: most - 1] if len(values) > most else values
        names = [self.format_field(value, "plain" if "plain" in options else "") for value in named]
        if "quoted" in options:
            names = [say("lists.quoted", text=_cut(name)) for name in names]
        if len(named) < len(values):
            names.append(say("lists.more", count=len(values) - len(named)))
        if len(names) < 2:
            return "".join(names)
        return say("lists.or" if "or" in options else "lists.and", most=", ".join(names[:-1]), last=names[-1])


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_QUOTED else f"{name[: _LONGEST_QUOTED - 1].rstrip()}…"


_FIELDS = _Fields()
