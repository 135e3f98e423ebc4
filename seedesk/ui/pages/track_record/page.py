"""The page's tabs: the back-test of the history, the saved estimates, and the firm's own record."""

from PySide6.QtWidgets import QWidget

from seedesk.evaluation.own_record import has_own_record
from seedesk.models.model import FEWEST_PROJECTS
from seedesk.project.document import Document
from seedesk.ui.pages.track_record.own_record_tab import OwnRecordTab
from seedesk.ui.pages.track_record.past_projects import PastProjects
from seedesk.ui.saved.panel import SavedEstimatesPanel
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import hide_tabs, tabs
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import NeedsModel, View, page_layout


class TrackRecordPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.past, self.saved = PastProjects(session), LazyWidget(lambda: SavedEstimatesPanel(session))
        self.own = LazyWidget(lambda: OwnRecordTab(session))
        pages: dict[str, QWidget] = {
            "Past work": NeedsModel(session, self.past),
            "Saved estimates": self.saved,
            "Your own record": self.own,
        }
        self.tabs = tabs("Track record", pages)
        self._document: Document | None = None
        self.setLayout(page_layout("Track record", [], (self.tabs, 1)))

    def refresh(self) -> None:
        project = self.session.project
        if self._document is not self.session.document and project.saved:
            self._document = self.session.document
            if len(project.history.table) <= FEWEST_PROJECTS:  # too short for a back-test
                self.tabs.setCurrentWidget(self.saved)
        offered = has_own_record(project.history, project.saved)
        hide_tabs(self.tabs, [] if offered else [self.tabs.indexOf(self.own)])
