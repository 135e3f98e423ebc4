"""Writing a file whole or not at all."""

import errno
import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from seedesk.common.errors import SeedeskError

PROJECT_ENDING = ".seedesk"
_CAUSES = {
    errno.ENOSPC: "The disk is full. Free some space or choose another drive.",
    errno.EDQUOT: "Your share of the disk is full. Free some space or choose another drive.",
    errno.EACCES: "It is read-only or open in another program. Close it there or choose another place.",
    errno.EROFS: "The drive is read-only. Choose another place.",
    errno.ENOENT: "Its folder does not exist. Choose another place.",
    errno.EISDIR: "A folder has that name. Choose another name.",
}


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
        scratch.replace(target)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, f"{error.strerror}. Choose another place.")
        raise SeedeskError(f"{target.name} could not be saved. {cause} Nothing was changed.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def is_project(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == PROJECT_ENDING


def with_ending(path: Path, ending: str) -> Path:
    """The path with this ending in place of its own. The `.2` of "Bid v1.2" is part of the name."""
    own = re.fullmatch(r"\.[A-Za-z]{2,7}\d?", path.suffix)
    return path.with_suffix(ending) if own else path.with_name(path.name + ending)


def check_target(target: Path | None, *sources: Path) -> None:
    """No export may replace a file that the estimates are made from."""
    for source in sources:
        with suppress(OSError):  # one of them is not there
            if target and target.samefile(source):
                raise SeedeskError(
                    f"{target.name} is also an input, and would be overwritten. Choose another name."
                )
