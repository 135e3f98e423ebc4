"""The track record of the history's own projects."""

from dataclasses import dataclass

from PySide6.QtWidgets import QFrame, QStackedWidget

from seedesk.estimating.levels import usable_level
from seedesk.estimating.model import Model
from seedesk.evaluation.track_record import track_record
from seedesk.evaluation.track_record_findings import Coverage, Findings
from seedesk.reports.content import Table
from seedesk.reports.record_tables import TYPICAL_MISS, misses_table, rivals_table, size_table
from seedesk.reports.units import Units
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.base import View
from seedesk.ui.pages.models.running import Running
from seedesk.ui.pages.track_record.plots import ActualsPlot, CoveragePlot
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, button, card, column, frame, label, row, scrolled
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.messages import Banner, EmptyState
from seedesk.ui.widgets.tables import TextTable

_MISSES = 8
_PLOT_HEIGHT = 270


@dataclass(frozen=True)
class Shown:
    model: Model
    findings: Findings
    units: Units
    coverages: list[Coverage]
    tables: tuple[Table, ...]


class PastProjects(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.shown: Shown | None = None
        self._jobs = JobRunner(self)
        self.headline, self.verdict = label("", "headline", wrap=True), label(wrap=True)
        self.method, self.drift = label("", "small", wrap=True), Banner()
        self.known = Segments("Estimated from", {True: "Earlier projects only", False: "All the others"})
        self.known.chosen.connect(self.refresh)
        self.actuals, self.coverage = ActualsPlot(), CoveragePlot()
        self.tables = [
            TextTable(name) for name in ("Against other ways to estimate", "By size", "Worst misses")
        ]
        self.running = Running("Testing", self._jobs, self._cancel)
        self.again = button("Test again", self.refresh, "primary")
        self.waiting = EmptyState("", "", self.running, self.again)
        self._content = scrolled(self._laid_out())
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
        level, units = usable_level(model, project.confidence), Units(project.costing, model.history.unit)

        def work(job: Job) -> Shown:
            findings = Findings(track_record(model, level, by_date, job), level, model.size)
            misses = misses_table(findings, units, _MISSES, model.history.names.__getitem__)
            return Shown(
                model,
                findings,
                units,
                findings.coverages,
                (rivals_table(findings), size_table(findings), misses),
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
        self.verdict.setText(findings.verdict)
        self.method.setText(findings.method)
        self.known.setVisible(findings.record.datable)
        self.drift.tell([findings.drift] if findings.drift else [])
        self.actuals.show_record(findings, shown.units)
        self.coverage.show_coverages(shown.coverages)
        for view, table in zip(self.tables, shown.tables, strict=True):
            view.show_rows(table.headers, table.texts, table.numeric, stretch=0)
            view.fit_height()
        self._by_size.setVisible(bool(findings.size_classes))
        self._stack.setCurrentWidget(self._content)

    def _wait(self, title: str, advice: str, again: bool = False) -> None:
        self.shown = None
        self.waiting.say(title, advice)
        self.again.setVisible(again)
        self._stack.setCurrentWidget(self.waiting)

    def _cancel(self) -> None:
        self._jobs.cancel()
        self._wait("The test was cancelled", "Nothing was changed.", again=True)

    def _laid_out(self) -> QFrame:
        controls = row(
            ConfidenceControl(self.session),
            self.known,
            STRETCH,
            Running("Testing", self._jobs, self._cancel),
            spacing=LARGE,
        )
        summary = card(self.headline, self.verdict, self.method, self.drift, controls, spacing=TIGHT + 2)
        plots = []
        for plot in (self.actuals, self.coverage):
            plot.setFixedHeight(_PLOT_HEIGHT)
            title = label(plot.accessibleName(), "heading")
            plots.append(card(row((title, 1), plot.picture_button()), plot, spacing=0))
        rivals, self._by_size, misses = (
            card(label(table.accessibleName(), "heading"), table) for table in self.tables
        )
        layout = column(
            summary,
            row((plots[0], 3), (plots[1], 2), spacing=MEDIUM),
            rivals,
            label(TYPICAL_MISS, "small", wrap=True),
            self._by_size,
            misses,
            STRETCH,
            spacing=MEDIUM,
        )
        layout.setContentsMargins(0, MEDIUM, SMALL, 0)
        return frame(layout)
