from collections.abc import Callable

from seedesk.estimates.answer import Answer
from seedesk.estimates.bands import Bands, bands, plottable
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.band import BandPlot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, Choice, label, row
from seedesk.ui.widgets.inputs import Segments


class RangesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot = BandPlot()
        self.against = Choice("Plot effort against", 8)
        self.against.setMaximumWidth(250)
        self.scale = Segments("Axes", {True: "Log", False: "Linear"})
        self._chosen = ""
        self.against.textActivated.connect(self._choose)
        self.scale.chosen.connect(self.options_changed)
        tools = row(
            label("Effort against", "muted"),
            (self.against, 4),
            self.scale,
            STRETCH,
            self.plot.picture_button(),
        )
        self.lay_out(tools, (self.plot, 1))

    def work(self) -> Callable[[Answer], tuple[list[str], Bands]]:
        chosen, log = self._chosen, self.scale.value

        def compute(answer: Answer) -> tuple[list[str], Bands]:
            columns = {column.name: column for column in plottable(answer.model)}
            column = columns.get(chosen) or next(iter(columns.values()), None)
            return list(columns), bands(answer.model, answer.item, column, log)

        return compute

    def display(self, answer: Answer, detail: tuple[list[str], Bands]) -> None:
        names, drawn = detail
        if names != [self.against.itemText(i) for i in range(self.against.count())]:
            self.against.clear()
            self.against.addItems(names)
        self.against.setEnabled(bool(names))
        self.against.setCurrentIndex(names.index(drawn.column.name) if drawn.column else -1)
        self.plot.show_bands(answer, drawn, self.scale.value)

    def _choose(self, name: str) -> None:
        self._chosen = name
        self.options_changed.emit()
