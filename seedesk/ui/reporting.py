"""Asking how a document should be, with a preview, and writing it in the background."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLocale, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPixmap
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLineEdit, QWidget

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Revision, SavedEstimate, revision_for
from seedesk.estimates.standing import Standing
from seedesk.reports.documents import Documents
from seedesk.reports.options import PAPERS, DocumentOptions
from seedesk.reports.saving import FORMATS, save_report
from seedesk.ui import preferences
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.logo import LOGO_ENDINGS, read_logo
from seedesk.ui.pdf import as_pdf, preview
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, TIGHT, WIDE
from seedesk.ui.widgets.basics import STRETCH, Choice, button, column, frame, label, row, scrolled
from seedesk.ui.widgets.dialogs import FormDialog, choose_file, choose_target, open_dialog
from seedesk.ui.widgets.inputs import Segments, text_box
from seedesk.ui.widgets.job_progress import JobProgress
from seedesk.wording.revisions import heading

_PREVIEW_WIDTH = 500
_TYPING_PAUSE = 200
"""Milliseconds."""


class ReportDialog(FormDialog):
    """Stays open until the file is written, so that a failure loses nothing that was typed."""

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        subjects: list[Estimate | Revision],
        status: tuple[SavedEstimate, Standing] | None = None,
        changes: bool = False,
    ) -> None:
        """The first of `subjects` is proposed."""
        self._session, model = session, session.model
        project = session.project
        self._documents = [
            Documents(each, project.history, lambda: model, project.saved, status) for each in subjects
        ]
        self._logo = project.logo
        self.reader = Segments("For", {"client": "The client", "internal": "Internal use"})
        self.holds, self.source = label("", "small", wrap=True), Choice("Figures")
        self.source.addItems(
            [heading(s) if isinstance(s, Revision) else say("documents.on-screen") for s in subjects]
        )
        first, words = subjects[0], self._documents[0].completed(DocumentOptions())
        self.title = QLineEdit(self._documents[0].estimate.plan.name)
        self.title.setPlaceholderText(say("documents.untitled"))
        self.client = QLineEdit(words.client)
        self.author = QLineEdit(words.author if isinstance(first, Revision) else preferences.text("author"))
        self.scope = text_box(words.scope, 76, "What the estimate covers, and what it takes for granted")
        self.exclusions = text_box(words.exclusions, 48, "What it leaves out")
        self.choose_logo = button("", self._ask_for_logo)
        self.remove_logo = button("No logo", lambda: self._use_logo(b""), "quiet")
        self.changes = QCheckBox()
        self.changes.setChecked(changes)
        self.format, self.paper = Segments("Format", FORMATS), Segments("Paper", {p: p for p in PAPERS})
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self.paper.show_value(preferences.text("paper", "Letter" if american else "A4"))
        self.with_range = QCheckBox("Show the range of effort")
        self.with_method = QCheckBox("Add a note on the method and how often it held")
        self.withhold = QCheckBox("Withhold past projects’ names")
        self.open_it = QCheckBox("Open it when saved")
        self.open_it.setChecked(preferences.text("open-report") == "True")
        boxes = self.changes, self.with_range, self.with_method, self.withhold, self.open_it
        fields = {
            "For": frame(column(row(self.reader, STRETCH), self.holds, spacing=TIGHT)),
            **({"Figures": self.source} if isinstance(first, Revision) and not status else {}),
            "Title": self.title,
            "Client": self.client,
            "Author": frame(row((self.author, 1), self.choose_logo, self.remove_logo)),
            **({} if status else {"Assumptions": self.scope, "Not included": self.exclusions}),
            "Format": frame(row(self.format, self.paper, STRETCH)),
            "": frame(column(*boxes, spacing=TIGHT)),
        }
        self.author.setAccessibleName("Author")
        super().__init__(parent, "Status report" if status else "Report", "", fields, "Save…", lambda: None)
        self._jobs, self._previews, self._logos = JobRunner(self), JobRunner(self), JobRunner(self)
        self.pages = label(wrap=True)
        self._add_preview()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._follow_choices)
        for text in (self.title, self.client, self.author, self.scope, self.exclusions):
            text.textChanged.connect(lambda *_: self._pause.start())
        choices = self.reader.chosen, self.format.chosen, self.paper.chosen, self.source.activated
        for signal in (*choices, *(box.clicked for box in boxes)):
            signal.connect(self._follow_choices)
        for stop in (self._jobs.cancel, self._previews.cancel, self._logos.cancel, self._pause.stop):
            self.finished.connect(stop)
        self._follow_choices()

    def accept(self) -> None:
        if not self._jobs.busy:
            ending, name = self.format.value, self.title.text().strip() or say("documents.untitled")
            if self._options().changes:
                name = say("documents.change-name", name=name)
            if self._chosen.status:
                name = say("updates.report-name", name=name)
            if self.reader.value == "internal":
                name = say("documents.internal-name", name=name)
            choose_target(self, "Save the report", name, {FORMATS[ending]: ending}, self.write)

    def write(self, path: Path) -> None:
        documents, options = self._chosen, self._options()
        preferences.store("author", options.author)
        preferences.store("paper", options.paper)
        preferences.store("open-report", str(self.open_it.isChecked()))

        def work(job: Job) -> Path:
            report = documents.document(options, job)
            job(1)
            save_report(path, report, as_pdf)
            return path

        self.problem.hide()
        self._jobs.start(work, self._written, self.show_problem)

    def _add_preview(self) -> None:
        form = self.layout()
        assert isinstance(form, QBoxLayout)
        form.insertStretch(form.count() - 1)
        form.insertWidget(form.count() - 1, JobProgress("Writing the report", self._jobs, self._jobs.cancel))
        self.pages.setAccessibleName("Preview")
        self.pages.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        pages = scrolled(self.pages)
        pages.setFixedWidth(_PREVIEW_WIDTH + WIDE)
        controls = frame(form)  # takes the layout from the dialog
        controls.setMinimumWidth(520)
        self.setLayout(row((controls, 1), column(pages, margin=LARGE), spacing=0))
        self.resize(1080, 640)

    def _options(self) -> DocumentOptions:
        return DocumentOptions(
            self.reader.value,
            self.title.text(),
            self.author.text(),
            self.client.text(),
            self.scope.toPlainText(),
            self.exclusions.toPlainText(),
            self.paper.value or PAPERS[0],
            self.with_range.isChecked(),
            self.with_method.isChecked(),
            self.withhold.isChecked(),
            changes=self.changes.isChecked() and self._chosen.earlier is not None,
            logo=self._logo,
            fill_blanks=False,
        )

    @property
    def _chosen(self) -> Documents:
        return self._documents[self.source.currentIndex()]

    def _ask_for_logo(self) -> None:
        def chosen(path: Path) -> None:
            self.problem.hide()
            self._logos.start(lambda job: read_logo(path), self._use_logo, self.show_problem)

        choose_file(self, "Choose a logo", {"Pictures": LOGO_ENDINGS}, chosen)

    def _use_logo(self, logo: bytes) -> None:
        """Like the words typed here, it stands in for a revision's own in this print only."""
        self._logo = logo
        for documents in self._documents:
            if documents.revision:
                documents.subject = replace(documents.revision, logo=logo)
        self._follow_choices()

    def _follow_choices(self) -> None:
        documents, options = self._chosen, self._options()
        for_client, revision = options.reader == "client", documents.revision
        is_offer = not (options.changes or documents.status)
        topic = "updates" if documents.status else "documents"
        self.holds.setText(say(f"{topic}.for-{options.reader}"))
        self.changes.setVisible(documents.earlier is not None)
        if documents.earlier:
            self.changes.setText(say("documents.as-change", number=documents.earlier.number))
        hides_range = bool(documents.estimate.quote or (revision and revision.override))
        self.with_range.setVisible(for_client and hides_range and is_offer)
        self.with_method.setVisible(for_client and is_offer)
        has_logo = bool(documents.completed(options).logo)
        self.choose_logo.setText("Change logo…" if has_logo else "Add a logo…")
        self.remove_logo.setVisible(has_logo)
        self.withhold.setVisible(not (for_client or documents.status))
        self.paper.setEnabled(self.format.value != ".xlsx")
        density = self.devicePixelRatioF()

        def show(image: QImage) -> None:
            image.setDevicePixelRatio(density)
            self.pages.setPixmap(QPixmap.fromImage(image))

        width = round(_PREVIEW_WIDTH * density)
        self._previews.start(
            lambda job: preview(documents.document(options, job), width), show, self.pages.setText
        )

    def _written(self, path: Path) -> None:
        plan = self._session.project.plan
        if self._chosen.estimate.is_plan and not self._chosen.revision:
            typed = self._options()
            words = {name: getattr(typed, name).strip() for name in ("client", "scope", "exclusions")}
            plan = replace(plan, **words)
        self._session.edit("change the report’s words or logo", plan=plan, logo=self._logo)
        self._session.announced.emit(say("window.saved", name=path.name))
        if self.open_it.isChecked():
            QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        super().accept()


def ask_for_report(session: Session, parent: QWidget, estimate: Estimate, changes: bool = False) -> None:
    """On what is on screen. Where just that was issued, its revision is proposed."""
    revision = revision_for(session.project.saved, estimate)
    subjects: list[Estimate | Revision] = [revision, estimate] if revision else [estimate]
    open_dialog(ReportDialog(session, parent, subjects, changes=changes))
