"""The cards of a track record: its plots and its tables."""

from PySide6.QtWidgets import QWidget

from seedesk.evaluation.track_record import TrackRecord
from seedesk.ui.plots.plot import Plot
from seedesk.ui.theme import MEDIUM
from seedesk.ui.widgets.basics import card, column, label, row
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.charts.record_charts import actuals_chart, coverage_chart
from seedesk.wording.display import Display
from seedesk.wording.tables import Table

_PLOT_HEIGHT = 270


class PlotCards(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.actuals, self.coverage = Plot("Estimate against actual"), Plot("Promised against achieved")
        cards = []
        for plot in (self.actuals, self.coverage):
            plot.setFixedHeight(_PLOT_HEIGHT)
            heading = row((label(plot.accessibleName(), "heading"), 1), plot.picture_button())
            cards.append(card(heading, plot, spacing=0))
        self.setLayout(row((cards[0], 3), (cards[1], 2), spacing=MEDIUM))

    def fill(self, record: TrackRecord, display: Display) -> None:
        self.actuals.show_chart(actuals_chart(record, display))
        self.coverage.show_chart(coverage_chart(record))


class TableCard(QWidget):
    """A titled table with a note under it. It hides while it has no rows."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.table, self.note = label("", "heading"), TextTable(""), label("", "muted", wrap=True)
        self.setLayout(column(card(self.title, self.table, self.note)))

    def fill(self, table: Table, note: str = "") -> None:
        self.title.setText(table.title)
        self.table.setAccessibleName(table.title)
        self.table.show_rows(table.headers, table.texts, table.numeric, stretch=0)
        self.table.fit_height()
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.setVisible(bool(table.rows))
