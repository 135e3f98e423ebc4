"""The S-curve: type a budget and read its chance, or give a chance and read its budget."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, Choice, label, row
from seedesk.ui.widgets.inputs import NumberEdit, Segments
from seedesk.wording.answers import sentences
from seedesk.wording.budgets import budget_for, chance_of, expected_sentence, money_lines_sentence
from seedesk.wording.charts.chart import Chart
from seedesk.wording.charts.s_curve import s_curve
from seedesk.wording.display import Display

_USUAL_CHANCE = 80.0


class BudgetTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot = Plot("S-curve")
        self.given = Segments("Start from", {"chance": "From a chance", "budget": "From a budget"})
        self.chance, self.budget = NumberEdit("Chance in percent"), NumberEdit("Budget", "Budget")
        self.chance.show_value(_USUAL_CHANCE)
        self.chance.setFixedWidth(64)
        self.budget.setFixedWidth(110)
        self._percent, self.unit = label("%", "muted"), Choice("Unit of the budget", 7)
        self.reading, self.summary = label("", "strong", wrap=True), label("", "small", wrap=True)
        self.given.chosen.connect(self._switch)
        for signal in (self.chance.edited, self.budget.edited, self.unit.activated):
            signal.connect(self.options_changed)
        tools = row(
            self.given,
            self.chance,
            self._percent,
            self.budget,
            self.unit,
            STRETCH,
            self.plot.picture_button(),
        )
        self.lay_out(tools, self.reading, (self.plot, 1), self.summary)
        self._show_inputs()

    def work(self) -> Callable[[Model, Estimate], tuple[str, str, Chart]]:
        by_chance, chance, typed = self.given.value == "chance", self.chance.value, self.budget.value
        in_money = self.unit.currentIndex() == 1

        def compute(model: Model, estimate: Estimate) -> tuple[str, str, Chart]:
            display = Display.of(estimate)
            budget = typed and display.typed(typed, money=in_money and display.priced)
            reading = budget_for(estimate, chance) if by_chance else chance_of(estimate, budget)
            summary = sentences(
                say("budgets.p80"), expected_sentence(estimate), money_lines_sentence(estimate)
            )
            return reading.sentence, summary, s_curve(estimate, reading.mark)

        return compute

    def display(self, estimate: Estimate, detail: tuple[str, str, Chart]) -> None:
        (reading, summary, chart), display = detail, Display.of(estimate)
        units = [display.unit or "effort"]
        if display.priced:
            units.append(estimate.costing.currency or "money")
        if units != [self.unit.itemText(i) for i in range(self.unit.count())]:
            chosen = min(max(self.unit.currentIndex(), 0), len(units) - 1)
            self.unit.clear()
            self.unit.addItems(units)
            self.unit.setCurrentIndex(chosen)
        self.reading.setText(reading)
        self.summary.setText(summary)
        self.plot.show_chart(chart)

    def _switch(self) -> None:
        self._show_inputs()
        (self.chance if self.given.value == "chance" else self.budget).setFocus()
        self.options_changed.emit()

    def _show_inputs(self) -> None:
        for widget in (self.chance, self._percent, self.budget, self.unit):
            widget.setVisible((widget in (self.chance, self._percent)) == (self.given.value == "chance"))
