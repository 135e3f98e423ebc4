"""The import wizard: the table, its columns, and a review."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar, QPushButton, QWidget

from seedesk.common.messages import say
from seedesk.history.history import History
from seedesk.importing.attempt import recipe_as_it_is, retyped
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT, WIDE
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, column, label, row, stacked
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.wizard.columns_step import ColumnsStep
from seedesk.ui.wizard.review_step import ReviewStep
from seedesk.ui.wizard.state import ImportState
from seedesk.ui.wizard.table_step import TableStep

Step = TableStep | ColumnsStep | ReviewStep
_PAUSE_MILLISECONDS = 50


class ImportWizard(QDialog):
    """With a history as its source, it changes the columns of that history and has no first step."""

    imported = Signal(object)

    def __init__(
        self, source: "Source | History", recipe: Recipe | None = None, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self._first_recipe = recipe or Recipe()
        own = isinstance(source, History)
        self.state = ImportState(
            source, recipe_as_it_is(source) if isinstance(source, History) else self._first_recipe, self
        )
        self.steps: list[type[Step]] = [*([] if own else [TableStep]), ColumnsStep, ReviewStep]
        self._built: list[LazyWidget[Step]] = [LazyWidget(partial(step, self.state)) for step in self.steps]
        self._pages = stacked(*self._built)
        self._drawn: dict[Step, object] = {}
        self._waiting = False
        """Whether Next was pressed while the source was being read."""

        title = "Change columns" if own else say("wizard.title-cells")
        if isinstance(source, str | os.PathLike):
            title = say("wizard.title", name=Path(source).name)
        self.setWindowTitle(title)
        self._advice = label(look="muted", wrap=True)
        self._trail = Segments("Step", {i: f"{i + 1}  {step.title}" for i, step in enumerate(self.steps)})
        self._trail.chosen.connect(self._go)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Reading")
        self._progress.setFixedWidth(160)
        self.undo = button("Undo", self.state.undo, "quiet")
        self.back = button("Back", lambda: self._go(self._pages.currentIndex() - 1))
        self.next = button("Next", self._advance, "primary")
        self.next.setMinimumWidth(90)
        heading = column(
            row((ShortLabel(title, "title"), 1), self._trail, spacing=LARGE), self._advice, spacing=TIGHT
        )
        footer = row(self.undo, self._progress, STRETCH, button("Cancel", self.reject), self.back, self.next)
        self.setLayout(column(heading, (self._pages, 1), footer, spacing=MEDIUM, margin=WIDE))
        QWidget.setTabOrder(self.next, self.undo)  # or the focus falls on Undo when a mended problem goes
        room = self.screen().availableGeometry()
        self.resize(min(1180, max(room.width() - 60, 800)), min(760, max(room.height() - 60, 520)))

        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self.state.undo)
        self.state.changed.connect(self._arrived)
        self.state.jobs.busy_changed.connect(self._show_busy)
        self.state.jobs.progressed.connect(lambda share: self._progress.setValue(round(100 * share)))
        self.finished.connect(self.state.jobs.cancel)
        self.state.read()
        self._go(0)

    @property
    def step(self) -> Step:
        return self._built[self._pages.currentIndex()].content

    def show_review(self) -> None:
        """Of a history, whose review is the step after the first: go on as soon as it is read."""
        self._advance()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes on, unless it ends the typing in a field or presses another button."""
        focused = self.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not isinstance(focused, QLineEdit):
            (focused if isinstance(focused, QPushButton) else self.next).click()

    def _reachable(self, index: int) -> bool:
        """Whether a step can be shown, or past the last, whether the import can be finished."""
        attempt = self.state.attempt
        if index == 0 or not attempt:
            return index == 0
        if index == len(self.steps):
            return attempt.imported is not None
        if attempt.draft is None or not len(attempt.draft.records):
            return False
        effort_open = any(question.option in ("effort", "header_row") for question in attempt.draft.questions)
        return self.steps[index].title == ColumnsStep.title or not effort_open

    def _advance(self) -> None:
        # A click on a button takes no focus, so a field that is being typed in has not yet reported.
        if isinstance(field := self.focusWidget(), QLineEdit):
            field.editingFinished.emit()
        index = self._pages.currentIndex() + 1
        if self.state.jobs.busy:
            self._waiting = True
        elif index < len(self.steps):
            self._go(index)
        elif self.state.attempt and (imported := self.state.attempt.imported):
            if isinstance(self.state.source, History):
                imported = retyped(self.state.source, self._first_recipe, imported)
            self.accept()
            self.imported.emit(imported)

    def _go(self, index: int) -> None:
        if self._reachable(index):
            self._pages.setCurrentIndex(index)
        self._show()
        self.next.setFocus()

    def _arrived(self) -> None:
        self._show()
        waiting, self._waiting = self._waiting, False
        if waiting and self.next.isEnabled():
            self._advance()

    def _show_busy(self, busy: bool) -> None:
        self._progress.setValue(0)
        self._progress.setVisible(busy)

    def _show(self) -> None:
        """Only the step in view is drawn; the others catch up when they are reached."""
        index, attempt = self._pages.currentIndex(), self.state.attempt
        if attempt and self._drawn.get(self.step) is not attempt:
            self._drawn[self.step] = attempt
            self.step.show_attempt(attempt)
        # Building the next step meanwhile spreads the work, so that Next does not stall the window.
        if index + 1 < len(self.steps):
            QTimer.singleShot(
                _PAUSE_MILLISECONDS, self, lambda: self._built[index + 1].content.ensurePolished()
            )
        self._advice.setText(say(self.step.advice))
        self._trail.show_value(index)
        for i, each in self._trail.buttons.items():
            each.setEnabled(self._reachable(i) or i <= index)
        self.back.setVisible(index > 0)
        self.undo.setVisible(bool(self.state.earlier))
        self.next.setText("Finish" if index == len(self.steps) - 1 else "Next")
        self.next.setEnabled(attempt is None or self._reachable(index + 1))
