"""Weka's ARFF, as leniently as the public effort data needs."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress
from seedesk.history.columns import Kind
from seedesk.importing.files.book import Book, Content
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import check_size
from seedesk.importing.recipe import ColumnChoice
from seedesk.text.spelling import tidy

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.I)
_CELL = re.compile(rf"[ \t]*({_QUOTED}|[^,\t%]*) *(?:[,\t]|%.*)?")
_START = re.compile(r"(?:^|[\r\n])[ \t]*@(?:relation|attribute)\s", re.I)
_WEIGHT = re.compile(r",\s*\{[0-9.]+\}\s*$")
_JAVA_FIELDS = {"yyyy": "Y", "yy": "y", "MMM": "b", "MM": "m", "dd": "d", "HH": "H", "mm": "M", "ss": "S"}
_MOST_CODES = 10
"""More numbers than this, or fractions, are measurements even if they are declared as levels."""


def book_of(content: Content) -> Book | None:
    text = content.text
    if not re.match(r"\s*[%@]", text) or not _START.search(text):
        return None
    return Book([""], lambda sheet, progress: _grid(text, progress))


def _grid(text: str, progress: Progress) -> Grid:
    check_size(text.count("\n") - text.count("\n%") - text.count("\n@") - text.count("\n\n"), 1)
    lines = [line.strip() for line in re.split(r"\r\n|\r|\n", text)]
    start = next((i + 1 for i, line in enumerate(lines) if line.lower().startswith("@data")), 0)
    attributes = [match for line in lines[:start] if (match := _ATTRIBUTE.match(line))]
    if not attributes:
        raise SeedeskError(say("formats.arff-no-attributes"))
    names, types = [tidy(_unquoted(match[1])) for match in attributes], [match[2] for match in attributes]
    levels = [_cells(its[1:].split("}")[0]) if its.startswith("{") else [] for its in types]
    unsaid = [its[0] if its else "0" for its in levels]  # in a sparse row
    dates = {j: _date_format(its[4:]) for j, its in enumerate(types) if its.lower().startswith("date")}
    rows = (_row(line, i + 1, unsaid, dates) if i >= start else [] for i, line in enumerate(lines))
    declared = {
        name: ColumnChoice(Kind.CATEGORICAL)
        for name, its in zip(names, levels, strict=True)
        if 0 < len(its) <= _MOST_CODES and "." not in "".join(its)
    }
    grid = Grid.of_rows(rows, progress, len(lines))
    return replace(grid, names=names, declared=declared, point_is_decimal=True)


def _date_format(java: str) -> str:
    written = re.sub("['\"]", "", java.strip())
    return re.sub("|".join(_JAVA_FIELDS), lambda field: f"%{_JAVA_FIELDS[field[0]]}", written)


def _row(line: str, number: int, unsaid: list[str], dates: dict[int, str]) -> list[Any]:
    if not line or line.startswith("%"):
        return []
    line = _WEIGHT.sub("", line)
    if line.startswith("{"):
        said = dict(re.findall(rf"([0-9]+)\s+({_QUOTED}|[^,}}]+)", line))
        row: list[Any] = [_unquoted(said.get(str(j), value).strip()) for j, value in enumerate(unsaid)]
    elif len(row := _cells(line)) == 1 < len(unsaid):
        row = [_unquoted(cell) for cell in re.findall(rf"{_QUOTED}|\S+", row[0])]
    if len(row) < len(unsaid) or any(row[len(unsaid) :]):
        raise SeedeskError(say("formats.arff-line", line=number, values=len(row), attributes=len(unsaid)))
    for j, written in dates.items():
        with suppress(ValueError, re.error):  # it is then read as any other text is
            row[j] = datetime.strptime(row[j], written)
    return row[: len(unsaid)]


def _cells(line: str) -> list[str]:
    cells = [_unquoted(cell.strip()) for cell in _CELL.findall(line)]
    return cells if line.endswith(",") else cells[:-1]


def _unquoted(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], text[1:-1])
    return text
