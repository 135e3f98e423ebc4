"""`seedesk.open_project`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from seedesk.api.bid_options import BidOptions, Day, as_day
from seedesk.api.bids import Bid
from seedesk.api.progress import JobProgress
from seedesk.api.track_record import ModelRecord
from seedesk.common.errors import SeedeskError
from seedesk.common.files import PROJECT_ENDING, is_project
from seedesk.common.messages import say
from seedesk.common.readable import Parts, Readable
from seedesk.estimates.closing import Closing
from seedesk.estimates.final_rows import final_effort
from seedesk.estimates.issued import (
    Revision,
    Saved,
    SavedEstimate,
    job_named,
    revision_named,
    without_outcome,
)
from seedesk.estimates.matching import with_source
from seedesk.estimates.repricing import estimate_work
from seedesk.estimates.updating import standing_of, updated, with_recorded, without_last
from seedesk.evaluation.job_outcomes import job_outcomes, outcome_totals
from seedesk.evaluation.own_record import OwnRecord
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.plan import Plan
from seedesk.plans.updates import LineStatus
from seedesk.project.finishing import closed, finish_day, reopened
from seedesk.project.issuing import revised_lines, with_plan_issued
from seedesk.project.overwriting import check_target, is_same_file, spreadsheets_of
from seedesk.project.plan_list import all_plans, plan_named
from seedesk.project.project import Project
from seedesk.project.project_file import load_project, save_project

_FIGURES = "median", "low", "high", "confidence", "p80", "override", "cost", "price", "actual"
_COLUMNS = {"name": "str", "revision": "int64", "issued": "datetime64[us]", "author": "str", "unit": "str"}
_COLUMNS |= dict.fromkeys(_FIGURES, "float64")
Sheet: TypeAlias = str | os.PathLike[str] | pd.DataFrame


class OpenedProject(Readable):
    """A project's history, plans and jobs. What is done to it reaches its file only through `save`."""

    def __init__(self, project: Project, path: Path | None = None) -> None:
        self._project, self._path, self._stored = project, path, path and path.read_bytes()
        self._trained: Model | None = None

    @property
    def history(self) -> History:
        return self._project.history

    @property
    def saved(self) -> pd.DataFrame:
        """A row for each issued revision, with its numbers as issued. An unbounded range is 0 to inf."""
        rows = [_row(saved, revision) for saved in self._project.saved for revision in saved.revisions]
        return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)

    @property
    def plans(self) -> list[str]:
        return [plan.name for plan in all_plans(self._project)]

    def bid(self, name: str, lines: Sheet | None = None, **options: Any) -> Bid:
        """A saved plan by today's history, with these lines and options in place of its own."""
        return self._bid(name, lines, BidOptions(**options))[0]

    def issue(
        self,
        name: str,
        lines: Sheet | None = None,
        *,
        day: Day | None = None,
        author: str = "",
        client: str | None = None,
        scope: str | None = None,
        exclusions: str | None = None,
        **options: Any,
    ) -> Bid:
        """Keep that bid as the next revision, with its plan, its rates and the words for its quotation."""
        bid, costing = self._bid(name, lines, BidOptions(**options))
        model, project = self._model(), replace(self._project, costing=costing)
        words = author, client, scope, exclusions
        self._project = with_plan_issued(project, model, bid.estimate, as_day(day), *words)
        return Bid(bid.estimate, model, job_named(self._project.saved, name).latest.change)

    def issued(self, name: str, revision: int | None = None) -> Bid:
        """As it was issued. By default the latest revision."""
        found = revision_named(self._project.saved, name, revision)
        return Bid(found.estimate, None, found.change)

    def update(
        self, name: str, rows: Sheet | float, *, day: Day | None = None, correct: bool = False
    ) -> JobProgress:
        """Record all that is spent so far: by line, or as one number for a job of one line."""
        project, job = self._project, job_named(self._project.saved, name)
        update = replace(job.update, day=as_day(day))
        if not isinstance(rows, str | os.PathLike | pd.DataFrame):
            if len(update.items) > 1:
                raise SeedeskError(say("updates.by-line-please", name=job.name))
            update, notices = replace(update, statuses=(LineStatus(float(rows)),)), list[Notice]()
        else:
            update, notices = with_source(job, update, rows, project.history, project.recipe)
        standing = standing_of(self._model(), job, update, project.confidence)
        self._keep(with_recorded(project.saved, job, standing, correcting=correct))
        return JobProgress(job_named(self._project.saved, name), notices)

    def undo_update(self, name: str) -> None:
        self._keep(without_last(self._project.saved, job_named(self._project.saved, name)))

    def progress(self, name: str) -> JobProgress:
        """As its last update was recorded."""
        return JobProgress(updated(job_named(self._project.saved, name)))

    def close(
        self,
        name: str,
        actual: Sheet | float | None = None,
        *,
        day: Day | None = None,
        cost: float | None = None,
        invoiced: float | None = None,
    ) -> list[Notice]:
        """Record the final effort, as one number or by line, and add the job to the history.

        By default it is what the latest update has spent. `day` is when the work finished.
        """
        project, job = self._project, job_named(self._project.saved, name)
        notices, finished = list[Notice](), as_day(day) if day else finish_day(job)
        if isinstance(actual, str | os.PathLike | pd.DataFrame):
            update = replace(job.update, day=as_day(day))
            update, notices = with_source(job, update, actual, project.history, project.recipe, closing=True)
            job = replace(job, draft=update)
            finished, actual = as_day(day), final_effort(job) or None
        closing = Closing(finished, _number(cost), _number(invoiced))
        done = closed(project, job, _number(actual), closing)
        self._keep(done.saved, history=done.history)
        return [*done.notices, *notices]

    def reopen(self, name: str) -> None:
        """Take a closed job out of the history again. Its revisions and updates stay."""
        history, saved = reopened(self._project, job_named(self._project.saved, name))
        self._keep(saved, history=history)

    @property
    def outcomes(self) -> pd.DataFrame:
        """Bid against outcome, with a row for each closed job. NaN is what is not known."""
        return job_outcomes(self._project.saved)

    @property
    def outcome_totals(self) -> pd.DataFrame:
        """The money of `outcomes` in all, with a row for each currency."""
        return outcome_totals(self.outcomes)

    def track_record(self, level: float | None = None, *, by_date: bool = True) -> ModelRecord:
        """How the estimates and totals of its model would have held. By default at its own confidence."""
        return ModelRecord(self._model(), self._project.confidence if level is None else level, by_date)

    def own_record(self, by: str = "year") -> pd.DataFrame:
        """How the firm's own estimates turned out, by "year", "client", "type" or a column of categories."""
        return OwnRecord(self.history, self._project.saved).by(by)

    @property
    def own_trend(self) -> str:
        """Whether the firm's own estimating is getting "better" or "worse", or else "unclear"."""
        return OwnRecord(self.history, self._project.saved).trend().verdict

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """By default where it came from. Work that it has not seen is never overwritten."""
        target = Path(path) if path else self._path
        if target is None or not is_project(target):
            raise SeedeskError(say("window.project-ending", ending=PROJECT_ENDING))
        if not (self._path and is_same_file(target, self._path)):
            check_target(target, spreadsheets_of(self._project, self._path))
        elif target.read_bytes() != self._stored:
            raise SeedeskError(say("files.changed-elsewhere", name=target.name))
        self._path, self._stored = target.resolve(), save_project(self._project, target)

    def _parts(self) -> Parts:
        return [
            say("python.project-in", name=self._path.name) if self._path else say("python.project"),
            say(f"python.history.{self.history.items}", count=len(self.history.table)),
            say("python.plans", names=self.plans) if self.plans else "",
            self.saved[["name", "revision", "median", "low", "high", "price", "actual"]].dropna(
                axis=1, how="all"
            ),
        ]

    def _bid(self, name: str, lines: Sheet | None, chosen: BidOptions) -> tuple[Bid, Costing]:
        project, plan = self._project, plan_named(self._project, name)
        notices = list[Notice]()
        if lines is not None:
            items, notices = revised_lines(project, self._model(), name, lines)
            plan = replace(plan or Plan(name.strip()), items=tuple(items))
        if plan is None:
            raise SeedeskError(say("plans.not-saved", name=name))
        model, costing = self._model(), chosen.costing(project.costing, project.history.unit)
        estimate = estimate_work(model, project.saved, chosen.plan(plan), project.confidence, costing)
        model = without_outcome(model, project.saved, name)
        return Bid(replace(estimate, notices=(*notices, *estimate.notices)), model), costing

    def _model(self) -> Model:
        if self._trained is None or self._trained.history is not self.history:
            self._trained = Model(self.history, self._project.model)
        return self._trained

    def _keep(self, saved: Saved, **changes: Any) -> None:
        self._project = replace(self._project, saved=saved, from_command=False, **changes)


def open_project(path: str | os.PathLike[str]) -> OpenedProject:
    """Read a .seedesk file of any released format."""
    return OpenedProject(load_project(path), Path(path).resolve())


def new_project(unit: str = "hours", size: str | None = None) -> OpenedProject:
    """A project with no history yet, which estimates from reference figures until its own record takes over.

    `unit` is hours, days, weeks or months. `size` adds a driver: "function points" or "lines of code".
    """
    return OpenedProject(Project.without_history(unit, size))


def _number(given: Any) -> float | None:
    try:
        return None if given is None else float(given)
    except (TypeError, ValueError) as error:
        raise SeedeskError(say("closing.no-number", given=repr(given))) from error


def _row(saved: SavedEstimate, revision: Revision) -> tuple[object, ...]:
    estimate = revision.estimate
    about = saved.name, revision.number, revision.issued, revision.author, estimate.unit
    figures = estimate.effort.median, *estimate.ends, estimate.level, estimate.effort.percentile(80)
    price = estimate.quote and estimate.quote.price
    return *about, *figures, revision.override, revision.cost, price, saved.actual
