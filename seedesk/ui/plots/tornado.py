"""What drives an estimate: one bar for each driver, from the lowest median to the highest."""

from collections.abc import Sequence

from seedesk.estimates.answer import Answer
from seedesk.estimates.sensitivity import Swing
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours, tint

_MOST_BARS = 10
_FEWEST_ROWS = 5
_LONGEST_VALUE = 16


class TornadoPlot(Plot):
    def __init__(self) -> None:
        super().__init__("What drives this estimate")
        self.up.setGrid(False)
        self.shown: tuple[Answer, Sequence[Swing]] | None = None

    def show_swings(self, answer: Answer, swings: Sequence[Swing]) -> None:
        self.shown = answer, swings[:_MOST_BARS]
        self.redraw()

    def draw(self) -> None:
        if not (self.shown and self.shown[1]):
            return
        answer, swings = self.shown
        c, factor, median = colours(), answer.factor, answer.outlook.median * answer.factor
        least, most = min(s.low for s in swings) * factor, max(s.high for s in swings) * factor
        room = (most / least) ** 0.2  # for the values written beside the bars
        self.up.named = {
            -i: swing.column + " (blank)" * (swing.column not in answer.item.values)
            for i, swing in enumerate(swings)
        }
        rows = (0.4 - max(len(swings), _FEWEST_ROWS), 0.6)
        self.set_axes(answer.axis_title, (least / room, most * room), "", rows, x_log=True)
        for i, swing in enumerate(swings):
            for end, words, colour, anchor in (
                (swing.low * factor, swing.at_low, c.accent, 1),
                (swing.high * factor, swing.at_high, c.highlight, 0),
            ):
                self.area([end, median], [-i - 0.3] * 2, [-i + 0.3] * 2, tint(colour, 0.75))
                short = words if len(words) <= _LONGEST_VALUE else f"{words[:_LONGEST_VALUE]}…"
                self.text(end, -i, f"at {short}" if short[:1].isdigit() else short, c.muted, (anchor, 0.5))
                hover = f"{swing.column}: {words}\nMedian {answer.words(end / factor)}"
                self.points([end], [-i], tint(colour, 0), 0, name=lambda _, hover=hover: hover)  # type: ignore[misc]
        self.line([median, median], rows, c.text, 1)
        self.legend(
            [
                ("■", c.accent, "Lowers the estimate"),
                ("■", c.highlight, "Raises it"),
                ("│", c.text, "As entered"),
            ]
        )
