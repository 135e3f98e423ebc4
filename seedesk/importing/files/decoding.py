"""Bytes as text."""

import chardet

from seedesk.common.errors import SeedeskError
from seedesk.importing.questions import Question, Unsettled

ENCODINGS = {
    "ascii": "Plain English letters (ASCII)",
    "utf-8": "Unicode (UTF-8)",
    "utf-8-sig": "Unicode (UTF-8 with a mark)",
    "utf-16": "Unicode (UTF-16 with a mark)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "utf-32": "Unicode (UTF-32)",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
"""What spreadsheet programs save in. Any other can be given by name."""


def decoded(content: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    chosen = (
        encoding
        or chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS, compat_names=False)[
            "encoding"
        ]
    )
    if chosen is None:
        raise SeedeskError(f"{name} is neither a workbook nor text. Save the table as xlsx or csv.")
    try:
        text = content.decode(chosen)
    except (LookupError, ValueError) as error:
        answers = tuple((other, ENCODINGS[other]) for other in ("utf-8", "cp1252") if other != chosen)
        cause = f"{name} cannot be read in the encoding {chosen}."
        raise Unsettled(Question("encoding", cause, answers)) from error
    return text.removeprefix("\ufeff"), chosen
