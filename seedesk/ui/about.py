"""The version, the credits and the licences."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from seedesk.common.messages import say
from seedesk.common.resources import shipped
from seedesk.common.version import __version__
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT, WIDE, icon
from seedesk.ui.widgets.basics import STRETCH, Choice, button, column, label, row

_LOGO = 56


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Seedesk")
        self.resize(760, 600)
        logo = label()
        logo.setPixmap(icon("seedesk", size=_LOGO).pixmap(_LOGO))
        title = label(f"Seedesk {__version__}", "title"), label(say("window.about.purpose"), "muted")
        heading = row(logo, (column(*title, spacing=TIGHT), 1), spacing=MEDIUM)
        credit = [label(say(f"window.about.{key}"), wrap=True) for key in ("papers", "software")]
        files = _licence_files()
        self.parts, self.text = Choice("Licence of", 24), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Licence")
        self.parts.currentTextChanged.connect(
            lambda name: self.text.setPlainText(files[name].read_text(encoding="utf-8"))
        )
        self.parts.addItems(list(files))
        licences = column(row(label("Licence of", "strong"), self.parts, STRETCH), self.text)
        close = row(STRETCH, button("Close", self.accept, "primary"))
        self.setLayout(column(heading, *credit, (licences, 1), close, spacing=LARGE, margin=WIDE))


def _licence_files() -> dict[str, Path]:
    """A built app has one for each library in it. Elsewhere the libraries are installed with their own."""
    files = sorted(shipped("resources/licences").glob("*.txt"), key=lambda file: file.name.casefold())
    return {"Seedesk": shipped("LICENSE"), **{file.stem: file for file in files}}
