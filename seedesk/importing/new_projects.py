"""Projects to estimate, read by the history's rules."""

import os
from dataclasses import dataclass, field

import pandas as pd

from seedesk.history.columns import Kind
from seedesk.history.history import History
from seedesk.history.notices import Notice


@dataclass(frozen=True, eq=False)
class NewProjects:
    table: pd.DataFrame
    """Typed like `History.table`, with every input of the history under the history's name for it."""
    names: list[str]
    given: pd.DataFrame
    """The same rows with all of the user's own columns, which exports repeat beside the estimates."""
    notices: list[Notice] = field(default_factory=list)


def read_new_projects(source: str | os.PathLike[str] | pd.DataFrame, history: History) -> NewProjects:
    assert isinstance(source, pd.DataFrame)
    kinds = {column.name: float if column.kind == Kind.NUMERIC else "str" for column in history.inputs}
    table = source.reindex(columns=list(kinds)).astype(kinds).reset_index(drop=True)
    return NewProjects(table, [f"Row {i + 1}" for i in range(len(table))], source)
