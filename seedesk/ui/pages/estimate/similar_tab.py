from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget

from seedesk.common.figures import exact
from seedesk.estimates.answer import Answer
from seedesk.estimates.similar import SimilarProject, similar_projects
from seedesk.ui.answers.tab import Tab
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import column, frame, label
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.table_views import TextTable


class SimilarTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TextTable("Similar projects")
        self.table.setWordWrap(True)
        self._caption = label("", "muted", wrap=True)
        self._stack = QStackedWidget()
        self._stack.addWidget(frame(column(self._caption, (self.table, 1))))
        self._stack.addWidget(EmptyState("Nothing to compare yet", "Give at least one driver on the left."))
        self.lay_out(self._stack)

    def work(self) -> Callable[[Answer], list[SimilarProject]]:
        return lambda answer: similar_projects(answer.model, answer.item)

    def display(self, answer: Answer, detail: list[SimilarProject]) -> None:
        size, unit = answer.model.size, f" Efforts are in {answer.unit}." * bool(answer.unit)
        scaled = f" “At this size” scales each effort by {size.name}." if size else ""
        self._caption.setText(f"The past projects most like this one, nearest first.{unit}{scaled}")
        rows = [
            [
                project.name,
                exact(round(project.effort * answer.factor, 2)),
                "–" if project.adjusted is None else answer.figure(project.adjusted),
                project.differences_words(),
            ]
            for project in detail
        ]
        self.table.show_rows(["Project", "Actual", "At this size", "How it differs"], rows, {1, 2}, stretch=3)
        self.table.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 12)
        self._stack.setCurrentIndex(0 if detail else 1)
