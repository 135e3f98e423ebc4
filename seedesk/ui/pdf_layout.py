"""A report's content as strips: the pieces, such as a line or a table's row, that a page break never cuts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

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

from seedesk.reports.content import (
    ACCENT,
    CAUTION_WASH,
    FONTS,
    HIGHLIGHT,
    INK,
    LOGO_HEIGHT,
    LOGO_WIDTH,
    MUTED,
    RULE,
    WASH,
    WIDTH,
    Block,
    Figure,
    KeyFigure,
    KeyFigures,
    Paragraph,
    Report,
    Strong,
    without_blank_columns,
)
from seedesk.reports.svg import FONT_FAMILY, as_svg
from seedesk.wording.charts.chart import shortened
from seedesk.wording.tables import Table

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

    def write(self, left: float, top: float, lines: Sequence[str], right_aligned: bool = False) -> None:
        """With `right_aligned`, the lines end at `left`."""
        self._painter.setFont(self._font)
        self._painter.setPen(self._colour)
        for i, line in enumerate(lines):
            baseline = top + (i + 0.5) * self.line_height + 0.36 * self._font.pixelSize()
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


class Typesetter:
    def __init__(self, painter: QPainter) -> None:
        self._painter = painter
        self._family = next(filter(QFontDatabase.hasFamily, FONTS), QFont().family())

        def style(size: int, colour: str = INK, bold: bool = False) -> _Type:
            return _Type(painter, self._family, size, colour, bold)

        self._kind, self._title = style(13, ACCENT, bold=True), style(27, bold=True)
        self._mark = style(12, HIGHLIGHT, bold=True)
        self._heading, self._caption = style(17, ACCENT, bold=True), style(13, bold=True)
        self._lead, self._body, self._note = style(16), style(13), style(11, MUTED)
        self._figure, self._cell, self._header = style(15, bold=True), style(12), style(11, MUTED, bold=True)
        self._strong = style(12, bold=True)

    def strips(self, report: Report) -> list[Strip]:
        strips, right = ([self._logo(report.logo)], LOGO_WIDTH + 24) if report.logo else ([], 0)
        strips += self._text(report.kind, self._kind) + self._text(
            report.title, self._title, gap=2, right=right
        )
        strips += self._text(report.byline, self._note, gap=4, right=right)
        strips.append(Strip(2, lambda top: self._fill(0, top, WIDTH, 2, ACCENT), _GAP))
        for section in report.sections:
            strips += _kept(self._text(section.title, self._heading, gap=24))
            for position, block in enumerate(section.blocks):
                # A note stays with what it explains, and an opening sentence with what it opens.
                is_note = isinstance(block, Paragraph) and block.look == "note"
                if is_note or (position == 1 and not isinstance(block, Paragraph)):
                    strips[-1] = replace(strips[-1], keep=is_note or isinstance(section.blocks[0], Paragraph))
                strips += self._block(block)
        return strips

    def mark(self, top: float, text: str) -> None:
        self._mark.write(WIDTH, top, [text], right_aligned=True)

    def footer(self, top: float, title: str, page: str) -> None:
        self._fill(0, top, WIDTH, 0.6, RULE)
        self._note.write(0, top + 6, self._note.lines(shortened(title, 80), WIDTH - 120)[:1])
        self._note.write(WIDTH, top + 6, [page], right_aligned=True)

    def _logo(self, png: bytes) -> Strip:
        """At the right of the strips that follow it."""
        image = QImage.fromData(png)
        scale = min(LOGO_WIDTH / max(image.width(), 1), LOGO_HEIGHT / max(image.height(), 1), 1)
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
                return self._caution(text)
            case Paragraph(text, "point"):
                first, *rest = self._text(text, self._body, left=16, gap=5)
                return [
                    Strip(0, lambda top: self._body.write(3, top, ["•"]), 5, True),
                    replace(first, gap=0),
                    *rest,
                ]
            case Paragraph(text, look):
                return self._text(text, {"lead": self._lead, "note": self._note}.get(look, self._body), gap=8)
            case KeyFigures(figures):
                return [self._key_figures(figures)]
            case Figure():
                return [self._chart(block), *_kept(self._text(block.caption, self._note, gap=2), last=False)]
            case Table():
                title = _kept(self._text(block.title, self._caption, gap=16)) if block.titled else []
                return title + self._table(without_blank_columns(block))

    def _text(
        self, text: str, style: _Type, left: float = 0, gap: float = 0, right: float = 0
    ) -> list[Strip]:
        """No page ends on a paragraph's first line or starts on its last."""
        lines = style.lines(text, WIDTH - 2 * left - right)

        def strip(i: int) -> Strip:
            keep = len(lines) > 1 and i in (0, len(lines) - 2)
            return Strip(
                style.line_height, lambda top: style.write(left, top, [lines[i]]), gap * (i == 0), keep
            )

        return [strip(i) for i in range(len(lines))]

    def _caution(self, text: str) -> list[Strip]:
        lines = self._cell.lines(text, WIDTH - 2 * _PADDING)[:_MOST_CELL_LINES]
        height = len(lines) * self._cell.line_height + 16

        def paint(top: float) -> None:
            self._fill(0, top, WIDTH, height, CAUTION_WASH)
            self._cell.write(_PADDING, top + 8, lines)

        return [Strip(height, paint, _GAP)]

    def _key_figures(self, figures: Sequence[KeyFigure]) -> Strip:
        wanted = [
            max(self._figure.width(each.value), self._note.width(each.label)) + 2 * _PADDING
            for each in figures
        ]
        room = WIDTH - _GAP * (len(figures) - 1)
        widths = [each * room / sum(wanted) for each in wanted]
        styles = self._note, self._figure, self._cell
        tiles = [
            [
                (style, style.lines(text, width - 2 * _PADDING))
                for style, text in zip(styles, (each.label, each.value, each.note), strict=True)
                if text
            ]
            for each, width in zip(figures, widths, strict=True)
        ]
        height = 20 + max(sum(style.line_height * len(lines) for style, lines in tile) for tile in tiles)

        def paint(top: float) -> None:
            for i, tile in enumerate(tiles):
                left, y = sum(widths[:i]) + i * _GAP, top + 10
                self._fill(left, top, widths[i], height, WASH)
                for style, lines in tile:
                    style.write(left + _PADDING, y, lines)
                    y += style.line_height * len(lines)

        return Strip(height, paint, _PADDING)

    def _chart(self, chart: Figure) -> Strip:
        def paint(top: float) -> None:
            svg = as_svg(chart).replace(FONT_FAMILY, f'font-family="{self._family}"', 1)
            QSvgRenderer(svg.encode()).render(self._painter, QRectF(0, top, WIDTH, chart.height))

        return Strip(chart.height, paint, _PADDING, keep=True)

    def _table(self, table: Table) -> list[Strip]:
        texts, numeric = table.texts, table.numeric
        # Words that follow figures would otherwise stand right against them.
        indents = [_PADDING * (j - 1 in numeric and j not in numeric) for j in range(len(table.headers))]
        styles = [self._strong if isinstance(cells[0], Strong) else self._cell for cells in table.rows]
        widths = self._column_widths(table, styles, indents)

        def row(cells: Sequence[str], style: _Type, rule: str) -> Strip:
            lines = [
                style.lines(cell, width - indent - 2 * _CELL_PADDING + 1)[:_MOST_CELL_LINES]
                for cell, width, indent in zip(cells, widths, indents, strict=True)
            ]
            height = max(map(len, lines)) * style.line_height + 8

            def paint(top: float) -> None:
                left = 0.0
                if style is self._strong:
                    self._fill(0, top + 0.6, WIDTH, height - 0.6, WASH)
                for j, width in enumerate(widths):
                    edge = left + width - _CELL_PADDING if j in numeric else left + _CELL_PADDING + indents[j]
                    style.write(edge, top + 4, lines[j], right_aligned=j in numeric)
                    left += width
                self._fill(0, top + height, WIDTH, 0.6, rule)

            return Strip(height, paint)

        header = replace(row(table.headers, self._header, MUTED), gap=4, keep=True)
        strips, last = [header], len(texts) - 1
        for i, cells in enumerate(texts):
            keep = i < last and (
                len(texts) <= _WHOLE_ROWS or i < 2 or i >= last - 2 or styles[i] is self._strong
            )
            strips.append(replace(row(cells, styles[i], RULE), keep=keep, header=header))
        return strips

    def _column_widths(self, table: Table, styles: Sequence[_Type], indents: Sequence[int]) -> list[float]:
        """Narrow columns get what they need, and the wide ones share the rest and wrap."""

        def needed(j: int, headers: Sequence[str]) -> float:
            cells = (style.width(str(row[j])) for row, style in zip(table.rows, styles, strict=True))
            return indents[j] + 2 * _CELL_PADDING + max([0, *map(self._header.width, headers), *cells])

        wanted = [needed(j, [header]) for j, header in enumerate(table.headers)]
        if sum(wanted) > WIDTH:  # the headers of figures wrap before names do
            for j in table.numeric:
                wanted[j] = needed(j, table.headers[j].split())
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
