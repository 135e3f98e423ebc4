"""The side bar: the pages, and below them what the program is doing."""

from functools import partial

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QFrame

from seedesk.common.messages import say
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT, colours, icon, theme
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, allow, button, column, frame, label, row, rule
from seedesk.ui.widgets.job_progress import JobProgress

_WIDTH = 176
_ANNOUNCEMENT_MILLISECONDS = 6000
_BUSY_AFTER_MILLISECONDS = 120


class Sidebar(QFrame):
    def __init__(self, session: Session, tasks: dict[str, JobRunner]) -> None:
        """`tasks` are the runners whose progress shows here, each under its name."""
        super().__init__()
        self._session = session
        self.setProperty("look", "sidebar")
        self.setFixedWidth(_WIDTH)
        self.buttons = {}
        for title in ("Welcome", *PAGES):
            self.buttons[title] = entry = button(
                f" {title}", partial(session.page_wanted.emit, title), "page"
            )
            entry.setAccessibleName(f"{title} page")
            entry.setCheckable(True)
            entry.setAutoExclusive(True)
            entry.setIconSize(QSize(18, 18))
        logo = label()
        logo.setPixmap(icon("seedesk", size=28).pixmap(28))
        self._name, self._facts = ShortLabel(look="strong"), label(look="small", wrap=True)
        self.announcement = label(look="small", wrap=True)
        self.tasks = {
            name: JobProgress(name, runner, partial(self._cancel, runner), _BUSY_AFTER_MILLISECONDS)
            for name, runner in tasks.items()
        }
        self._project = frame(column(rule(), self._name, self._facts, spacing=TIGHT))
        brand = row(logo, label("Seedesk", "heading"), STRETCH, margin=TIGHT)
        self._why_grey = label(say("window.pages-need-a-project"), "small", wrap=True)
        self._why_grey.setContentsMargins(SMALL, SMALL, 0, 0)
        pages = column(*self.buttons.values(), self._why_grey, spacing=2)
        status = column(self.announcement, *self.tasks.values(), self._project, spacing=SMALL, margin=TIGHT)
        self.setLayout(column(brand, pages, STRETCH, status, spacing=LARGE, margin=MEDIUM))

        for name, task in self.tasks.items():
            task.title.setText(f"{name}…")
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.announcement.clear)
        session.announced.connect(self._announce)
        session.changed.connect(self._refresh)
        theme().changed.connect(self._paint)
        self._refresh()

    def mark(self, title: str) -> None:
        self.buttons[title].setChecked(True)
        self._paint()

    def _refresh(self) -> None:
        document = self._session.document
        for title in PAGES:
            allow(self.buttons[title], unless="" if document else self._why_grey.text())
        self._why_grey.setVisible(document is None)
        self._project.setVisible(document is not None)
        if document:
            self._name.setText(document.name)
            history = document.project.history
            state = "Not saved" if document.unsaved else "Saved" if document.path else ""
            facts = [say(f"window.past.{history.items}", count=int(history.used.sum())), state]
            self._facts.setText("\n".join(filter(None, facts)))

    def _cancel(self, runner: JobRunner) -> None:
        runner.cancel()
        self._session.changed.emit()

    def _announce(self, words: str) -> None:
        self.announcement.setText(words)
        self._fade.start(_ANNOUNCEMENT_MILLISECONDS)

    def _paint(self) -> None:
        for title, entry in self.buttons.items():
            name = title.lower().replace(" ", "_")
            entry.setIcon(icon(name, colours().accent if entry.isChecked() else colours().muted))
