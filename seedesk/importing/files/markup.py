"""The HTML and the XML of 2003 that trackers and older tools export under the ending .xls."""

import html
import re
from datetime import datetime
from itertools import islice
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.importing.files.book import Book, Content
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import MOST_COLUMNS, MOST_ROWS, check_size

_START = re.compile(r"\s*<(?:\?xml|!doctype|!--|html|head|meta|body|table|style|div|workbook)", re.I)
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|$)|<(script|style|(?:ss:)?comment)\b[^>]*(?<!/)>.*?(?:</\1>|$)", re.I | re.S
)
_STRUCTURE = re.compile(r"<(/?)(?:ss:)?(worksheet|table|tr|row|td|th|cell)\b((?:\"[^\"<]*\"|[^<>])*+)>", re.I)
_ROW = re.compile(r"<(?:tr|(?:ss:)?row)[\s>]", re.I)
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*("[^"]*"|'[^']*'|\w+)""")
_BREAK, _TAG = re.compile(r"<(?:br|p|div|li)\b", re.I), re.compile(r"</?[a-zA-Z][^<>]*>")
_STORED = re.compile(r'Type="(?:Number">(-?[0-9]+(?:\.[0-9]+)?(?:E[-+]?[0-9]+)?)|DateTime">([-0-9T:.]+))<')


def book_of(content: Content) -> Book | None:
    if not _START.match(content.text):
        return None
    rows = sum(1 for _ in islice(_ROW.finditer(content.text), MOST_ROWS + 2))
    check_size(rows, 1)
    check_size(rows, sum(map(content.text.count, ("<td", "<TD", "<Cell"))) // max(rows, 1))
    tables = _tables(_UNSEEN.sub("", content.text))
    if not tables:
        raise SeedeskError(say("formats.no-html-table"))
    return Book(list(tables), lambda sheet, progress: Grid.of_rows(tables[sheet].rows, progress))


class _Table:
    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
        self._spans: dict[int, tuple[int, Any]] = {}
        """By column: the last row that a merged cell reaches, and what stands there."""

    def add(self, value: Any, given: dict[str, str]) -> None:
        row = self.rows[-1]
        while (span := self._spans.get(len(row))) and span[0] >= len(self.rows):
            row.append(span[1])
        if not given:
            row.append(value)
            return
        row += [""] * (_whole(given, "index") - 1 - len(row))
        across = max(_whole(given, "colspan") - 1, _whole(given, "mergeacross"))
        down = max(_whole(given, "rowspan") - 1, _whole(given, "mergedown"))
        below = value if isinstance(value, str) and value[:1].isalpha() and not across else ""
        self._spans |= dict.fromkeys(range(len(row), len(row) + across + 1), (len(self.rows) + down, below))
        row += [value] + [""] * across
        check_size(len(self.rows), len(row))


def _tables(text: str) -> dict[str, _Table]:
    tables: dict[str, _Table] = {}
    inside, name, pieces = list[_Table](), "", iter(_STRUCTURE.split(text)[1:])
    for closing, tag, attributes, content in zip(pieces, pieces, pieces, pieces, strict=True):
        tag, pairs = tag.lower(), _ATTRIBUTE.findall(attributes) if attributes else []
        given = {key.lower(): value.strip("\"'") for key, value in pairs}
        if closing:
            inside = inside[:-1] if tag == "table" else inside
        elif tag == "worksheet":
            name = html.unescape(given.get("name", ""))
        elif tag == "table":
            inside.append(_Table())
            tables[name or say("formats.numbered-table", number=len(tables) + 1)], name = inside[-1], ""
        elif inside and tag in ("tr", "row"):
            inside[-1].rows += [[] for _ in range(max(_whole(given, "index") - len(inside[-1].rows), 1))]
        elif inside and inside[-1].rows:
            inside[-1].add(_value(content), given)
    return tables


def _value(content: str) -> Any:
    if stored := _STORED.search(content):
        try:
            return float(stored[1]) if stored[1] else datetime.fromisoformat(stored[2])
        except ValueError:  # 29 February 1900 is the 60th day of a duration
            return stored[2].replace("1900-02-29T", "60 days ")
    return html.unescape(_TAG.sub("", _BREAK.sub(r" \g<0>", content)))


def _whole(given: dict[str, str], key: str) -> int:
    text = given.get(key, "")
    return min(int(text[:9]), MOST_COLUMNS + 1) if text.isdecimal() else 0
