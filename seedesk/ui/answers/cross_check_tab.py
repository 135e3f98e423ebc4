"""The Cross-check tab: the estimate beside other opinions, and whether they agree."""

from collections.abc import Callable

from seedesk.estimates.cross_check import CrossCheck, cross_check
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.similar import similar_projects
from seedesk.history.columns import Role
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.ui.answers.tab import Tab
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, frame, label, row
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.charts.ranges import Bar, range_bars
from seedesk.wording.display import Display
from seedesk.wording.evidence import cross_check_table, source_name, verdict


class CrossCheckTab(Tab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.own = NumberEdit("Your own figure", "Optional")
        self.own.setFixedWidth(110)
        self.own.edited.connect(self.options_changed)
        self._unit = label("", "muted")
        self._asking = frame(row(label("Your own figure", "muted"), self.own, self._unit, STRETCH))
        self.verdict, self.plot, self.table = Banner(), Plot("Cross-check"), TextTable("Cross-check")
        self.plot.setMinimumHeight(100)
        self.lay_out(self._asking, self.verdict, (self.plot, 1), self.table)

    def work(self) -> Callable[[Model, Estimate], CrossCheck]:
        typed = self.own.value

        def compute(model: Model, estimate: Estimate) -> CrossCheck:
            asks = not model.history.with_role(Role.OWN_ESTIMATE)
            own = Display.of(estimate).typed(typed) if typed and asks else None
            return cross_check(model, estimate, similar_projects(model, estimate.item), own)

        return compute

    def display(self, estimate: Estimate, check: CrossCheck) -> None:
        display, table = Display.of(estimate), cross_check_table(check, estimate)
        # Where the history has own estimates, the form has a field for this one.
        self._asking.setVisible(self.session.project.history.with_role(Role.OWN_ESTIMATE) is None)
        self._unit.setText(display.unit)
        self.verdict.tell(
            [Notice.worded("cross-check", verdict(check))], "info" if check.agrees else "warning"
        )
        bars = [
            Bar(
                source_name(each),
                each.effort,
                each.ends or (each.effort, each.effort),
                "accent" if i else "highlight",
                is_given=each.source == "own",
            )
            for i, each in enumerate(check.opinions)
        ]
        self.plot.show_chart(range_bars(bars, display))
        self.table.show_rows(table.headers, table.texts, {1, 2}, stretch=3)
        self.table.fit_height()
