"""`seedesk.open_project`."""

import os
from dataclasses import dataclass, field

import pandas as pd

from seedesk.estimates.issued import Revision, SavedEstimate
from seedesk.history.history import History
from seedesk.project.project_file import load_project

_COLUMNS = {
    "name": "str",
    "revision": "int64",
    "issued": "datetime64[us]",
    "author": "str",
    "unit": "str",
    **dict.fromkeys(("median", "low", "high", "confidence", "p80", "override", "cost", "actual"), "float64"),
}


@dataclass(frozen=True, eq=False)
class OpenedProject:
    history: History
    saved: pd.DataFrame = field(repr=False)
    """A row for each issued revision, with its numbers as issued. An unbounded range is 0 to inf."""


def open_project(path: str | os.PathLike[str]) -> OpenedProject:
    """Read a .seedesk file of any released format. The file is never changed."""
    project = load_project(path)
    rows = [_row(saved, revision) for saved in project.saved for revision in saved.revisions]
    return OpenedProject(project.history, pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS))


def _row(saved: SavedEstimate, revision: Revision) -> tuple[object, ...]:
    estimate = revision.estimate
    about = saved.name, revision.number, revision.issued, revision.author, estimate.unit
    figures = estimate.effort.median, *estimate.ends, estimate.level, estimate.effort.percentile(80)
    return *about, *figures, revision.override, revision.cost, saved.actual
