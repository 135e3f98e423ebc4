"""The painter of charts for documents: SVG, limited to what browsers and Qt's renderer draw alike."""

import html
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from seedesk.reports.content import Figure
from seedesk.reports.style import ACCENT, FONTS, HIGHLIGHT, INK, MUTED, RULE, WIDTH
from seedesk.wording.charts.chart import Area, Chart, Ink, Key, Label, Line, Mark, Points, shortened

FONT_FAMILY = f'font-family="{", ".join(FONTS)}, sans-serif"'
_INKS = {
    "accent": ACCENT,
    "highlight": HIGHLIGHT,
    "text": INK,
    "muted": MUTED,
    "faint": "#8b95a3",
    "card": "#fff",
}
_GRID = "#e9ecf0"
_LETTER = 6.2
"""About how wide a character is. There are no font metrics here, so labels are given room to spare."""
_ROW, _AXIS, _LONGEST_NAME = 20, 42, 30
_CORNERS = {
    "◆": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "■": [(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)],
    "━": [(-1.2, -0.3), (1.2, -0.3), (1.2, 0.3), (-1.2, 0.3)],
    "┃": [(-0.3, -1.2), (0.3, -1.2), (0.3, 1.2), (-0.3, 1.2)],
}


def as_svg(figure: Figure) -> str:
    """Its charts side by side, `WIDTH` wide in all."""
    width = WIDTH / len(figure.charts)
    drawn = (_chart(chart, i * width, width, figure.height) for i, chart in enumerate(figure.charts))
    frame = f'viewBox="0 0 {WIDTH} {figure.height:g}" role="img" aria-label="{_escaped(figure.caption)}"'
    font = f'{FONT_FAMILY} font-size="11" font-weight="400"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {font} {frame}>{"".join(drawn)}</svg>'


@dataclass(frozen=True)
class _Frame:
    """From a chart's values to pixels. Qt's renderer cannot clip, so a value outside stops at the edge."""

    chart: Chart
    left: float
    right: float
    top: float
    bottom: float

    def x(self, values: ArrayLike) -> np.ndarray:
        return np.interp(self.chart.across.place(values), self.chart.across.extent, (self.left, self.right))

    def y(self, values: ArrayLike) -> np.ndarray:
        return np.interp(self.chart.up.place(values), self.chart.up.extent, (self.bottom, self.top))


def _chart(chart: Chart, left: float, width: float, height: float) -> str:
    top, bottom = 4 + _ROW * (bool(chart.legend) + bool(chart.up.title)), height - _AXIS
    bottom += 0 if chart.across.title else _ROW
    up = {at: shortened(text, _LONGEST_NAME) for at, text in chart.up.ticks(int((bottom - top) / 34)).items()}
    margin = 10 + _LETTER * max(map(len, up.values()), default=0)
    frame = _Frame(chart, left + margin, left + width - 24, top, bottom)
    parts = [_legend(chart, frame.left), _text(frame.left, top - 12, chart.up.title, "muted")]
    for at, text in up.items():
        y = frame.y(at)[0]
        parts.append(_text(frame.left - 6, y, text, "muted", "end"))
        if chart.up.grid:
            parts.append(_stroke([frame.left, frame.right], [y, y], _GRID))
    for at, text in chart.across.ticks(int((frame.right - frame.left) / 62)).items():
        x = frame.x(at)[0]
        parts.append(_text(x, bottom + 12, text, "muted", "middle"))
        if chart.across.grid:
            parts.append(_stroke([x, x], [top, bottom], _GRID))
    parts.append(_stroke([frame.left, frame.right], [bottom, bottom], RULE))
    parts.append(_text((frame.left + frame.right) / 2, bottom + 30, chart.across.title, "muted", "middle"))
    return "".join([*parts, *(_mark(mark, frame) for mark in chart.marks)])


def _mark(mark: Mark, frame: _Frame) -> str:
    x, colour = frame.x(mark.x), _INKS[mark.ink]
    match mark:
        case Line():
            points = np.array([x, frame.y(mark.y)])
            strokes = [points[:, i : i + 2] for i in range(0, len(x), 2)] if mark.pairs else [points]
            dashes = ' stroke-dasharray="4 3"' if mark.dashed else ""
            style = f'stroke-width="{mark.width}" stroke-opacity="{mark.opacity}"{dashes}'
            return "".join(
                _stroke(across, up, colour, style)
                for across, up in strokes
                if len({*zip(across, up, strict=True)}) > 1
            )
        case Area():
            outline = _path(np.r_[x, x[::-1]], np.r_[frame.y(mark.low), frame.y(mark.high)[::-1]])
            return f'<polygon points="{outline}" fill="{colour}" fill-opacity="{mark.opacity}"/>'
        case Points():
            places = np.column_stack([x, frame.y(mark.y)])
            known = places[~np.isnan(places).any(axis=1)] if mark.size else []
            return "".join(
                _symbol(x, y, mark.symbol, mark.size / 2, mark.ink, mark.opacity) for x, y in known
            )
        case Label():
            side, rise = mark.anchor
            at = x[0] + (-6 if side > 0.5 else 6), frame.y(mark.y)[0] + 18 * (0.5 - rise)
            return _text(*at, mark.text, mark.ink, "end" if side > 0.5 else "start")


def _legend(chart: Chart, left: float) -> str:
    def entry(key: Key, x: float) -> str:
        sign = _symbol(x + 4, 9, key.sign, 4, key.ink, key.opacity) if key.sign else ""
        return sign + _text(x + 13, 9, key.name, "muted")

    starts = left + np.cumsum([0, *(26 + _LETTER * len(key.name) for key in chart.legend)])
    return "".join(map(entry, chart.legend, starts))


def _symbol(x: float, y: float, symbol: str, radius: float, ink: Ink, opacity: float) -> str:
    fill = f'fill="{_INKS[ink]}" fill-opacity="{opacity}"'
    if symbol not in _CORNERS:
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" {fill}/>'
    across, up = radius * np.array(_CORNERS[symbol]).T
    return f'<polygon points="{_path(x + across, y + up)}" {fill}/>'


def _stroke(x: ArrayLike, y: ArrayLike, colour: str, style: str = "") -> str:
    return f'<polyline points="{_path(x, y)}" fill="none" stroke="{colour}" stroke-linejoin="round" {style}/>'


def _path(x: ArrayLike, y: ArrayLike) -> str:
    return " ".join(f"{across:.1f},{up:.1f}" for across, up in np.column_stack([x, y]))


def _text(x: float, y: float, words: str, ink: Ink, anchor: str = "start") -> str:
    """`y` is the middle of the line."""
    place = f'x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{_INKS[ink]}">{_escaped(shortened(words, 60))}</text>' if words else ""


def _escaped(text: str) -> str:
    """A control character would make the whole drawing invalid XML."""
    return html.escape("".join(character if character.isprintable() else " " for character in text))
