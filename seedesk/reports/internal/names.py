"""Past projects' names in the internal document, given or withheld."""

import re
from typing import TypeVar

from seedesk.common.messages import say
from seedesk.history.columns import Kind, Role
from seedesk.history.history import History, project_name

Value = TypeVar("Value")
_SHORTEST = 3
"""A name such as `A` cannot be told from an ordinary word."""


class Names:
    def __init__(self, history: History, withheld: bool, subject: str = "") -> None:
        """The `subject` of the report is no secret from its reader, even once it has joined the history."""
        self.withheld = withheld
        self._history = history
        column = history.with_role(Role.NAME)
        cells = history.records[column.name] if column else None
        # A row with no effort yet can be the subject itself.
        finished = history.records[history.effort].notna()
        known = cells[finished].dropna().unique() if withheld and cells is not None else ()
        names = {_plain(project_name(name, "")) for name in known}
        names.discard(_plain(subject))
        self._secret = sorted((name for name in names if len(name) >= _SHORTEST), key=len, reverse=True)
        self._cleared: dict[str, str] = {}

    def of_row(self, row: int) -> str:
        """Of `history.table`. A project keeps its stand-in throughout the report."""
        return say("documents.past-project", number=row + 1) if self.withheld else self._history.names[row]

    def of_record(self, record_id: int) -> str:
        """Of a row of `history.records` that is not used."""
        if self.withheld:
            return say("documents.name-withheld")
        return self._history.name_of(self._history.records.index.get_loc(record_id))

    def of_item(self, name: str, position: int) -> str:
        """Of an item of a plan, which may be called as a past project was."""
        is_secret = _plain(name) in self._secret
        return say("plans.unnamed-item", number=position + 1) if is_secret else self.clear(name)

    def of_value(self, column: str, theirs: Value, ours: object) -> Value | str:
        """A past project's value of a driver. A category can be a client, so only the item's own is shown."""
        if not isinstance(theirs, str):
            return theirs
        hidden = self.withheld and self._history.column(column).kind == Kind.CATEGORICAL and theirs != ours
        return say("documents.another") if hidden else self.clear(theirs)

    def clear(self, text: str) -> str:
        """All of the user's text passes through here, since a reason or an assumption can name a project."""
        if text not in self._cleared:
            plain, cleared = _plain(text), text
            for name in (name for name in self._secret if name in plain):
                spelt = r"\s+".join(map(re.escape, name.split()))
                # Scripts without spaces have no word boundaries, so only Latin letters and digits count.
                cleared = re.sub(rf"(?<![a-z0-9]){spelt}(?![a-z0-9])", "\0", cleared, flags=re.IGNORECASE)
            self._cleared[text] = (
                cleared.replace("\0", say("documents.name-withheld")) if self._secret else text
            )
        return self._cleared[text]


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
