"""Message boxes, questions, file pickers and small forms. None blocks: each calls back with its answer."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QMessageBox, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.ui import preferences
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, WIDE
from seedesk.ui.widgets.basics import Note, column, label, literal, restyle

Answer = Callable[[], object] | None


def show_error(parent: QWidget, message: str) -> None:
    ask(parent, message, {"OK": None}, QMessageBox.Icon.Warning)


def ask(
    parent: QWidget,
    question: str,
    answers: Mapping[str, Answer],
    icon: QMessageBox.Icon = QMessageBox.Icon.NoIcon,
) -> QMessageBox:
    """Enter gives the first answer, and Escape the last."""
    box = QMessageBox(icon, "Seedesk", "", parent=parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    role = QMessageBox.ButtonRole
    roles = [role.AcceptRole, *[role.DestructiveRole] * (len(answers) - 2), role.RejectRole]
    buttons = [box.addButton(literal(text), role) for text, role in zip(answers, roles, strict=False)]
    restyle(buttons[0], "look", "primary")
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])

    def answered() -> None:
        for button, answer in zip(buttons, answers.values(), strict=True):
            if answer and box.clickedButton() is button:
                answer()

    box.finished.connect(answered)
    open_dialog(box)
    return box


def open_dialog(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def choose_file(
    parent: QWidget, title: str, kinds: Mapping[str, str], chosen: Callable[[Path], object]
) -> None:
    """`kinds` maps a description to its endings: {"Workbooks": ".xlsx .xls"}."""
    dialog = _picker(parent, title, kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    open_dialog(dialog)


def choose_target(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], chosen: Callable[[Path], object]
) -> None:
    """Ask where to save. `kinds` maps a description to its one ending, and `name` has none."""

    def checked(path: Path) -> None:
        try:
            if session := top_window(parent).findChild(Session):
                session.check_target(path)
        except SeedeskError as error:
            show_error(parent, str(error))
        else:
            chosen(path)

    def complete(path: Path) -> None:
        # The dialog adds its ending only to a name with no dot, so not to "Bid v1.2".
        if path.suffix.lower() in kinds.values():
            checked(path)
            return
        whole = path.with_name(f"{path.name.rstrip('.')}.{dialog.defaultSuffix()}")
        if whole.exists():
            answers = {"Replace": lambda: checked(whole), "Cancel": None}
            ask(parent, say("window.replace", name=whole.name), answers)
        else:
            checked(whole)

    dialog = _picker(parent, title, kinds, complete)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    endings = dict(zip(dialog.nameFilters(), kinds.values(), strict=True))
    first = next(iter(kinds.values()))
    dialog.setDefaultSuffix(first)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings[kind]))
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', " ", name).strip(" .") + first)
    open_dialog(dialog)


def top_window(widget: QWidget) -> QWidget:
    """The main window, also from inside a dialog."""
    parent = widget.parentWidget()
    return top_window(parent) if parent else widget


def _picker(
    parent: QWidget, title: str, kinds: Mapping[str, str], chosen: Callable[[Path], object]
) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, preferences.text("folder", str(Path.home())))
    dialog.setNameFilters([f"{kind} (*{' *'.join(endings.split())})" for kind, endings in kinds.items()])

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.store("folder", str(path.parent))
        chosen(path)

    dialog.accepted.connect(accepted)
    return dialog


class FormDialog(QDialog):
    """Labelled fields above two buttons. If `confirmed` refuses, it stays open with the reason."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        advice: str,
        fields: Mapping[str, QWidget],
        verb: str,
        confirmed: Callable[[], object],
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self._confirmed = confirmed
        form = QFormLayout()
        form.setHorizontalSpacing(MEDIUM)
        form.setVerticalSpacing(SMALL)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, field in fields.items():
            if field.focusPolicy() != Qt.FocusPolicy.NoFocus:
                field.setAccessibleName(field.accessibleName() or name)
            form.addRow(label(name), field)
        self.problem = Note("error")
        buttons = QDialogButtonBox()
        restyle(buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole), "look", "primary")
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        heading = column(label(title, "heading"), *([label(advice, "muted", wrap=True)] if advice else []))
        self.body = column(heading, form, self.problem, buttons, spacing=LARGE, margin=WIDE)
        self.setLayout(self.body)

    def accept(self) -> None:
        try:
            self._confirmed()
        except SeedeskError as error:
            self.show_problem(str(error))
        else:
            super().accept()

    def show_problem(self, message: str) -> None:
        self.problem.setText(message)

    def event(self, event: QEvent) -> bool:
        """Qt does not make a window taller for text that wraps, and lets the fields overlap instead."""
        handled = super().event(event)
        if event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest):
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
            room, taken = self.screen().availableGeometry(), self.frameGeometry()
            if self.isVisible() and taken.bottom() > room.bottom():  # it has grown over the screen's edge
                self.move(taken.left(), max(room.bottom() + 1 - taken.height(), room.top()))
        return handled
