"""What a document says, apart from how it looks. All text is plain, and each renderer escapes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

import pandas as pd

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.wording.charts.chart import Chart
from seedesk.wording.tables import Number, Table

INK, MUTED, RULE, ACCENT, WASH = "#1b2430", "#566273", "#d5dae1", "#1769aa", "#e9f2fb"
HIGHLIGHT, CAUTION_WASH = "#c85200", "#fdf3dc"
FONTS = ("Segoe UI", "Inter", "Helvetica Neue", "Arial", "DejaVu Sans")
WIDTH = 660
"""Of the text and the charts, in pixels of 1/96 inch."""
LOGO_WIDTH, LOGO_HEIGHT = 180, 56
"""The most room that a logo takes."""


class Strong(str):
    """The first cell of a row that is set in bold, such as a group's or a total's."""


@dataclass(frozen=True)
class Live(Number):
    """A number that a workbook works out by a formula of ours, or that a formula calls by a name."""

    formula: str = ""
    name: str = ""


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


@dataclass(frozen=True)
class Report:
    kind: str
    title: str
    byline: str
    sections: Sequence[Section]
    paper: str = "A4"
    sheets: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """The numbers behind the charts, which only a workbook shows."""
    mark: str = ""
    """Stands on each page and each sheet."""
    logo: bytes = b""
    """A PNG picture."""


def without_blank_columns(table: Table) -> Table:
    """For print. A workbook keeps them, since its formulas count on their places."""
    kept = [j for j in range(len(table.headers)) if not j or any(str(row[j]) for row in table.rows)]
    return replace(
        table, headers=[table.headers[j] for j in kept], rows=[[row[j] for j in kept] for row in table.rows]
    )


def byline(author: str, client: str, day: date, revision: int | None) -> str:
    parts = [
        client and say("documents.for", client=client),
        author and say("documents.from", author=author),
        region().day(day),
        say("documents.revision", number=revision) if revision else "",
    ]
    return " · ".join(filter(None, parts))


def bars_height(bars: int) -> float:
    """Of a chart with a row for each bar."""
    return 22 * bars + 70
