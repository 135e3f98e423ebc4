"""`seedesk.train`, and the model that it gives."""

import os
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from seedesk.api.bid_options import BidOptions
from seedesk.api.bids import Bid
from seedesk.api.result import Result
from seedesk.api.track_record import ModelRecord
from seedesk.augmentation.parameters import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.common.readable import Parts, Readable
from seedesk.estimates.estimating import estimate_of
from seedesk.history.drivers import Floats
from seedesk.history.history import History, row_name
from seedesk.importing.new_projects import read_new_projects
from seedesk.learners.registry import DEFAULT_METHOD
from seedesk.models.choice import ModelChoice
from seedesk.models.explaining import Explanation, explain
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.plan import Plan
from seedesk.plans.reading import read_lines


class TrainedModel(Readable, Model):
    """A model that also reads spreadsheets of new projects and explains itself."""

    def estimate(
        self,
        new_projects: str | os.PathLike[str] | pd.DataFrame,
        progress: Progress = unwatched,
        *,
        spent: str | ArrayLike | None = None,
    ) -> Result:
        """Estimate each row of a spreadsheet or DataFrame.

        `spent` is the effort so far, as a column's name or a number for each row. The estimates are then of
        the final effort, given that the work is not finished.
        """
        projects = read_new_projects(
            new_projects, self.history, spent=spent if isinstance(spent, str) else None
        )
        if isinstance(new_projects, pd.DataFrame):
            projects = replace(projects, names=_named_by(new_projects.index, projects.names))
            if isinstance(spent, pd.Series):
                spent = _aligned(spent, new_projects.index)
        if not isinstance(spent, str | None):
            projects = replace(projects, spent=_efforts_so_far(spent, len(projects.names)))
        return Result(self, projects, progress)

    def bid(
        self, lines: str | os.PathLike[str] | pd.DataFrame, *, confidence: float = 0.8, **options: Any
    ) -> Bid:
        """The total, price and dates of a plan with a line for each row. docs/python.md lists the options."""
        chosen, (items, notices) = BidOptions(**options), read_lines(lines, self.history)
        plan, costing = chosen.plan(Plan("", items)), chosen.costing(Costing(), self.history.unit)
        estimate = estimate_of(self, plan, confidence, costing)
        return Bid(replace(estimate, notices=(*notices, *estimate.notices)), self)

    def explain(self) -> Explanation | None:
        """What size and each driver do to effort. None for any method but the recommended one."""
        return explain(self)

    def track_record(
        self, level: float = 0.8, *, by_date: bool = True, progress: Progress = unwatched
    ) -> ModelRecord:
        """How estimates and totals would have held: each from earlier work only, if the history has dates."""
        return ModelRecord(self, level, by_date, progress)

    def __reduce__(self) -> tuple[type, tuple[History, ModelChoice]]:
        """A pickle holds what decides the model, and loading it trains again, to the same answers."""
        return TrainedModel, (self.history, self.choice)

    def _parts(self) -> Parts:
        history, basis = self.history, "guaranteed" if self.guaranteed else "tested"
        method = say("reference.method") if self.on_reference else self.choice.title
        facts = [
            say(f"python.model.{history.items}", method=method, count=len(history.table)),
            say("python.inputs", columns=[each.name for each in history.inputs]) if history.inputs else "",
            say(f"python.ranges.{'reference' if self.on_reference else basis}"),
        ]
        return [*facts, *(notice.message for notice in self.notices)]


def _named_by(index: pd.Index, names: list[str]) -> list[str]:
    """An index of text names the rows that no column names."""
    if index.inferred_type != "string":
        return names
    return [str(index[row]) if name == row_name(row + 1) else name for row, name in enumerate(names)]


def _aligned(spent: pd.Series, index: pd.Index) -> pd.Series:
    """A Series goes by its labels, as everywhere in pandas."""
    if spent.index.equals(index):
        return spent
    if not spent.index.is_unique or not (index.isin(spent.index).all() or spent.index.isin(index).all()):
        raise SeedeskError(say("python.other-index"))
    return spent.reindex(index)


def _efforts_so_far(spent: ArrayLike, rows: int) -> Floats:
    cells = np.array(spent, dtype=object, ndmin=1)
    cells[pd.isna(cells)] = 0
    if cells.shape != (rows,) or not all(
        isinstance(each, Real) and 0 <= float(each) < np.inf for each in cells
    ):
        raise SeedeskError(say("new-projects.spent.no-numbers", rows=rows))
    return cells.astype(float)


def train(
    history: History,
    method: Any = DEFAULT_METHOD,
    *,
    settings: Mapping[str, Any] | None = None,
    augmentation: Augmentation | None = None,
    seed: int = 0,
    changed_since: str | int | float | date | None = None,
    change_note: str = "",
    reference: bool = False,
    progress: Progress = unwatched,
) -> TrainedModel:
    """Learn from a history of at least three finished projects.

    `method` is a name, or any scikit-learn regressor. Copies of that are fitted to log effort, on drivers
    that are logged, standardised and coded one-hot. A pipeline that starts with a ColumnTransformer gets a
    DataFrame of the drivers under their own names instead.
    `changed_since` is the date of a change that you know of, and `change_note` says what it was.
    With `reference`, reference figures stand in where the history is too short, and it may be empty.
    """
    if not isinstance(settings, Mapping | None):
        raise SeedeskError(say("forecast.no-settings", given=repr(settings)))
    if not isinstance(history, History):
        raise SeedeskError(say("model.no-history"))
    since = None if changed_since is None else str(changed_since)
    choice = ModelChoice(
        "", dict(settings or {}), augmentation, seed, since, str(change_note), bool(reference)
    )
    return TrainedModel(history, choice.with_method(method, history.inputs), progress)
