"""Effort against size, with the selected and the left-out projects marked."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.figures import exact
from seedesk.common.words import titled
from seedesk.history.columns import Column
from seedesk.history.history import History
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours, tint


class HistoryScatter(Plot):
    def __init__(self) -> None:
        super().__init__("Effort against size")
        self.shown: tuple[History, Column | None, Sequence[int]] | None = None

    def show_history(self, history: History, across: Column | None, selected: Sequence[int]) -> None:
        """`selected` are positions in `records`. With no column, the axis is the row number."""
        self.shown = history, across, selected
        self.redraw()

    def draw(self) -> None:
        if self.shown is None:
            return
        history, across, selected = self.shown
        c, records = colours(), history.records
        y = records[history.effort].to_numpy()
        y = np.where(y > 0, y, np.nan)
        x = records[across.name].to_numpy() if across else records.index.to_numpy(float)
        log = across is not None and not (x <= 0).any()
        effort = titled("Effort", history.unit)
        self.set_axes(
            across.name if across else "Row", padded(x, log), effort, padded(y, True), x_log=log, y_log=True
        )

        def name(i: int) -> str:
            return f"{history.name_of(i)}\n{exact(y[i])} {history.unit}"

        left_out = records.index.isin(list(history.left_out))
        self.points(np.where(left_out, np.nan, x), y, tint(c.accent, 0.8), name=name)
        self.points(np.where(left_out, x, np.nan), y, c.faint, 10, "x", name)
        self.points(x[list(selected)], y[list(selected)], c.highlight, 12, "d")
        entries = [
            ("●", c.accent, "Past projects"),
            ("✕", c.faint, "Left out"),
            ("◆", c.highlight, "Selected"),
        ]
        self.legend(
            [e for e, shown in zip(entries, (True, left_out.any(), len(selected)), strict=True) if shown]
        )
