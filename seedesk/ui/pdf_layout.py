"""A report's content as strips: the pieces, such as a line or a table's row, that a page break never cuts.

QTextDocument could lay out HTML instead, but it holds Python's lock meanwhile, which would stall the window.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QTextLayout,
    QTextOption,
)
from PySide6.QtSvg import QSvgRenderer

from seedesk.reports import style
from seedesk.reports.content import Block, Figure, KeyFigure, KeyFigures, Paragraph, Report, Strong, Total
from seedesk.reports.style import ACCENT, INK, MUTED, RULE, WASH, WIDTH
from seedesk.reports.svg import FONT_FAMILY, as_svg
from seedesk.wording.charts.chart import shortened
from seedesk.wording.tables import Cell, Table

_GAP, _PADDING, _CELL_PADDING = 10, 12, 7
_WHOLE_ROWS = 10
"""A table of up to this many rows stays on one page. A longer one keeps three rows together at each end."""
_MOST_CELL_LINES = 30


@dataclass(frozen=True)
class Strip:
    height: float
    paint: Callable[[float], None]
    """Given the strip's top."""
    gap: float = 0
    """Above it, except at the top of a page."""
    keep: bool = False
    """With the next strip."""
    header: "Strip | None" = None
    """Repeated above it at the top of a page."""


class _Type:
    """One size, weight and colour of text."""

    def __init__(
        self, painter: QPainter, family: str, size: int, colour: str = INK, bold: bool = False
    ) -> None:
        self._painter, self._colour, self._font = painter, QColor(colour), QFont(family)
        self._font.setPixelSize(size)
        self._font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # Alternate glyphs, such as a raised + between digits, would be lost to searching and copying.
        self._font.setFeature(QFont.Tag("calt"), 0)
        self.width = QFontMetricsF(self._font, painter.device()).horizontalAdvance
        self.line_height = size * (1.45 if size < 20 else 1.25)

    def lines(self, text: str, width: float) -> list[str]:
        parts = (
            " ".join("".join(c if c.isprintable() else " " for c in p).split()) for p in text.splitlines()
        )
        return [line for part in parts for line in self._wrapped(part, width)] or [""]

    def write(self, left: float, top: float, line: str, right_aligned: bool = False) -> None:
        """With `right_aligned`, the line ends at `left`."""
        self._painter.setFont(self._font)
        self._painter.setPen(self._colour)
        baseline = top + self.line_height / 2 + 0.36 * self._font.pixelSize()
        self._painter.drawText(QPointF(left - (self.width(line) if right_aligned else 0), baseline), line)

    def _wrapped(self, text: str, width: float) -> list[str]:
        if self.width(text) <= width:
            return [text]
        layout, option = QTextLayout(text, self._font, self._painter.device()), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        units, lines = text.encode("utf-16-le"), []  # Qt counts an emoji as two
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
        layout.endLayout()
        return lines


@dataclass(frozen=True)
class _Box:
    """A table's cell, a key figure or a caution: texts one below the other, wrapped to its width."""

    width: float
    texts: Sequence[tuple[_Type, str]]
    wash: str = ""
    right_aligned: bool = False
    indent: float = 0


