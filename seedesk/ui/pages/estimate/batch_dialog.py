"""A spreadsheet of new projects, estimated in one go."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from seedesk.common.figures import figure, percent
from seedesk.common.words import count
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import NewProjects
from seedesk.models.levels import usable_level
from seedesk.models.model import Model
from seedesk.reports.estimates import batch_notices, estimates_table, row_notices
from seedesk.ui.exporting import ask_to_export
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, WIDE
from seedesk.ui.widgets.basics import button, column, label, row
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.table_views import TextTable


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
        costing, unit = session.project.costing, model.history.unit
        self._unit = costing.shown_unit(unit)
        self.heading, self.status = label("Estimating…", "heading"), label("", "muted")
        self.notices, self.table, self._progress = Banner(), TextTable("Estimates"), QProgressBar()
        self.export = button("Export…", self._ask_to_export, "primary")
        self.export.setEnabled(False)
        buttons = row((self.status, 1), button("Close", self.reject), self.export)
        parts = self.heading, self._progress, self.notices, (self.table, 1), buttons
        self.setLayout(column(*parts, spacing=MEDIUM, margin=WIDE))
        self._jobs = JobRunner(self)
        self._jobs.progressed.connect(self._progressed)
        self._jobs.busy_changed.connect(self._progress.setVisible)
        session.announced.connect(self.status.setText)
        self.finished.connect(self._jobs.cancel)

        def work(job: Job) -> _Batch:
            result = model.estimate(read(), job)
            table = estimates_table(result, level)
            answers = ["estimate", "low", "high"]
            table[answers] *= costing.factor(unit)
            notes = [" ".join(notice.message for notice in each) for each in row_notices(result, level)]
            figures = table[answers].to_numpy().tolist()
            rows = [
                [n, *map(figure, f), t] for n, f, t in zip(result.projects.names, figures, notes, strict=True)
            ]
            about = pd.DataFrame({"unit": self._unit, "confidence": percent(level), "cautions": notes})
            return _Batch(rows, pd.concat([table, about], axis=1), batch_notices(result, level))

        self._jobs.start(work, self._show, self._refuse)

    def _show(self, batch: _Batch) -> None:
        self._batch = batch
        unit = f" in {self._unit}" * bool(self._unit)
        self.heading.setText(
            f"{count(len(batch.rows), 'estimate')}{unit}, with {percent(self._level)} ranges"
        )
        self.notices.tell(batch.notices)
        self.table.show_rows(
            ["Project", "Median", "Low", "High", "Cautions"], batch.rows, {1, 2, 3}, stretch=4
        )
        self.export.setEnabled(True)
        self.export.setFocus()

    def _refuse(self, message: str) -> None:
        self.heading.setText("These projects could not be estimated")
        self.notices.tell([Notice("refused", message)], "danger")

    def _progressed(self, share: float) -> None:
        self._progress.setValue(round(100 * share))

    def _ask_to_export(self) -> None:
        if batch := self._batch:
            ask_to_export(self._session, self, "Estimates", lambda: batch.table)
