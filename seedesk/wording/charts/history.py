"""Effort against size, with the selected rows and those that do not count marked."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.messages import say
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.wording.charts.chart import Axis, Chart, Key, Points, padded
from seedesk.wording.display import Display


def history_chart(history: History, across: Column | None, selected: Sequence[int] = ()) -> Chart:
    """`selected` are positions in `records`. With no column, the axis is the date or the row number."""
    records, display = history.records, Display(history.unit)
    y = records[history.effort].to_numpy()
    y = np.where(y > 0, y, np.nan)
    title, x, is_time = _across(history, across)
    x, used = np.where(np.isnan(y), np.nan, x), history.used
    span = padded(x, log=False)

    def hover(i: int) -> str:
        return say("charts.point", name=history.name_of(i), effort=display.actual_words(y[i]))

    legend = [Key("●", "accent", say(f"charts.past.{history.items}"))]
    if (~used & (y > 0)).any():
        legend.append(Key("✕", "faint", say("charts.left-out")))
    if len(selected):
        legend.append(Key("◆", "highlight", say("charts.selected")))
    measure = "budgets.columns.cost" if history.currency else "display.effort"
    return Chart(
        Axis.over(title, x) if across else Axis(title, span, in_days=is_time),
        Axis.logarithmic(display.titled(say(measure)), y),
        [
            Points(np.where(used, x, np.nan), y, "accent", opacity=0.8, hover=hover),
            Points(np.where(used, np.nan, x), y, "faint", 8, symbol="✕", hover=hover),
            Points(x[list(selected)], y[list(selected)], "highlight", 12, symbol="◆"),
        ],
        legend,
    )


def _across(history: History, size: Column | None) -> tuple[str, Floats, bool]:
    """The axis' title and values, and whether these are days since 1970."""
    records, date = history.records, history.with_role(Role.DATE)
    if size:
        return size.name, records[size.name].to_numpy(), False
    if date and date.kind == Kind.DATE and records[date.name][history.used].nunique() > 2:
        days = (records[date.name].to_numpy() - np.datetime64(0, "D")) / np.timedelta64(1, "D")
        return date.name, days, True
    return say("charts.row"), records.index.to_numpy(float), False
