"""A job under way: the next update as it is typed, and where the job then stands."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHeaderView

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.region import region
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.final_rows import has_lines
from seedesk.estimates.fresher_history import lines_ahead
from seedesk.estimates.issued import SavedEstimate, named, with_job
from seedesk.estimates.matching import with_source
from seedesk.estimates.standing import Standing
from seedesk.estimates.updating import (
    BeforeLastUpdate,
    SpentWentDown,
    earlier,
    next_update,
    standing_of,
    with_recorded,
    without_last,
)
from seedesk.history.notices import Notice
from seedesk.importing.sources import SPREADSHEETS, Pasted
from seedesk.models.model import Model
from seedesk.plans.updates import Update
from seedesk.ui.answers.tab import Tab
from seedesk.ui.jobs import JobRunner
from seedesk.ui.plots.plot import Plot
from seedesk.ui.progress.status_table import LINE, StatusModel, StatusTable
from seedesk.ui.saved.close_dialog import ask_to_close, reopen
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE
from seedesk.ui.widgets.basics import STRETCH, allow, button, column, label, menu_button, row
from seedesk.ui.widgets.checked_fields import CheckedText
from seedesk.ui.widgets.dialogs import choose_file, open_dialog
from seedesk.ui.widgets.inline_messages import Action, Banner
from seedesk.ui.widgets.inputs import typed_day
from seedesk.wording.charts.chart import Chart
from seedesk.wording.charts.narrowing import narrowing_chart
from seedesk.wording.display import Display
from seedesk.wording.progress import findings, headline
from seedesk.wording.revisions import closed_words

_CHART_HEIGHT = 200


class Shown(NamedTuple):
    standing: Standing | None = None
    chart: Chart | None = None
    ahead: int = 0
    """The number of lines of which the history knows more."""


class ProgressTab(Tab):
    """What is typed is kept in the project at once. Recording it freezes its forecast."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.standing: Standing | None = None
        self._name, self._reading = "", JobRunner(self)
        self.day = CheckedText("As of", self._set_day, width=110)
        self.fresher, self.messages, self.cells = Banner(), Banner(), StatusModel(self._keep)
        self.table, self.plot = StatusTable(self.cells), Plot("The forecast at each update")
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setResizeContentsPrecision(20)
        self.table.horizontalHeader().setSectionResizeMode(LINE, QHeaderView.ResizeMode.Stretch)
        self.cells.refused.connect(self._refuse)
        self.table.pasted.connect(lambda text: self.read(Pasted(text)))
        self.headline, self.findings = label("", "heading", wrap=True), label(wrap=True)
        sources = {
            "A tracker’s export, a time log or a sheet…": self._choose,
            "Pasted cells": lambda: self.read(Pasted(QGuiApplication.clipboard().text())),
        }
        more = {
            "Take out the selected added lines": self._take_out,
            "Discard what is not recorded": lambda: self._keep(None),
            "Remove the last update": self._remove_last,
        }
        self.record = button("Record the update", self._record, "primary")
        self.report = button("Status report…", self._report)
        self.close_job = button("Close the job…", lambda: ask_to_close(session, self, self.job))
        fill, others = menu_button("Fill from", sources), menu_button("More", more, "quiet")
        self.reopen = button("Reopen the job", lambda: reopen(session, self._reading, self.job, self._refuse))
        self._entering = self.day, fill, self.record, others
        answer = row((column(self.headline, self.findings, STRETCH), 1), (self.plot, 1), spacing=LARGE)
        self.plot.setFixedHeight(_CHART_HEIGHT)
        ends = row(STRETCH, self.report, self.close_job, self.reopen)
        entering = row(*self._entering, STRETCH)
        self.lay_out(answer, entering, self.fresher, self.messages, (self.table, 1), ends)
        self._lock_if_gone()
        session.changed.connect(self._lock_if_gone)

    @property
    def job(self) -> SavedEstimate:
        job = named(self.session.project.saved, self._name)
        assert job
        return job

    def work(self) -> Callable[[Model, Estimate], Shown]:
        project, self.standing = self.session.project, None

        def compute(model: Model, estimate: Estimate) -> Shown:
            job = named(project.saved, estimate.plan.name)
            if job is None:
                return Shown()
            ahead = len(lines_ahead(project.history, job)) if job.actual is None else 0
            update = job.update  # the job keeps it, so that `display` need not pair 2,000 lines
            is_new = job.draft or (job.standings and job.standings[-1].revision != job.latest.number)
            if is_new and job.actual is None:
                standing = standing_of(model, job, update, project.confidence)
            elif job.standings:
                standing = job.standings[-1]
            else:
                return Shown(ahead=ahead)
            standings = [*earlier(job, standing.update), standing]
            return Shown(standing, narrowing_chart(job, standings, Display.of(job.latest.estimate)), ahead)

        return compute

    def display(self, estimate: Estimate, shown: Shown) -> None:
        if estimate.plan.name != self._name:
            self._name = estimate.plan.name
            self.messages.tell([])
        if (job := named(self.session.project.saved, self._name)) is None:
            return
        self.setEnabled(True)
        self.standing, chart, ahead = shown
        self._offer_history(ahead)
        standing, update, display = self.standing, next_update(job), Display.of(job.latest.estimate)
        is_current = standing and job.actual is None and standing.update.items == update.items
        self.cells.show(job, update, standing if is_current else None)
        self.table.viewport().update()
        self.day.show_value(region().day(update.day))
        self.headline.setText(headline(standing, display) if standing else "How far has it come?")
        self.findings.setText("\n".join(findings(job, standing)) if standing else say("updates.begin"))
        self.plot.show_chart(chart)
        self.plot.setVisible(chart is not None)
        for each in (*self._entering, self.close_job):
            each.setVisible(job.actual is None)
        self.reopen.setVisible(job.actual is not None)
        if job.actual is not None:
            self.headline.setText(closed_words(job))
            self.findings.setText("")
        allow(self.record, "" if job.draft else say("updates.nothing-new"))
        allow(self.report, "" if standing else say("updates.begin"))
        self.report.setVisible(job.actual is None or bool(standing and _is_last_word(standing, job)))

    def read(self, source: Path | Pasted) -> None:
        project, job = self.session.project, self.job
        if isinstance(source, Path):
            self.session.read_files.add(source)

        def done(result: tuple[Update, list[Notice]]) -> None:
            if self.session.project.saved is project.saved:
                self._keep(result[0])
                self.messages.tell(result[1], "info")

        self._reading.start(
            lambda _: with_source(job, next_update(job), source, project.history, project.recipe),
            done,
            self._refuse,
        )

    def _offer_history(self, ahead: int) -> None:
        notices = [Notice("history-ahead", message("updates.history-ahead", count=ahead))] if ahead else []
        self.fresher.tell(notices, "info", ("Fill from the history", self._read_history))

    def _read_history(self) -> None:
        """Reads the history's file and not its rows, so that new and dropped work count as in any export."""
        if (source := Path(self.session.project.source)).is_file():
            self.read(source)
        else:
            self._choose()

    def _lock_if_gone(self) -> None:
        """Until `display` has a job, the controls have nothing to act on."""
        if self._is_gone:
            self.setEnabled(False)

    @property
    def _is_gone(self) -> bool:
        return not self.session.document or named(self.session.project.saved, self._name) is None

    def _choose(self) -> None:
        choose_file(self, "Read how far the work has come", SPREADSHEETS, self.read)

    def _keep(self, draft: Update | None) -> None:
        self.messages.tell([])
        if not self._is_gone:  # an editor hands in its text as it is locked
            saved = with_job(self.session.project.saved, replace(self.job, draft=draft))
            self.session.edit("change the update", saved=saved)

    def _set_day(self, text: str) -> None:
        if (day := typed_day(text)) is None:
            raise SeedeskError(say("updates.no-day"))
        if day > date.today():  # a slip of the hand here, though a program may rehearse a job so
            raise SeedeskError(say("updates.future", day=day))
        if not self._is_gone and day != (update := next_update(self.job)).day:
            self._keep(replace(update, day=day))

    def _record(self, correcting: bool = False) -> None:
        """A cell that was still being typed has just changed the update, so it is worked out here."""
        project, model, job = self.session.project, self.session.model, self.job

        def done(standing: Standing) -> None:
            if self.session.project.saved is not project.saved:
                return
            try:
                saved = with_recorded(project.saved, job, standing, correcting=correcting)
            except SeedeskError as error:
                cures: dict[type, Action] = {
                    SpentWentDown: ("It is a correction", lambda: self._record(correcting=True)),
                    BeforeLastUpdate: ("Remove the last update", self._remove_last),
                }
                self._refuse(str(error), cures.get(type(error)))
                return
            self.messages.tell([])
            self.session.edit("record an update", saved=saved)
            self.session.announced.emit(say("updates.recorded", day=standing.update.day))

        if model and job.draft:
            self._reading.start(
                lambda _: standing_of(model, job, job.update, project.confidence), done, self._refuse
            )

    def _take_out(self) -> None:
        update, chosen = next_update(self.job), self.table.selected_rows()
        if update.added.isdisjoint(chosen):
            self._refuse(say("updates.only-added"))
        else:
            self._keep(update.without(chosen))

    def _remove_last(self) -> None:
        self.messages.tell([])
        try:
            self.session.edit("remove an update", saved=without_last(self.session.project.saved, self.job))
        except SeedeskError as error:
            self._refuse(str(error))

    def _report(self) -> None:
        from seedesk.ui.reporting import ReportDialog

        if self.standing:
            revision = self.job.revisions[self.standing.revision - 1]
            open_dialog(ReportDialog(self.session, self, [revision], (self.job, self.standing)))

    def _refuse(self, text: str, cure: Action | None = None) -> None:
        self.messages.tell([Notice.worded("refused", text)], "danger", cure)


def _is_last_word(standing: Standing, job: SavedEstimate) -> bool:
    """A report on any other update of a closed job would say that work is left, or give another effort."""
    update = standing.update
    is_running = any(status.is_running for status in update.statuses)
    return not is_running and update == job.update and has_lines(job, job.actual or 0)
