"""The past work that is most like the item, in a table."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.similar import SimilarProject, similar_projects
from seedesk.history.columns import Column
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import column, frame, label, stacked
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.answers import sentences
from seedesk.wording.display import Display
from seedesk.wording.evidence import similar_table


class SimilarTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TextTable("Similar projects")
        self.table.setWordWrap(True)
        self._caption = label("", "muted", wrap=True)
        self._empty = EmptyState("Nothing to compare yet", say("estimate-page.nothing-to-compare"))
        self._stack = stacked(frame(column(self._caption, (self.table, 1))), self._empty)
        self.lay_out(self._stack)

    def work(self) -> Callable[[Model, Estimate], tuple[list[SimilarProject], Column | None]]:
        return lambda model, estimate: (similar_projects(model, estimate.item), model.size)

    def display(self, estimate: Estimate, detail: tuple[list[SimilarProject], Column | None]) -> None:
        similar, size = detail
        scaled = say("evidence.scaled-by", column=size.name) if size else ""
        self._caption.setText(sentences(say(f"evidence.nearest.{estimate.provenance.items}"), scaled))
        table = similar_table(similar, Display.of(estimate))
        self.table.show_rows(table.headers, table.texts, {1, 2}, stretch=3)
        self.table.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 12)
        self._stack.setCurrentIndex(0 if similar else 1)
