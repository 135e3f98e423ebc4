"""Every line's range in one plot, however many there are, and how far the lines overrun together."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.models.model import Model
from seedesk.plans.items import require
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import ShortLabel, row, tooltip
from seedesk.ui.widgets.checked_fields import CheckedNumber
from seedesk.wording.charts.ranges import Bar, item_bars, range_bars, upright_bars
from seedesk.wording.display import Display

_AXIS_HEIGHT, _NAME_HEIGHT = 55, 16


class ItemRangesTab(Tab):
    """Where the names would overlap, the ranges stand upright."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot, self._caption = Plot("The lines' ranges"), ShortLabel(look="muted")
        self.shared = CheckedNumber("Shared error (%)", self._share, 130)
        self.shared.setToolTip(tooltip(say("answers.shared-error")))
        self.lay_out(row((self._caption, 1), self.shared, self.plot.picture_button()), (self.plot, 1))
        self._shown: tuple[list[Bar], Display] | None = None
        self._crowded = False

    def work(self) -> Callable[[Model, Estimate], list[Bar]]:
        return lambda model, estimate: [bar for bar in item_bars(estimate) if bar.middle]

    def display(self, estimate: Estimate, bars: list[Bar]) -> None:
        self._caption.setText(say("charts.items", level=estimate.level))
        self.shared.setVisible(estimate.shared_error is not None)
        own, measured = estimate.plan.shared_error, round(100 * (estimate.shared_error or 0))
        self.shared.show_value(own and 100 * own)
        self.shared.editor.setPlaceholderText(say("bids.measured", percent=measured) if own is None else "")
        self._shown = bars, Display.of(estimate)
        self._draw(*self._shown)

    def resizeEvent(self, event: QEvent) -> None:
        if self._shown and self._crowded != self._too_many(self._shown[0]):
            self._draw(*self._shown)

    def _draw(self, bars: list[Bar], display: Display) -> None:
        self._crowded = self._too_many(bars)
        self.plot.show_chart((upright_bars if self._crowded else range_bars)(bars, display) if bars else None)

    def _too_many(self, bars: list[Bar]) -> bool:
        return len(bars) * _NAME_HEIGHT > self.plot.height() - _AXIS_HEIGHT

    def _share(self, percent: float | None) -> None:
        require(percent is None or 0 <= percent <= 100, "no-percent")
        plan = replace(self.session.project.plan, shared_error=percent and percent / 100)
        self.session.edit("change the shared error", merge=True, plan=plan)
