"""The pages of an open project, in the side bar's order. Each is loaded and built when first shown."""

from importlib import import_module
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from seedesk.ui.session import Session


class Page(NamedTuple):
    package: str
    widget: str
    manual: str
    """The page of the manual that F1 opens."""

    @property
    def module(self) -> str:
        return f"seedesk.ui.pages.{self.package}.page"

    def build(self, session: Session) -> QWidget:
        return getattr(import_module(self.module), self.widget)(session)


PAGES = {
    "History": Page("history", "HistoryPage", "importing.md"),
    "Models": Page("models", "ModelsPage", "models.md"),
    "Estimate": Page("estimate", "EstimatePage", "estimating.md"),
    "Plan": Page("plan", "PlanPage", "plans.md"),
    "Track record": Page("track_record", "TrackRecordPage", "track-record.md"),
}
