"""What drives it: the tornado chart of the estimate."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.sensitivity import Swing, tornado
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import column, frame, label, row, stacked
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.wording.charts.tornado import tornado_chart


class DriversTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot = Plot("What drives this estimate")
        caption = label(say("estimate-page.tornado"), "muted", True)
        self._stack = stacked(
            frame(column(row((caption, 1), self.plot.picture_button()), (self.plot, 1))),
            EmptyState(say("estimate-page.no-effect"), say("estimate-page.no-effect-advice")),
        )
        self.lay_out(self._stack)

    def work(self) -> Callable[[Model, Estimate], list[Swing]]:
        return lambda model, estimate: tornado(model, estimate.item, estimate.effort.median)

    def display(self, estimate: Estimate, detail: list[Swing]) -> None:
        self.plot.show_chart(tornado_chart(estimate, detail) if detail else None)
        self._stack.setCurrentIndex(0 if detail else 1)
