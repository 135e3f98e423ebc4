"""A report as a PDF with vector charts. It touches no widget, so it can run in a job or with no display."""

import sys
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF
from PySide6.QtGui import QFontDatabase, QGuiApplication, QPageSize, QPainter, QPdfWriter

from seedesk import __version__
from seedesk.common.errors import SeedeskError
from seedesk.reports.content import WIDTH, Report
from seedesk.ui.pdf_layout import Strip, Typesetter

_TOP, _BOTTOM, _FOOTER = 64, 80, 56
"""Margins, and the footer's distance from the bottom edge, in pixels of 1/96 inch."""


@cache
def start_without_window() -> QCoreApplication:
    """Fonts need an application. On Windows only the native platform finds them, and it needs no display."""
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    return QCoreApplication.instance() or QGuiApplication(["seedesk", *platform])


def as_pdf(report: Report) -> bytes:
    if not QFontDatabase.families():
        raise SeedeskError("A PDF needs a font, and none is installed. Write .html or .xlsx instead.")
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
            raise SeedeskError("The PDF could not be made. Write .html or .xlsx instead.")
        painter.translate((writer.width() - WIDTH) / 2, 0)
        typesetter = Typesetter(painter)
        pages = paginated(typesetter.strips(report), writer.height() - _TOP - _BOTTOM)
        for number, page in enumerate(pages, start=1):
            if number > 1:
                writer.newPage()
            top = float(_TOP)
            for position, strip in enumerate(page):
                top += strip.gap * (position > 0)
                strip.paint(top)
                top += strip.height
            typesetter.footer(writer.height() - _FOOTER, report.title, f"Page {number} of {len(pages)}")
    return bytes(buffer.data().data())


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
