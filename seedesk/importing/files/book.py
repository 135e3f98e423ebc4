"""Opening a source by what it holds, whatever its ending."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress
from seedesk.importing.files.frames import frame_grid
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import MOST_BYTES
from seedesk.importing.questions import Question, Unsettled
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import FORMATS, Pasted, Source
from seedesk.text.spelling import same

_NO_TABLE = re.compile(
    rb"(?P<pdf>%PDF)|(?P<picture>\x89PNG|\xff\xd8\xff|GIF8)|(?P<archive>\x1f\x8b|Rar!\x1a|7z\xbc\xaf)"
    rb'|(?P<document>\{\\rtf)|(?P<database>SQLite format)|(?P<json>[\s\xef\xbb\xbf]*(?:\[\s*)?\{\s*")'
)
"""How other kinds of file start. Each group is named after its refusal."""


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

        text, self.encoding = decoded(self.data, self.recipe, self.name)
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

    def sheet_named(self, name: str, option: str) -> str:
        """Whatever its case and spacing. `option` is the one that named it."""
        if found := [sheet for sheet in self.sheets if same(sheet) == same(name)]:
            return name if name in found else found[0]
        answers = tuple((sheet, "") for sheet in self.sheets)
        raise Unsettled(Question(option, say("tables.no-such-sheet", sheet=name), answers))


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
        raise SeedeskError(say("formats.not-a-source", type=type(source).__name__))
    if not source.text.strip():
        raise SeedeskError(say("formats.nothing-pasted"))
    separator = recipe.separator or ("\t" if "\t" in source.text else None)
    content = Content("", b"", replace(recipe, separator=separator))
    content.text = source.text
    return content


def _bytes(path: Path) -> bytes:
    if path.name.startswith(("~$", ".~lock.")):
        raise SeedeskError(say("formats.lock-file", name=path.name))
    try:
        if path.is_dir():
            raise SeedeskError(say("formats.folder", name=path.name or str(path)))
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except FileNotFoundError as error:
        raise SeedeskError(say("formats.absent", name=str(path))) from error
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SeedeskError(say("formats.unopened", name=path.name, cause=cause)) from error
    if len(content) > MOST_BYTES:
        raise SeedeskError(say("formats.too-many-bytes", megabytes=MOST_BYTES // 2**20))
    if not content.strip():
        raise SeedeskError(say("formats.empty", name=path.name))
    if other := _NO_TABLE.match(content):
        raise SeedeskError(say(f"formats.{other.lastgroup}", name=path.name))
    return content