class Typesetter:
    def __init__(self, painter: QPainter) -> None:
        self._painter = painter
        self._family = next(filter(QFontDatabase.hasFamily, style.FONTS), QFont().family())
        type_ = partial(_Type, painter, self._family)
        self._kind, self._title = type_(13, ACCENT, bold=True), type_(27, bold=True)
        self._heading, self._caption = type_(17, ACCENT, bold=True), type_(13, bold=True)
        self._lead, self._body, self._note = type_(16), type_(13), type_(11, MUTED)
        self._cell, self._strong, self._header = type_(12), type_(12, bold=True), type_(11, MUTED, bold=True)
        self._figure, self._mark = type_(15, bold=True), type_(12, style.HIGHLIGHT, bold=True)

    def strips(self, report: Report) -> list[Strip]:
        strips, right = ([self._logo(report.logo)], style.LOGO_WIDTH + 24) if report.logo else ([], 0)
        strips += self._text(report.kind, self._kind)
        strips += self._text(report.title, self._title, gap=2, right=right)
        strips += self._text(report.byline, self._note, gap=4, right=right)
        strips.append(Strip(2, lambda top: self._fill(0, top, WIDTH, 2, ACCENT), _GAP))
        for section in report.sections:
            strips += _kept(self._text(section.title, self._heading, gap=24))
            # Opening sentences stay with the chart or table that they open, and a note with what it explains.
            opening = next(
                (i for i, block in enumerate(section.blocks) if not isinstance(block, Paragraph)), 0
            )
            for i, block in enumerate(section.blocks):
                if isinstance(block, Paragraph) and block.look == "note":
                    strips[-1] = replace(strips[-1], keep=True)
                strips += _kept(self._block(block)) if i < opening else self._block(block)
        return strips

    def mark(self, top: float, text: str) -> None:
        self._mark.write(WIDTH, top, text, right_aligned=True)

    def footer(self, top: float, title: str, page: str) -> None:
        self._fill(0, top, WIDTH, 0.6, RULE)
        self._note.write(0, top + 6, self._note.lines(shortened(title, 80), WIDTH - 120)[0])
        self._note.write(WIDTH, top + 6, page, right_aligned=True)

    def _logo(self, png: bytes) -> Strip:
        """At the right of the strips that follow it."""
        image = QImage.fromData(png)
        scale = style.logo_scale(image.width(), image.height())
        width, height = scale * image.width(), scale * image.height()
        if isinstance(self._painter.device(), QImage):  # painting alone would shrink it coarsely
            pixels = round(width * self._painter.transform().m11())
            image = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        return Strip(
            0, lambda top: self._painter.drawImage(QRectF(WIDTH - width, top + 6, width, height), image)
        )

    def _block(self, block: Block) -> list[Strip]:
        match block:
            case Paragraph(text, "caution"):
                return [
                    self._boxes([_Box(WIDTH, [(self._cell, text)], style.CAUTION_WASH)], _PADDING, 8, _GAP)
                ]
            case Paragraph(text, "point"):
                first, *rest = self._text(text, self._body, left=16, gap=5)
                bullet = Strip(0, lambda top: self._body.write(3, top, "•"), first.gap, keep=True)
                return [bullet, replace(first, gap=0), *rest]
            case Paragraph(text, look):
                type_ = {"lead": self._lead, "note": self._note}.get(look, self._body)
                return self._text(text, type_, gap=_GAP)
            case KeyFigures(figures):
                return [self._key_figures(figures)]
            case Figure():
                return [self._chart(block), *_kept(self._text(block.caption, self._note, gap=2), last=False)]
            case Table():
                title = _kept(self._text(block.title, self._caption, gap=16)) if block.titled else []
                return title + self._table(block.for_print())

    def _text(
        self, text: str, type_: _Type, left: float = 0, gap: float = 0, right: float = 0
    ) -> list[Strip]:
        """No page ends on a paragraph's first line or starts on its last."""
        lines = type_.lines(text, WIDTH - 2 * left - right)

        def strip(i: int) -> Strip:
            keep = len(lines) > 1 and i in (0, len(lines) - 2)
            return Strip(
                type_.line_height, lambda top: type_.write(left, top, lines[i]), 0 if i else gap, keep
            )

        return [strip(i) for i in range(len(lines))]

    def _boxes(
        self, boxes: Sequence[_Box], side: float, above: float, gap: float = 0, rule: str = ""
    ) -> Strip:
        """Side by side and equally high, with this padding. `gap` is above them and between them."""
        wrapped = [
            [
                (type_, line)
                for type_, text in box.texts
                for line in type_.lines(text, box.width - box.indent - 2 * side + 1)[:_MOST_CELL_LINES]
            ]
            for box in boxes
        ]
        height = 2 * above + max(sum(type_.line_height for type_, _ in lines) for lines in wrapped)

        def paint(top: float) -> None:
            lefts = accumulate((box.width + gap for box in boxes), initial=0.0)
            for box, lines, left in zip(boxes, wrapped, lefts, strict=False):
                if box.wash:  # a little wider, so that no seam shows between a row's cells
                    self._fill(left, top + 0.6, min(box.width + 1, WIDTH - left), height - 0.6, box.wash)
                edge, y = left + (box.width - side if box.right_aligned else side + box.indent), top + above
                for type_, line in lines:
                    type_.write(edge, y, line, box.right_aligned)
                    y += type_.line_height
            if rule:
                self._fill(0, top + height, WIDTH, 0.6, rule)

        return Strip(height, paint, gap)

    def _key_figures(self, figures: Sequence[KeyFigure]) -> Strip:
        """Equally wide, except that a long one gets the room that it needs."""
        types, room = (self._note, self._figure, self._cell), WIDTH - _GAP * (len(figures) - 1)
        tiles = [
            [
                (type_, text)
                for type_, text in zip(types, (each.label, each.value, each.note), strict=True)
                if text
            ]
            for each in figures
        ]
        wanted = [2 * _PADDING + max(type_.width(text) for type_, text in tile) for tile in tiles]
        if max(wanted) <= room / len(tiles):
            wanted = [1] * len(tiles)
        boxes = [
            _Box(room * each / sum(wanted), tile, WASH) for each, tile in zip(wanted, tiles, strict=True)
        ]
        return self._boxes(boxes, _PADDING, 10, _GAP)

    def _chart(self, chart: Figure) -> Strip:
        def paint(top: float) -> None:
            svg = as_svg(chart).replace(FONT_FAMILY, f'font-family="{self._family}"', 1)
            QSvgRenderer(svg.encode()).render(self._painter, QRectF(0, top, WIDTH, chart.height))

        return Strip(chart.height, paint, _PADDING, keep=True)

    def _table(self, table: Table) -> list[Strip]:
        numeric, columns = table.numeric, range(len(table.headers))
        # Words that follow figures would otherwise stand right against them.
        indents = [_PADDING * (j - 1 in numeric and j not in numeric) for j in columns]
        indents[0] = _PADDING * any(type(cells[0]) is Strong for cells in table.rows)  # lines under a group
        types = [self._strong if isinstance(cells[0], Strong) else self._cell for cells in table.rows]
        widths = self._column_widths(table, types, indents)

        def row(cells: Sequence[Cell], type_: _Type, rule: str) -> Strip:
            wash = WASH if isinstance(cells[0], Total) else ""
            own = indents if type_ is self._cell else [0, *indents[1:]]
            boxes = [_Box(widths[j], [(type_, str(cells[j]))], wash, j in numeric, own[j]) for j in columns]
            return self._boxes(boxes, _CELL_PADDING, 4, rule=rule)

        header = replace(row(table.headers, self._header, MUTED), gap=4, keep=True)
        strips, last = [header], len(table.rows) - 1
        for i, (cells, type_) in enumerate(zip(table.rows, types, strict=True)):
            keep = last < _WHOLE_ROWS or i < 2 or i >= last - 2 or type_ is self._strong
            strips.append(replace(row(cells, type_, RULE), keep=keep and i < last, header=header))
        return strips

    def _column_widths(self, table: Table, types: Sequence[_Type], indents: Sequence[int]) -> list[float]:
        """Narrow columns get what they need, and the wide ones share the rest and wrap."""

        def needed(j: int, header: float) -> float:
            cells = (type_.width(str(row[j])) for row, type_ in zip(table.rows, types, strict=True))
            return indents[j] + 2 * _CELL_PADDING + max([header, *cells])

        wanted = [needed(j, self._header.width(header)) for j, header in enumerate(table.headers)]
        if sum(wanted) > WIDTH:  # the headers of figures go on two lines before names wrap
            for j in table.numeric:
                wanted[j] = needed(j, max(map(self._header.width, table.headers[j].rsplit(" ", 1))))
        if sum(wanted) <= WIDTH:
            return [width + (WIDTH - sum(wanted)) / len(wanted) for width in wanted]
        widths, room = list(wanted), float(WIDTH)
        for done, j in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
            widths[j] = min(wanted[j], room / (len(wanted) - done))
            room -= widths[j]
        return widths

    def _fill(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        self._painter.fillRect(QRectF(left, top, width, height), QColor(colour))


def _kept(strips: list[Strip], last: bool = True) -> list[Strip]:
    """Together, and by default with what follows."""
    return [replace(strip, keep=last or strip is not strips[-1]) for strip in strips]
