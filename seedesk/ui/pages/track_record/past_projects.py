"""The track record of the history's own projects."""

from PySide6.QtWidgets import QStackedWidget

from seedesk.evaluation.track_record import track_record
from seedesk.evaluation.track_record_findings import Findings
from seedesk.models.levels import usable_level
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.track_record.results import Plots, Shown, Tables
from seedesk.ui.pages.views import View
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL
from seedesk.ui.widgets.basics import STRETCH, button, card, column, frame, label, row, scrolled
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.inline_messages import Banner, EmptyState
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.job_progress import JobProgress
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.wording.display import Display


class PastProjects(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.shown: Shown | None = None
        self._jobs = JobRunner(self)
        self.headline, self.verdict = label("", "headline", wrap=True), label(wrap=True)
        self.method, self.drift = label("", "small", wrap=True), Banner()
        self.known = Segments("Estimated from", {True: "Earlier projects only", False: "All the others"})
        self.known.chosen.connect(self.refresh)
        self.plots, self.tables = LazyWidget(Plots), Tables()
        self.again = button("Test again", self.refresh, "primary")
        self.waiting = EmptyState("", "", JobProgress("Testing", self._jobs, self._cancel), self.again)
        running = JobProgress("Testing again", self._jobs, self._cancel)
        controls = row(ConfidenceControl(session), self.known, STRETCH, running, spacing=LARGE)
        summary = card(self.headline, self.verdict, self.method, self.drift, controls)
        layout = column(summary, self.plots, self.tables, STRETCH, spacing=MEDIUM)
        layout.setContentsMargins(0, MEDIUM, SMALL, 0)
        self._content = scrolled(frame(layout))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._stack.addWidget(self._content)
        self.setLayout(column(self._stack))

    def depends_on(self) -> tuple[object, ...]:
        return self.session.model, self.session.project.confidence, self.session.project.costing

    def refresh(self) -> None:
        model, project, by_date = self.session.model, self.session.project, self.known.value
        if model is None:
            self._jobs.cancel()
            return
        level, units = usable_level(model, project.confidence), Display(model.history.unit, project.costing)

        def work(job: Job) -> Shown:
            return Shown.of(
                model, Findings(track_record(model, level, by_date, job), level, model.size), units
            )

        if not (self.shown and self.shown.model is model):
            self._wait(
                "Testing the estimates on your history…", "Each project is estimated as if it were new."
            )
        self._jobs.start(
            work, self._show, lambda message: self._wait("There is no track record yet", message)
        )

    def _show(self, shown: Shown) -> None:
        # While the page is hidden it is not told of edits, so a job can outlive its model.
        if shown.model is not self.session.model:
            return
        self.shown, findings = shown, shown.findings
        self.headline.setText(f"{findings.headline()}.")
        self.verdict.setText(shown.verdict)
        self.method.setText(findings.method)
        self.known.setVisible(findings.record.datable)
        self.drift.tell([findings.drift] if findings.drift else [])
        self.plots.content.display(shown)
        self.tables.display(shown)
        self._stack.setCurrentWidget(self._content)

    def _wait(self, title: str, advice: str, again: bool = False) -> None:
        self.shown = None
        self.waiting.say(title, advice)
        self.again.setVisible(again)
        self._stack.setCurrentWidget(self.waiting)

    def _cancel(self) -> None:
        self._jobs.cancel()
        self._wait("The test was cancelled", "Nothing was changed.", again=True)
