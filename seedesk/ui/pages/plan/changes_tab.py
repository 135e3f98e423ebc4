"""What has changed since the plan was last issued."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import change_since
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, column, label, row
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.changes import causes_table, lines_table
from seedesk.wording.display import Display
from seedesk.wording.tables import Table

Shown = tuple[str, tuple[Table, Table] | None]


class ChangesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.causes, self.lines = TextTable("Why it changed"), TextTable("Changes by line")
        self._title, self._advice = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self.lay_out(row((column(self._title, self._advice, STRETCH), 1), (self.causes, 1)), (self.lines, 1))

    def work(self) -> Callable[[Model, Estimate], Shown]:
        saved = self.session.project.saved

        def compute(model: Model, estimate: Estimate) -> Shown:
            change, display = change_since(model, saved, estimate.plan.name, estimate), Display.of(estimate)
            if change is None:
                return say("changes.not-comparable"), None
            advice = say("changes.advice")
            return advice, (causes_table(change, display), lines_table(change, display))

        return compute

    def display(self, estimate: Estimate, shown: Shown) -> None:
        advice, tables = shown
        self._title.setText(tables[1].title if tables else "")
        self._advice.setText(advice)
        for view, table, stretch in zip(
            (self.causes, self.lines), tables or (None, None), (0, None), strict=True
        ):
            view.setVisible(table is not None)
            if table:
                view.show_rows(table.headers, table.texts, table.numeric, stretch)
        self.causes.fit_height()
