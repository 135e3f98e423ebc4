"""Closing a job: its actuals, and what they will do to the history."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import significant
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.closing import Closing
from seedesk.estimates.final_rows import final_effort
from seedesk.estimates.issued import Saved, SavedEstimate, job_named, named
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.project.clients import known_clients, proposed_client
from seedesk.project.finishing import Closed, closed, finish_day, reopened
from seedesk.project.plan_list import plan_named, taking_up
from seedesk.ui.answers.cures import leaving
from seedesk.ui.jobs import JobRunner
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import Choice
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog
from seedesk.ui.widgets.inline_messages import Action, Banner
from seedesk.ui.widgets.inputs import NumberEdit, typed_day
from seedesk.wording.display import Display, titled
from seedesk.wording.revisions import issued_sentence

_WIDTH = 620
"""Four notices must fit a low screen."""


class CloseDialog(FormDialog):
    def __init__(self, session: Session, parent: QWidget, job: SavedEstimate) -> None:
        self._session, self._job, issued = session, job, job.latest.estimate
        self._display = display = Display.of(issued)
        self._actual, self._day = NumberEdit("Final effort"), QLineEdit(region().day(finish_day(job)))
        offered = job.actual or final_effort(job) or None
        self._actual.show_value(offered and significant(display.shown(offered), 7))
        self._cost = NumberEdit(
            "Actual cost", "Blank: the effort at its rate" if display.priced else "Optional"
        )
        self._price = (
            say("closing.blank-price", price=display.price(issued.quote.price)) if issued.quote else ""
        )
        self._invoiced = NumberEdit("Invoiced", self._price or "Optional")
        fields: dict[str, QWidget] = {
            display.titled("Final effort"): self._actual,
            "Finished on": self._day,
            titled("Actual cost", issued.costing.currency): self._cost,
            titled("Invoiced", issued.costing.currency): self._invoiced,
        }
        self._client = _client_field(session.project.history, job)
        if self._client is not None:
            fields[self._client.accessibleName()] = self._client
        advice = say("closing.ask", name=job.name, issued=issued_sentence(job.latest))
        super().__init__(parent, "Close the job", advice, fields, "Close the job", lambda: None)
        self.setMinimumWidth(_WIDTH)
        self.preview, self._jobs = Banner(most=4), JobRunner(self)
        self.body.insertWidget(self.body.indexOf(self.problem), self.preview)
        self.finished.connect(self._jobs.cancel)
        for field in (self._actual, self._day):
            field.textEdited.connect(self._look_ahead)
        self._look_ahead()

    def accept(self) -> None:
        """Matching rows by name takes a second in the longest histories."""
        try:
            close = self._closing()
        except SeedeskError as error:
            self.show_problem(str(error))
        else:
            self._jobs.start(lambda _: close(), self._accept_with, self._refuse)

    def _accept_with(self, done: Closed) -> None:
        self._session.edit("close a job", history=done.history, saved=done.saved)
        self._session.announced.emit(say("closing.closed"))
        super().accept()

    def _closing(self) -> Callable[[], Closed]:
        """Reads the fields now, for work that can be done on another thread."""
        if problem := self._actual.problem or self._cost.problem or self._invoiced.problem:
            raise SeedeskError(problem)
        if self._actual.value is None:
            raise SeedeskError(say("closing.no-actual", name=self._job.name))
        if not (day := typed_day(self._day.text())):
            raise SeedeskError(say("closing.no-day"))
        if day < self._job.began:  # a slip of the hand here, though a program may enter old jobs so
            raise SeedeskError(say("closing.before-start", day=day, began=self._job.began))
        actual = self._display.typed(self._actual.value)
        closing = Closing(day, self._cost.value, self._invoiced.value)
        client = None if self._client is None else self._client.currentText().strip()
        return partial(closed, self._session.project, self._job, actual, closing, client)

    def _look_ahead(self) -> None:
        def show(done: Closed) -> None:
            self._show_preview(done.notices)
            is_whole = not job_named(done.saved, self._job.name).part_done
            self._invoiced.setPlaceholderText(self._price if self._price and is_whole else "Optional")

        self.problem.hide()
        try:
            close = self._closing()
        except SeedeskError:  # half typed
            self._jobs.cancel()
            self._show_preview([])
        else:
            self._jobs.start(lambda _: close(), show, self._refuse)

    def _refuse(self, problem: str) -> None:
        self._show_preview([])
        self.show_problem(problem)

    def _cure(self, notice: Notice) -> Action | None:
        if notice.code in ("differs", "other-unit"):
            return leaving(self, ("Open the history", partial(self._session.go_to, "History")))
        if notice.code.startswith("needs-lines") or notice.code == "carried-over":
            return leaving(
                self, ("Show progress", partial(open_job, self._session, self._job, at_progress=True))
            )
        return None

    def _show_preview(self, notices: list[Notice]) -> None:
        self.preview.tell(notices, "info", self._cure)


def _client_field(history: History, job: SavedEstimate) -> Choice | None:
    if (proposed := proposed_client(history, job)) is None:
        return None
    field = Choice("Client in the history")
    field.setEditable(True)
    field.setCompleter(QCompleter(field))  # an empty one, or a typed “Oak” would become “Oakley”
    field.addItems([*dict.fromkeys([proposed, job.latest.estimate.plan.client, *known_clients(history)])])
    return field


def open_job(session: Session, job: SavedEstimate, at_progress: bool = False) -> None:
    """Work of the job's name is kept as it is, since it can hold the start of the next revision."""
    project, issued = session.project, job.latest.estimate
    if issued.is_plan:
        plan = plan_named(project, job.name)
        work = taking_up(project, plan if plan and plan.items else issued.plan, replacing=True)
    else:
        work = {"item": project.item if named((job,), project.item.name) else issued.work}
    session.edit("take up a job", **work)
    has_begun = at_progress or job.draft or job.standings or job.actual
    session.go_to("Plan" if issued.is_plan else "Estimate", "Progress" if has_begun else "")


def ask_to_close(session: Session, parent: QWidget, job: SavedEstimate) -> None:
    open_dialog(CloseDialog(session, parent, job))


def reopen(session: Session, jobs: JobRunner, job: SavedEstimate, refuse: Callable[[str], object]) -> None:
    project = session.project

    def done(result: tuple[History, Saved]) -> None:
        if session.project is project:
            session.edit("reopen a job", history=result[0], saved=result[1])
            session.announced.emit(say("closing.reopened"))

    jobs.start(lambda _: reopened(project, job), done, refuse)
