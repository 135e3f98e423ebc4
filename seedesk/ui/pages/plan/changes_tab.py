"""What has changed since the plan was last issued."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import change_since, revision_for
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import button, label, row
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.answers import sentences
from seedesk.wording.changes import causes_sentence, lines_table
from seedesk.wording.display import Display
from seedesk.wording.tables import Table

Shown = tuple[str, Table | None]


class ChangesTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.words, self.lines = label(wrap=True), TextTable("Changes by line")
        self.request = button("Change request…", self._report)
        self._estimate: Estimate | None = None
        self.lay_out(row((self.words, 1), self.request), (self.lines, 1))

    def work(self) -> Callable[[Model, Estimate], Shown]:
        saved = self.session.project.saved

        def compute(model: Model, estimate: Estimate) -> Shown:
            name, display = estimate.plan.name, Display.of(estimate)
            if (change := change_since(model, saved, name, estimate)) is None:
                return say("changes.not-comparable"), None
            words, revision = causes_sentence(change, display), revision_for(saved, estimate)
            if revision:  # nothing has been edited, so the change to print is the one that was issued
                if (change := revision.change) is None:
                    return words, None
                as_issued = say("changes.as-issued", number=revision.number)
                words = sentences(words, as_issued, causes_sentence(change, display))
            return words, lines_table(change, display)

        return compute

    def display(self, estimate: Estimate, shown: Shown) -> None:
        self._estimate, (words, table) = estimate, shown
        self.words.setText(words)
        self.request.setVisible(table is not None)
        table = table or Table("", [], [])
        self.lines.show_rows(table.headers, table.texts, table.numeric, stretch=1 if table.rows else None)

    def _report(self) -> None:
        from seedesk.ui.reporting import ask_for_report

        if self._estimate:
            ask_for_report(self.session, self, self._estimate, changes=True)
