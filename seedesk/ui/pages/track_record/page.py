from PySide6.QtWidgets import QWidget

from seedesk.ui.pages.track_record.past_projects import PastProjects
from seedesk.ui.pages.views import NeedsModel, page_layout
from seedesk.ui.saved.panel import SavedEstimatesPanel
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import tabs
from seedesk.ui.widgets.lazy_widget import LazyWidget


class TrackRecordPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.past, self.saved = PastProjects(session), LazyWidget(lambda: SavedEstimatesPanel(session))
        pages: dict[str, QWidget] = {
            "Past projects": NeedsModel(session, self.past),
            "Saved estimates": self.saved,
        }
        self.tabs = tabs("Track record", pages)
        self.setLayout(page_layout("Track record", [], (self.tabs, 1)))
