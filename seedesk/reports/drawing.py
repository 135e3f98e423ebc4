"""A small SVG canvas, limited to what both browsers and Qt's SVG renderer draw alike."""

import html
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from seedesk.common.figures import figure
from seedesk.reports.content import FONTS, INK, MUTED, RULE, WIDTH, Chart
from seedesk.reports.ticks import even_steps, log_steps

FONT_FAMILY = f'font-family="{", ".join(FONTS)}, sans-serif"'
LETTER = 6.2
"""About how wide a character is. There are no font metrics here, so labels are given room to spare."""
_FONT = 'font-size="11" font-weight="400"'
_GRID = "#e9ecf0"
Point = tuple[float, float]


@dataclass(frozen=True)
class Scale:
    """From values to pixels. `low` and `high` are powers of ten on a logarithmic scale."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    @classmethod
    def around(cls, values: Iterable[float], start: float, end: float, log: bool = False) -> Self:
        finite = [math.log10(v) if log else v for v in values if math.isfinite(v) and (v > 0 or not log)]
        low, high = min(finite), max(finite)
        room = 0.05 * (high - low) if high - low > 1e-6 * abs(high) else 0.1 * abs(high) or 1
        return cls(low - room if log else max(low - room, 0), high + room, start, end, log)

    def __call__(self, value: float) -> float:
        """A value outside the scale stops at its edge."""
        placed = math.log10(max(value, 1e-300)) if self.log else value
        share = min(max((placed - self.low) / (self.high - self.low), 0), 1)
        return self.start + share * (self.end - self.start)

    def steps(self, apart: float) -> list[float]:
        most = max(int(abs(self.end - self.start) / apart), 2)
        return (log_steps if self.log else even_steps)(self.low, self.high, most)


class Drawing:
    def __init__(self, height: float) -> None:
        self._height = height
        self._marks: list[str] = []

    def line(self, points: Sequence[Point], colour: str, width: float = 1, dashed: bool = False) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        style = f'stroke="{colour}" stroke-width="{width}"' + ' stroke-dasharray="4 3"' * dashed
        self._marks.append(f'<polyline points="{path}" fill="none" stroke-linejoin="round" {style}/>')

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        size = f'width="{right - left:.1f}" height="{bottom - top:.1f}"'
        self._marks.append(f'<rect x="{left:.1f}" y="{top:.1f}" {size} fill="{colour}"/>')

    def dot(self, x: float, y: float, colour: str, radius: float = 3.5) -> None:
        self._marks.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>')

    def text(self, x: float, y: float, words: str, anchor: str = "start", colour: str = INK) -> None:
        """`y` is the middle of the line."""
        place = f'x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}"'
        self._marks.append(f'<text {place} fill="{colour}">{_escaped(words)}</text>')

    def across(
        self, x: Scale, top: float, bottom: float, title: str, wording: Callable[[float], str]
    ) -> None:
        """The horizontal axis, with grid lines between `top` and `bottom`."""
        for value in x.steps(62):
            self.line([(x(value), top), (x(value), bottom)], _GRID)
            self.text(x(value), bottom + 12, wording(value), "middle", MUTED)
        self.line([(x.start, bottom), (x.end, bottom)], RULE)
        self.text((x.start + x.end) / 2, bottom + 30, shortened(title, 50), "middle", MUTED)

    def up(self, y: Scale, x: Scale, title: str, wording: Callable[[float], str]) -> None:
        """The vertical axis, with its title above it."""
        for value in y.steps(34):
            self.line([(x.start, y(value)), (x.end, y(value))], _GRID)
            self.text(x.start - 6, y(value), wording(value), "end", MUTED)
        self.text(x.start, y.end - 14, shortened(title, 50), "start", MUTED)

    def chart(self, caption: str) -> Chart:
        frame = f'viewBox="0 0 {WIDTH} {self._height:g}" role="img" aria-label="{_escaped(caption)}"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {FONT_FAMILY} {_FONT} {frame}>'
        return Chart(f"{opening}{''.join(self._marks)}</svg>", self._height, caption)


def tick(value: float) -> str:
    return figure(value, 4)


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _escaped(text: str) -> str:
    """A control character would make the whole drawing invalid XML."""
    return html.escape("".join(character if character.isprintable() else " " for character in text))
