"""What a chart is: two axes, marks in the data's own units, and a legend. Colours are named by their job."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from seedesk.common.figures import are_years, entered, exact, percent
from seedesk.common.region import region
from seedesk.estimates.bands import is_skewed
from seedesk.wording.charts.ticks import even_steps, log_steps

Ink = Literal["accent", "highlight", "text", "muted", "faint", "card"]
Symbol = Literal["●", "◆", "■", "✕", "▶"]
_MOST_DATES = 4
_ZERO_GAP = 3
_LARGEST_DRAWN = 1e100
"""Room around a larger value may overflow."""


@dataclass(frozen=True)
class Axis:
    title: str
    span: tuple[float, float]
    log: bool = False
    in_percent: bool = False
    named: Mapping[float, str] | None = None
    """Labels at given places, for levels and names, instead of numbers."""
    grid: bool = True
    zero: float | None = None
    """Where 0 stands on a logarithmic axis, a little short of the least value."""
    in_days: bool = False
    """The values are days since 1970, and are labelled as dates."""

    @classmethod
    def over(cls, title: str, values: ArrayLike) -> Self:
        """An axis that holds these values: logarithmic if they are skewed, even where some are 0."""
        numbers = np.asarray(values, dtype=float)
        numbers = numbers[np.isfinite(numbers)]
        if not is_skewed(numbers):
            return cls(title, padded(numbers, log=False))
        zero = float(numbers[numbers > 0].min()) / _ZERO_GAP if (numbers == 0).any() else None
        return cls(title, padded(np.r_[numbers, zero or 0], log=True), log=True, zero=zero)

    @classmethod
    def logarithmic(cls, title: str, values: ArrayLike) -> Self:
        return cls(title, padded(values, log=True), log=True)

    @classmethod
    def rows(cls, names: Sequence[str], at_least: int = 0, grid: bool = False) -> Self:
        """A row for each name, at 0, -1, -2 and so on."""
        named = {-float(i): name for i, name in enumerate(names)}
        return cls("", (0.4 - max(len(names), at_least), 0.6), named=named, grid=grid)

    @property
    def is_log(self) -> bool:
        return self.log and self.span[0] > 0

    @property
    def extent(self) -> tuple[float, float]:
        """The span in the units of `place`, and never empty."""
        low, high = np.log10(self.span).tolist() if self.is_log else self.span
        return (low, high) if high > low else (low - 0.5, low + 0.5)

    def place(self, values: ArrayLike, margin: float = 0) -> np.ndarray:
        """Where values lie. Those outside, such as ±inf, stop `margin` times the axis's length past it."""
        numbers = np.atleast_1d(np.asarray(values, dtype=float))
        if self.is_log:
            numbers = np.log10(np.maximum(numbers, self.zero or 1e-300))
        low, high = self.extent
        return np.clip(numbers, low - margin * (high - low), high + margin * (high - low))

    def ticks(self, most: int) -> dict[float, str]:
        """Round values with their labels, or the named ones."""
        if self.named is not None:
            return dict(self.named)
        if self.in_days:
            return self._date_ticks(most)
        stepped = log_steps if self.is_log else even_steps
        steps = stepped(*self.extent, max(most, 2))
        if len(steps) < 2:  # one number is no scale
            steps = stepped(*self.extent, max(most, 2) + 2)
        worded = percent if self.in_percent else entered if are_years(*self.span) else _number
        ticks = {step: worded(step) for step in steps if not self.zero or step >= _ZERO_GAP * self.zero}
        return {self.zero: worded(0), **ticks} if self.zero else ticks

    def _date_ticks(self, most: int) -> dict[float, str]:
        """Each date stands in the middle of its own stretch of the axis, so that none is cut off."""
        edges = np.linspace(*self.extent, min(max(most, 1), _MOST_DATES) + 1)
        days = np.round((edges[:-1] + edges[1:]) / 2).astype(int).tolist()
        return {day: region().day(np.datetime64(day, "D").item()) for day in days}


@dataclass(frozen=True)
class Line:
    x: ArrayLike
    y: ArrayLike
    ink: Ink
    width: float = 2
    opacity: float = 1
    dashed: bool = False
    pairs: bool = False
    """Each two points make a stroke of their own."""


@dataclass(frozen=True)
class Area:
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    ink: Ink
    opacity: float = 1


@dataclass(frozen=True)
class Points:
    """One with a NaN is not drawn."""

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    size: float = 7
    opacity: float = 1
    symbol: Symbol = "●"
    hover: Callable[[int], str] | None = None
    """The text of point i."""


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    ink: Ink = "text"
    anchor: tuple[float, float] = (0, 0.5)
    """The text's point that lies at x, y: (0, 0) is top left, (1, 1) bottom right."""


@dataclass(frozen=True)
class Key:
    """An entry of the legend."""

    sign: Symbol | Literal["━", "┃", ""]
    ink: Ink
    name: str
    opacity: float = 1


Mark = Line | Area | Points | Label


@dataclass(frozen=True)
class Chart:
    across: Axis
    up: Axis
    marks: Sequence[Mark]
    """Later ones lie on top."""
    legend: Sequence[Key] = ()
    description: str = ""
    """For someone who cannot see it."""


def padded(values: ArrayLike, log: bool, share: float = 0.06) -> tuple[float, float]:
    """A span that holds the finite values, with a little room at both ends."""
    numbers = np.asarray(values, dtype=float)
    numbers = numbers[(abs(numbers) < _LARGEST_DRAWN) & ((numbers > 0) | (not log))]
    if not len(numbers):
        return 1.0, 10.0
    low, high = float(numbers.min()), float(numbers.max())
    if log:
        room = (high / low) ** share if high > low * (1 + 1e-6) else 1.5
        return low / room, high * room
    room = (high - low) * share if high - low > 1e-6 * abs(high) else abs(high) / 2 or 1.0
    return (max(low - room, 0.0) if low >= 0 else low - room), high + room


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _number(value: float) -> str:
    return region().number(value, ".3g") if abs(value) >= 1e10 or 0 < abs(value) < 1e-5 else exact(value)
