"""One field of the form for each kind of driver. Blank means "don't know"."""

import pandas as pd
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from seedesk.common.figures import entered
from seedesk.common.messages import say
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.edits import spelt_as_known
from seedesk.history.history import History
from seedesk.text.ratings import answer
from seedesk.ui.theme import TIGHT
from seedesk.ui.widgets.basics import (
    Choice,
    Note,
    breakable,
    button,
    column,
    frame,
    label,
    restyle,
    row,
    tooltip,
)
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.wording.display import titled

DONT_KNOW = "Don’t know"
Value = float | str | None
Spread = tuple[float, float] | None


class Field(QWidget):
    edited = Signal()
    stops: list[QWidget]
    """What Tab stops at, in order."""

    @property
    def entry(self) -> tuple[Value, Spread]:
        raise NotImplementedError

    def show_value(self, value: Value, spread: Spread) -> None:
        raise NotImplementedError


def field_for(driver: Column, history: History) -> Field:
    past = history.past_values(driver)
    if answers := _no_and_yes(driver, past):
        return TickField(driver, *answers)
    return NumberField(driver, past, history.unit) if driver.kind == Kind.NUMERIC else LevelField(driver)


def _no_and_yes(driver: Column, past: pd.Series) -> tuple[Value, Value] | None:
    """The two values of a driver that is a flag."""
    if driver.role != Role.DRIVER or driver.multi_valued:
        return None
    if driver.kind == Kind.NUMERIC:
        return (0.0, 1.0) if past.max() == 1 and set(past.dropna().unique()) == {0, 1} else None
    if len(driver.levels) != 2:
        return None
    levels = {{"0": False, "1": True}.get(level, answer(level)): level for level in driver.levels}
    return (levels[False], levels[True]) if set(levels) == {False, True} else None


def _title(driver: Column) -> QLabel:
    return label(breakable(" ".join(driver.name.split())), wrap=True)


class TickField(Field):
    """A click goes from not known to yes, to no, and back."""

    def __init__(self, driver: Column, no: Value, yes: Value) -> None:
        super().__init__()
        state = Qt.CheckState
        self._values = {state.PartiallyChecked: None, state.Checked: yes, state.Unchecked: no}
        self._words = {state.PartiallyChecked: DONT_KNOW, state.Checked: "Yes", state.Unchecked: "No"}
        self.tick = QCheckBox(tristate=True)
        self.tick.setAccessibleName(driver.name)
        self.tick.clicked.connect(self.edited)
        self.stops = [self.tick]
        self.setLayout(column(_title(driver), self.tick, spacing=TIGHT))

    @property
    def entry(self) -> tuple[Value, Spread]:
        return self._values[self.tick.checkState()], None

    def show_value(self, value: Value, spread: Spread) -> None:
        states = (state for state, meant in self._values.items() if meant == value)
        self.tick.setCheckState(next(states, Qt.CheckState.PartiallyChecked))
        self.tick.setText(self._words[self.tick.checkState()])


class NumberField(Field):
    def __init__(self, driver: Column, past: pd.Series, effort_unit: str) -> None:
        super().__init__()
        own = titled("Your own figure", effort_unit)
        self.likely = NumberEdit(driver.name, own if driver.role == Role.OWN_ESTIMATE else DONT_KNOW)
        self.low = NumberEdit(say("answers.low-of", column=driver.name), "Low")
        self.high = NumberEdit(say("answers.high-of", column=driver.name), "High")
        self.unsure = button("±", self._unsure_pressed, "quiet")
        self.unsure.setCheckable(True)
        self.unsure.setAccessibleName(say("answers.unsure-of", column=driver.name))
        self.unsure.setToolTip(tooltip(say("estimate-page.unsure")))
        self._ends = frame(row(self.low, label("to", "muted"), self.high, spacing=TIGHT))
        self._ends.hide()
        self._problem = Note("error")
        ends = (float(f"{end:.3g}" if abs(end) < 100 else f"{end:.0f}") for end in (past.min(), past.max()))
        self.seen = label(" – ".join(dict.fromkeys(map(entered, ends))), "small")
        self.seen.setToolTip(tooltip(say("estimate-page.seen")))
        keep = button("Keep it", self.edited.emit, "quiet")  # as if it were typed again
        self.stale = frame(row((label(say("estimate-page.stale"), "error", wrap=True), 1), keep))
        self.stale.hide()
        heading, likely = row((_title(driver), 1), self.seen), row(self.likely, self.unsure, spacing=TIGHT)
        self.setLayout(column(heading, likely, self._ends, self._problem, self.stale, spacing=TIGHT))
        self.stops = [self.likely, self.unsure, self.low, self.high, keep]
        for edit in (self.likely, self.low, self.high):
            edit.edited.connect(self._typed)

    @property
    def entry(self) -> tuple[Value, Spread]:
        return self.likely.value, self.spread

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


class LevelField(Field):
    """A rating is chosen from its levels. A category can also be typed, since it may be a new one."""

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
        self.stops = [self.choice]
        self.setLayout(column(_title(driver), self.choice, spacing=TIGHT))

    @property
    def entry(self) -> tuple[Value, Spread]:
        return self.value, None

    def show_value(self, value: Value, spread: Spread) -> None:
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
