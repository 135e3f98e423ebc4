"""The budget that a plan's lines are to fit in, with the sentence on how many do."""

from dataclasses import replace

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import frame, label, row
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.widgets.views import View
from seedesk.wording.bids import cut_sentences
from seedesk.wording.display import Display


class BudgetField(View):
    """Until there is a budget or a deadline, it shows a hint on typing instead."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.number, self._unit = NumberEdit("Budget to fit in"), label()
        self.sentence, self.problem = label("", "small", wrap=True), label("", "error", wrap=True)
        self.number.setFixedWidth(72)
        self.number.edited.connect(self._set)
        self._field = frame(row(label("Fit in"), self.number, self._unit))
        self.setLayout(row(self._field, (self.sentence, 1), (self.problem, 1)))

    def ask(self) -> None:
        self._field.show()
        self.number.setFocus()

    def refresh(self) -> None:
        project = self.session.project
        budget, self._display = project.plan.budget, Display(project.history.unit, project.costing)
        self._unit.setText(self._display.unit)
        self._field.setVisible(budget is not None or self.number.hasFocus())
        self.number.show_value(budget and float(f"{self._display.shown(budget):.12g}"))
        self._complain("")

    def show_cut(self, estimate: Estimate | None) -> None:
        self.sentence.setText((estimate and cut_sentences(estimate)) or say("plan-table.hint"))

    def _set(self) -> None:
        number, problem = self.number.value, self.number.problem
        try:
            plan = replace(self.session.project.plan, budget=number and self._display.typed(number))
        except SeedeskError as error:
            problem = str(error)
        self._complain(problem)
        if not problem:
            self.session.edit(say("plan-table.undo.budget"), merge=True, plan=plan)

    def _complain(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.sentence.setVisible(not problem)
