"""The Ranges tab: the band plot, against a driver of the user's choice."""

from collections.abc import Callable

from seedesk.estimates.bands import bands, plottable
from seedesk.estimates.estimate import Estimate
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, Choice, frame, label, row
from seedesk.ui.widgets.inputs import Segments
from seedesk.wording.charts.band import band_chart
from seedesk.wording.charts.chart import Chart


class RangesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot = Plot("Effort and its ranges")
        self.against = Choice("Plot effort against", 20)
        self.scale = Segments("Axes", {True: "Log", False: "Linear"})
        self._chosen = ""
        self.against.textActivated.connect(self._choose)
        self.scale.chosen.connect(self.options_changed)
        self._choosing = frame(row(label("Effort against", "muted"), self.against))
        tools = row(self._choosing, self.scale, STRETCH, self.plot.picture_button())
        self.lay_out(tools, (self.plot, 1))

    def work(self) -> Callable[[Model, Estimate], tuple[list[str], int, Chart]]:
        chosen, log = self._chosen, self.scale.value

        def compute(model: Model, estimate: Estimate) -> tuple[list[str], int, Chart]:
            columns = {column.name: column for column in plottable(model, estimate.item)}
            column = columns.get(chosen) or next(iter(columns.values()), None)
            chart = band_chart(model.history, estimate, bands(model, estimate.item, column, log), log)
            return list(columns), list(columns).index(column.name) if column else -1, chart

        return compute

    def display(self, estimate: Estimate, detail: tuple[list[str], int, Chart]) -> None:
        names, chosen, chart = detail
        if names != [self.against.itemText(i) for i in range(self.against.count())]:
            self.against.clear()
            self.against.addItems(names)
        self._choosing.setVisible(bool(names))
        self.against.setCurrentIndex(chosen)
        self.plot.show_chart(chart)

    def _choose(self, name: str) -> None:
        self._chosen = name
        self.options_changed.emit()
