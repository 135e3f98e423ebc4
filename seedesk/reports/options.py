"""What the user chooses for a document."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.reports.content import Report

PAPERS = ("A4", "Letter")
READERS = ("client", "internal")


@dataclass(frozen=True)
class DocumentOptions:
    reader: Literal["client", "internal"] = "client"
    title: str = ""
    author: str = ""
    client: str = ""
    scope: str = ""
    """The scope and assumptions, in the author's words."""
    exclusions: str = ""
    paper: str = PAPERS[0]
    with_range: bool = False
    """For the client: show the range beside an override too."""
    with_method: bool = False
    """For the client: a note on the method, with the share of past ranges that held."""
    withhold_names: bool = False
    """For internal use: name no past project."""
    changes: bool = False
    """The change request: only what changed since the revision before."""
    logo: bytes = b""
    """A PNG picture. An issued revision brings its own."""
    fill_blanks: bool = True
    """Words left blank come from the plan or the revision. False where the user took them out."""
    day: date = field(default_factory=date.today)
    """An issued revision brings its own."""

    def blank_report(self, kind: str, revision: int | None) -> Report:
        """The title, the parties, the date and the logo, with which every document starts."""
        byline = [
            self.client and say("documents.for", client=self.client),
            self.author and say("documents.from", author=self.author),
            region().day(self.day),
            say("documents.revision", number=revision) if revision else "",
        ]
        return Report(kind, self.title, " · ".join(filter(None, byline)), [], self.paper, logo=self.logo)
