"""The open project and its model, as the pages see them."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from seedesk.ui.jobs import Job, JobRunner

if TYPE_CHECKING:
    from seedesk.models.choice import ModelChoice
    from seedesk.models.model import Model
    from seedesk.project.document import Document
    from seedesk.project.project import Project


class Session(QObject):
    """Widgets read `project` and `model`, change things through `edit`, and redraw on `changed`."""

    changed = Signal()
    announced = Signal(str)
    """A short status message for the side bar, such as "Saved"."""
    page_wanted = Signal(str)
    """Asks the window to show the page with this title."""
    tab_wanted = Signal(str)
    """Asks the window to show the tab, field or row of this name, on the page that is showing."""
    command_wanted = Signal(str)
    """Asks the window to run the menu command with this name (see actions.py)."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document: Document | None = None
        self.model: Model | None = None
        """Always that of the project's present history and choice; None while there is no such model."""
        self.failure = ""
        """Why the last training gave no model."""
        self.training = JobRunner(self)
        self.read_files: set[Path] = set()
        """The spreadsheets of new work that were read in this window."""

    @property
    def project(self) -> "Project":
        assert self.document, "pages are shown only while a project is open"
        return self.document.project

    def go_to(self, page: str, name: str = "") -> None:
        """Show a page and, on it, the tab, field or row of this name."""
        self.page_wanted.emit(page)
        if name:
            self.tab_wanted.emit(name)

    def check_target(self, path: Path) -> None:
        """Refuses a file that the work was read from. About any other, the file dialog has asked."""
        from seedesk.project.overwriting import check_target, spreadsheets_of

        own = spreadsheets_of(self.project, self.document.path) if self.document else []
        check_target(path, [*own, *self.read_files], may_replace_project=True)

    def open(self, document: "Document") -> None:
        self.document = document
        self.train()

    def edit(self, label: str, *, merge: bool = False, **changes: Any) -> None:
        """Change fields of the project. The label follows "Undo"; `merge` joins a run of such edits."""
        assert self.document
        before = self.project
        if any(value != getattr(before, name) for name, value in changes.items()):
            self.document.edit(label, replace(before, **changes), merge=merge)
            self._follow(before)

    @property
    def default_model(self) -> "ModelChoice":
        """The recommended method, with no synthetic projects and no known change."""
        choice = self.project.model
        return type(choice)(reference=choice.reference, seed=choice.seed)

    def reset_model(self) -> None:
        self.edit("use the default model", model=self.default_model)

    def undo(self) -> None:
        if self.document:
            before = self.project
            self.document.undo()
            self._follow(before)

    def redo(self) -> None:
        if self.document:
            before = self.project
            self.document.redo()
            self._follow(before)

    def train(self) -> None:
        project = self.project

        def work(job: Job) -> "Model":
            from seedesk.models.model import Model

            return Model(project.history, project.model, job)

        self.model, self.failure = None, ""
        self.training.start(work, self._trained, self._failed)
        self.changed.emit()

    def _follow(self, before: "Project") -> None:
        if self.project.history is before.history and self.project.model == before.model:
            self.changed.emit()
        else:
            self.train()

    def _trained(self, model: "Model") -> None:
        self.model = model
        self.changed.emit()

    def _failed(self, message: str) -> None:
        self.failure = message
        self.changed.emit()
