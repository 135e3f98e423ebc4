"""Effort against size, with the selected rows and those that do not count marked."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.history.overview import effort_amount
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours, tint

_DATES_NAMED = (0.12, 0.5, 0.88)
"""Where on a time axis its labels stand."""


class HistoryScatter(Plot):
    def __init__(self) -> None:
        super().__init__("Effort against size")
        self.shown: tuple[History, Column | None, Sequence[int]] | None = None

    def show_history(self, history: History, across: Column | None, selected: Sequence[int]) -> None:
        """`selected` are positions in `records`. With no column, the axis is the date or the row number."""
        self.shown = history, across, selected
        self.redraw()

    def draw(self) -> None:
        if self.shown is None:
            return
        history, across, selected = self.shown
        c, used = colours(), history.used
        y = history.records[history.effort].to_numpy()
        y = np.where(y > 0, y, np.nan)
        title, x, is_time = _across(history, across)
        x = np.where(np.isnan(y), np.nan, x)
        # A few zeros should not squeeze all other sizes into a corner.
        log = across is not None and (x <= 0).sum() <= 0.1 * (x > 0).sum()
        span = padded(x, log)
        self.across.named = _days_named(*span) if is_time else None
        key = "history_page.plot.cost" if history.currency else "history_page.plot.effort"
        effort = say(key, unit=history.unit) if history.unit else "Effort"
        self.set_axes(title, span, effort, padded(y, True), x_log=log, y_log=True)

        def name(i: int) -> str:
            return f"{history.name_of(i)}\n{effort_amount(history, round(float(y[i]), 2))}"

        others = np.where(used, np.nan, x)
        self.points(others, y, c.faint, 8, "x", name)
        self.points(np.where(used, x, np.nan), y, tint(c.accent, 0.8), name=name)
        self.points(x[list(selected)], y[list(selected)], c.highlight, 12, "d")
        entries = {
            ("●", c.accent, say(f"history_page.plot.finished.{history.items}")): True,
            ("✕", c.faint, "Not counted"): not np.isnan(others).all(),
            ("◆", c.highlight, "Selected"): len(selected),
        }
        self.legend([entry for entry, shown in entries.items() if shown])


def _across(history: History, size: Column | None) -> tuple[str, Floats, bool]:
    """The axis' title and values, and whether these are days since 1970."""
    records, date = history.records, history.with_role(Role.DATE)
    if size:
        return size.name, records[size.name].to_numpy(), False
    if date and date.kind == Kind.DATE and records[date.name][history.used].nunique() > 2:
        return (
            date.name,
            (records[date.name].to_numpy() - np.datetime64(0, "D")) / np.timedelta64(1, "D"),
            True,
        )
    return "Row", records.index.to_numpy(float), False


def _days_named(first: float, last: float) -> dict[float, str]:
    days = (round(first + share * (last - first)) for share in _DATES_NAMED)
    return {day: region().day(np.datetime64(day, "D").item()) for day in days}
