"""Labels, buttons and layouts in the theme's looks (resources/style.qss). Text given here stays text."""

import html
import re
from collections.abc import Callable, Collection, Mapping

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from seedesk.ui.theme import LARGE, SMALL

STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""In a row or column: a widget or layout, one of those with its share of spare room, or `STRETCH`."""


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    """Looks: title, headline, lead, heading, strong, muted, small, error."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("look", look)
    return widget


class Note(QLabel):
    """Wrapped text that takes no room while there is none."""

    def __init__(self, look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("look", look)
        self.hide()

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setVisible(bool(text))


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it HTML that shows exactly this text."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def breakable(text: str) -> str:
    """For a wrapped label: a name with no spaces, such as Adjusted.function.points, gets places to break."""
    return re.sub(r"\S{25,}", lambda word: re.sub(r".{1,24}[._/]|.{24}", "\\g<0>\u200b", word[0]), text)


def allow(control: QWidget, unless: str, otherwise: str = "") -> None:
    """Greys a control while there is a reason, which is then its tooltip. `otherwise` is its usual one."""
    control.setEnabled(not unless)
    control.setToolTip(tooltip(unless or otherwise))
    control.setAccessibleDescription(unless or otherwise)


def literal(text: str) -> str:
    """For a button, tab or menu, where `&` would become a shortcut."""
    return text.replace("&", "&&")


def button(text: str, pressed: Callable[[], object] | None = None, look: str = "") -> QPushButton:
    """Looks: primary (one on a screen) and quiet."""
    widget = QPushButton(literal(text))
    widget.setProperty("look", look)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if pressed:
        widget.clicked.connect(lambda: pressed())
    return widget


def menu_button(text: str, entries: Mapping[str, Callable[[], object]], look: str = "") -> QPushButton:
    widget = button(text, look=look)
    widget.setProperty("menu", "true")
    menu = QMenu(widget)
    for entry, chosen in entries.items():
        menu.addAction(literal(entry), chosen)
    widget.setMenu(menu)
    return widget


class Choice(QComboBox):
    """A drop-down that a long entry does not widen, and that scrolling past does not change."""

    def __init__(self, name: str, characters: int = 10) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()


class ShortLabel(QLabel):
    """One line of the user's text, cut with an ellipsis where it does not fit."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setText(text)

    def setText(self, text: str) -> None:
        self.whole = " ".join(text.split())
        shown = self.fontMetrics().elidedText(self.whole, Qt.TextElideMode.ElideRight, self.width())
        super().setText(shown)
        self.setToolTip(tooltip(text) if shown != self.whole else "")

    def resizeEvent(self, event: QEvent) -> None:
        self.setText(self.whole)


def row(*parts: Part, spacing: int = SMALL, margin: int = 0, top: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin, top)


def column(*parts: Part, spacing: int = SMALL, margin: int = 0, top: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin, top)


def frame(layout: QLayout, look: str = "") -> QFrame:
    """A widget around a layout. Looks: card, info, warning, danger."""
    widget = QFrame()
    widget.setProperty("look", look)
    widget.setLayout(layout)
    return widget


def card(*parts: Part, spacing: int = SMALL) -> QFrame:
    return frame(column(*parts, spacing=spacing, margin=LARGE), "card")


def rule() -> QFrame:
    return frame(column(), "rule")


def tabs(name: str, pages: Mapping[str, QWidget]) -> QTabWidget:
    widget = QTabWidget()
    widget.setAccessibleName(name)
    widget.tabBar().setAccessibleName(name)
    for title, page in pages.items():
        widget.addTab(page, literal(title))
    return widget


def hide_tabs(widget: QTabWidget, hidden: Collection[int]) -> None:
    """Shows all the others. If the current tab is hidden, the first takes its place, with no signal."""
    current = widget.currentIndex()
    with QSignalBlocker(widget):
        for index in range(widget.count()):
            # Qt can move to another tab whenever this is set.
            if widget.isTabVisible(index) == (index in hidden):
                widget.setTabVisible(index, index not in hidden)
        widget.setCurrentIndex(0 if current in hidden else current)


def stacked(*pages: QWidget) -> QStackedWidget:
    """Shows one of them at a time, at first the first."""
    stack = QStackedWidget()
    for page in pages:
        stack.addWidget(page)
    return stack


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setProperty("look", "scrolled")
    area.setWidget(content)
    return area


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int, top: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin + top, margin, margin)
    for part in parts:
        content, share = part if isinstance(part, tuple) else (part, 0)
        if content is None:
            layout.addStretch(1)
        elif isinstance(content, QWidget):
            layout.addWidget(content, share)
        else:
            layout.addLayout(content, share)
    return layout
