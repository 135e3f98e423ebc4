"""Bringing a spreadsheet in: importing, pasting, reloading, and changing the columns."""

from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.files import write_file
from seedesk.common.messages import say
from seedesk.common.resources import shipped
from seedesk.importing.sources import SPREADSHEETS, Pasted
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.project_files import ProjectFiles
from seedesk.ui.session import Session
from seedesk.ui.widgets.dialogs import ask, choose_file, choose_target, open_dialog, show_error

if TYPE_CHECKING:
    from seedesk.importing.reading import Imported
    from seedesk.project.document import Document


class Imports(QObject):
    def __init__(self, window: QWidget, session: Session, files: ProjectFiles) -> None:
        super().__init__(window)
        self._window, self._session, self._files = window, session, files
        self.reloading = JobRunner(self)

    def choose_spreadsheet(self) -> None:
        choose_file(self._window, "Import a spreadsheet of finished projects", SPREADSHEETS, self.import_from)

    def paste(self) -> None:
        if text := QGuiApplication.clipboard().text().strip("\r\n"):
            self.import_from(Pasted(text))
        else:
            show_error(self._window, say("wizard.nothing-to-paste"))

    def import_from(self, source: Path | Pasted) -> None:
        """Into a new project."""
        name, path = (
            (source.stem, str(source.resolve())) if isinstance(source, Path) else ("Pasted cells", "")
        )

        def document(imported: "Imported") -> "Document":
            from seedesk.project.document import Document
            from seedesk.project.project import Project

            return Document(Project.of(imported, path), name, unsaved=True)

        self._wizard(source, None).imported.connect(lambda done: self._files.open(lambda: document(done)))

    def change_columns(self, review: bool = False) -> None:
        """With `review`, it opens at the unit and the problems."""
        old = self._session.project.history

        def changed(imported: "Imported") -> None:
            history = replace(imported.history, added=old.added & set(imported.history.records.index))
            self._session.edit("change columns", history=history, recipe=imported.recipe)

        wizard = self._wizard(old, self._session.project.recipe)
        wizard.imported.connect(changed)
        if review:
            wizard.show_review()

    def reload(self) -> None:
        source = self._session.project.source
        if source and Path(source).exists():
            self.reload_from(Path(source))
        else:
            self.choose_reload()

    def choose_reload(self) -> None:
        choose_file(self._window, "Reload the history from a spreadsheet", SPREADSHEETS, self.reload_from)

    def reload_from(self, path: Path) -> None:
        """Into the open project, with the same choices, once the user has seen what changes."""
        document, recipe = self._session.document, self._session.project.recipe
        if recipe.details and not Path(recipe.details).exists():  # the two files may have moved together
            beside = path.resolve().with_name(PureWindowsPath(recipe.details).name)
            recipe = replace(recipe, details=str(beside)) if beside.exists() else recipe

        def read(job: Job) -> "Imported":
            from seedesk.importing.questions import Unsettled
            from seedesk.importing.reading import import_history

            try:
                return import_history(path, recipe, job)
            except Unsettled as error:  # the wizard has the answers
                raise SeedeskError(error.question.cause) from error

        def review(imported: "Imported") -> None:
            if self._session.document is document:
                self._review(path, imported)

        def refused(message: str) -> None:
            answers = {
                "Choose again…": lambda: self._wizard(path, recipe).imported.connect(review),
                "Cancel": None,
            }
            ask(self._window, say("wizard.unchanged", cause=message), answers)

        self.reloading.start(read, review, refused)

    def save_template(self) -> None:
        def save(path: Path) -> None:
            try:
                write_file(path, shipped("resources/template.xlsx").read_bytes())
            except SeedeskError as error:
                show_error(self._window, str(error))
            else:
                self._session.announced.emit(say("wizard.template-saved", name=path.name))

        choose_target(self._window, "Save a blank template", "My projects", {"Workbook": ".xlsx"}, save)

    def _review(self, path: Path, imported: "Imported") -> None:
        from seedesk.ui.wizard.reload_dialog import ReloadDialog

        dialog = ReloadDialog(self._session.project.history, imported, self._window)

        def accepted() -> None:
            source = str(path.resolve())
            self._session.edit("reload", history=dialog.history, recipe=imported.recipe, source=source)

        dialog.accepted.connect(accepted)
        open_dialog(dialog)

    def _wizard(self, source: Any, recipe: Any) -> Any:
        from seedesk.ui.wizard.wizard import ImportWizard

        wizard = ImportWizard(source, recipe, self._window)
        open_dialog(wizard)
        return wizard
