"""Each status with what it is taken to mean, which one click changes."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout

from seedesk.common.figures import exact
from seedesk.common.messages import say
from seedesk.history.columns import Role, Stage
from seedesk.history.overview import Status, stage_name
from seedesk.ui.theme import MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import ShortLabel, clear, column, label, row
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.wizard.state import ImportState

_MOST_STATUSES = 30


class StatusList(QFrame):
    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state, self._grid = state, QGridLayout()
        self._choices: dict[tuple[str, str, int], Segments] = {}
        self._grid.setHorizontalSpacing(SMALL)
        self._grid.setVerticalSpacing(TIGHT)
        self._grid.setColumnStretch(0, 1)
        heading = row(label("Statuses", "strong"), (label(say("wizard.review.statuses"), "muted"), 1))
        self.setLayout(column(heading, self._grid, margin=MEDIUM))
        self.setProperty("look", "card")
        self.hide()

    def show_statuses(self, statuses: list[Status]) -> None:
        """The rows stay as they are while only their meaning changes, which keeps the keyboard's place."""
        shown = {(each.column.name, each.value, each.rows): each for each in statuses[:_MOST_STATUSES]}
        if shown.keys() != self._choices.keys():
            clear(self._grid)
            self._choices = {key: self._add(status, i) for i, (key, status) in enumerate(shown.items())}
        for key, status in shown.items():
            self._choices[key].show_value(status.stage)
        self.setVisible(len(shown) > 1 or any(each.stage != Stage.FINISHED for each in statuses))

    def _add(self, status: Status, line: int) -> Segments:
        name = status.value
        if not name or status.column.role != Role.STATUS:
            key = "wizard.review.status-of" if name else "wizard.review.status-blank"
            name = say(key, column=status.column.name, value=name)
        choice = Segments(name, {stage: str(stage_name(stage)) for stage in Stage})
        choice.chosen.connect(partial(self._remap, status.value))
        self._grid.addWidget(ShortLabel(name), line, 0)
        self._grid.addWidget(label(exact(status.rows), "muted"), line, 1, Qt.AlignmentFlag.AlignRight)
        self._grid.addWidget(choice, line, 2)
        return choice

    def _remap(self, value: str, stage: Stage) -> None:
        self._state.choose(self._state.recipe.with_status(value, Stage(stage)))
