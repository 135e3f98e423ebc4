"""Every line's range in one plot, however many there are, and how far the lines overrun together."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import ShortLabel, button, frame, label, row, tooltip
from seedesk.wording.charts.ranges import Bar, item_bars, range_bars, upright_bars
from seedesk.wording.display import Display

_AXIS_HEIGHT, _NAME_HEIGHT = 55, 16


class ItemRangesTab(Tab):
    """Where the names would overlap, the ranges stand upright."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot, self._caption = Plot("The lines' ranges"), ShortLabel(look="muted")
        self.shared = QSlider(Qt.Orientation.Horizontal)
        self.shared.setMaximum(100)
        self.shared.setAccessibleName("Shared error in percent")
        self.shared.setFixedWidth(140)
        self.shared.valueChanged.connect(lambda value: self._share(value / 100))
        self._shared_words = label("", "strong")
        self._shared_words.setFixedWidth(44)
        self.use_measured = button("Use measured", lambda: self._share(None), "quiet")
        self._sharing = frame(
            row(label("Shared error", "muted"), self.shared, self._shared_words, self.use_measured)
        )
        self._sharing.setToolTip(tooltip(say("answers.shared-error")))
        self.lay_out(row((self._caption, 1), self._sharing, self.plot.picture_button()), (self.plot, 1))
        self._shown: tuple[list[Bar], Display] | None = None
        self._crowded = False

    def work(self) -> Callable[[Model, Estimate], list[Bar]]:
        return lambda model, estimate: [bar for bar in item_bars(estimate) if bar.middle]

    def display(self, estimate: Estimate, bars: list[Bar]) -> None:
        self._caption.setText(say("charts.items", level=estimate.level))
        self._sharing.setVisible(estimate.shared_error is not None)
        with QSignalBlocker(self.shared):
            self.shared.setValue(round(100 * (estimate.shared_error or 0)))
        self._shared_words.setText(percent(self.shared.value() / 100))
        self.use_measured.setEnabled(estimate.plan.shared_error is not None)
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

    def _share(self, share: float | None) -> None:
        plan = replace(self.session.project.plan, shared_error=share)
        self.session.edit("change the shared error", merge=share is not None, plan=plan)
