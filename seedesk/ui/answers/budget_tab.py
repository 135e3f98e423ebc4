"""The S-curve: type a budget and read its chance, or give a chance and read its budget."""

from collections.abc import Callable
from functools import partial

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, label, row
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.wording.answers import sentences
from seedesk.wording.budgets import budget_for, chance_of, expected_sentence, money_lines_sentence
from seedesk.wording.charts.chart import Chart
from seedesk.wording.charts.s_curve import s_curve
from seedesk.wording.display import Display, titled

_USUAL_CHANCE = 80.0


class BudgetTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot = Plot("S-curve")
        self.chance, self.budget, self.money = fields = [
            *map(NumberEdit, ("Chance in percent", "Budget", "Budget in money"))
        ]
        self.chance.show_value(_USUAL_CHANCE)
        for field in fields:
            field.setFixedWidth(64 if field is self.chance else 110)
            field.edited.connect(partial(self._start_from, field))
        self._in_effort, self._in_money = label(), label()
        self.reading, self.summary = label("", "strong", wrap=True), label("", "small", wrap=True)
        given = label("Chance (%)"), self.chance, self._in_effort, self.budget, self._in_money, self.money
        self.lay_out(
            row(*given, STRETCH, self.plot.picture_button()), self.reading, (self.plot, 1), self.summary
        )

    def work(self) -> Callable[[Model, Estimate], tuple[str, str, Chart]]:
        chance, typed, in_money = (
            self.chance.value,
            self.budget.value or self.money.value,
            bool(self.money.value),
        )

        def compute(model: Model, estimate: Estimate) -> tuple[str, str, Chart]:
            display = Display.of(estimate)
            if typed and (display.priced or not in_money):
                reading = chance_of(estimate, display.typed(typed, money=in_money))
            else:
                reading = budget_for(estimate, chance)
            summary = sentences(
                say("budgets.p80"), expected_sentence(estimate), money_lines_sentence(estimate)
            )
            return reading.sentence, summary, s_curve(estimate, reading.mark)

        return compute

    def display(self, estimate: Estimate, detail: tuple[str, str, Chart]) -> None:
        (reading, summary, chart), display = detail, Display.of(estimate)
        self._in_effort.setText(display.titled("or budget"))
        self._in_money.setText(titled("or money", estimate.costing.currency))
        for each in (self._in_money, self.money):
            each.setVisible(display.priced)
        self.reading.setText(reading)
        self.summary.setText(summary)
        self.plot.show_chart(chart)

    def _start_from(self, typed: NumberEdit) -> None:
        for other in {self.chance, self.budget, self.money} - {typed}:
            other.clear()
        self.options_changed.emit()
