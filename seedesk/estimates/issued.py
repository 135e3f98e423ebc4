"""Estimates as they were issued. Their numbers are frozen: nothing here needs a model."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.estimates.changes import Change, change_between
from seedesk.estimates.closing import ClosedRow, Closing, PartDone
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.standing import Standing
from seedesk.forecast.tabulated import tabulated
from seedesk.history.edits import without_rows
from seedesk.history.history import History
from seedesk.importing.twins import Twins
from seedesk.models.model import Model
from seedesk.plans.updates import Update


@dataclass(frozen=True)
class Revision:
    number: int
    """From 1."""
    issued: date
    author: str
    assumptions: str
    estimate: Estimate
    override: float | None = None
    override_reason: str = ""
    cost: float | None = None
    """Of `figure`, as it was issued."""
    change: Change | None = None
    """Since the revision before, for a plan."""
    logo: bytes = b""
    """A PNG picture, kept so that the revision reprints the same."""
    share_held: float | None = None
    """Of the history's ranges at this level, as the track record then showed it."""

    @property
    def figure(self) -> float:
        """What was promised."""
        return self.estimate.effort.median if self.override is None else self.override

    @property
    def bid(self) -> float:
        """The effort that the job is to stay within: a plan's P80, or else `figure`."""
        return self.estimate.bridge.bid if self.estimate.bridge and self.override is None else self.figure


@dataclass(frozen=True)
class SavedEstimate:
    name: str
    revisions: tuple[Revision, ...]
    """From the first to the latest."""
    actual: float | None = None
    """The final effort, in the unit of the latest revision. A job that has one is closed."""
    standings: tuple[Standing, ...] = ()
    """One for each update, from the first to the latest."""
    draft: Update | None = None
    """The next update, while it is being entered."""
    closing: Closing | None = None
    """Project files of format 1 have only the `actual`."""
    known_work: bytes | None = None
    """What the history held at the first issue, as estimates/known_work.py keeps it. Older files lack it."""

    def __post_init__(self) -> None:
        numbers = [revision.number for revision in self.revisions]
        if not numbers or numbers != [*range(1, len(numbers) + 1)]:
            raise ValueError("a saved estimate has revisions, numbered from 1")
        if any(standing.revision not in numbers for standing in self.standings):
            raise ValueError("an update is measured against a revision")

    @property
    def latest(self) -> Revision:
        return self.revisions[-1]

    @property
    def part_done(self) -> PartDone | None:
        """With this, the issued figure and range are of more work than was done."""
        return self.closing.part if self.closing else None

    @property
    def began(self) -> date:
        """Its planned start, or else its first issue, unless an update shows that work began sooner."""
        planned = self.latest.estimate.plan.schedule.start or self.revisions[0].issued
        return min([planned, *(each.update.day for each in self.standings)])

    @cached_property
    def update(self) -> Update:
        """The latest word on the job, recorded or not, on the lines of the latest revision."""
        estimate = self.latest.estimate
        lines = (
            estimate.plan.items
            if estimate.is_plan
            else [replace(estimate.item, name=self.name, typical=True)]
        )
        known = self.draft or (self.standings[-1].update if self.standings else Update(date.today(), (), ()))
        return known.on_lines(lines)


Saved = tuple[SavedEstimate, ...]


def named(saved: Saved, name: str) -> SavedEstimate | None:
    return next((each for each in saved if each.name.casefold() == name.strip().casefold()), None)


def latest_revision(saved: Saved, name: str) -> Revision | None:
    return job.latest if (job := named(saved, name)) else None


def job_named(saved: Saved, name: str) -> SavedEstimate:
    if (found := named(saved, name)) is None:
        names = [each.name for each in saved]
        raise SeedeskError(
            say("issuing.not-issued" if saved else "issuing.none-issued", name=name, names=names)
        )
    return found


def revision_named(saved: Saved, name: str, number: int | None) -> Revision:
    found = job_named(saved, name)
    if number is not None and not 1 <= number <= len(found.revisions):
        raise SeedeskError(
            say("issuing.no-revision", name=found.name, number=number, latest=len(found.revisions))
        )
    return found.revisions[(number or 0) - 1]


