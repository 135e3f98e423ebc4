"""Writing a report in the format that its file's ending names."""

from collections.abc import Callable
from pathlib import Path

from seedesk.common.errors import SeedeskError
from seedesk.common.files import write_file
from seedesk.common.messages import say
from seedesk.reports.as_html import as_html
from seedesk.reports.as_workbook import as_workbook
from seedesk.reports.content import Report

FORMATS = {".pdf": "PDF", ".html": "Web page", ".xlsx": "Workbook"}


def report_ending(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise SeedeskError(say("documents.no-ending", name=path.name, endings=list(FORMATS)))
    return path.suffix.lower()


def save_report(path: Path, report: Report, as_pdf: Callable[[Report], bytes]) -> None:
    """`as_pdf` is handed in because printing takes Qt, which only the window's layer may import."""
    write_file(path, {".pdf": as_pdf, ".html": as_html, ".xlsx": as_workbook}[report_ending(path)](report))
