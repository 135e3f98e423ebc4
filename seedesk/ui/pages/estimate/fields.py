"""One field of the form for each kind of driver. Blank means "don't know"."""

import pandas as pd
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from seedesk.common.figures import exact
from seedesk.common.messages import say
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.edits import spelt_as_known
from seedesk.ui.theme import TIGHT
from seedesk.ui.widgets.basics import Choice, ShortLabel, button, column, frame, label, restyle, row, tooltip
from seedesk.ui.widgets.inputs import NumberEdit

DONT_KNOW = "Don’t know"
Value = float | str | None
Spread = tuple[float, float] | None


class NumberField(QWidget):
    edited = Signal()

    def __init__(self, driver: Column, past: pd.Series) -> None:
        super().__init__()
        own = driver.role == Role.OWN_ESTIMATE
        self.likely = NumberEdit(driver.name, "Your own figure, if any" if own else DONT_KNOW)
        self.low, self.high = (
            NumberEdit(say("answers.low-of", column=driver.name), "Low"),
            NumberEdit(say("answers.high-of", column=driver.name), "High"),
        )
        self.unsure = button("±", self._unsure_pressed, "quiet")
        self.unsure.setCheckable(True)
        self.unsure.setAccessibleName(say("answers.unsure-of", column=driver.name))
        self.unsure.setToolTip(tooltip(say("estimate-page.unsure")))
        self._ends = frame(row(self.low, label("to", "muted"), self.high, spacing=TIGHT))
        self._ends.hide()
        self._problem = label("", "error", wrap=True)
        self._problem.hide()
        low, high = (
            exact(float(f"{end:.4g}" if abs(end) < 1000 else f"{end:.0f}"))
            for end in (past.min(), past.max())
        )
        seen = label(low if low == high else f"{low} – {high}", "small")
        seen.setToolTip(tooltip(say("estimate-page.seen")))
        heading = row((ShortLabel(driver.name), 1), seen)
        self.setLayout(
            column(
                heading,
                row(self.likely, self.unsure, spacing=TIGHT),
                self._ends,
                self._problem,
                spacing=TIGHT,
            )
        )
        self.stops: list[QWidget] = [self.likely, self.unsure, self.low, self.high]
        for edit in (self.likely, self.low, self.high):
            edit.edited.connect(self._typed)

    @property
    def value(self) -> Value:
        return self.likely.value

    @property
    def spread(self) -> Spread:
        """An end that is left blank lies at the likely value."""
        likely, low, high = self.likely.value, self.low.value, self.high.value
        if likely is None or not self.unsure.isChecked() or (low is None and high is None):
            return None
        return (likely if low is None else low), (likely if high is None else high)

    def show_value(self, value: Value, spread: Spread) -> None:
        self.likely.show_value(None if isinstance(value, str) else value)
        if spread != self.spread:
            self.unsure.setChecked(spread is not None)
            self._ends.setVisible(spread is not None)
            for edit, end in zip((self.low, self.high), spread or (None, None), strict=True):
                edit.show_value(end)
        self._show_problem()

    def _unsure_pressed(self) -> None:
        self._ends.setVisible(self.unsure.isChecked())
        if self.unsure.isChecked():
            self.low.setFocus()
        self._typed()

    def _typed(self) -> None:
        self._show_problem()
        self.edited.emit()

    def _show_problem(self) -> None:
        edits = [self.likely, self.low, self.high] if self.unsure.isChecked() else [self.likely]
        problem = next(
            (say("answers.problem-in-field", problem=edit.problem) for edit in edits if edit.problem), ""
        )
        if (spread := self.spread) and not spread[0] <= (self.likely.value or 0) <= spread[1]:
            problem = problem or say("answers.likely-outside")
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))


class LevelField(QWidget):
    """A rating is chosen from its levels. A category can also be typed, since it may be a new one."""

    edited = Signal()
    spread: Spread = None

    def __init__(self, driver: Column) -> None:
        super().__init__()
        self._driver = driver
        self.value: Value = None
        self.choice = Choice(driver.name)
        self.choice.addItems([DONT_KNOW, *driver.levels])
        self.choice.activated.connect(self._chosen)
        if driver.kind == Kind.CATEGORICAL:
            self.choice.setEditable(True)
            self.choice.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            if line := self.choice.lineEdit():
                line.setPlaceholderText(DONT_KNOW)
                line.textEdited.connect(self._typed)
                line.editingFinished.connect(self._typed)
        self._show()
        self.stops: list[QWidget] = [self.choice]
        self.setLayout(column(ShortLabel(driver.name), self.choice, spacing=TIGHT))

    def show_value(self, value: Value, spread: Spread = None) -> None:
        if value != self.value:
            self.value = value if isinstance(value, str) else None
            self._show()

    def _show(self) -> None:
        levels = self._driver.levels
        self.choice.setCurrentIndex(levels.index(self.value) + 1 if self.value in levels else 0)
        self.choice.setEditText(str(self.value or ""))
        restyle(self.choice, "blank", self.value is None and not self.choice.isEditable())

    def _chosen(self, index: int) -> None:
        level = self._driver.levels[index - 1] if index > 0 else None
        if level and self._driver.multi_valued and self.value not in (None, level):
            held = set(str(self.value).split(VALUE_SEPARATOR)) ^ {level}
            level = VALUE_SEPARATOR.join(sorted(held))
        self.value = level
        self._show()
        self.edited.emit()

    def _typed(self) -> None:
        text = self.choice.currentText()
        self.value = spelt_as_known(self._driver, text) or None if text != DONT_KNOW else None
        self.edited.emit()
