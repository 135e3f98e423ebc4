"""The page's two tabs: the back-test of the history, and the saved estimates."""

from PySide6.QtWidgets import QWidget

from seedesk.ui.pages.track_record.past_projects import PastProjects
from seedesk.ui.saved.panel import SavedEstimatesPanel
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import tabs
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import NeedsModel, page_layout


class TrackRecordPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.past, self.saved = PastProjects(session), LazyWidget(lambda: SavedEstimatesPanel(session))
        pages: dict[str, QWidget] = {
            "Past work": NeedsModel(session, self.past),
            "Saved estimates": self.saved,
        }
        self.tabs = tabs("Track record", pages)
        self.setLayout(page_layout("Track record", [], (self.tabs, 1)))
