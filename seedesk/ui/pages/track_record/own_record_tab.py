"""Whether the firm's own estimating is getting better, and its bids against their outcomes."""

from collections.abc import Sequence
from typing import NamedTuple

from seedesk.common.messages import say
from seedesk.evaluation.job_outcomes import job_outcomes
from seedesk.evaluation.own_record import YEAR, OwnRecord
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.track_record.record_cards import TableCard
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL
from seedesk.ui.widgets.basics import STRETCH, Choice, button, card, column, frame, label, row, scrolled
from seedesk.ui.widgets.table_views import TextTable
from seedesk.ui.widgets.views import View
from seedesk.wording.own_record import money_table, own_findings, own_table, way_title
from seedesk.wording.tables import Table

_MOST_LEVELS = 20


class _Found(NamedTuple):
    headline: str
    trend: str = ""
    is_empty: bool = False
    ways: Sequence[str] = ()
    way: str = ""
    table: Table | None = None


class OwnRecordTab(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.headline, self.trend = label("", "headline", wrap=True), label(wrap=True)
        self.way, self.table = Choice("Split by", 16), TextTable("Your own estimates")
        self.money = TableCard()
        self.way.activated.connect(self.refresh)
        self._jobs = JobRunner(self)
        note = label(say("closing.record.note"), "muted", wrap=True)
        self._split = frame(column(note, row(label("By"), self.way, STRETCH), self.table))
        self._begin = frame(row(button("Open the history", lambda: session.go_to("History")), STRETCH))
        self._summary = card(self.headline, self.trend, self._begin, self._split)
        layout = column(self._summary, self.money, STRETCH, spacing=MEDIUM)
        layout.setContentsMargins(0, MEDIUM, SMALL, 0)
        self.setLayout(column(scrolled(frame(layout))))
        self._summary.hide()

    def depends_on(self) -> tuple[object, ...]:
        return self.session.project.history, self.session.project.saved

    def refresh(self) -> None:
        project, wanted = self.session.project, self.way.currentData()

        def work(_: Job) -> _Found:
            record = OwnRecord(project.history, project.saved)
            if not len(record.outcomes):
                return _Found(*own_findings(record), is_empty=True)
            ways = record.ways
            way = wanted if wanted in ways else next(iter(ways), "")
            return _Found(*own_findings(record), False, ways, way, own_table(record, way) if way else None)

        self.money.fill(money_table(job_outcomes(project.saved)), say("closing.money-note"))
        self._jobs.start(work, self._show, lambda problem: self._show(_Found(problem)))

    def _show(self, found: _Found) -> None:
        headline, trend, is_empty, ways, way, table = found
        self._summary.show()
        self._begin.setVisible(is_empty)
        self.headline.setText(headline)
        self.trend.setText(trend)
        self._split.setVisible(table is not None)
        self.way.clear()
        for each in ways:
            self.way.addItem(way_title(each), each)
        if table:
            self.way.setCurrentIndex(ways.index(way))
            kept = table.texts[-_MOST_LEVELS:] if way == YEAR else table.texts[:_MOST_LEVELS]
            self.table.show_rows(table.headers, kept, table.numeric)
            self.table.fit_height()
