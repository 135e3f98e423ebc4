"""Real and synthetic projects: effort against size, each synthetic one tied to the project it came from."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from seedesk.augmentation.generating import synthetic
from seedesk.augmentation.settings import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.words import titled
from seedesk.history.drivers import Floats, Integers, Sample
from seedesk.history.history import History
from seedesk.history.size import size_column
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours, tint

_MOST_TIES = 200


@dataclass(frozen=True)
class SyntheticDraw:
    history: History
    real: Sample
    made: Sample
    sources: Integers
    across: str
    real_across: Floats
    made_across: Floats

    @classmethod
    def of(cls, history: History, settings: Augmentation, seed: int) -> Self:
        """The first draw that the model trains on."""
        real = Sample.of(history)
        if not len(real):
            raise SeedeskError(say("models-page.synthetic.no-source"))
        made, sources = synthetic(real, settings, seed)
        numeric = real.drivers.layout.numeric
        if not numeric:
            order = np.arange(1, len(real) + 1, dtype=float)
            return cls(history, real, made, sources, "Project, in order", order, order[sources])
        j = numeric.index(size_column(history) or numeric[0])
        sizes = real.drivers.numeric[:, j], made.drivers.numeric[:, j]
        return cls(history, real, made, sources, numeric[j].name, *sizes)


class SyntheticPlot(Plot):
    preview: SyntheticDraw | None = None

    def __init__(self) -> None:
        super().__init__("Real and synthetic projects")

    def show_preview(self, preview: SyntheticDraw | None) -> None:
        self.preview = preview
        self.redraw()

    def draw(self) -> None:
        if not (shown := self.preview):
            return
        history, sources, c = shown.history, shown.sources, colours()
        real, made = np.exp(shown.real.log_effort), np.exp(shown.made.log_effort)
        across = np.r_[shown.real_across, shown.made_across]
        log = bool(shown.real.drivers.layout.numeric) and not (across <= 0).any()
        effort = titled("Effort", history.unit)
        self.set_axes(
            shown.across, padded(across, log), effort, padded(np.r_[real, made], True), x_log=log, y_log=True
        )
        known = np.flatnonzero(~np.isnan(shown.made_across))
        if 0 < len(known) <= _MOST_TIES:
            x = np.column_stack([shown.real_across[sources], shown.made_across])[known]
            y = np.column_stack([real[sources], made])[known]
            self.line(x.ravel(), y.ravel(), tint(c.highlight, 0.3), width=1, pairs=True)
        names = history.names
        self.points(
            shown.made_across,
            made,
            c.highlight,
            8,
            "d",
            lambda i: say("models-page.synthetic.made-from", name=names[sources[i]]),
        )
        self.points(shown.real_across, real, c.accent, name=names.__getitem__)
        self.legend([("●", c.accent, "Real project"), ("◆", c.highlight, "Synthetic project")])
