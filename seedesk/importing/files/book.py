"""Opening a source by what it holds, whatever its ending."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress
from seedesk.importing.files.formats import FORMATS
from seedesk.importing.files.frames import frame_grid
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import MOST_BYTES, too_large
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Pasted, Source

_NO_TABLE = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"Rar!\x1a": "a compressed archive",
    b"7z\xbc\xaf": "a compressed archive",
    b"{\\rtf": "a text document",
    b"SQLite format": "a database",
}


@dataclass(eq=False)
class Content:
    """What a format's module is given to read."""

    name: str
    data: bytes
    recipe: Recipe
    encoding: str = ""
    """Known once `text` was asked for."""

    @cached_property
    def text(self) -> str:
        from seedesk.importing.files.decoding import decoded  # slow to load, and a workbook needs none

        text, self.encoding = decoded(self.data, self.recipe.encoding, self.name)
        return text


@dataclass(frozen=True, eq=False)
class Book:
    """A source, held in memory: its file is closed again before anything is read from it."""

    sheets: list[str]
    """A source without sheets has one with no name."""
    load: Callable[[str, Progress], Grid]
    hidden: frozenset[str] = frozenset()
    encoding: str = ""
    separator: str | None = None
    _grids: dict[str, Grid] = field(default_factory=dict)

    def grid(self, sheet: str, progress: Progress) -> Grid:
        if sheet not in self._grids:
            self._grids[sheet] = self.load(sheet, progress)
        return self._grids[sheet]


def open_book(source: Source, recipe: Recipe) -> Book:
    if isinstance(source, pd.DataFrame):
        return Book([""], lambda sheet, progress: frame_grid(source))
    content = _content(source, recipe)
    books = (import_module(f"{__package__}.{module}").book_of(content) for module in FORMATS)
    return replace(next(filter(None, books)), encoding=content.encoding)


def _content(source: object, recipe: Recipe) -> Content:
    if isinstance(source, str | os.PathLike):
        return Content(Path(source).name, _bytes(Path(source)), recipe)
    if not isinstance(source, Pasted):
        raise SeedeskError(f"A {type(source).__name__} cannot be read. Give a file's path or a DataFrame.")
    if not source.text.strip():
        raise SeedeskError("Nothing was pasted. Copy the table, with its headings, and paste again.")
    separator = recipe.separator or ("\t" if "\t" in source.text else None)
    content = Content("", b"", replace(recipe, separator=separator))
    content.text = source.text
    return content


def _bytes(path: Path) -> bytes:
    if path.name.startswith(("~$", ".~lock.")):
        raise SeedeskError(
            f"{path.name} is the lock file that marks a workbook as open. Choose the workbook itself."
        )
    try:
        if path.is_dir():
            raise SeedeskError(f"{path.name or path} is a folder. Choose a spreadsheet file.")
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except FileNotFoundError as error:
        raise SeedeskError(f"{path} does not exist. Check its name and folder.") from error
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SeedeskError(
            f"{path.name} could not be opened: {cause}. Close it in other programs, or choose a copy."
        ) from error
    if len(content) > MOST_BYTES:
        raise too_large(f"{MOST_BYTES // 2**20} MB")
    if not content.strip():
        raise SeedeskError(f"{path.name} is empty. Save the table again, or choose another file.")
    for start, what in _NO_TABLE.items():
        if content.startswith(start):
            raise SeedeskError(f"{path.name} is {what}, not a spreadsheet. Save the table as xlsx or csv.")
    return content
