"""Step 3: the unit, what the file leaves open, and what looks wrong."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QFrame, QLineEdit, QRadioButton, QWidget

from seedesk.common.words import count
from seedesk.history.history import History
from seedesk.importing.attempt import Attempt
from seedesk.importing.problems import Problem
from seedesk.importing.questions import Question
from seedesk.importing.recipe import Mend
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT, colours, icon
from seedesk.ui.widgets.basics import (
    STRETCH,
    button,
    clear,
    column,
    frame,
    label,
    literal,
    restyle,
    row,
    rule,
    scrolled,
)
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.wizard.choices import ValueChoice, titled
from seedesk.ui.wizard.state import ImportState

_UNITS = {"": "Not stated", "hours": "Hours", "days": "Days", "weeks": "Weeks", "months": "Months"}
_SHORT_UNITS = {"minutes": "Minutes, shown as hours", "seconds": "Seconds, shown as hours"}
_DECIMALS = {None: "As the file shows", ".": "Point: 1,250.5", ",": "Comma: 1.250,5"}
_ORDERS = {None: "As the file shows", True: "Day first: 31/12", False: "Month first: 12/31"}
_FOR_THE_RECORD = {
    *(
        "title-rows",
        "note-rows",
        "summary-rows",
        "repeated-header",
        "other-table",
        "repeated-rows",
        "beside-table",
    ),
    *("known-afterwards", "unit-converted", "encoding-guessed", "other-sheets", "no-effort"),
}
_MOST_PROBLEMS, _MOST_CELLS = 25, 4


class ReviewStep(QWidget):
    title = "Review"
    advice = "Nothing is changed unless you say so, and your spreadsheet is never written to."

    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state = state
        self.unit = ValueChoice("Unit of effort", lambda unit: state.set(unit=unit), 20)
        self.decimal = ValueChoice("Decimal mark", lambda mark: state.set(decimal=mark), 16)
        self.order = ValueChoice("Dates", lambda first: state.set(day_first=first), 16)
        self.hours = NumberEdit("Hours in a day")
        self.hours.setMaximumWidth(110)
        self.hours.editingFinished.connect(self._choose_hours)
        self._hours_field = titled(self.hours)
        self.summary = label(look="strong", wrap=True)
        self._asked: dict[str, _Asked] = {}
        self._questions, self._problems = column(), column(spacing=MEDIUM, margin=LARGE)
        self._shown: list[Problem] | None = None
        self._list = frame(self._problems, "card")
        formats = [titled(self.decimal), titled(self.order)]
        fields = row(titled(self.unit), *formats, self._hours_field, STRETCH, spacing=LARGE)
        content = frame(column(self._questions, self._list, STRETCH, spacing=MEDIUM))
        self.setLayout(column(fields, self.summary, (scrolled(content), 1), spacing=MEDIUM))
        for field in formats:
            field.setHidden(isinstance(state.source, History))

    def show_attempt(self, attempt: Attempt) -> None:
        draft, recipe = attempt.draft, attempt.recipe
        unit = draft.read_as if draft else ""
        units = _UNITS if isinstance(self._state.source, History) else _UNITS | _SHORT_UNITS
        self.unit.offer(units if unit in units else units | {unit: unit}, unit)
        self.decimal.offer(_DECIMALS, recipe.decimal)
        self.order.offer(_ORDERS, recipe.day_first)
        open_now = {q.option: q for q in (draft.questions if draft else []) if q.option != "effort"}
        for option, question in open_now.items():
            if option not in self._asked or self._asked[option].question != question:
                if option in self._asked:
                    self._asked[option].deleteLater()
                self._asked[option] = _Asked(question, self._state)
                self._questions.addWidget(self._asked[option])
        for option, asked in self._asked.items():
            asked.show_answer(getattr(recipe, option))
            asked.setVisible(option in open_now or getattr(recipe, option) is not None)
        self.hours.show_value(recipe.hours_per_day)
        self._hours_field.setVisible("hours_per_day" in open_now or recipe.hours_per_day is not None)
        self.summary.setText(_summary(attempt, bool(open_now)))
        self._show_problems(draft.problems if draft else [])

    def _choose_hours(self) -> None:
        if self.hours.value is not None and 0 < self.hours.value <= 24:
            self._state.set(hours_per_day=self.hours.value)
        else:
            self.hours.setText("")
            self.hours.show_value(self._state.recipe.hours_per_day)

    def _show_problems(self, problems: list[Problem]) -> None:
        if problems == self._shown:
            return
        self._shown = problems
        clear(self._problems)
        ordered = sorted(problems, key=lambda problem: problem.notice.code in _FOR_THE_RECORD)
        for i, problem in enumerate(ordered[:_MOST_PROBLEMS]):
            if i:
                self._problems.addWidget(rule())
            self._problems.addWidget(self._entry(problem))
        if len(problems) > _MOST_PROBLEMS:
            more = f"{count(len(problems) - _MOST_PROBLEMS, 'more note')} will show as these are dealt with."
            self._problems.addWidget(label(more, "muted"))
        if not problems:
            self._problems.addWidget(label("No problems were found.", "muted"))

    def _entry(self, problem: Problem) -> QWidget:
        notice, plain = problem.notice, problem.notice.code in _FOR_THE_RECORD
        sign = label()
        sign.setPixmap(
            icon("info" if plain else "warning", colours().muted if plain else colours().warning).pixmap(18)
        )
        words = label(notice.message, wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        text = column(words, spacing=TIGHT)
        if notice.cells and notice.column and not problem.cells:
            more = " …" * (len(notice.cells) > 12)
            text.addWidget(
                label(
                    f"{'Cells' if notice.cells[1:] else 'Cell'} {', '.join(notice.cells[:12])}{more}",
                    "small",
                    wrap=True,
                )
            )
        if problem.cells:
            editors = [
                self._editor(*cell) for cell in zip(notice.cells, problem.cells[:_MOST_CELLS], strict=False)
            ]
            text.addLayout(row(*editors, STRETCH, spacing=LARGE))
        entry = row(column(sign, STRETCH), (text, 1), spacing=MEDIUM)
        if fix := problem.fix:
            verb = f"Merge into “{fix.new[:24]}”" if fix.new else "Make it missing"
            entry.addWidget(button(verb, lambda: self._state.mend(fix)), 0, Qt.AlignmentFlag.AlignTop)
        return frame(entry)

    def _editor(self, address: str, mend: Mend) -> QWidget:
        field = QLineEdit(mend.old)
        field.setAccessibleName(f"Cell {address}")
        field.setMaximumWidth(130)

        def typed() -> None:
            if field.isModified():
                field.setModified(False)
                self._state.mend(replace(mend, new=field.text()))

        field.editingFinished.connect(typed)
        return frame(row(label(address, "muted"), field))


class _Asked(QFrame):
    """A question, with each reading as an answer. It stays, so that the answer can be changed."""

    def __init__(self, question: Question, state: ImportState) -> None:
        super().__init__()
        self.question = question
        self._group = QButtonGroup(self)
        for i, (_, reading) in enumerate(question.answers):
            self._group.addButton(QRadioButton(literal(reading)), i)
        self._group.idClicked.connect(lambda i: state.set(**{question.option: question.answers[i][0]}))
        answers = row(label("Read it as", "strong"), *self._group.buttons(), STRETCH, spacing=LARGE)
        self.setLayout(column(label(question.cause, wrap=True), answers, spacing=SMALL, margin=MEDIUM))

    def show_answer(self, answer: object) -> None:
        self._group.setExclusive(False)
        for each, (value, _) in zip(self._group.buttons(), self.question.answers, strict=True):
            each.setChecked(value == answer)
        self._group.setExclusive(True)
        restyle(self, "look", "warning" if answer is None else "info")


def _summary(attempt: Attempt, asking: bool) -> str:
    if asking:
        return "The file can be read in more than one way. Say which is right."
    if not attempt.imported:
        return attempt.refusal
    history = attempt.imported.history
    unit = f" in {history.unit}" if history.unit else ""
    projects = count(int(history.used.sum()), "finished project")
    ask = "" if history.unit else " The file does not say its unit: choose it above."
    return f"{projects}, with {count(len(history.inputs), 'driver')} to estimate {history.effort}{unit}.{ask}"
