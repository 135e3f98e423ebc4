"""Step 3: what was understood, beside what the file leaves open and what looks wrong."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from seedesk.common.messages import message, say
from seedesk.history.columns import Items
from seedesk.history.history import History
from seedesk.history.overview import Glance, is_routine
from seedesk.importing.attempt import Attempt
from seedesk.ui.plots.plot import Plot
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, clear, column, frame, label, row, scrolled
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.wizard.choices import ValueChoice, titled
from seedesk.ui.wizard.problem_list import ProblemList
from seedesk.ui.wizard.question_cards import Doubts, Questions
from seedesk.ui.wizard.state import ImportState
from seedesk.ui.wizard.status_list import StatusList
from seedesk.ui.wizard.time_log_fields import ask_for_details
from seedesk.wording.charts.history import history_chart

_PLOT_DELAY = 15
"""In milliseconds."""
_UNITS = {"": "Not stated", "hours": "Hours", "days": "Days", "weeks": "Weeks", "months": "Months"}
_SHORT_UNITS = {"minutes": "Minutes, shown as hours", "seconds": "Seconds, shown as hours"}
_ITEMS = {Items.PROJECTS: "Project", Items.TASKS: "Task"}
_DECIMALS = {None: "As the file shows", ".": "Point: 1,250.5", ",": "Comma: 1.250,5"}
_ORDERS = {None: "As the file shows", True: "Day first: 31/12", False: "Month first: 12/31"}


class ReviewStep(QWidget):
    title = "Review"
    advice = "wizard.review.advice"

    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state, self._from_file = state, not isinstance(state.source, History)
        self.summary, self.model = label(look="heading", wrap=True), label(look="muted", wrap=True)
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.plot, self._largest = Plot("Effort against size"), column(spacing=TIGHT)
        evidence = frame(column((self.plot, 1), self._largest, margin=MEDIUM), "card")
        body = row((evidence, 9), (scrolled(self._checks()), 11), spacing=LARGE)
        self.setLayout(column(column(self.summary, self.model, spacing=TIGHT), (body, 1), spacing=MEDIUM))

    def _checks(self) -> QWidget:
        """What holds the import back comes first, and what is routine last."""
        state = self._state
        self.questions, self.doubts, self.statuses = Questions(state), Doubts(state), StatusList(state)
        self.cautions, self.notes = ProblemList(state), ProblemList(state)
        self.unit = ValueChoice("Unit of effort", lambda unit: state.set(unit=unit), 18)
        self.items = ValueChoice("Each row is a", lambda items: state.set(items=items), 8)
        self.hours = NumberEdit("Hours in a day")
        self.hours.setMaximumWidth(110)
        self.hours.editingFinished.connect(self._choose_hours)
        self._hours_field, self._no_unit = titled(self.hours), label(look="strong", wrap=True)
        self._all_clear = label(say("wizard.review.all-clear"), "muted")
        self.decimal = ValueChoice("Decimal mark", lambda mark: state.set(decimal=mark), 16)
        self.order = ValueChoice("Dates", lambda first: state.set(day_first=first), 16)
        self._formats = frame(row(titled(self.decimal), titled(self.order), STRETCH, spacing=LARGE))
        self._notes_button = button("", look="quiet")
        self._formats_button = button("Number and date formats", look="quiet")
        join = button("Join details…", lambda: ask_for_details(self, state))
        self._no_size = frame(
            row((label(say("wizard.review.no-size"), wrap=True), 1), join, margin=MEDIUM), "info"
        )
        for toggle, folded in ((self._notes_button, self.notes), (self._formats_button, self._formats)):
            toggle.setCheckable(True)
            toggle.toggled.connect(folded.setVisible)
            folded.hide()
        fields = row(titled(self.unit), titled(self.items), self._hours_field, STRETCH, spacing=LARGE)
        toggles = row(self._all_clear, STRETCH, self._notes_button, self._formats_button, spacing=TIGHT)
        asking = (self.questions, self.doubts, self._no_size, self._no_unit, fields)
        layout = column(
            *asking, self.statuses, self.cautions, toggles, self._formats, self.notes, STRETCH, spacing=MEDIUM
        )
        layout.setContentsMargins(0, 0, TIGHT, 0)
        content = frame(layout)
        self._formats_button.setVisible(self._from_file)
        return content

    def show_attempt(self, attempt: Attempt) -> None:
        draft, recipe, glance = attempt.draft, attempt.recipe, self._state.glance
        asked = {question.option for question in draft.questions} if draft else set()
        self._show_understood(attempt, glance, asking=bool(asked - {"effort"}))
        self.questions.show_attempt(attempt)
        self.doubts.show_attempt(attempt)
        self.statuses.show_statuses(glance.statuses if glance else [])

        summed = bool(draft and draft.table.recipe.roll_up and draft.items == Items.PROJECTS)
        joined = recipe.details or recipe.details_sheet
        self._no_size.setVisible(summed and not joined and not (glance and glance.size))

        unit = draft.read_as if draft else ""
        units = _UNITS | _SHORT_UNITS if self._from_file else _UNITS
        self.unit.offer(units if unit in units else units | {unit: unit}, unit)
        self._no_unit.setText(say("wizard.review.unit", effort=draft.effort if draft else ""))
        self._no_unit.setVisible(bool(glance) and not unit)
        self.items.offer(_ITEMS, draft.items if draft else None)
        self.decimal.offer(_DECIMALS, recipe.decimal)
        self.order.offer(_ORDERS, recipe.day_first)
        self.hours.show_value(recipe.hours_per_day)
        self._hours_field.setVisible("hours_per_day" in asked or recipe.hours_per_day is not None)

        problems = draft.problems if draft else []
        cautions = [problem for problem in problems if not is_routine(problem.notice)]
        notes = [problem for problem in problems if is_routine(problem.notice)]
        self.cautions.show_problems(cautions)
        self.cautions.setVisible(bool(cautions))
        self.notes.show_problems(notes)
        self.notes.setVisible(bool(notes) and self._notes_button.isChecked())
        self._notes_button.setText(say("wizard.review.notes", count=len(notes)))
        self._notes_button.setVisible(bool(notes))
        self._all_clear.setVisible(
            bool(draft and unit and not (asked or draft.doubts or cautions) and self._no_size.isHidden())
        )

    def _show_understood(self, attempt: Attempt, glance: Glance | None, asking: bool) -> None:
        """While a question is open, the figures follow its first answer, so none is stated as a fact."""
        self.summary.setText(str(glance.overview) if glance and attempt.imported else attempt.refusal)
        if asking:
            self.summary.setText(say("wizard.review.open"))
        clear(self._largest)
        self.model.setVisible(glance is not None)
        self.plot.setVisible(glance is not None)
        if glance is None:
            return
        history = glance.history
        drivers = [each.name for each in history.inputs]
        key = "wizard.review.model" if drivers else "wizard.review.no-model"
        source = next((each.text for each in history.notices if each.code == "rolled-up"), None)
        source = source or message("wizard.review.effort", effort=history.effort)
        self.model.setText(say(key, source=source, drivers=drivers))
        # In a turn of its own, so that filling in the step and plotting it do not stall the window together.
        chart = history_chart(history, glance.size)
        QTimer.singleShot(_PLOT_DELAY, self, lambda: self.plot.show_chart(chart))
        if glance.largest:
            self._largest.addWidget(label("The largest", "strong"))
        for name, effort in glance.largest:
            self._largest.addLayout(row((ShortLabel(name), 1), label(str(effort), "muted"), spacing=SMALL))

    def _choose_hours(self) -> None:
        if self.hours.value is not None and 0 < self.hours.value <= 24:
            self._state.set(hours_per_day=self.hours.value)
        else:
            self.hours.setText("")
            self.hours.show_value(self._state.recipe.hours_per_day)
