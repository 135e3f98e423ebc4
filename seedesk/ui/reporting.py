"""Asking how a basis-of-estimate report should be, and writing it in the background."""

from pathlib import Path

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from seedesk.common.files import check_target
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.issuing import named
from seedesk.reports.basis.compose import basis_of_estimate
from seedesk.reports.basis.context import PAPERS, ReportOptions
from seedesk.reports.saving import FORMATS, save_report
from seedesk.ui import preferences
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pdf import as_pdf
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, frame, row
from seedesk.ui.widgets.dialogs import FormDialog, choose_target, open_dialog
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.job_progress import JobProgress


class ReportDialog(FormDialog):
    """Stays open until the file is written, so that a failure loses nothing that was typed."""

    def __init__(self, session: Session, parent: QWidget, subject: Item | Plan) -> None:
        self._session, self._subject = session, subject
        issued = named(session.project.saved, subject.name)
        self._issued = issued.latest.sentence(subject) if issued else ""
        self.title, self.author = QLineEdit(subject.name), QLineEdit(preferences.text("author"))
        self.title.setPlaceholderText("Effort estimate")
        self.scope = QPlainTextEdit(issued.latest.assumptions if issued else "")
        self.scope.setPlaceholderText(
            "What the estimate covers, what it leaves out, and what it takes for granted"
        )
        self.scope.setTabChangesFocus(True)
        self.scope.setFixedHeight(110)
        self.format, self.paper = Segments("Format", FORMATS), Segments("Paper", {p: p for p in PAPERS})
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self.paper.show_value(preferences.text("paper", "Letter" if american else "A4"))
        self.format.chosen.connect(lambda ending: self.paper.setEnabled(ending != ".xlsx"))
        self.withhold, self.open_it = QCheckBox("Withhold their names"), QCheckBox("Open the report")
        # A report is made to be sent out, so past clients stay unnamed until the user says otherwise.
        self.withhold.setChecked(preferences.text("withhold-names", "True") == "True")
        self.open_it.setChecked(preferences.text("open-report") == "True")
        fields = {
            "Title": self.title,
            "Author": self.author,
            "Scope and assumptions": self.scope,
            "Format": frame(row(self.format, STRETCH)),
            "Paper": frame(row(self.paper, STRETCH)),
            "Past projects": self.withhold,
            "When saved": self.open_it,
        }
        self.withhold.setAccessibleName("Withhold the names of past projects")
        self.open_it.setAccessibleName("Open the report when it is saved")
        advice = (
            "The answer, its inputs, the evidence for it and the method, in one file to send to a client."
        )
        super().__init__(parent, "Basis-of-estimate report", advice, fields, "Save…", lambda: None)
        self.setMinimumWidth(580)
        self._jobs = JobRunner(self)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(
            layout.count() - 1, JobProgress("Writing the report", self._jobs, self._jobs.cancel)
        )
        self.rejected.connect(self._jobs.cancel)

    def accept(self) -> None:
        if not self._jobs.busy:
            ending, name = self.format.value, self.title.text().strip() or "Basis of estimate"
            choose_target(self, "Save the report", name, {FORMATS[ending]: ending}, self.write)

    def write(self, path: Path) -> None:
        model, project, subject = self._session.model, self._session.project, self._subject
        if model is None:
            self.show_problem("The model is not trained yet. Try again in a moment.")
            return
        texts = self.title.text(), self.author.text(), self.scope.toPlainText()
        options = ReportOptions(
            *texts, self.paper.value or PAPERS[0], self.withhold.isChecked(), self._issued
        )
        for key, value in self._choices().items():
            preferences.store(key, value)

        def work(job: Job) -> Path:
            check_target(path, Path(project.source))
            report = basis_of_estimate(model, subject, project.costing, project.confidence, options, job)
            job(1)
            save_report(path, report, as_pdf)
            return path

        self.problem.hide()
        self._jobs.start(work, self._written, self.show_problem)

    def _choices(self) -> dict[str, str]:
        return {
            "author": self.author.text(),
            "paper": self.paper.value or PAPERS[0],
            "withhold-names": str(self.withhold.isChecked()),
            "open-report": str(self.open_it.isChecked()),
        }

    def _written(self, path: Path) -> None:
        self._session.announced.emit(f"Saved {path.name}.")
        if self.open_it.isChecked():
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        super().accept()


def ask_for_report(session: Session, parent: QWidget, subject: Item | Plan) -> None:
    open_dialog(ReportDialog(session, parent, subject))
