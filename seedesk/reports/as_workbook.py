"""A document as a workbook: its words on the first sheet, then its numbers unrounded, a table to a sheet."""

import pandas as pd

from seedesk.common.messages import say
from seedesk.reports.content import KeyFigures, Live, Paragraph, Report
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
                    for each in figures:
                        text = "; ".join(filter(None, (each.value, each.note)))
                        # The words for a formula's value would stay behind when it changes.
                        words.append(
                            (each.label, "" if isinstance(each.number, Live) else text, each.number or "")
                        )
                case Table(title, headers, rows):
                    tables[title] = pd.DataFrame(rows, columns=list(headers), dtype=object)
    summary = pd.DataFrame(words, columns=[report.kind, report.mark, ""], dtype=object)
    return workbook({say("documents.summary"): summary, **tables, **report.sheets}, report.mark, report.logo)
