"""Opening and saving projects, with the questions that keep work from being lost."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractItemView, QDialog, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.files import PROJECT_ENDING, is_project
from seedesk.common.messages import say
from seedesk.ui import preferences
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.widgets.dialogs import ask, choose_file, choose_target, show_error

if TYPE_CHECKING:
    from seedesk.project.document import Document

Then = Callable[[], object]
_KINDS = {"Seedesk projects": PROJECT_ENDING}


class ProjectFiles(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self.opening, self.saving = JobRunner(self), JobRunner(self)
        self._after_saving: list[Then] = []

    def choose_project(self) -> None:
        choose_file(self._window, "Open a project", _KINDS, self.open_project)

    def open_project(self, path: Path) -> None:
        def read() -> "Document":
            from seedesk.project.document import Document
            from seedesk.project.project_file import read_project

            project, content = read_project(path)
            document = Document(project, path.stem, unsaved=False)
            document.stored_as(path.resolve(), document.project, content)
            return document

        self.open(read)

    def open_example(self) -> None:
        def read() -> "Document":
            from seedesk.project.document import Document
            from seedesk.project.example import EXAMPLE_NAME, example_project

            return Document(example_project(), EXAMPLE_NAME, unsaved=False)

        self.open(read)

    def open(self, read: Callable[[], "Document"], then: Then | None = None, page: str = "Estimate") -> None:
        """`read` runs in the background. If it fails, the open project stays as it is."""

        def show(document: "Document") -> None:
            if document.path:
                preferences.remember_file(document.path)
            if then:
                then()
            for dialog in self._window.findChildren(QDialog):
                if dialog.isModal() and dialog.isVisible():
                    dialog.reject()  # opened meanwhile, for the project that is going
            self._session.page_wanted.emit("Welcome")  # or the page in view would draw the project in vain
            self._session.open(document)
            self._session.page_wanted.emit(page)

        def settled(document: "Document") -> None:
            # Saving on the way out can rewrite the very file that was just read.
            if document.changed_elsewhere():
                self.opening.start(lambda _: read(), show, self._refuse)
            else:
                show(document)

        self.opening.start(lambda _: read(), lambda new: self.leave(lambda: settled(new)), self._refuse)

    def leave(self, then: Then) -> None:
        """Call `then` once the open project is saved, or the user has chosen to discard its changes."""
        document = self._session.document
        if self.saving.busy:
            self._after_saving.append(lambda: self.leave(then))
        elif document and document.unsaved:
            answers = {"Save": lambda: self.save(then), "Don’t save": then, "Cancel": None}
            ask(self._window, say("window.save-changes", name=document.name), answers)
        else:
            then()

    def save(self, then: Then | None = None) -> None:
        finish_cell_edit(self._window)
        document = self._session.document
        if self.saving.busy:
            self._after_saving.append(lambda: self.save(then))
        elif document and document.path:
            self.save_to(document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        if document := self._session.document:
            choose_target(
                self._window, "Save project", document.name, _KINDS, lambda to: self.save_to(to, then)
            )

    def save_to(self, path: Path, then: Then | None = None, *, overwrite: bool = False) -> None:
        document = self._session.document
        if document is None:
            return
        if self.saving.busy:
            self._after_saving.append(lambda: self.save_to(path, then))
            return
        project, target = document.project, path.resolve()

        def write(job: Job) -> bytes | None:
            from seedesk.project.project_file import save_project

            if not is_project(target):
                raise SeedeskError(say("window.project-ending", ending=PROJECT_ENDING))
            if target == document.path and not overwrite and document.changed_elsewhere():
                return None
            return save_project(project, target)

        def written(content: bytes | None) -> None:
            waiting, self._after_saving = self._after_saving, []
            if content is None:
                self._ask_about_conflict(target, then)
                return
            document.stored_as(target, project, content)
            preferences.remember_file(target)
            self._session.changed.emit()
            self._session.announced.emit(say("window.saved", name=target.name))
            if then:
                self.leave(then)  # asks again only if the user edited while the file was being written
            for step in waiting:
                step()

        def failed(message: str) -> None:
            self._after_saving = []
            self._refuse(message)

        self.saving.start(write, written, failed)

    def _ask_about_conflict(self, path: Path, then: Then | None) -> None:
        ask(
            self._window,
            say("window.changed-elsewhere", name=path.name),
            {
                "Save as a copy…": lambda: self.save_as(then),
                "Overwrite": lambda: self.save_to(path, then, overwrite=True),
                "Cancel": None,
            },
        )

    def _refuse(self, message: str) -> None:
        show_error(self._window, message)


def finish_cell_edit(window: QWidget) -> None:
    """What is still being typed into a table's cell counts as entered."""
    for view in window.findChildren(QAbstractItemView):
        if view.state() == QAbstractItemView.State.EditingState and (
            editor := view.indexWidget(view.currentIndex())
        ):
            view.commitData(editor)
