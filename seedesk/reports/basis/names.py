"""Past projects' names, given or withheld."""

import re

from seedesk.history.columns import Kind, Role
from seedesk.history.history import History, project_name

_WITHHELD = "[name withheld]"
_SHORTEST = 3
"""A name such as `A` cannot be told from an ordinary word."""


class Names:
    def __init__(self, history: History, withheld: bool, subject: str = "") -> None:
        """The `subject` of the report is no secret from its reader, even once it has joined the history."""
        self.withheld = withheld
        self._history = history
        column = history.with_role(Role.NAME)
        self._cells = history.records[column.name] if column else None
        finished = history.records[
            history.effort
        ].notna()  # a row with no effort yet can be the subject itself
        known = self._cells[finished].dropna().unique() if withheld and self._cells is not None else ()
        names = {" ".join(project_name(name, "").lower().split()) for name in known}
        names.discard(" ".join(subject.lower().split()))
        self._secret = sorted((name for name in names if len(name) >= _SHORTEST), key=len, reverse=True)
        self._cleared: dict[str, str] = {}

    def of_row(self, row: int) -> str:
        """Of `history.table`. A project keeps its stand-in throughout the report."""
        return f"Past project {row + 1}" if self.withheld else self._history.names[row]

    def of_record(self, record_id: int) -> str:
        """Of a row of `history.records` that is not used."""
        if self.withheld:
            return "Name withheld"
        return project_name(None if self._cells is None else self._cells[record_id], f"Row {record_id}")

    def of_item(self, name: str, position: int) -> str:
        """Of an item of a plan, which may be called as a past project was."""
        return f"Item {position + 1}" if self.clear(name) == _WITHHELD else self.clear(name)

    def of_value(self, column: str, theirs: str, ours: object) -> str:
        """A past project's value of a driver. A category can be a client, so only the item's own is shown."""
        hidden = self.withheld and self._history.column(column).kind == Kind.CATEGORICAL and theirs != ours
        return "another" if hidden else self.clear(theirs)

    def clear(self, text: str) -> str:
        """All of the user's text passes through here, since a reason or an assumption can name a project."""
        if text not in self._cleared:
            plain, cleared = " ".join(text.lower().split()), text
            for name in (name for name in self._secret if name in plain):
                spelt = r"\s+".join(map(re.escape, name.split()))
                # Scripts without spaces have no word boundaries, so only Latin letters and digits count.
                cleared = re.sub(rf"(?<![a-z0-9]){spelt}(?![a-z0-9])", "\0", cleared, flags=re.IGNORECASE)
            self._cleared[text] = cleared.replace("\0", _WITHHELD) if self._secret else text
        return self._cleared[text]
