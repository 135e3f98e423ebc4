"""Issuing the estimate on screen."""

import threading
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Saved, latest_revision, named
from seedesk.estimates.repricing import estimate_work
from seedesk.evaluation.track_record import share_held
from seedesk.models.model import Model
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.issuing import issue
from seedesk.project.project import Project
from seedesk.ui import preferences
from seedesk.ui.answers.cures import estimate_cure, leaving
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import Note, column, frame, label
from seedesk.ui.widgets.dialogs import FormDialog
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.inputs import NumberEdit, text_box, typed_day
from seedesk.ui.widgets.job_progress import JobProgress
from seedesk.wording.answers import median_sentence, range_sentence, sentences
from seedesk.wording.bids import currency_notices, price_line
from seedesk.wording.changes import price_change
from seedesk.wording.display import Display

_TO_CHECK = ("stale-own-estimate", "only-a-name", "no-cost", "too-fast")
"""The cautions that say that what is about to be promised is not what the user means."""


class IssueDialog(FormDialog):
    def __init__(self, session: Session, parent: QWidget, estimate: Estimate, model: Model) -> None:
        self._session, self._estimate, self._model, plan = session, estimate, model, estimate.plan
        self._name, self._client = QLineEdit(plan.name), QLineEdit(plan.client)
        self._name.setAccessibleName("Name")
        self._author, self._day = QLineEdit(preferences.text("author")), QLineEdit(region().day(date.today()))
        self._revising, self._inherited = Note("small"), ""
        self._assumptions = text_box(plan.scope, 76, say("issuing.client-sees"))
        self._exclusions = text_box(plan.exclusions, 60, say("issuing.client-sees"))
        self._override, self._reason = NumberEdit("Override", "Optional: a figure to issue"), QLineEdit()
        self._reason.setPlaceholderText("Why you override the median. A client never sees it")
        fields: dict[str, QWidget] = {"Name": frame(column(self._name, self._revising, spacing=2))}
        if estimate.is_plan:
            fields["Client"] = self._client
        fields |= {"Author": self._author, "Date": self._day, "Assumptions": self._assumptions}
        if estimate.is_plan:
            fields["Not included"] = self._exclusions
        if not estimate.quote:  # a price is set on its own tab
            fields |= {Display.of(estimate).titled("Override"): self._override, "Reason": self._reason}
        super().__init__(parent, "Issue this estimate", say("issuing.frozen"), fields, "Issue", lambda: None)
        self._jobs, self._previews, records = JobRunner(self), JobRunner(self), JobRunner(self)
        self.figures, self.cautions = label(wrap=True), Banner()
        doubts = [notice for notice in estimate.notices if notice.code in _TO_CHECK]
        cure = partial(estimate_cure, session, parent, estimate)
        self.cautions.tell(
            [*doubts, *currency_notices(estimate)], action=lambda notice: leaving(self, cure(notice))
        )
        self.body.insertLayout(1, column(self.figures, self.cautions))
        self.body.insertWidget(
            self.body.indexOf(self.problem), JobProgress("Issuing", self._jobs, self._jobs.cancel)
        )
        for jobs in (self._jobs, self._previews, records):
            self.finished.connect(jobs.cancel)
        self._name.textEdited.connect(self._name_typed)
        self._show_figures(estimate)
        self._name_typed()
        self._recording = threading.Lock()
        records.start(self._record_ahead, lambda _: None, self.show_problem)

    def accept(self) -> None:
        try:
            day = typed_day(self._day.text())
            if self._override.problem or not day:
                raise SeedeskError(self._override.problem or say("issuing.no-date"))
        except SeedeskError as error:
            self.show_problem(str(error))
            return
        project, plan, typed = self._session.project, self._plan(), self._override.value
        override = None if typed is None else Display.of(self._estimate).typed(typed)
        words = self._author.text(), self._assumptions.toPlainText(), override, self._reason.text()

        def work(job: Job) -> tuple[Saved, Item | Plan]:
            with self._recording:
                return issue(project, self._model, self._estimated(project, plan), day, *words, progress=job)

        self._jobs.start(work, self._issued, self.show_problem)

    def _record_ahead(self, job: Job) -> None:
        """While the user types. The model keeps its track record, so issuing then need not wait for it."""
        with self._recording:
            share_held(self._model, self._estimate.level, job)

    def _issued(self, result: tuple[Saved, Item | Plan]) -> None:
        # The work takes the name, by which a revision and a report find what was issued.
        saved, work = result
        self._session.edit(
            "issue an estimate",
            merge=False,
            saved=saved,
            **{"plan" if self._estimate.is_plan else "item": work},
        )
        preferences.store("author", self._author.text())
        self._session.announced.emit(say("issuing.issued"))
        super().accept()

    def _plan(self) -> Plan:
        plan = replace(self._estimate.plan, name=self._name.text().strip())
        if not self._estimate.is_plan:
            return plan
        scope, exclusions = (box.toPlainText().strip() for box in (self._assumptions, self._exclusions))
        return replace(plan, client=self._client.text().strip(), scope=scope, exclusions=exclusions)

    def _estimated(self, project: Project, plan: Plan) -> Estimate:
        """What is on screen, unless the name is that of another job, whose issued prices then hold."""
        shown, job = self._estimate, named(project.saved, plan.name)
        if shown.is_plan and job and job is not named(project.saved, shown.plan.name):
            return estimate_work(self._model, project.saved, plan, project.confidence, project.costing)
        return replace(shown, plan=plan)

    def _name_typed(self) -> None:
        project, plan = self._session.project, self._plan()
        earlier = latest_revision(project.saved, plan.name)
        self._revising.setText(say("issuing.next-revision", number=earlier.number + 1) if earlier else "")
        # Assumptions follow the name, so that typing another client's takes these away again.
        if self._assumptions.toPlainText() == self._inherited:
            self._inherited = earlier.assumptions if earlier else ""
            self._assumptions.setPlainText(self._inherited)
        self._previews.start(lambda _: self._estimated(project, plan), self._show_figures, self.show_problem)

    def _show_figures(self, estimate: Estimate) -> None:
        change = price_change(estimate, latest_revision(self._session.project.saved, estimate.plan.name))
        answer = sentences(median_sentence(estimate), range_sentence(estimate))
        self.figures.setText("\n".join(filter(None, [answer, price_line(estimate), change])))
