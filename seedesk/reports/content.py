"""What a report says, apart from how it looks. All text is plain: each renderer escapes it in its own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

INK, MUTED, RULE, ACCENT, WASH = "#1b2430", "#566273", "#d5dae1", "#1769aa", "#e9f2fb"
HIGHLIGHT, CAUTION_WASH = "#c85200", "#fdf3dc"
FONTS = ("Segoe UI", "Inter", "Helvetica Neue", "Arial", "DejaVu Sans")
WIDTH = 660
"""Of the text and the charts, in pixels of 1/96 inch."""


@dataclass(frozen=True)
class Number:
    """A cell that is rounded for the reader, and stays a number in a workbook."""

    value: float
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | Number


@dataclass(frozen=True)
class Paragraph:
    text: str
    look: Literal["body", "lead", "note", "caution", "point"] = "body"


@dataclass(frozen=True)
class KeyFigure:
    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class KeyFigures:
    figures: Sequence[KeyFigure]


@dataclass(frozen=True)
class Table:
    title: str
    """Also names its sheet in a workbook, so it is ours and short."""
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    titled: bool = True
    """False where the section's heading already says it."""

    @property
    def texts(self) -> list[list[str]]:
        return [[str(cell) for cell in row] for row in self.rows]

    @property
    def numeric(self) -> set[int]:
        """The columns that are set to the right."""
        return {j for row in self.rows for j, cell in enumerate(row) if isinstance(cell, Number)}


@dataclass(frozen=True)
class Chart:
    svg: str
    """`WIDTH` wide."""
    height: float
    caption: str


Block = Paragraph | KeyFigures | Table | Chart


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
