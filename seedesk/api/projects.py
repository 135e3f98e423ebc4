"""`seedesk.open_project`."""

import os
from typing import Any

import pandas as pd

from seedesk.api.bid_options import BidOptions
from seedesk.api.bids import Bid
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.issued import Revision, SavedEstimate, revision_named
from seedesk.models.model import Model
from seedesk.project.plan_list import all_plans, plan_named
from seedesk.project.project import Project
from seedesk.project.project_file import load_project

_COLUMNS = {
    "name": "str",
    "revision": "int64",
    "issued": "datetime64[us]",
    "author": "str",
    "unit": "str",
    **dict.fromkeys(
        ("median", "low", "high", "confidence", "p80", "override", "cost", "price", "actual"), "float64"
    ),
}


class OpenedProject:
    def __init__(self, project: Project) -> None:
        self._project, self.history = project, project.history
        rows = [_row(saved, revision) for saved in project.saved for revision in saved.revisions]
        self.saved = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
        """A row for each issued revision, with its numbers as issued. An unbounded range is 0 to inf."""
        self.plans = [plan.name for plan in all_plans(project)]

    def bid(self, name: str, **options: Any) -> Bid:
        """A saved plan by today's history, with any of its options overruled as for `model.bid`."""
        project, chosen = self._project, BidOptions(**options)
        if (plan := plan_named(project, name)) is None:
            raise SeedeskError(say("plans.not-saved", name=name))
        model, costing = (
            Model(project.history, project.model),
            chosen.costing(project.costing, self.history.unit),
        )
        return Bid(estimate_of(model, chosen.plan(plan), project.confidence, costing), model)

    def issued(self, name: str, revision: int | None = None) -> Bid:
        """As it was issued. By default the latest revision."""
        found = revision_named(self._project.saved, name, revision)
        return Bid(found.estimate, None, found.change)


def open_project(path: str | os.PathLike[str]) -> OpenedProject:
    """Read a .seedesk file of any released format. The file is never changed."""
    return OpenedProject(load_project(path))


def new_project(unit: str = "hours", size: str | None = None) -> OpenedProject:
    """A project with no history yet, which estimates from reference figures until its own record takes over.

    `unit` is hours, days, weeks or months. `size` adds a driver: "function points" or "lines of code".
    """
    return OpenedProject(Project.without_history(unit, size))


def _row(saved: SavedEstimate, revision: Revision) -> tuple[object, ...]:
    estimate = revision.estimate
    about = saved.name, revision.number, revision.issued, revision.author, estimate.unit
    figures = estimate.effort.median, *estimate.ends, estimate.level, estimate.effort.percentile(80)
    return (
        *about,
        *figures,
        revision.override,
        revision.cost,
        estimate.quote and estimate.quote.price,
        saved.actual,
    )
