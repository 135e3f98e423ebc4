"""The licence of everything that went into the app, gathered from the packages that it came from."""

import json
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from .contents import is_from_linux

Found = Iterator[tuple[str, list[Path]]]
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_IN_RESOURCES = ("PySide6_Essentials", "shiboken6")
"""Their wheels hold no licence, so resources/licences does."""


def write_notices(sources: Iterable[str], folder: Path) -> list[Path]:
    """One text file for each package that gave any of these files."""
    used = {Path(source) for source in sources}
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, files in [*_python(), *_wheels(used), *_debian(used), *_conda(used)]:
        if not files:
            sys.exit(f"{name} is in the app, but its licence was not found.")
        texts = (file.read_text(encoding="utf-8", errors="replace") for file in files)
        written.append(folder / f"{name}.txt")
        written[-1].write_text(f"\n\n{'-' * 79}\n\n".join(texts), encoding="utf-8")
    return written


def _python() -> Found:
    folders = (sys.base_prefix, sysconfig.get_path("stdlib"))
    yield "Python", [file for folder in folders for file in Path(folder).glob("LICENSE*.txt")][:1]


def _wheels(used: set[Path]) -> Found:
    for wheel in distributions():
        files = [Path(file.locate()) for file in wheel.files or ()]
        if wheel.name not in _IN_RESOURCES and used.intersection(files):
            about = [file for file in files if _LICENCE.search(file.as_posix().partition(".dist-info/")[2])]
            yield f"{wheel.name} {wheel.version}", sorted(about, key=lambda file: len(file.parts))


def _debian(used: set[Path]) -> Found:
    if patterns := [f"*/{path.name}" for path in used if is_from_linux(str(path)) and ".so." in path.name]:
        owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True, check=True)
        for name in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
            yield name, [Path("/usr/share/doc", name, "copyright")]


def _conda(used: set[Path]) -> Found:
    """The libraries of the Windows Python that is used under wine."""
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] != "python" and used & {Path(sys.base_prefix, file) for file in package["files"]}:
            texts = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            yield package["name"], [file for file in texts if file.suffix != ".rtf" and file.is_file()]
