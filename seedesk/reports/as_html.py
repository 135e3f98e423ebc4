"""A report as one HTML file that loads nothing."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from string import Template

from seedesk.reports import style
from seedesk.reports.content import Block, Figure, KeyFigures, Paragraph, Report, Strong, Total
from seedesk.reports.svg import as_svg
from seedesk.wording.tables import Cell, Table

_STYLE = Template("""
@page { size: $paper; margin: 18mm }
body { font: 14px/1.5 $fonts, sans-serif; color: $INK; background: #fff; max-width: ${WIDTH}px;
  margin: 40px auto; padding: 0 16px; overflow-wrap: break-word; print-color-adjust: exact }
header { border-bottom: 2px solid $ACCENT; overflow: hidden }
header img { float: right; margin: 0 0 8px 24px; max-width: ${LOGO_WIDTH}px; max-height: ${LOGO_HEIGHT}px }
h1 { font-size: 28px; line-height: 1.2; margin: 4px 0 }
h2 { font-size: 18px; color: $ACCENT; margin: 32px 0 8px; break-after: avoid }
p { margin: 8px 0; white-space: pre-line }
.kind { color: $ACCENT; font-weight: 600; margin: 0 }
.lead { font-size: 17px }
.note, figcaption, dt, .figures small { color: $MUTED; font-size: 12px }
.caution { background: $CAUTION_WASH; padding: 8px 12px; border-radius: 6px }
.point { display: list-item; margin: 4px 0 4px 20px }
.figures { display: flex; flex-wrap: wrap; gap: 10px; margin: 12px 0 }
.figures div { flex: 1 1 125px; background: $WASH; border-radius: 6px; padding: 10px 12px }
dd { margin: 0 } dd b { display: block; font-size: 16px }
figure { margin: 16px 0; break-inside: avoid } svg { width: 100% }
.table { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: 13px; margin: 12px 0 }
caption { text-align: left; font-weight: 600; font-size: 14px; padding: 4px 0; break-after: avoid }
th, td { text-align: left; vertical-align: top; padding: 5px 6px; border-bottom: 1px solid $RULE }
th { color: $MUTED; font-weight: 600; vertical-align: bottom; border-color: $MUTED }
thead { break-after: avoid } tr { break-inside: avoid }
.number { text-align: right; font-variant-numeric: tabular-nums }
.number + :not(.number) { padding-left: 20px }
td.number, td.short { white-space: nowrap } .strong, .total { font-weight: 600 } .total { background: $WASH }
.strong ~ tr:not(.strong, .total) td:first-child { padding-left: 18px }
.mark { position: sticky; top: 0; margin: 0 0 16px; padding: 4px; text-align: center; font-weight: 600;
  color: $HIGHLIGHT; background: $CAUTION_WASH }
@media print {
  body { margin: 0 auto; padding: 24px 0 0; box-decoration-break: clone } .table { overflow: visible }
  .mark { position: fixed; right: 0; margin: 0; padding: 0 6px; font-size: 10px }
}
""")
"""In print, the body's padding is repeated on each page, which keeps the text clear of the mark."""
_SHORT = 14
"""A column whose texts have at most this many characters is not wrapped. Its heading gives way instead."""


def as_html(report: Report) -> bytes:
    fonts = ", ".join(f'"{font}"' for font in style.FONTS)
    css = _STYLE.substitute(vars(style), fonts=fonts, paper=report.paper)
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(report.title)}</title>\n<style>{css}</style>\n</head>\n<body>",
        f'<p class="mark">{escape(report.mark)}</p>' if report.mark else "",
        "<header>",
        f'<img alt="" src="data:image/png;base64,{b64encode(report.logo).decode()}">' if report.logo else "",
        f'<p class="kind">{escape(report.kind)}</p><h1>{escape(report.title)}</h1>',
        f'<p class="note">{escape(report.byline)}</p></header>',
    ]
    for section in report.sections:
        lines += [f"<section><h2>{escape(section.title)}</h2>", *map(_block, section.blocks), "</section>"]
    return "\n".join([*lines, "</body>\n</html>\n"]).encode(errors="replace")


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, look):
            return f'<p class="{look}">{escape(text)}</p>'
        case KeyFigures(figures):
            tiles = (
                f"<div><dt>{escape(each.label)}</dt>"
                f"<dd><b>{escape(each.value)}</b><small>{escape(each.note)}</small></dd></div>"
                for each in figures
            )
            return f'<dl class="figures">{"".join(tiles)}</dl>'
        case Figure(_, _, caption):
            return f"<figure>{as_svg(block)}<figcaption>{escape(caption)}</figcaption></figure>"
        case Table():
            return _table(block.for_print())


def _table(table: Table) -> str:
    numeric = table.numeric
    looks = [
        "number" if j in numeric else "short" if all(len(str(row[j])) <= _SHORT for row in table.rows) else ""
        for j in range(len(table.headers))
    ]

    def line(tag: str, row: Sequence[Cell]) -> str:
        kind = "total" if isinstance(row[0], Total) else "strong" if isinstance(row[0], Strong) else ""
        cells = (f'<{tag} class="{looks[j]}">{escape(str(cell))}</{tag}>' for j, cell in enumerate(row))
        return f'<tr class="{kind}">{"".join(cells)}</tr>'

    caption = f"<caption>{escape(table.title)}</caption>" if table.titled else ""
    head, body = line("th", table.headers), "\n".join(line("td", row) for row in table.rows)
    return f'<div class="table"><table>{caption}<thead>{head}</thead><tbody>\n{body}</tbody></table></div>'
