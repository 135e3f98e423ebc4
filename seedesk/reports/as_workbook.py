"""A report as a workbook: its words on the first sheet, then its numbers unrounded, a table to a sheet."""

import pandas as pd

from seedesk.reports.content import KeyFigures, Number, Paragraph, Report, Table
from seedesk.reports.tables import workbook


def as_workbook(report: Report) -> bytes:
    words = [("Title", report.title), ("Prepared", report.byline)]
    tables = {}
    for section in report.sections:
        for block in section.blocks:
            match block:
                case Paragraph(text):
                    words.append((section.title, text))
                case KeyFigures(figures):
                    words += [
                        (each.label, "; ".join(filter(None, (each.value, each.note)))) for each in figures
                    ]
                case Table(title, headers, rows):
                    cells = [
                        [cell.value if isinstance(cell, Number) else cell for cell in row] for row in rows
                    ]
                    tables[title] = pd.DataFrame(cells, columns=list(headers), dtype=object)
    return workbook({"Summary": pd.DataFrame(words, columns=[report.kind, ""]), **tables, **report.sheets})
