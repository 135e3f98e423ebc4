"""What the user chooses for a report, and what all of its sections share."""

from dataclasses import dataclass, field
from datetime import date

from seedesk.models.model import Model
from seedesk.reports.basis.names import Names
from seedesk.reports.units import Units

PAPERS = ("A4", "Letter")


@dataclass(frozen=True)
class ReportOptions:
    title: str = ""
    """By default the name of the item or plan."""
    author: str = ""
    scope: str = ""
    """The scope and assumptions, in the author's words."""
    paper: str = PAPERS[0]
    withhold_names: bool = False
    issued: str = ""
    """What was issued for this work, where that has happened."""
    day: date = field(default_factory=date.today)


@dataclass(frozen=True)
class Context:
    model: Model
    level: float
    units: Units
    names: Names

    def retold(self, text: str) -> str:
        """Words written for the estimator, as the report's reader should get them."""
        return self.names.clear(text.replace("your history", "the history"))
