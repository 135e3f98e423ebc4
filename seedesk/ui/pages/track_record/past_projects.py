"""The track record of the history's own projects."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from PySide6.QtWidgets import QWidget

from seedesk.common.messages import Message, say
from seedesk.evaluation.findings import drift, findings, headline, method, totals_finding
from seedesk.evaluation.track_record import Titled, TrackRecord, totals_record, track_record
from seedesk.history.notices import Notice
from seedesk.models.levels import usable_level
from seedesk.models.model import Model
from seedesk.models.training_notices import copied_notices
from seedesk.ui.answers.cures import history_cure
from seedesk.ui.jobs import Job, JobRunner, Steps
from seedesk.ui.pages.track_record.record_cards import PlotCard, TableCard
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL
from seedesk.ui.widgets.basics import STRETCH, button, card, column, frame, label, row, scrolled, stacked
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.inline_messages import Banner, EmptyState
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.job_progress import JobProgress
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import View
from seedesk.wording.answers import sentences
from seedesk.wording.charts.chart import Chart
from seedesk.wording.charts.record_charts import actuals_chart, coverage_chart
from seedesk.wording.display import Display
from seedesk.wording.record_tables import misses_table, rivals_table, size_table, totals_table
from seedesk.wording.tables import Table

_MISSES = 8


@dataclass(frozen=True)
class _Worded:
    """A record with all that the page shows of it, worked out away from the window's thread."""

    record: TrackRecord
    findings: list[Message]
    cautions: list[Notice]
    charts: tuple[Chart, Chart]
    tables: tuple[Table, Table, Table]

    @classmethod
    def of(cls, record: TrackRecord, display: Display) -> Self:
        misses = misses_table(record, display, _MISSES, record.history.names.__getitem__)
        charts = actuals_chart(record, display), coverage_chart(record)
        tables = rivals_table(record), size_table(record), misses
        cautions = [*copied_notices(record.history), *filter(None, [drift(record)])]
        return cls(record, findings(record), cautions, charts, tables)


def _fill(place: LazyWidget[TableCard], table: Table, note: str = "") -> None:
    place.content.fill(table, note)
    place.setVisible(bool(table.rows))


class PastProjects(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.record: TrackRecord | None = None
        self._model: Model | None = None
        """The one whose record is on show or on its way."""
        self._jobs = JobRunner(self)
        self.headline, self.findings = label("", "headline", wrap=True), label(wrap=True)
        self.on_totals = label(wrap=True)
        self.method, self.drift = label("", "small", wrap=True), Banner()
        self.known = Segments("Estimated from", {True: "Earlier work only", False: "All the others"})
        self.known.chosen.connect(self.refresh)
        self.actuals, self.coverage = (
            LazyWidget(partial(PlotCard, title), ahead=True)
            for title in ("Estimate against actual", "Promised against achieved")
        )
        self.totals, self.rivals, self.sizes, self.misses = tables = [
            LazyWidget(TableCard, ahead=True) for _ in range(4)
        ]
        self.again = button("Test again", self.refresh, "primary")
        self._add = button("Open the history", partial(session.go_to, "History"))
        self.waiting = EmptyState(
            "", "", JobProgress("Testing", self._jobs, self.cancel), self.again, self._add
        )
        running = JobProgress("Testing again", self._jobs, self.cancel)
        self._compare = button("Compare methods", partial(session.go_to, "Models", "Compare methods"))
        controls = row(ConfidenceControl(session), self.known, STRETCH, running, self._compare, spacing=LARGE)
        summary = card(self.headline, self.findings, self.on_totals, self.method, self.drift, controls)
        plots = row((self.actuals, 3), (self.coverage, 2), spacing=MEDIUM)
        layout = column(summary, plots, *tables, STRETCH, spacing=MEDIUM)
        layout.setContentsMargins(0, MEDIUM, SMALL, 0)
        self._content = scrolled(frame(layout))
        self._stack = stacked(self.waiting, self._content)
        self.setLayout(column(self._stack))

    def depends_on(self) -> tuple[object, ...]:
        return self.session.model, self.session.project.confidence, self.session.project.costing

    def refresh(self) -> None:
        model, project, by_date = self.session.model, self.session.project, self.known.value
        if model is None:
            self._jobs.cancel()
            return
        level, display = usable_level(model, project.confidence), Display(model.history.unit, project.costing)

        def work(job: Job) -> _Worded:
            return _Worded.of(track_record(model, level, by_date, job), display)

        def show_totals(totals: Titled) -> None:
            self.on_totals.setText(str(totals_finding(totals, level)))
            _fill(self.totals, totals_table(totals, level), say("record.totals.note"))

        def steps(worded: _Worded) -> Steps:
            # While the page is hidden it is not told of edits, so a job can outlive its model.
            if model is self.session.model:
                yield from self._show(worded)
                # Only now: painting while a job wants Python's lock would stall the window.
                self._jobs.start(partial(totals_record, model, level, by_date), show_totals, self._refuse)

        if model is not self._model:
            self._wait(say("record.testing"), say("record.testing-advice"))
        self._model = model
        self._jobs.start(work, lambda worded: self._jobs.in_turns(steps(worded)), self._refuse)

    def _show(self, worded: _Worded) -> Steps:
        """In several turns: drawing the plots, painting the page and filling its tables each take a while."""
        self.record = record = worded.record
        self.headline.setText(str(headline(record)))
        self.findings.setText(sentences(*worded.findings))
        self._compare.setVisible(any(each.key == "record.baseline-better" for each in worded.findings))
        self.method.setText(sentences(*method(record)))
        self.known.setVisible(record.datable)
        self.drift.tell(worded.cautions, action=partial(history_cure, self.session))
        for place, chart in zip((self.actuals, self.coverage), worded.charts, strict=True):
            place.content.plot.show_chart(chart)
        self.on_totals.setText(say("record.totals.testing"))
        self.totals.hide()
        yield None
        self._stack.setCurrentWidget(self._content)
        yield None
        rivals, sizes, misses = worded.tables
        _fill(self.rivals, rivals, say("record.typical-miss"))
        _fill(self.sizes, sizes)
        _fill(self.misses, misses)
        yield None

    def _refuse(self, reason: str) -> None:
        self._wait(say("record.none"), reason, self._add)

    def _wait(self, title: str, advice: str, way_on: QWidget | None = None) -> None:
        self.record = self._model = None
        self.waiting.say(title, advice)
        for each in (self.again, self._add):
            each.setVisible(each is way_on)
        self._stack.setCurrentWidget(self.waiting)

    def cancel(self) -> None:
        self._jobs.cancel()
        self._wait(say("record.cancelled"), say("record.cancelled-advice"), self.again)
