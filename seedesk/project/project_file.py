"""The .seedesk file: a zip archive that holds one JSON document. docs/development/file-format.md has more.

The document is the `Project` dataclass as it stands, and msgspec checks every type in it.
"""

import io
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any, get_origin

import msgspec
import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.files import PROJECT_ENDING, is_project, write_file
from seedesk.common.messages import say
from seedesk.common.version import __version__
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.tabulated import Tabulated
from seedesk.project.history_data import HistoryData
from seedesk.project.migrations import FORMAT, migrated
from seedesk.project.project import Project, Work

_MEMBER = "project.json"
_LARGEST = 1_000_000_000
"""Bytes of JSON: more than a history at the import limits takes."""
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, OverflowError,
    ValueError, LookupError, TypeError, AttributeError, SeedeskError,
)  # fmt: skip


class _Header(msgspec.Struct):
    format: int


class _WithHistory(msgspec.Struct):
    history: HistoryData


def save_project(project: Project, path: str | os.PathLike[str]) -> bytes:
    """Returns what was written."""
    document = {
        "format": FORMAT,
        "saved_by": __version__,
        **vars(project),
        "history": HistoryData.of(project.history),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MEMBER, msgspec.json.encode(document, enc_hook=_plain))
    write_file(path, buffer.getvalue())
    return buffer.getvalue()


def load_project(path: str | os.PathLike[str]) -> Project:
    return read_project(Path(path))[0]


def read_project(path: Path) -> tuple[Project, bytes]:
    """The project, and the bytes that it was read from."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise SeedeskError(
            say("files.unreadable", name=path.name, cause=error.strerror, folder=path.parent)
        ) from error
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if archive.getinfo(_MEMBER).file_size > _LARGEST:
                raise ValueError("too large")
            text = archive.read(_MEMBER)
        version = msgspec.json.decode(text, type=_Header).format
        if version <= FORMAT:
            return _project(migrated(text, version)), content
    except msgspec.ValidationError as error:
        raise SeedeskError(say("files.invalid", name=path.name, cause=error)) from error
    except _DAMAGE as error:
        key = "files.damaged" if is_project(path) else "files.no-project"
        raise SeedeskError(say(key, name=path.name, ending=PROJECT_ENDING)) from error
    raise SeedeskError(say("files.newer", name=path.name, version=__version__))


def _project(text: bytes) -> Project:
    # The history is stored column by column, and everything else as it is in `Project`.
    history = msgspec.json.decode(text, type=_WithHistory).history.history()
    return Project(history, **vars(msgspec.json.decode(text, type=Work, dec_hook=_typed)))


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(type(value))


def _typed(wanted: Any, value: Any) -> Any:
    if get_origin(wanted) is Forecast:
        return msgspec.convert(value, Tabulated, str_keys=True)
    raise NotImplementedError(wanted)
