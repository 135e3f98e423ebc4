"""One spacing scale, one accent, and a colour-blind-safe palette in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from seedesk.common.resources import shipped

TIGHT, SMALL, MEDIUM, LARGE, WIDE = 4, 8, 12, 16, 24
"""The spacing scale, in pixels."""


@dataclass(frozen=True)
class Colours:
    window: str
    sidebar: str
    card: str
    border: str
    grid: str
    hover: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    accent_wash: str
    highlight: str
    """Orange, which every eye tells from the blue accent: this project, a miss, a synthetic project."""
    warning: str
    warning_wash: str
    danger: str
    danger_wash: str


LIGHT = Colours(
    window="#f5f6f8", sidebar="#ebeef2", card="#ffffff", border="#d5dae1", grid="#e9ecf0", hover="#e1e6ec",
    text="#1b2430", muted="#566273", faint="#8b95a3", accent="#1769aa", on_accent="#ffffff",
    accent_wash="#e1eefa", highlight="#c85200", warning="#7a4f00", warning_wash="#fdf3dc",
    danger="#b3261e", danger_wash="#fce9e7",
)  # fmt: skip
DARK = Colours(
    window="#171b21", sidebar="#11151a", card="#20262e", border="#39424e", grid="#2b323c", hover="#2c343f",
    text="#e7ebf0", muted="#a4afbd", faint="#727d8b", accent="#63b0f0", on_accent="#0c1823",
    accent_wash="#1d3449", highlight="#ffa057", warning="#f0c674", warning_wash="#3a301a",
    danger="#ff9b92", danger_wash="#43231f",
)  # fmt: skip


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = LIGHT
        self.appearance = "system"
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._paint)

    def use(self, appearance: str) -> None:
        """`light`, `dark` or `system`."""
        self.appearance = appearance
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        # Also turns the title bar and the native dialogs, where the platform has them.
        QGuiApplication.styleHints().setColorScheme(schemes.get(appearance, Qt.ColorScheme.Unknown))
        self._paint()

    def _paint(self) -> None:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_dark if self.appearance == "system" else self.appearance == "dark"
        self.colours = DARK if dark else LIGHT
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        base = application.font().pointSizeF()
        sizes = {"small": 0.92, "heading": 1.1, "title": 1.55, "headline": 1.9}
        sheet = Template(shipped("resources/style.qss").read_text(encoding="utf-8")).substitute(
            asdict(self.colours),
            icons=shipped("resources/icons").as_posix(),
            **{name: f"{base * scale:.1f}pt" for name, scale in sizes.items()},
        )
        if sheet != application.styleSheet():
            application.setPalette(_palette(self.colours))
            application.setStyleSheet(sheet)
            self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()


def colours() -> Colours:
    return theme().colours


def tint(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def icon(name: str, colour: str = "", size: int = 18) -> QIcon:
    """A line icon from resources/icons, in the muted text colour unless another is given."""
    return _icon(name, colour or colours().muted, size)


@cache
def _icon(name: str, colour: str, size: int) -> QIcon:
    drawing = shipped(f"resources/icons/{name}.svg").read_text(encoding="utf-8")
    renderer = QSvgRenderer(QByteArray(drawing.replace("currentColor", colour).encode()))
    result = QIcon()
    for scale in (1, 2, 3):
        picture = QPixmap(QSize(size, size) * scale)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            renderer.render(painter)
        result.addPixmap(picture)
    return result


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.card), QColor(c.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText), c.text),
        ((role.Base, role.Button, role.ToolTipBase), c.card),
        ((role.AlternateBase,), c.window),
        ((role.Accent, role.Link, role.LinkVisited), c.accent),
        ((role.Highlight,), c.accent_wash),
        ((role.PlaceholderText,), c.faint),
        ((role.Mid, role.Dark), c.border),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.faint))
    return palette
