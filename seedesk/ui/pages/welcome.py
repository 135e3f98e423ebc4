"""The first page: ways to begin, recent projects, and work recovered after a crash."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from seedesk.common.messages import say
from seedesk.project.recovery import RecoveryCopy
from seedesk.ui import preferences
from seedesk.ui.autosave import Autosave, orphans
from seedesk.ui.project_files import ProjectFiles
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT, WIDE, colours, icon, theme
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, clear, column, frame, label, row, scrolled
from seedesk.ui.widgets.dialogs import ask

_RECENT_SHOWN = 5


class WelcomePage(QWidget):
    def __init__(self, session: Session, files: ProjectFiles, autosave: Autosave) -> None:
        super().__init__()
        self._files, self._autosave = files, autosave

        def command(text: str, name: str, look: str = "") -> QPushButton:
            return button(text, partial(session.command_wanted.emit, name), look)

        self._picture = label()
        invitation = label("Start with a spreadsheet of finished work", "heading")
        hint = label(say("window.welcome.hint"), "muted")
        for text in (self._picture, invitation, hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.import_button = command("Import a spreadsheet…", "import", "primary")
        ways = row(STRETCH, self.import_button, command("Paste cells", "paste"), STRETCH)
        template = row(STRETCH, command("Save a blank template…", "template", "quiet"), STRETCH)
        words = column(invitation, hint, spacing=TIGHT)
        drop = column(self._picture, words, column(ways, template), spacing=LARGE, margin=WIDE)
        self.example_button = command("Try the example", "example")
        self.start_button = command("Start without a history…", "new")
        others = row(self.start_button, self.example_button, command("Open a project…", "open"))
        heading = column(
            label("Estimates from your own history", "headline"),
            label(say("window.welcome.promise"), "muted", wrap=True),
            spacing=TIGHT,
        )
        self._recovered, self._recent = column(), column(spacing=0)
        content = frame(
            column(
                self._recovered,
                heading,
                column(frame(drop, "drop"), others, spacing=MEDIUM),
                self._recent,
                spacing=WIDE,
            )
        )
        content.setMaximumWidth(640)
        centred = column(STRETCH, row(STRETCH, (content, 8), STRETCH), STRETCH, margin=WIDE)
        self.setLayout(column(scrolled(frame(centred))))
        paste = QShortcut(QKeySequence(QKeySequence.StandardKey.Paste), self)
        paste.activated.connect(partial(session.command_wanted.emit, "paste"))
        self.import_button.setFocus()
        self._paint()
        theme().changed.connect(self._paint)

    def showEvent(self, event: QShowEvent) -> None:
        self._list_recovered()
        clear(self._recent)
        paths = preferences.recent_files()[:_RECENT_SHOWN]
        if paths:
            self._recent.addWidget(label("Recent projects", "strong"))
            self._recent.addSpacing(TIGHT)
        for path in paths:
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 300)
            link = button(name, partial(self._files.open_project, path), "quiet")
            self._recent.addLayout(row(link, (ShortLabel(str(path.parent), "small"), 1)))

    def _list_recovered(self) -> None:
        clear(self._recovered)
        for copy in orphans():
            words = label(say("window.recovered", name=copy.name), wrap=True)
            recover = button(
                "Recover", partial(self._files.open, copy.read, partial(self._autosave.adopt, copy))
            )
            discard = button("Discard…", partial(self._ask_to_discard, copy), "quiet")
            self._recovered.addWidget(frame(row((words, 1), recover, discard, margin=MEDIUM), "warning"))

    def _ask_to_discard(self, copy: RecoveryCopy) -> None:
        def discard() -> None:
            copy.discard()
            self._list_recovered()

        ask(self, say("window.discard", name=copy.name), {"Discard": discard, "Cancel": None})

    def _paint(self) -> None:
        self._picture.setPixmap(icon("import", colours().accent, 48).pixmap(48))
