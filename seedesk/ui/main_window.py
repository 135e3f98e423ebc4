"""The main window: a side bar, the menus and the current page."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from seedesk.common.files import is_project
from seedesk.ui import preferences
from seedesk.ui.actions import Actions
from seedesk.ui.autosave import Autosave
from seedesk.ui.imports import Imports
from seedesk.ui.jobs import JobRunner, stop_all_jobs
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.pages.welcome import WelcomePage
from seedesk.ui.preloading import preloading
from seedesk.ui.project_files import ProjectFiles, finish_cell_edit
from seedesk.ui.session import Session
from seedesk.ui.sidebar import Sidebar
from seedesk.ui.widgets.basics import frame, row, stacked
from seedesk.ui.widgets.views import View

_FIRST_SIZE = QSize(1280, 800)
_FRAME = QSize(16, 40)
"""Room for the title bar and borders, whose size is not known until the window shows."""


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.autosave = Autosave(self.session)
        self.files = ProjectFiles(self, self.session)
        self.imports = Imports(self, self.session, self.files)
        self.commands = Actions(self, self.session, self.files, self.imports, self.show_help)
        tasks = {
            "Opening": self.files.opening,
            "Reading": self.imports.reloading,
            "Training": self.session.training,
        }
        self.sidebar = Sidebar(self.session, tasks)
        self.welcome = WelcomePage(self.session, self.files, self.autosave)
        self._pages: dict[str, QWidget] = {"Welcome": self.welcome}
        self._stack = stacked(self.welcome)
        self._leaving = False
        self.setCentralWidget(frame(row(self.sidebar, (self._stack, 1), spacing=0)))
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(_FIRST_SIZE))
        self.restoreGeometry(QByteArray.fromHex(preferences.text("geometry").encode()))
        self.session.changed.connect(self._refresh)
        self.session.page_wanted.connect(self.show_page)
        self.session.tab_wanted.connect(self._seek)
        self.session.command_wanted.connect(lambda name: self.commands[name].trigger())
        self._refresh()
        self.show_page("Welcome")

    def start(self, file: Path | None, example: bool) -> None:
        """Called once the window shows."""

        def loaded() -> None:
            if file:
                self.open(file)
            elif example:
                self.files.open_example()

        JobRunner(self).in_turns(preloading(self.page, loaded, is_project(file) if file else example))

    def open(self, path: Path) -> None:
        """A project or a spreadsheet."""
        (self.files.open_project if is_project(path) else self.imports.import_from)(path)

    def page(self, title: str) -> QWidget:
        if title not in self._pages:
            self._pages[title] = PAGES[title].build(self.session)
            self._stack.addWidget(self._pages[title])
        return self._pages[title]

    def show_page(self, title: str) -> None:
        page = self.page(title)
        self._stack.setCurrentWidget(page)
        if isinstance(page, View) and (stop := page.first_stop()):
            stop.setFocus(Qt.FocusReason.TabFocusReason)  # so that typing replaces a number
        self.showing = title
        self.sidebar.mark(title)

    def _seek(self, name: str) -> None:
        if isinstance(page := self.page(self.showing), View):
            page.seek(name)

    def show_help(self) -> None:
        from seedesk.ui.help import show_manual

        show_manual(self, PAGES[self.showing].manual if self.showing in PAGES else "tutorial.md")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if [url.isLocalFile() for url in event.mimeData().urls()] == [True]:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open(Path(event.mimeData().urls()[0].toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_cell_edit(self)
        document = self.session.document
        if not self._leaving and (self.files.saving.busy or (document and document.unsaved)):
            event.ignore()
            self.files.leave(self.close_without_asking)
            return
        preferences.store("geometry", bytes(self.saveGeometry().toHex().data()).decode())
        self.hide()  # a job can take a moment to notice that it is cancelled
        stop_all_jobs()
        self.autosave.release()

    def close_without_asking(self) -> None:
        self._leaving = True
        self.close()

    def _refresh(self) -> None:
        document = self.session.document
        self.commands.refresh()
        # Qt takes [*] for the place of the mark of unsaved changes, and [*][*] for those characters.
        self.setWindowTitle(
            f"{document.name.replace('[*]', '[*][*]')}[*] – Seedesk" if document else "Seedesk"
        )
        self.setWindowModified(bool(document and document.unsaved))
