"""What the page asks of each of its tabs."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from seedesk.estimates.estimate import Estimate
from seedesk.models.model import Model
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL
from seedesk.ui.widgets.basics import Part, column
from seedesk.ui.widgets.busy_overlay import BusyOverlay


class Tab(QWidget):
    """One job works out the answer and the visible tab's detail together, so the two always agree."""

    options_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.overlay = BusyOverlay(self)

    def work(self) -> Callable[[Model, Estimate], Any]:
        """Read the tab's own controls, and return what the job should do."""
        return lambda model, estimate: None

    def display(self, estimate: Estimate, detail: Any, /) -> None:
        raise NotImplementedError

    def lay_out(self, *parts: Part) -> None:
        layout = column(*parts, spacing=SMALL)
        layout.setContentsMargins(SMALL, MEDIUM, SMALL, SMALL)
        self.setLayout(layout)
