from collections.abc import Callable

from seedesk.estimates.answer import Answer
from seedesk.estimates.cross_check import CrossCheck, cross_check
from seedesk.estimates.similar import similar_projects
from seedesk.history.columns import Role
from seedesk.history.notices import Notice
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.range_bars import Bar, RangeBars
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, frame, label, row
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.widgets.table_views import TextTable


class CrossCheckTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.own = NumberEdit("Your own figure", "Optional")
        self.own.setFixedWidth(110)
        self.own.edited.connect(self.options_changed)
        self._unit = label("", "muted")
        self._asking = frame(row(label("Your own figure", "muted"), self.own, self._unit, STRETCH))
        self.verdict, self.plot, self.table = Banner(), RangeBars("Cross-check"), TextTable("Cross-check")
        self.plot.setMinimumHeight(100)
        self.lay_out(self._asking, self.verdict, (self.plot, 1), self.table)

    def work(self) -> Callable[[Answer], CrossCheck]:
        typed = self.own.value

        def compute(answer: Answer) -> CrossCheck:
            model, item = answer.model, answer.item
            own = typed / answer.factor if typed and not model.history.with_role(Role.OWN_ESTIMATE) else None
            return cross_check(model, item, answer.outlook, similar_projects(model, item), answer.level, own)

        return compute

    def display(self, answer: Answer, detail: CrossCheck) -> None:
        # Where the history has own estimates, the form has a field for this one.
        self._asking.setVisible(answer.model.history.with_role(Role.OWN_ESTIMATE) is None)
        self._unit.setText(answer.unit)
        self.verdict.tell([Notice("cross-check", detail.verdict)], "info" if detail.agrees else "warning")
        bars, rows = [], []
        for i, opinion in enumerate(detail.opinions):
            low, high = opinion.ends or (opinion.effort, opinion.effort)
            ends = f"{answer.figure(low)} to {answer.figure(high)}" if opinion.ends else ""
            rows.append([opinion.source, answer.words(opinion.effort), ends, opinion.note])
            scaled = [value * answer.factor for value in (low, opinion.effort, high)]
            bars.append(Bar(opinion.source, scaled[0], scaled[1], scaled[2], rows[-1][1], highlighted=i == 0))
        self.plot.show_bars(bars, answer.axis_title)
        self.table.show_rows(["Source", "Figure", "Range", "What it is"], rows, {1, 2}, stretch=3)
        self.table.fit_height()
