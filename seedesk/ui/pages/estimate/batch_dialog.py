"""A spreadsheet of new projects, estimated in one go."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from seedesk.api.result import Result
from seedesk.common.messages import say
from seedesk.forecast.rows import forecast_rows
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import NewProjects
from seedesk.models.levels import usable_level
from seedesk.models.model import Model
from seedesk.ui.exporting import ask_to_export
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, WIDE
from seedesk.ui.widgets.basics import button, column, label, row
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.display import Display


@dataclass(frozen=True)
class _Batch:
    rows: list[list[str]]
    table: pd.DataFrame
    notices: list[Notice]


class BatchDialog(QDialog):
    def __init__(
        self, session: Session, model: Model, read: Callable[[], NewProjects], parent: QWidget
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Estimate many projects")
        self.resize(900, 540)
        self._session = session
        self._batch: _Batch | None = None
        self._level = level = usable_level(model, session.project.confidence)
        display = Display(model.history.unit, session.project.costing)
        self._headers = ["Name", *map(display.titled, ("Median", "Low", "High")), "Cautions"]
        self.heading, self.status = label("Estimating…", "heading"), label("", "muted")
        self.notices, self.table, self._progress = Banner(), TextTable("Estimates"), QProgressBar()
        self.export = button("Export…", self._ask_to_export, "primary")
        self.export.hide()
        buttons = row((self.status, 1), button("Close", self.reject), self.export)
        parts = self.heading, self._progress, self.notices, (self.table, 1), buttons
        self.setLayout(column(*parts, spacing=MEDIUM, margin=WIDE))
        self._jobs = JobRunner(self)
        self._jobs.progressed.connect(self._progressed)
        self._jobs.busy_changed.connect(self._progress.setVisible)
        session.announced.connect(self.status.setText)
        self.finished.connect(self._jobs.cancel)

        def work(job: Job) -> _Batch:
            new = read()
            result = Result(model, new, forecast_rows(model, new.table, job))
            table = result.table(level)
            answers = ["estimate", "low", "high"]
            notes = [" ".join(notice.message for notice in each) for each in result.row_notices(level)]
            figures = table[answers].to_numpy()
            rows = [
                [name, *(display.effort(each).text for each in own), note]
                for name, own, note in zip(new.names, figures.tolist(), notes, strict=True)
            ]
            table[answers] = display.shown(figures)
            about = pd.DataFrame({"unit": display.unit, "confidence": f"{100 * level:g}%", "cautions": notes})
            return _Batch(rows, pd.concat([table, about], axis=1), result.common_notices(level))

        self._jobs.start(work, self._show, self._refuse)

    def _show(self, batch: _Batch) -> None:
        self._batch = batch
        self.heading.setText(say("answers.batch", count=len(batch.rows), level=self._level))
        self.notices.tell(batch.notices)
        self.table.show_rows(self._headers, batch.rows, {1, 2, 3}, stretch=4)
        self.export.show()
        self.export.setFocus()

    def _refuse(self, message: str) -> None:
        self.heading.setText("These projects could not be estimated")
        self.notices.tell([Notice.worded("refused", message)], "danger")

    def _progressed(self, share: float) -> None:
        self._progress.setValue(round(100 * share))

    def _ask_to_export(self) -> None:
        if batch := self._batch:
            ask_to_export(self._session, self, "Estimates", lambda: batch.table)
