"""The plots and tables of a track record."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtWidgets import QWidget

from seedesk.evaluation.track_record_findings import Findings
from seedesk.models.model import Model
from seedesk.ui.plots.plot import Plot
from seedesk.ui.theme import MEDIUM
from seedesk.ui.widgets.basics import card, column, label, row
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.charts.record import actuals_chart, coverage_chart
from seedesk.wording.display import Display
from seedesk.wording.record import TYPICAL_MISS, misses_table, rivals_table, size_table
from seedesk.wording.tables import Table

_MISSES = 8
_PLOT_HEIGHT = 270


@dataclass(frozen=True)
class Shown:
    """Worked out in a job."""

    model: Model
    findings: Findings
    units: Display
    verdict: str
    tables: tuple[Table, ...]

    @classmethod
    def of(cls, model: Model, findings: Findings, units: Display) -> Self:
        misses = misses_table(findings, units, _MISSES, model.history.names.__getitem__)
        return cls(
            model, findings, units, findings.verdict, (rivals_table(findings), size_table(findings), misses)
        )


class Plots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.actuals, self.coverage = Plot("Estimate against actual"), Plot("Promised against achieved")
        cards = []
        for plot in (self.actuals, self.coverage):
            plot.setFixedHeight(_PLOT_HEIGHT)
            cards.append(
                card(
                    row((label(plot.accessibleName(), "heading"), 1), plot.picture_button()), plot, spacing=0
                )
            )
        self.setLayout(row((cards[0], 3), (cards[1], 2), spacing=MEDIUM))

    def display(self, shown: Shown) -> None:
        self.actuals.show_chart(actuals_chart(shown.findings, shown.units))
        self.coverage.show_chart(coverage_chart(shown.findings))


class Tables(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.views = [
            TextTable(name) for name in ("Against other ways to estimate", "By size", "Worst misses")
        ]
        notes: list[list[QWidget]] = [[label(TYPICAL_MISS, "small", wrap=True)], [], []]
        self._cards = [
            card(label(view.accessibleName(), "heading"), view, *note)
            for view, note in zip(self.views, notes, strict=True)
        ]
        self.setLayout(column(*self._cards, spacing=MEDIUM))

    def display(self, shown: Shown) -> None:
        for view, around, table in zip(self.views, self._cards, shown.tables, strict=True):
            view.show_rows(table.headers, table.texts, table.numeric, stretch=0)
            view.fit_height()
            around.setVisible(bool(table.rows))
