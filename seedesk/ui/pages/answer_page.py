"""What the Estimate and Plan pages share: one job works out the answer and the visible tab's detail."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QTabWidget

from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import without_outcome
from seedesk.estimates.repricing import estimate_work
from seedesk.models.model import Model
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.ui.answers.tab import Tab
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.progress.progress_tab import ProgressTab
from seedesk.ui.saved.issue_dialog import IssueDialog
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import allow, button, restyle
from seedesk.ui.widgets.busy_overlay import BusyOverlay
from seedesk.ui.widgets.dialogs import open_dialog
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import View


class AnswerPage(View):
    tabs: QTabWidget
    overlay: BusyOverlay
    """Of the answer's card."""

    def __init__(self, session: Session, kinds: Mapping[str, Callable[[Session], Tab]]) -> None:
        super().__init__(session)
        self.estimate: Estimate | None = None
        """What is on show. None while that is being worked out."""
        self.places = {title: LazyWidget(partial(self._build_tab, kind)) for title, kind in kinds.items()}
        self.report, self.issue = button("Report…", self._report), button("Issue…", self._issue, "primary")
        self._jobs = JobRunner(self)

    @property
    def tab(self) -> Tab | None:
        """The visible one, unless that is a plan's table of lines."""
        place = self.tabs.currentWidget()
        return place.content if isinstance(place, LazyWidget) else None

    def remark(self, model: Model, estimate: Estimate) -> str:
        """Worked out in the job, for `show_answer`."""
        return ""

    def show_answer(self, model: Model, estimate: Estimate, remark: str) -> None:
        raise NotImplementedError

    def work_out(self, model: Model, work: Item | Plan) -> None:
        project, tab = self.session.project, self.tab
        restyle(self.issue, "look", "" if isinstance(tab, ProgressTab) else "primary")  # that has its own
        detail_of = tab.work() if tab else lambda model, estimate: None
        overlays = [self.overlay, tab.overlay] if tab else [self.overlay]

        def compute(job: Job) -> tuple[Estimate, str, Any]:
            estimate = estimate_work(model, project.saved, work, project.confidence, project.costing, job)
            job(0.5)
            # Only an item's tabs set the history beside it.
            used = without_outcome(model, project.saved, work.name, job) if isinstance(work, Item) else model
            return estimate, self.remark(used, estimate), detail_of(used, estimate)

        def show(results: tuple[Estimate, str, Any]) -> None:
            # While the page is hidden it is not told of edits, so a job can outlive its model.
            if model is self.session.model:
                self.estimate, remark, detail = results
                self.show_answer(model, self.estimate, remark)
                if tab:
                    tab.display(self.estimate, detail)
                for overlay in overlays:
                    overlay.lift()

        def refuse(message: str) -> None:
            for each in (self.report, self.issue):
                allow(each, message)
            for overlay in overlays:
                overlay.say(message if overlay is self.overlay else "")

        for overlay in overlays:
            overlay.expect(model)
        self._jobs.start(compute, show, refuse)

    def _build_tab(self, kind: Callable[[Session], Tab]) -> Tab:
        tab = kind(self.session)
        tab.options_changed.connect(self.refresh)
        return tab

    def _issue(self) -> None:
        if self.estimate and self.session.model:
            open_dialog(IssueDialog(self.session, self, self.estimate, self.session.model))

    def _report(self) -> None:
        from seedesk.ui.reporting import ask_for_report

        if self.estimate:
            ask_for_report(self.session, self, self.estimate)
