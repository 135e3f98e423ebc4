"""Writing a report in the format that its file's ending names."""

from collections.abc import Callable
from pathlib import Path

from seedesk.common.files import checked_ending, write_file
from seedesk.reports.as_html import as_html
from seedesk.reports.as_workbook import as_workbook
from seedesk.reports.content import Report

FORMATS = {".pdf": "PDF", ".html": "Web page", ".xlsx": "Workbook"}


def save_report(path: Path, report: Report, as_pdf: Callable[[Report], bytes]) -> None:
    """`as_pdf` is handed in because printing takes Qt, which only the window's layer may import."""
    render = {".pdf": as_pdf, ".html": as_html, ".xlsx": as_workbook}[checked_ending(path, FORMATS)]
    write_file(path, render(report))
