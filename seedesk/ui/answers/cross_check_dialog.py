"""The cross-check of a plan's line, or of the project that its parts make up."""

from PySide6.QtWidgets import QDialog, QWidget

from seedesk.common.messages import say
from seedesk.estimates.cross_check import CrossCheck
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.estimating import estimate_of
from seedesk.models.model import Model
from seedesk.plans.items import Item
from seedesk.ui.answers.cross_check_tab import CrossCheckTab
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.theme import SMALL, WIDE
from seedesk.ui.widgets.basics import STRETCH, button, column, label, row
from seedesk.wording.answers import inputs_words


class CrossCheckDialog(QDialog):
    """It changes nothing in the project, so the Estimate page's form stays as it was typed."""

    def __init__(self, session: Session, parent: QWidget, model: Model, item: Item) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Cross-check")
        self._session, self._model, self._item = session, model, item
        self.tab, self._jobs = CrossCheckTab(session), JobRunner(self)
        self.subject = label(inputs_words(item), "muted", wrap=True)
        close = button("Close", self.reject)
        close.setAutoDefault(False)  # or Enter in the field for an own figure would press it
        buttons = row(STRETCH, close)
        heading = label(say("evidence.cross-check-of", name=item.name), "heading", wrap=True)
        self.setLayout(column(heading, self.subject, (self.tab, 1), buttons, spacing=SMALL, margin=WIDE))
        self.resize(820, 560)
        self.finished.connect(self._jobs.cancel)
        self.tab.options_changed.connect(self._work_out)
        self._work_out()

    def _work_out(self) -> None:
        project, model, item, check = self._session.project, self._model, self._item, self.tab.work()

        def work(job: Job) -> tuple[Estimate, CrossCheck]:
            estimate = estimate_of(model, item, project.confidence, project.costing, job)
            return estimate, check(model, estimate)

        self._jobs.start(work, lambda found: self.tab.display(*found), self.tab.overlay.say)
