"""The pages of an open project, in the side bar's order. Each is loaded and built when first shown."""

from importlib import import_module

from PySide6.QtWidgets import QWidget

from seedesk.ui.session import Session

PAGES = {
    "History": "history.page:HistoryPage",
    "Models": "models.page:ModelsPage",
    "Estimate": "estimate.page:EstimatePage",
    "Plan": "plan.page:PlanPage",
    "Track record": "track_record.page:TrackRecordPage",
}


def build_page(title: str, session: Session) -> QWidget:
    module, name = PAGES[title].split(":")
    return getattr(import_module(f"seedesk.ui.pages.{module}"), name)(session)
