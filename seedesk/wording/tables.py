"""Tables as data, for the window and for documents alike."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from seedesk.common.figures import exact, percent
from seedesk.common.messages import say


@dataclass(frozen=True)
class Number:
    """A cell that is rounded for the reader, and stays a number in a workbook."""

    value: float
    text: str
    shown: float = math.nan
    """The number that the text says, where it is one of several that add up."""
    is_share: bool = False
    """A workbook shows it in percent, whatever words the text has."""

    def __str__(self) -> str:
        return self.text

    def signed(self) -> "Number":
        """As a difference: +300."""
        is_gain = not self.text.startswith("-") and any(digit in self.text for digit in "123456789")
        return replace(self, text=f"+{self.text}") if is_gain else self


Cell = str | Number


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    titled: bool = True
    """False where the section's heading already says it."""
    unprinted: Collection[int] = ()
    """The rows that only a workbook has."""

    @property
    def texts(self) -> list[list[str]]:
        return [[str(cell) for cell in row] for row in self.rows]

    @property
    def frame(self) -> pd.DataFrame:
        """Of the texts, for a terminal or a notebook."""
        return pd.DataFrame(self.texts, columns=self.headers)

    @property
    def numeric(self) -> set[int]:
        """The columns that are set to the right."""
        return {j for row in self.rows for j, cell in enumerate(row) if isinstance(cell, Number)}

    def for_print(self) -> "Table":
        """Without `unprinted` rows and blank columns, on whose places a workbook's formulas count."""
        kept = [j for j in range(len(self.headers)) if not j or any(str(row[j]) for row in self.rows)]
        rows = [[row[j] for j in kept] for i, row in enumerate(self.rows) if i not in self.unprinted]
        return replace(self, headers=[self.headers[j] for j in kept], rows=rows, unprinted=())


def share(value: float) -> Number:
    """In whole percent."""
    if 0 < value < 0.005 or value >= 100:
        text = say("display.tiny-share" if value < 1 else "display.huge-share", most=10_000)
    else:
        text = "–" if math.isnan(value) else percent(round(value, 2))
    return Number(value, text, is_share=True)


def given_share(value: float) -> Number:
    """A share that the user gave or knows keeps its tenths: 12.9%."""
    return Number(value, percent(value), is_share=True) if value >= 0.005 else share(value)


def given(value: float) -> Number:
    """A number that the user gave, or a count."""
    return Number(value, exact(value))
