"""Inline messages: notices in a banner, and the empty state of a page."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from seedesk.common.messages import say
from seedesk.history.notices import Notice
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT, colours, icon, theme
from seedesk.ui.widgets.basics import STRETCH, button, column, label, restyle, row, tooltip


class Banner(QFrame):
    """Shows notices, and hides itself when there are none. Tests ask it for `codes`."""

    def __init__(self, most: int = 2) -> None:
        super().__init__()
        self.notices: list[Notice] = []
        self._most = most
        self._icon, self._text = label(), label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._more = button("", self._show_text, "quiet")
        self._more.setCheckable(True)
        self._action: Callable[[], object] | None = None
        self.button = button("", lambda: self._action and self._action())
        layout = row(self._icon, (self._text, 1), self._more, self.button)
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
        action: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        """Looks: info, warning, danger. The action is a button's text and what it does."""
        self.notices = list(notices)
        if look != self.property("look"):
            restyle(self, "look", look)
            self._paint()
        self.button.setText(action[0] if action else "")
        self.button.setVisible(action is not None)
        self._action = action[1] if action else None
        self._show_text()
        self.setVisible(bool(notices))

    def _show_text(self) -> None:
        messages = [notice.message for notice in self.notices]
        hidden = len(messages) - self._most
        # Even opened, a banner leaves room for the page.
        shown = messages[: self._most + (6 if self._more.isChecked() else 0)]
        self._text.setText("\n".join(shown))
        self._text.setToolTip(tooltip("\n".join(messages[:30])) if len(shown) < len(messages) else "")
        self._more.setText("Fewer" if self._more.isChecked() else say("window.more", count=hidden))
        self._more.setVisible(hidden > 0)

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
