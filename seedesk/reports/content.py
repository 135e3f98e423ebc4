"""What a document says, apart from how it looks. All text is plain, and each renderer escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from seedesk.wording.charts.chart import Chart
from seedesk.wording.tables import Number, Table


class Strong(str):
    """The first cell of a row that is set in bold, such as a group's."""


class Total(Strong):
    """The first cell of a total's row, which is shaded too."""


@dataclass(frozen=True)
class Live(Number):
    """A number that a workbook works out by a formula of ours, or that a formula calls by a name."""

    formula: str = ""
    """B2 is the second cell of the table's first row under the headers, and B# that of this row."""
    name: str = ""
    """Cells of one column that share it are a range."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    look: Literal["body", "lead", "note", "caution", "point"] = "body"


@dataclass(frozen=True)
class KeyFigure:
    label: str
    value: str
    note: str = ""
    number: Number | None = None
    """The value once more, for a workbook to calculate with."""


@dataclass(frozen=True)
class KeyFigures:
    figures: Sequence[KeyFigure]


@dataclass(frozen=True)
class Figure:
    charts: Sequence[Chart]
    """Side by side."""
    height: float
    caption: str


Block = Paragraph | KeyFigures | Table | Figure


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    numbers: Sequence[Table] = ()
    """Those behind its charts, which only a workbook shows."""
    sheet: str = "summary"
    """Where a workbook has it."""


@dataclass(frozen=True)
class Report:
    kind: str
    title: str
    byline: str
    sections: Sequence[Section]
    paper: str = "A4"
    mark: str = ""
    """Stands on each page and each sheet."""
    logo: bytes = b""
    """A PNG picture."""


def bars_height(bars: int) -> float:
    """Of a chart with a row for each bar."""
    return 22 * bars + 70
