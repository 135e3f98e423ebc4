"""A document as a workbook: its words on the first sheet, then its numbers unrounded, a table to a sheet."""

from dataclasses import replace

import pandas as pd

from seedesk.common.messages import say
from seedesk.reports.content import KeyFigure, KeyFigures, Paragraph, Report
from seedesk.reports.spreadsheets import workbook
from seedesk.wording.tables import Cell, Table


def as_workbook(report: Report) -> bytes:
    words: list[tuple[Cell, ...]] = [
        (say("documents.title"), report.title, ""),
        (say("documents.prepared"), report.byline, ""),
    ]
    tables = {}
    for section in report.sections:
        for block in section.blocks:
            match block:
                case Paragraph(text):
                    words.append((section.title, text, ""))
                case KeyFigures(figures):
                    words += [(each.label, _value(each), each.note) for each in figures]
                case Table(title, headers, rows):
                    tables[title] = pd.DataFrame(rows, columns=list(headers), dtype=object)
    summary = pd.DataFrame(words, columns=[report.kind, report.mark, ""], dtype=object)
    return workbook({say("documents.summary"): summary, **tables, **report.sheets}, report.mark, report.logo)


def _value(figure: KeyFigure) -> Cell:
    """A number where there is one, whose format then takes the unit from the figure's words."""
    return replace(figure.number, text=figure.value) if figure.number else figure.value
