"""The tornado chart: one bar for each driver, from the lowest median to the highest."""

from collections.abc import Sequence

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.sensitivity import Swing
from seedesk.wording.answers import value_words
from seedesk.wording.charts.chart import Area, Axis, Chart, Ink, Key, Label, Line, Mark, Points, shortened
from seedesk.wording.display import Display

MOST_BARS = 10
_FEWEST_ROWS = 5
_LONGEST_VALUE = 16


def tornado_chart(estimate: Estimate, swings: Sequence[Swing]) -> Chart:
    """`swings` is not empty."""
    display, swings = Display.of(estimate), swings[:MOST_BARS]
    names = [
        s.column if s.column in estimate.item.values else say("charts.blank", name=s.column) for s in swings
    ]
    median, rows = display.shown(estimate.effort.median), Axis.rows(names, _FEWEST_ROWS)
    marks: list[Mark] = []
    for i, swing in enumerate(swings):
        marks += _half_bar(display, median, -i, swing.column, swing.low, swing.at_low, "accent")
        marks += _half_bar(display, median, -i, swing.column, swing.high, swing.at_high, "highlight")
    least, most = display.shown(min(s.low for s in swings)), display.shown(max(s.high for s in swings))
    room = (most / least) ** 0.2  # for the values written beside the bars
    return Chart(
        Axis(display.titled(say("display.effort")), (least / room, most * room), log=True),
        rows,
        [*marks, Line([median, median], rows.span, "text", 1)],
        [
            Key("■", "accent", say("charts.lowers")),
            Key("■", "highlight", say("charts.raises")),
            Key("┃", "text", say("charts.as-entered")),
        ],
        say("charts.tornado"),
    )


def _half_bar(
    display: Display, median: float, y: float, column: str, effort: float, value: float | str, ink: Ink
) -> list[Mark]:
    end, words = display.shown(effort), shortened(value_words(value), _LONGEST_VALUE)
    hover = say("charts.swing", column=column, value=value_words(value), effort=display.words(effort))
    label = words if isinstance(value, str) else say("charts.at", value=words)
    return [
        Area([end, median], [y - 0.3] * 2, [y + 0.3] * 2, ink, 0.75),
        Label(end, y, label, "muted", (float(ink == "accent"), 0.5)),
        Points([end], [y], ink, 0, 0, hover=lambda _: hover),
    ]
