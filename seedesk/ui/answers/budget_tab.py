"""The S-curve: type a budget and read its chance, or give a chance and read its budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from seedesk.estimates.answer import Answer
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.s_curve import SCurvePlot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, Choice, label, row
from seedesk.ui.widgets.inputs import NumberEdit, Segments

_USUAL_CHANCE = 80.0


@dataclass(frozen=True)
class Reading:
    sentence: str
    mark: tuple[float, float] | None = None
    """An effort and its chance."""


class BudgetTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plot = SCurvePlot()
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

    def work(self) -> Callable[[Answer], tuple[Reading, str]]:
        by_chance, chance, budget = self.given.value == "chance", self.chance.value, self.budget.value
        in_money = self.unit.currentIndex() == 1

        def compute(answer: Answer) -> tuple[Reading, str]:
            answer.outlook.curve()
            reading = _budget_for(answer, chance) if by_chance else _chance_of(answer, budget, in_money)
            return reading, _summary(answer)

        return compute

    def display(self, answer: Answer, detail: tuple[Reading, str]) -> None:
        reading, summary = detail
        units = [answer.unit or "effort", *[answer.costing.currency or "money"] * bool(answer.cost(1))]
        if units != [self.unit.itemText(i) for i in range(self.unit.count())]:
            chosen = min(max(self.unit.currentIndex(), 0), len(units) - 1)
            self.unit.clear()
            self.unit.addItems(units)
            self.unit.setCurrentIndex(chosen)
        self.reading.setText(reading.sentence)
        self.summary.setText(summary)
        self.plot.show_outlook(answer.outlook, answer.level, answer.axis_title, answer.factor, reading.mark)

    def _switch(self) -> None:
        self._show_inputs()
        (self.chance if self.given.value == "chance" else self.budget).setFocus()
        self.options_changed.emit()

    def _show_inputs(self) -> None:
        for widget in (self.chance, self._percent, self.budget, self.unit):
            widget.setVisible((widget in (self.chance, self._percent)) == (self.given.value == "chance"))


def _budget_for(answer: Answer, chance: float | None) -> Reading:
    if chance is None or not 0 < chance < 100:
        return Reading("Type a chance between 0 and 100%.")
    budget = answer.outlook.percentile(chance)
    if not 0 < budget < math.inf:
        lowest, highest = answer.outlook.readable
        return Reading(f"Your history supports chances from {lowest:g}% to {highest:g}% for this project.")
    words = f"Budget for a chance of {chance:g}%: {_with_cost(answer, budget)}."
    shown = answer.costing.as_shown(budget, answer.model.history.unit)
    return Reading(f"{words} {_contingency(answer, shown)}", (budget, chance / 100))


def _chance_of(answer: Answer, typed: float | None, in_money: bool) -> Reading:
    if typed is None or typed <= 0:
        return Reading("Type a budget to read the chance of staying within it.")
    price = answer.costing.price(answer.model.history.unit)
    budget = typed / (price if in_money and price else answer.factor)
    chance = answer.outlook.chance_within(budget)
    words = f"The chance of staying within it is {chance}. {_contingency(answer, budget)}"
    return Reading(words, None if chance.limit else (budget, chance.share))


def _contingency(answer: Answer, budget: float) -> str:
    costing, unit, median = answer.costing, answer.model.history.unit, answer.outlook.median
    extra = budget - costing.as_shown(median, unit)
    if extra <= 0:
        return "It has no contingency."
    cost = costing.cost_words(extra, unit, given=True)
    words = costing.given_words(extra, unit) + f" ({cost})" * bool(cost)
    return f"Contingency: {words}, or {extra / costing.as_shown(median, unit):,.0%}."


def _with_cost(answer: Answer, effort: float) -> str:
    return f"{answer.words(effort)} ({answer.cost(effort)})" if answer.cost(effort) else answer.words(effort)


def _summary(answer: Answer) -> str:
    expected = answer.outlook.expected
    meaning = "P80 is the effort that 80% of such projects stay within."
    if expected is None:
        return f"{meaning} The history cannot give an expected value for this project."
    return f"{meaning} Expected value (simulated, with no guarantee): {_with_cost(answer, expected)}."
