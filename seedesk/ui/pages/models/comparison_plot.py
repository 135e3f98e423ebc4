"""Each method's error, without and with synthetic projects."""

from collections.abc import Sequence

import numpy as np

from seedesk.evaluation.standings import Row
from seedesk.learners.registry import method_named
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours

_WIDEST = 3.0
"""Times the middle error. One method that exploded must not squeeze all the others into a corner."""


class ComparisonPlot(Plot):
    rows: Sequence[Row] = ()

    def __init__(self) -> None:
        super().__init__("Error of each method")

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.rows = [row for row in rows if not row.refusal]
        self.redraw()

    def draw(self) -> None:
        if not self.rows:
            self.up.named = {}
            return
        c, methods = colours(), list(dict.fromkeys(row.choice.method for row in self.rows))
        errors = np.array([row.errors.log_error for row in self.rows])
        edge = max(min(errors.max(), _WIDEST * float(np.median(errors))), 0.01)
        self.up.named = {-float(i): method_named(name).title for i, name in enumerate(methods)}
        self.set_axes(
            "Log error (lower is better)", padded([errors.min(), edge], False), "", (0.4 - len(methods), 0.6)
        )
        heights = np.array([-methods.index(row.choice.method) for row in self.rows])
        for synthetic, colour, symbol in ((False, c.accent, "o"), (True, c.highlight, "d")):
            ours = np.array([bool(row.choice.augmentation) == synthetic for row in self.rows])
            for at, mark in ((ours & (errors <= edge), symbol), (ours & (errors > edge), "t2")):
                names = [f"{self.rows[i].title}: {errors[i]:.2f}" for i in np.flatnonzero(at).tolist()]
                if names:
                    self.points(np.minimum(errors[at], edge), heights[at], colour, 9, mark, names.__getitem__)
        off_scale = [("▶", c.muted, "Off scale")] * bool(errors.max() > edge)
        self.legend([("●", c.accent, "Real only"), ("◆", c.highlight, "With synthetic"), *off_scale])
