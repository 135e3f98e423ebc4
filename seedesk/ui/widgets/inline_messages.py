"""Inline messages: notices in a banner, and the empty state of a page."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from seedesk.common.messages import say
from seedesk.history.notices import Notice
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT, colours, icon, theme
from seedesk.ui.widgets.basics import STRETCH, button, column, label, literal, restyle, row, tooltip

Action = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""
_MOST_OPENED = 6
_MOST_CHARACTERS = 1000
"""A notice can quote a cell of any length, and wrapping 100,000 characters takes Qt a minute."""


class Banner(QFrame):
    """Shows notices, each with the button that deals with it, and hides itself when there are none."""

    def __init__(self, most: int = 2) -> None:
        super().__init__()
        self.notices: list[Notice] = []
        self._most, self._actions = most, list[Action | None]()
        self._icon, self._list = label(), column(spacing=TIGHT)
        self._lines: list[tuple[QLabel, QPushButton]] = []
        self._more = button("", self._show_lines, "quiet")
        self._more.setCheckable(True)
        layout = row(self._icon, (self._list, 1), self._more)
        layout.setContentsMargins(MEDIUM, SMALL, MEDIUM, SMALL)
        self.setLayout(layout)
        self.setProperty("look", "warning")
        self._paint()
        theme().changed.connect(self._paint)
        self.hide()

    @property
    def codes(self) -> list[str]:
        return [notice.code for notice in self.notices]

    def tell(
        self,
        notices: Sequence[Notice],
        look: str = "warning",
        action: Action | Callable[[Notice], Action | None] | None = None,
    ) -> None:
        """Looks: info, warning, danger. `action` is the first notice's, or finds that of each."""
        self.notices = list(notices)
        self._actions = [
            action(notice) if callable(action) else None if i else action
            for i, notice in enumerate(notices[:_MOST_OPENED])
        ]
        if look != self.property("look"):
            restyle(self, "look", look)
            self._paint()
        self._show_lines()
        self.setVisible(bool(notices))

    def _show_lines(self) -> None:
        shown = self.notices[: _MOST_OPENED if self._more.isChecked() else self._most]
        while len(self._lines) < len(shown):
            self._add_line()
        rest = "\n".join(notice.message for notice in self.notices[len(shown) : 30])
        for i, (text, cure) in enumerate(self._lines):
            action = self._actions[i] if i < len(shown) else None
            text.setText(shown[i].message[:_MOST_CHARACTERS] if i < len(shown) else "")
            text.setVisible(i < len(shown))
            cure.setText(literal(action[0]) if action else "")
            cure.setVisible(action is not None)
        hidden = len(self.notices) - self._most
        self._more.setText("Fewer" if self._more.isChecked() else say("window.more", count=hidden))
        self._more.setToolTip(tooltip(rest))
        self._more.setVisible(hidden > 0)

    def _add_line(self) -> None:
        i, text = len(self._lines), label(wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        cure = button("", lambda: (action := self._actions[i]) and action[1]())
        self._list.addLayout(row((text, 1), cure))
        QWidget.setTabOrder(self._lines[-1][1] if self._lines else self._more, cure)
        self._lines.append((text, cure))

    def _paint(self) -> None:
        look = self.property("look")
        colour = {"info": colours().accent, "warning": colours().warning, "danger": colours().danger}[look]
        self._icon.setPixmap(icon(look, colour).pixmap(18))


class EmptyState(QWidget):
    """Fills a page or tab that has nothing to show, and says what to do next."""

    def __init__(self, title: str = "", advice: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.advice = label(title, "heading", wrap=True), label(advice, "muted", wrap=True)
        for text in (self.title, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words = column(self.title, self.advice, spacing=TIGHT)
        middle = column(STRETCH, words, row(STRETCH, *buttons, STRETCH), STRETCH, spacing=LARGE)
        self.setLayout(row(STRETCH, (middle, 3), STRETCH, margin=LARGE))

    def say(self, title: str, advice: str = "") -> None:
        self.title.setText(title)
        self.advice.setText(advice)
