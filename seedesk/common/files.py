"""Writing a file whole or not at all."""

import errno
import os
import re
import secrets
import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say

PROJECT_ENDING = ".seedesk"
_CAUSES = ("ENOSPC", "EDQUOT", "EACCES", "EROFS", "ENOENT", "EISDIR")
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds between tries. On Windows a virus scanner or OneDrive holds a fresh file for a moment."""


def write_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Write beside the file and swap, so that a failure or a kill leaves the last good file whole."""
    target = Path(os.path.realpath(path))  # write through a link instead of replacing it
    scratch = target.with_name(f".{secrets.token_hex(4)}.seedesk-tmp")
    try:
        # A swap would replace a file that its owner marked read-only, or a device.
        if target.exists() and not (os.access(target, os.W_OK) and (target.is_file() or target.is_dir())):
            raise PermissionError(errno.EACCES, "read-only")
        with scratch.open("xb") as file:
            if target.is_file():
                shutil.copymode(target, scratch)  # a private file stays private
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _swap(scratch, target)
    except OSError as error:
        code = errno.errorcode.get(error.errno or 0)
        key = f"files.not-saved.{code if code in _CAUSES else 'other'}"
        raise SeedeskError(say(key, name=target.name, cause=error.strerror)) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def checked_ending(path: str | os.PathLike[str], endings: Collection[str]) -> str:
    """The ending in lower case, which has to be one of these."""
    if (ending := Path(path).suffix.lower()) not in endings:
        raise SeedeskError(say("documents.no-ending", name=Path(path).name, endings=list(endings)))
    return ending


def is_project(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == PROJECT_ENDING


def with_ending(path: Path, ending: str) -> Path:
    """The path with this ending in place of its own. The `.2` of "Bid v1.2" is part of the name."""
    own = re.fullmatch(r"\.[A-Za-z]{2,7}\d?", path.suffix)
    return path.with_suffix(ending) if own else path.with_name(path.name + ending)


def _swap(scratch: Path, target: Path) -> None:
    for pause in _PAUSES:
        try:
            scratch.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    scratch.replace(target)
