"""What the user chooses for a document."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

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
