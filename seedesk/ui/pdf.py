"""A report as a PDF with vector charts. It touches no widget, so it can run in a job or with no display."""

import sys
from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF, QRectF, QSize
from PySide6.QtGui import QFontDatabase, QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.version import __version__
from seedesk.reports.content import Report
from seedesk.reports.style import WIDTH
from seedesk.ui.pdf_layout import Strip, Typesetter

_TOP, _BOTTOM, _FOOTER = 64, 80, 56
"""Margins, and the footer's distance from the bottom edge, in pixels of 1/96 inch."""
_PREVIEW_PAGES, _BETWEEN_PAGES = 8, 16


@cache
def start_without_window() -> QCoreApplication:
    """Fonts need an application. On Windows only the native platform finds them, and it needs no display."""
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    return QCoreApplication.instance() or QGuiApplication(["seedesk", *platform])


def as_pdf(report: Report) -> bytes:
    if not QFontDatabase.families():
        raise SeedeskError(say("documents.no-font"))
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId[report.paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(report.title)
    writer.setCreator(f"Seedesk {__version__}")
    with QPainter(writer) as painter:
        if not painter.isActive():
            raise SeedeskError(say("documents.no-pdf"))
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        _paint_pages(painter, report, writer.newPage)
    return bytes(buffer.data().data())


def preview(report: Report, width: int) -> QImage:
    """The first pages, one below the other, this many pixels wide."""
    page = _page_size(report)
    scale, step = width / page.width(), page.height() + _BETWEEN_PAGES
    image = QImage(width, round(scale * step * _PREVIEW_PAGES), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        pages = _paint_pages(painter, report, lambda: painter.translate(0, step), _PREVIEW_PAGES)
    return image.copy(0, 0, width, round(scale * (step * pages - _BETWEEN_PAGES)))


def _page_size(report: Report) -> QSize:
    return QPageSize(QPageSize.PageSizeId[report.paper]).sizePixels(96)


def _paint_pages(
    painter: QPainter, report: Report, turn_page: Callable[[], object], most: int | None = None
) -> int:
    """Returns how many it painted."""
    size, typesetter = _page_size(report), Typesetter(painter)
    margin = (size.width() - WIDTH) / 2
    painter.translate(margin, 0)
    pages = paginated(typesetter.strips(report), size.height() - _TOP - _BOTTOM)
    for number, page in enumerate(pages[:most], start=1):
        if number > 1:
            turn_page()
        painter.fillRect(QRectF(-margin, 0, size.width(), size.height()), "white")
        typesetter.mark(_TOP / 2, report.mark)
        top = float(_TOP)
        for position, strip in enumerate(page):
            top += strip.gap if position else 0
            strip.paint(top)
            top += strip.height
        footer = say("documents.page", number=number, pages=len(pages))
        typesetter.footer(size.height() - _FOOTER, report.title, footer)
    return len(pages[:most])


def paginated(strips: Sequence[Strip], room: float) -> list[list[Strip]]:
    """Strips that keep with the next move to a new page together, unless no page could hold them all."""
    runs: list[list[Strip]] = [[]]
    for strip in strips:
        if runs[-1] and (not runs[-1][-1].keep or _height([*runs[-1], strip]) > 0.8 * room):
            runs.append([])
        runs[-1].append(strip)
    pages: list[list[Strip]] = [[]]
    for run in runs:
        if pages[-1] and _height(pages[-1] + run) > room:
            pages.append([run[0].header] if run[0].header else [])
        pages[-1] += run
    return pages


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - strips[0].gap
