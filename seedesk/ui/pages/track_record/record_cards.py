"""The cards of a track record: its plots and its tables."""

from PySide6.QtWidgets import QWidget

from seedesk.ui.plots.plot import Plot
from seedesk.ui.widgets.basics import Note, card, column, label, row
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.tables import Table

_PLOT_HEIGHT = 270


class PlotCard(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.plot = Plot(title)
        self.plot.setFixedHeight(_PLOT_HEIGHT)
        heading = row((label(title, "heading"), 1), self.plot.picture_button())
        self.setLayout(column(card(heading, self.plot, spacing=0)))


class TableCard(QWidget):
    """A titled table with a note under it. It hides while it has no rows."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.table, self.note = label("", "heading"), TextTable(""), Note("muted")
        self.setLayout(column(card(self.title, self.table, self.note)))
        self.hide()

    def fill(self, table: Table, note: str = "") -> None:
        self.title.setText(table.title)
        self.table.setAccessibleName(table.title)
        self.table.show_rows(table.headers, table.texts, table.numeric, stretch=0)
        self.table.fit_height()
        self.note.setText(note)
        self.setVisible(bool(table.rows))
