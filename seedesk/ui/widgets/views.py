"""What pages and their panels share: when they redraw, their heading, and waiting for a model."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from seedesk.common.messages import say
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, WIDE
from seedesk.ui.widgets.basics import Part, button, column, label, row, stacked
from seedesk.ui.widgets.inline_messages import EmptyState


class View(QWidget):
    """A widget that draws the session. It does so only while it can be seen, and catches up when shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._outdated = True
        self._drawn_from: tuple[object, ...] | None = None
        session.changed.connect(self._session_changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def depends_on(self) -> tuple[object, ...] | None:
        """If given, `refresh` is skipped while all of these are the same objects as last time."""
        return None

    def first_stop(self) -> QWidget | None:
        """What gets the focus when the page opens. A focus proxy would make Tab skip what is before it."""
        return None

    def seek(self, name: str) -> None:
        """Bring the tab with this title into view. A page with fields or rows finds those too."""
        for tabs in self.findChildren(QTabWidget):
            for index in range(tabs.count()):
                if tabs.tabText(index) == name and tabs.isTabVisible(index):
                    tabs.setCurrentIndex(index)

    def showEvent(self, event: QShowEvent) -> None:
        if self._outdated:
            self._session_changed()

    def _session_changed(self) -> None:
        self._outdated = not (self.isVisible() and self.session.document)
        if self._outdated:
            return
        before, self._drawn_from = self._drawn_from, self.depends_on()
        if before is None or any(a is not b for a, b in zip(before, self._drawn_from or (), strict=True)):
            self.refresh()


def page_layout(title: str, tools: list[Part], *body: Part) -> QLayout:
    """A page's title with its buttons on the right, above its body."""
    heading = label(title, "title")
    heading.setMinimumHeight(32)
    layout = column(row((heading, 1), *tools), *body, spacing=MEDIUM)
    layout.setContentsMargins(WIDE, LARGE, WIDE, LARGE)
    return layout


class NeedsModel(View):
    """Shows its content while there is a current model, and otherwise says why there is none."""

    def __init__(self, session: Session, content: QWidget) -> None:
        super().__init__(session)
        self._train = button("Train", session.train, "primary")
        self._reset = button("Use the default model", session.reset_model)
        self._columns = button("Change columns…", lambda: session.command_wanted.emit("columns"))
        self.waiting = EmptyState("", "", self._train, self._reset, self._columns)
        self._content = content
        self._stack = stacked(content, self.waiting)
        self.setLayout(column(self._stack))

    def refresh(self) -> None:
        session = self.session
        if session.training.busy:
            self.waiting.say(say("window.model.learning"))
        elif session.failure:
            self.waiting.say(say("window.model.none"), session.failure)
        else:
            self.waiting.say(say("window.model.cancelled"), say("window.model.cancelled-advice"))
        self._train.setVisible(not session.training.busy and not session.failure)
        self._reset.setVisible(bool(session.failure) and session.project.model != session.default_model)
        self._columns.setVisible(bool(session.failure))
        self._stack.setCurrentWidget(self._content if session.model else self.waiting)
