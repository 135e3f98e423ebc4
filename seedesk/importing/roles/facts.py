"""What the guessing of roles may look at, and what it answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seedesk.common.messages import Message
from seedesk.history.columns import Items, Role
from seedesk.history.drivers import Floats
from seedesk.importing.columns.kinds import Typed
from seedesk.importing.layouts import Layout
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Heading


class Verdict(NamedTuple):
    role: Role
    reason: Message | None = None


Verdicts = Mapping[str, Verdict]
INPUTS = (Role.DRIVER, Role.OWN_ESTIMATE, Role.GROUP)


def with_role(verdicts: Verdicts, role: Role) -> str | None:
    return next((name for name, verdict in verdicts.items() if verdict.role == role), None)


def adding(verdicts: Verdicts, name: str | None, role: Role, reason: Message) -> Verdicts:
    """With a role that only one column can have, unless the role or the column is taken."""
    if name is None or name in verdicts or with_role(verdicts, role):
        return verdicts
    return {**verdicts, name: Verdict(role, reason)}


@dataclass(frozen=True, eq=False)
class Facts:
    table: Table
    layout: Layout | None
    items: Items
    unit: str
    typed: Mapping[str, Typed]
    data: Mapping[str, NDArray[Any]]
    numbers: Mapping[str, Floats]
    """Of every column that holds numbers, whatever kind it was given."""
    effort: Floats
    """Of finished work; NaN in every other row."""
    not_begun: NDArray[np.bool_]

    @property
    def headings(self) -> Mapping[str, Heading]:
        return self.table.headings

    def use(self, name: str) -> str:
        """What the layout says of a column."""
        return self.layout.use(name) if self.layout else ""

    def listed(self, use: str, names: Iterable[str]) -> list[str]:
        return self.layout.with_use(use, names) if self.layout else []

    def free(self, verdicts: Verdicts) -> list[str]:
        return [name for name in self.typed if name not in verdicts]
