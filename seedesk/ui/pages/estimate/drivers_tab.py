from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget

from seedesk.estimates.answer import Answer
from seedesk.estimates.sensitivity import Swing, tornado
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.tornado import TornadoPlot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import column, frame, label, row
from seedesk.ui.widgets.inline_messages import EmptyState


class DriversTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot = TornadoPlot()
        caption = label(
            "How far the median moves as one driver crosses the range seen in your history.", "muted", True
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(frame(column(row((caption, 1), self.plot.picture_button()), (self.plot, 1))))
        self._stack.addWidget(
            EmptyState("No driver moves this estimate", "Your history shows no effect of any of them.")
        )
        self.lay_out(self._stack)

    def work(self) -> Callable[[Answer], list[Swing]]:
        return lambda answer: tornado(answer.model, answer.item, answer.outlook.median)

    def display(self, answer: Answer, detail: list[Swing]) -> None:
        self.plot.show_swings(answer, detail)
        self._stack.setCurrentIndex(0 if detail else 1)
