"""What looks wrong in the data, each with the way to mend it."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QWidget

from seedesk.common.messages import say
from seedesk.history.overview import is_routine
from seedesk.importing.problems import Problem
from seedesk.importing.recipe import Mend
from seedesk.ui.theme import MEDIUM, SMALL, TIGHT, colours, icon
from seedesk.ui.widgets.basics import STRETCH, button, clear, column, frame, label, row, rule
from seedesk.ui.wizard.state import ImportState

_MOST_PROBLEMS, _MOST_CELLS, _LONGEST_LEVEL = 25, 3, 20


class ProblemList(QFrame):
    """Its entries are made only while it can be seen, since routine notes seldom are."""

    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state, self._layout = state, column(spacing=SMALL, margin=MEDIUM)
        self._problems: list[Problem] = []
        self._drawn: list[Problem] = []
        self.setLayout(self._layout)
        self.setProperty("look", "card")

    def show_problems(self, problems: list[Problem]) -> None:
        self._problems = problems
        if self.isVisible():
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _draw(self) -> None:
        if self._problems == self._drawn:
            return
        self._drawn = self._problems
        clear(self._layout)
        for i, problem in enumerate(self._problems[:_MOST_PROBLEMS]):
            if i:
                self._layout.addWidget(rule())
            self._layout.addWidget(self._entry(problem))
        if (more := len(self._problems) - _MOST_PROBLEMS) > 0:
            self._layout.addWidget(label(say("wizard.review.more", count=more), "muted"))

    def _entry(self, problem: Problem) -> QWidget:
        notice, sign = problem.notice, label()
        look, colour = ("info", colours().muted) if is_routine(notice) else ("warning", colours().warning)
        sign.setPixmap(icon(look, colour).pixmap(18))
        words = label(notice.message, wrap=True)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        text = column(words, spacing=TIGHT)
        if problem.cells:
            cells = zip(notice.cells, problem.cells[:_MOST_CELLS], strict=False)
            text.addLayout(row(*(self._editor(*cell) for cell in cells), STRETCH, spacing=MEDIUM))
        elif notice.cells and notice.column and not is_routine(notice):
            addresses = say("wizard.review.cells", count=len(notice.cells), cells=notice.cells)
            text.addWidget(label(addresses, "small", wrap=True))
        if remedy := self._remedy(problem):
            text.addLayout(row(remedy, STRETCH))
        return frame(row(column(sign, STRETCH), (text, 1), spacing=SMALL))

    def _remedy(self, problem: Problem) -> QPushButton | None:
        state, notice, fix = self._state, problem.notice, problem.fix
        if fix:
            verb = (
                say("wizard.review.merge", level=fix.new[:_LONGEST_LEVEL]) if fix.new else "Make it missing"
            )
            return button(verb, lambda: state.mend(fix))
        if notice.code == "missing-code":
            return button(
                "Keep the code",
                lambda: state.choose(state.recipe.with_column(notice.column, keep_codes=True)),
            )
        return None

    def _editor(self, address: str, mend: Mend) -> QWidget:
        field = QLineEdit(mend.old)
        field.setAccessibleName(say("wizard.review.cell", address=address))
        field.setMaximumWidth(110)

        def typed() -> None:
            if field.isModified():
                field.setModified(False)
                self._state.mend(replace(mend, new=field.text()))

        field.editingFinished.connect(typed)
        return frame(row(label(address, "muted"), field))
