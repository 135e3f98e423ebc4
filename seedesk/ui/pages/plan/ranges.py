"""Every item's range in one plot, however many items there are."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.ui.plots.plot import Plot
from seedesk.ui.theme import SMALL
from seedesk.ui.widgets.basics import column, label, row
from seedesk.ui.widgets.busy_overlay import BusyOverlay
from seedesk.wording.charts.ranges import item_bars, range_bars, upright_bars
from seedesk.wording.display import Display

_AXIS_HEIGHT, _NAME_HEIGHT = 55, 16


class ItemRangesTab(QWidget):
    """Where the names would overlap, the ranges stand upright."""

    def __init__(self) -> None:
        super().__init__()
        self.plot, self._caption = Plot("The items' ranges"), label("", "muted")
        self.setLayout(
            column(row((self._caption, 1), self.plot.picture_button()), (self.plot, 1), margin=SMALL)
        )
        self.overlay = BusyOverlay(self)
        self._estimate: Estimate | None = None
        self._crowded = False

    def display(self, estimate: Estimate) -> None:
        self._estimate, self._crowded = estimate, self._too_many(estimate)
        self._caption.setText(say("charts.items", level=estimate.level))
        self.plot.show_chart(
            (upright_bars if self._crowded else range_bars)(item_bars(estimate), Display.of(estimate))
        )

    def resizeEvent(self, event: QEvent) -> None:
        if self._estimate and self._crowded != self._too_many(self._estimate):
            self.display(self._estimate)

    def _too_many(self, estimate: Estimate) -> bool:
        return len(estimate.lines) * _NAME_HEIGHT > self.plot.height() - _AXIS_HEIGHT
