"""A spreadsheet of new projects, estimated in one go."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from PySide6.QtWidgets import QDialog, QWidget

from seedesk.api.result import Result
from seedesk.common.messages import say
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import NewProjects, read_new_projects
from seedesk.importing.sources import Pasted
from seedesk.models.levels import usable_level
from seedesk.models.model import Model
from seedesk.ui.answers.cures import history_cure, leaving
from seedesk.ui.exporting import ask_to_export
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, WIDE
from seedesk.ui.widgets.basics import button, column, label, row
from seedesk.ui.widgets.dialogs import open_dialog, show_error
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.job_progress import JobProgress
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.display import Display


@dataclass(frozen=True)
class _Batch:
    rows: list[list[str]]
    table: pd.DataFrame
    notices: list[Notice]


def estimate_batch(session: Session, parent: QWidget, source: Path | Pasted | None = None) -> None:
    """Estimate the rows of this source or, with none, the history's open rows."""
    project = session.project
    if session.model is None:
        show_error(parent, session.failure or say("history_page.no-model-yet"))
        return
    if isinstance(source, Path):
        session.read_files.add(source)

    def read() -> NewProjects:
        if source is None:
            return read_new_projects(project.history.unfinished, project.history)
        return read_new_projects(source, project.history, project.recipe)

    open_dialog(BatchDialog(session, session.model, read, parent))


class BatchDialog(QDialog):
    def __init__(
        self, session: Session, model: Model, read: Callable[[], NewProjects], parent: QWidget
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Estimate many")
        self.resize(900, 540)
        self._session = session
        self._batch: _Batch | None = None
        self._level = level = usable_level(model, session.project.confidence)
        display = Display(model.history.unit, session.project.costing)
        self._headers = ["Name", *map(display.titled, ("Median", "Low", "High")), "Cautions"]
        self.heading, self.status = label("Estimating…", "heading"), label("", "muted")
        self.notices, self.table, self._jobs = Banner(), TextTable("Estimates"), JobRunner(self)
        self.export = button("Export…", self._ask_to_export, "primary")
        self.export.hide()
        running = JobProgress("Estimating", self._jobs, self.reject)
        buttons = row((self.status, 1), running, button("Close", self.reject), self.export)
        parts = self.heading, self.notices, (self.table, 1), buttons
        self.setLayout(column(*parts, spacing=MEDIUM, margin=WIDE))
        session.announced.connect(self.status.setText)
        self.finished.connect(self._jobs.cancel)

        def work(job: Job) -> _Batch:
            new = read()
            result = Result(model, new, job)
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
        self.notices.tell(batch.notices, action=lambda each: leaving(self, history_cure(self._session, each)))
        self.table.show_rows(self._headers, batch.rows, {1, 2, 3}, stretch=4)
        self.export.show()
        self.export.setFocus()

    def _refuse(self, message: str) -> None:
        self.heading.setText("These rows could not be estimated")
        self.notices.tell([Notice.worded("refused", message)], "danger")

    def _ask_to_export(self) -> None:
        if batch := self._batch:
            ask_to_export(self._session, self, "Estimates", lambda: batch.table)
