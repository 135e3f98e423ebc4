"""The version, the credits and the licences."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPlainTextEdit, QWidget

from seedesk.common.messages import say
from seedesk.common.resources import shipped
from seedesk.common.version import __version__
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT, WIDE, icon
from seedesk.ui.widgets.basics import STRETCH, button, column, frame, label, row, tabs
from seedesk.ui.widgets.dialogs import open_dialog

_PAPERS = {
    "Conformal ranges": "Harris Papadopoulos, Efi Papatheocharous and Andreas S. Andreou (2009). "
    "Reliable Confidence Intervals for Software Effort Estimation.",
    "Synthetic projects": "Liyan Song, Leandro L. Minku and Xin Yao (2018). A Novel Automated Approach for "
    "Software Effort Estimation Based on Data Augmentation. ESEC/FSE 2018.",
}
_LOGO = 56


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Seedesk")
        self.resize(900, 520)
        logo = label()
        logo.setPixmap(icon("seedesk", size=_LOGO).pixmap(_LOGO))
        purpose = say("window.about.purpose")
        name = column(
            label(f"Seedesk {__version__}", "title"), label(purpose, "muted", wrap=True), spacing=TIGHT
        )
        self.tabs = tabs("About", {"Credits": _credits(), "Licences": self._licences()})
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        heading = row(logo, (name, 1), spacing=MEDIUM)
        self.setLayout(column(heading, (self.tabs, 1), row(STRETCH, close), spacing=LARGE, margin=WIDE))

    def _licences(self) -> QWidget:
        files = _licence_files()
        self.parts, self.text = QListWidget(), QPlainTextEdit()
        self.parts.setAccessibleName("Parts of the program")
        self.parts.setFixedWidth(200)
        self.parts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.parts.ensurePolished()  # or the rows are laid out without the style sheet's padding
        self.parts.addItems(list(files))
        self.text.setAccessibleName("Licence")
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.parts.currentTextChanged.connect(
            lambda name: self.text.setPlainText(files[name].read_text(encoding="utf-8"))
        )
        self.parts.setCurrentRow(0)
        return frame(row(self.parts, (self.text, 1), spacing=MEDIUM, top=MEDIUM))


def show_about(window: QWidget) -> None:
    open_dialog(About(window))


def _credits() -> QWidget:
    papers = [
        column(label(idea, "strong"), label(paper, wrap=True), spacing=TIGHT)
        for idea, paper in _PAPERS.items()
    ]
    layout = column(
        label(say("window.about.papers"), "muted", wrap=True),
        *papers,
        column(label("Software", "strong"), label(say("window.about.software"), wrap=True), spacing=TIGHT),
        STRETCH,
        spacing=LARGE,
        top=LARGE,
    )
    return frame(layout)


def _licence_files() -> dict[str, Path]:
    """A built app has one for each library in it. Elsewhere the libraries are installed with their own."""
    files = sorted(shipped("resources/licences").glob("*.txt"), key=lambda file: file.name.casefold())
    return {"Seedesk": shipped("LICENSE"), **{file.stem: file for file in files}}