def revision_for(saved: Saved, estimate: Estimate) -> Revision | None:
    """The latest revision of this very work at these rates. A name alone can outlive its client."""
    name = estimate.plan.name
    earlier = latest_revision(saved, name)
    is_same = earlier and replace(earlier.estimate.work, name=name) == estimate.work
    return earlier if earlier and is_same and earlier.estimate.costing == estimate.costing else None


def rows_in_history(history: History, saved: Saved) -> list[tuple[SavedEstimate, ClosedRow, int]]:
    """The id that each row of a closed job has now, if the history still has it."""
    rows = [(job, row) for job in saved if job.actual for row in _closed_rows(job, job.actual)]
    if not rows:
        return []
    twins, rows = Twins(history), sorted(rows, key=lambda pair: pair[1].in_spreadsheet)
    found = [(job, row, twins.take_again(row.name, row.effort, job.name, row.id)) for job, row in rows]
    return [(job, row, at) for job, row, at in found if at is not None]


def _closed_rows(job: SavedEstimate, actual: float) -> tuple[ClosedRow, ...]:
    """Format 1 added a job under its own name, if at all."""
    return job.closing.rows if job.closing else (ClosedRow(job.name, actual, job.latest.override),)


def without_outcome(model: Model, saved: Saved, name: str, progress: Progress = unwatched) -> Model:
    """The model for work of this name. A closed job is in the history, and must not predict itself."""
    if (job := named(saved, name)) is None or job.actual is None:
        return model

    def trained() -> Model | None:
        rows = [at for its_job, _, at in rows_in_history(model.history, saved) if its_job is job]
        return Model(without_rows(model.history, rows), model.choice, progress) if rows else None

    return model.memo.get("without a job", trained, (job.name, job.actual, job.closing)) or model


def change_since(
    model: Model, saved: Saved, name: str, estimate: Estimate, progress: Progress = unwatched
) -> Change | None:
    """From the latest revision of this name to the estimate, which is by this model."""
    if (earlier := latest_revision(saved, name)) is None:
        return None
    model = without_outcome(model, saved, name, progress)
    return change_between(model, earlier.estimate, earlier.number, estimate, progress)


def with_issued(
    saved: Saved,
    estimate: Estimate,
    name: str,
    issued: date,
    author: str = "",
    assumptions: str = "",
    override: float | None = None,
    reason: str = "",
    change: Change | None = None,
    logo: bytes = b"",
    share_held: float | None = None,
    known_work: bytes | None = None,
) -> Saved:
    """A name that was issued before gets a new revision. `override` is in the history's unit."""
    name, earlier = name.strip(), named(saved, name)
    if not name:
        raise SeedeskError(say("issuing.no-name"))
    if earlier and earlier.actual is not None:
        raise SeedeskError(say("issuing.finished", name=earlier.name))
    if override is not None and not override > 0:
        raise SeedeskError(say("issuing.no-override"))
    if override is not None and not reason.strip():
        raise SeedeskError(say("issuing.no-reason"))
    before, price = earlier.revisions if earlier else (), estimate.costing.price(estimate.unit)
    revision = Revision(
        len(before) + 1,
        issued,
        author.strip(),
        assumptions.strip(),
        _frozen(estimate, name),
        override,
        "" if override is None else reason.strip(),
        price and price * (override or estimate.effort.median),
        change,
        logo,
        share_held,
    )
    if earlier is None:
        return (*saved, SavedEstimate(name, (revision,), known_work=known_work))
    return with_job(saved, replace(earlier, revisions=(*before, revision)))


def _frozen(estimate: Estimate, name: str) -> Estimate:
    """Notices are not kept: they can name a past project, which would then outlive its deletion."""
    duration, level = estimate.duration, estimate.level
    return replace(
        estimate,
        plan=replace(estimate.plan, name=name),
        effort=tabulated(estimate.effort, level),
        duration=duration and replace(duration, forecast=tabulated(duration.forecast, level)),
        lines=tuple(replace(line, cautions=()) for line in estimate.lines),
        notices=(),
    )


def with_job(saved: Saved, new: SavedEstimate) -> Saved:
    return tuple(new if each.name == new.name else each for each in saved)
