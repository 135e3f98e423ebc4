"""Weka's ARFF, as leniently as the public effort data needs."""

import re
from dataclasses import replace

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress
from seedesk.history.columns import Kind
from seedesk.importing.files.book import Book, Content
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import check_size
from seedesk.importing.recipe import ColumnChoice
from seedesk.importing.text.spelling import tidy

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I)
_CELL = re.compile(rf"[ \t]*({_QUOTED}|[^,\t%]*)[ ]*(?:([,\t])|\s*(?:%|$))")
_START = re.compile(r"(?:^|[\r\n])[ \t]*@(?:relation|attribute)\s", re.I)


def book_of(content: Content) -> Book | None:
    text = content.text
    if text.lstrip()[:1] not in ("%", "@") or not _START.search(text):
        return None
    return Book([""], lambda sheet, progress: _grid(text, progress))


def _grid(text: str, progress: Progress) -> Grid:
    check_size(text.count("\n") - text.count("\n%") - text.count("\n@") - text.count("\n\n"), 1)
    lines = re.split(r"\r\n|\r|\n", text)
    start = next((i + 1 for i, line in enumerate(lines) if line.lstrip().lower().startswith("@data")), 0)
    attributes = [match.groups() for line in lines[:start] if (match := _ATTRIBUTE.match(line))]
    if not attributes:
        raise SeedeskError("The ARFF file has no @attribute lines before a @data line. It may be cut short.")
    check_size(len(lines) - start, len(attributes))
    names = [tidy(_unquoted(name)) for name, _ in attributes]
    declared = {
        name: ColumnChoice(Kind.CATEGORICAL)
        for name, (_, kind) in zip(names, attributes, strict=True)
        if kind.startswith("{")
    }
    blanks = [_first_level(kind) for _, kind in attributes]
    rows = (_row(line.strip(), i + 1, blanks) if i >= start else [] for i, line in enumerate(lines))
    grid = Grid.of_rows(rows, progress, len(lines))
    return replace(grid, names=names, declared=declared, point_is_decimal=True)


def _first_level(kind: str) -> str:
    """What a sparse row leaves unsaid."""
    return _cells(kind[1:].split("}")[0])[0] if kind.startswith("{") else "0"


def _row(line: str, number: int, blanks: list[str]) -> list[str]:
    if not line or line.startswith("%"):
        return []
    if line.startswith("{"):
        row = list(blanks)
        for place, value in re.findall(rf"([0-9]{{1,6}})\s+({_QUOTED}|[^,}}]+)", line):
            if int(place) < len(row):
                row[int(place)] = _unquoted(value.strip())
        return row
    row = _cells(line)
    if len(row) == 1 < len(blanks):
        row = [_unquoted(cell) for cell in re.findall(rf"{_QUOTED}|\S+", row[0])]
    if len(row) < len(blanks) or any(row[len(blanks) :]):
        raise SeedeskError(
            f"Line {number:,} of the ARFF file has {len(row)} values for {len(blanks)} attributes. "
            "Mend it and import again."
        )
    return row[: len(blanks)]


def _cells(line: str) -> list[str]:
    cells, at = [], 0
    while match := _CELL.match(line, at):
        cells.append(_unquoted(match[1].strip()))
        if not match[2]:
            break
        at = match.end()
    return cells


def _unquoted(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], text[1:-1])
    return text
