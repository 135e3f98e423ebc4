"""Real and synthetic projects: effort against size, each synthetic one tied to the project it came from."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from seedesk.augmentation.generating import synthetic
from seedesk.augmentation.parameters import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.drivers import Floats, Integers, Sample
from seedesk.history.history import History
from seedesk.history.size import size_column
from seedesk.wording.charts.chart import Axis, Chart, Key, Line, Mark, Points, padded
from seedesk.wording.display import Display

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


def synthetic_chart(draw: SyntheticDraw) -> Chart:
    names, sources = draw.history.names, draw.sources
    real, made = np.exp(draw.real.log_effort), np.exp(draw.made.log_effort)
    across, by_size = np.r_[draw.real_across, draw.made_across], draw.real.drivers.layout.numeric
    marks: list[Mark] = []
    known = np.flatnonzero(~np.isnan(draw.made_across))
    if 0 < len(known) <= _MOST_TIES:
        x = np.column_stack([draw.real_across[sources], draw.made_across])[known]
        y = np.column_stack([real[sources], made])[known]
        marks.append(Line(x.ravel(), y.ravel(), "highlight", 1, 0.3, pairs=True))

    def origin(i: int) -> str:
        return say("models-page.synthetic.made-from", name=names[sources[i]])

    marks.append(Points(draw.made_across, made, "highlight", 8, symbol="◆", hover=origin))
    marks.append(Points(draw.real_across, real, "accent", hover=names.__getitem__))
    return Chart(
        Axis.over(draw.across, across) if by_size else Axis(draw.across, padded(across, False)),
        Axis.logarithmic(Display(draw.history.unit).titled(say("display.effort")), np.r_[real, made]),
        marks,
        [Key("●", "accent", say("charts.real")), Key("◆", "highlight", say("charts.synthetic"))],
    )
