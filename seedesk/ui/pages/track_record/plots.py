"""Estimate against actual, and promised against achieved."""

import math
from functools import partial

import numpy as np
import pandas as pd

from seedesk.common.figures import percent
from seedesk.evaluation.track_record_findings import Coverage, Findings
from seedesk.reports.units import Units
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours, tint

_MOST_DRAWN = 400


class ActualsPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Estimate against actual")
        self._shown: tuple[Findings, Units] | None = None

    def show_record(self, findings: Findings, units: Units) -> None:
        self._shown = findings, units
        self.redraw()

    def draw(self) -> None:
        if self._shown is None:
            return
        (findings, units), c = self._shown, colours()
        projects = findings.projects[:: math.ceil(len(findings.projects) / _MOST_DRAWN)]
        efforts = projects[["estimate", "actual", "low", "high"]].to_numpy() * units.factor
        span, outcomes = padded(efforts[:, :2], log=True), projects.outcome.to_numpy()
        self.set_axes(units.titled("Estimate"), span, units.titled("Actual"), span, x_log=True, y_log=True)
        ranged = efforts[outcomes != "no range"]
        self.line(np.repeat(ranged[:, 0], 2), ranged[:, 2:].ravel(), tint(c.accent, 0.25), 1, pairs=True)
        self.line(span, span, c.faint, 1, dashed=True)
        entries = [("┃", tint(c.accent, 0.4), f"{percent(findings.level)} range")]
        for kinds, colour, symbol, sign, name in (
            (["no range"], c.faint, "s", "■", "No range"),
            (["held"], c.accent, "o", "●", "Held"),
            (["over", "under"], c.highlight, "d", "◆", "Missed"),
        ):
            if (among := np.isin(outcomes, kinds)).any():
                describe = partial(_described, findings, units, projects[among])
                self.points(
                    efforts[among, 0], efforts[among, 1], colour, 10 if symbol == "d" else 6, symbol, describe
                )
                entries.append((sign, tint(colour, 1), name))
        sample = f"A sample of {len(projects):,}"
        self.legend(entries + [("", tint(c.muted, 1), sample)] * (len(projects) < len(findings.projects)))


class CoveragePlot(Plot):
    def __init__(self) -> None:
        super().__init__("Promised against achieved")
        self.up.wording = percent
        self.across.named = {tenths / 10: percent(tenths / 10) for tenths in range(5, 10)}
        self._coverages: list[Coverage] = []

    def show_coverages(self, coverages: list[Coverage]) -> None:
        self._coverages = coverages
        self.redraw()

    def draw(self) -> None:
        c, coverages = colours(), self._coverages
        levels = [each.level for each in coverages]
        self.set_axes("Promised", (0.42, 1.02), "Held", (-0.04, 1.04))
        self.line([0, 1], [0, 1], c.faint, 1, dashed=True)
        ends = [end for each in coverages for end in each.plausible]
        self.line(np.repeat(levels, 2), ends, tint(c.accent, 0.3), 5, pairs=True)
        words = [f"{percent(each.level)} ranges held for {each}" for each in coverages]
        self.points(levels, [each.share for each in coverages], c.accent, 8, name=words.__getitem__)
        self.legend([("●", c.accent, "Held"), ("┃", tint(c.accent, 0.4), "What luck allows")])
        self.setAccessibleDescription(". ".join(words))


def _described(findings: Findings, units: Units, projects: pd.DataFrame, i: int) -> str:
    project = projects.iloc[i]
    return (
        f"{findings.record.history.names[project.row]}\n"
        f"Estimate {units.words(project.estimate)}, actual {units.actual(project.actual)}\n"
        f"{percent(findings.level)} range: {units.span(project.low, project.high)}"
    )
