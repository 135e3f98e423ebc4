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
from .product import ROOT

Found = Iterator[tuple[str, list[str]]]
"""Each package's name, with its notices."""
_LICENCE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi")
_RUST = "The Rust standard library, by The Rust Project Developers: MIT OR Apache-2.0"
_IN_RESOURCES = ("PySide6_Essentials", "shiboken6")
"""Their wheels hold no licence, so resources/licences does."""


def write_notices(sources: Iterable[str], folder: Path) -> list[Path]:
    """One text file for each package that gave any of these files."""
    used = {Path(source) for source in sources}
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, texts in [*_python(), *_wheels(used), *_debian(used), *_conda(used)]:
        if not texts:
            sys.exit(f"{name} is in the app, but its licence was not found.")
        written.append(folder / f"{name}.txt")
        written[-1].write_text(f"\n\n{'-' * 79}\n\n".join(texts), encoding="utf-8")
    return written


def _read(files: Iterable[Path]) -> list[str]:
    return [file.read_text(encoding="utf-8", errors="replace") for file in files]


def _python() -> Found:
    folders = (sys.base_prefix, sysconfig.get_path("stdlib"))
    yield "Python", _read(file for folder in folders for file in Path(folder).glob("LICENSE*.txt"))[:1]


def _wheels(used: set[Path]) -> Found:
    for wheel in distributions():
        files = [Path(file.locate()) for file in wheel.files or ()]
        if wheel.name not in _IN_RESOURCES and used.intersection(files):
            # Not only in .dist-info: code that a package took over keeps its licence beside it.
            about = [file for file in wheel.files if _LICENCE.search(str(file)) and file.suffix not in _CODE]
            about.sort(key=lambda file: (not file.parts[0].endswith(".dist-info"), len(file.parts)))
            texts = list(dict.fromkeys(_read(Path(file.locate()) for file in about)))
            bills = [file for file in files if file.parent.name == "sboms"]
            yield f"{wheel.name} {wheel.version}", texts and [*texts, *filter(None, map(rust_parts, bills))]


def rust_parts(bill: Path) -> str:
    """The crates that are compiled into a wheel, from its CycloneDX bill of materials. Empty if none are."""
    lines = []
    for part in json.loads(bill.read_text(encoding="utf-8")).get("components", []):
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
            terms = " AND ".join(" ".join(each["expression"].split()) for each in part["licenses"])
            if not all(any(map(_ships, re.findall(r"[\w.-]+", choice))) for choice in terms.split(" AND ")):
                sys.exit(f"{part['name']} is in the app under {terms}. Add that text to resources/licences.")
            authors = re.sub(r" <.*?>", "", part.get("author", "its authors"))
            lines.append(f"{part['name']} {part['version']}, by {authors}: {terms}")
    heading = (
        "These Rust libraries are built in. Their authors hold the copyright, and the text of a licence "
        "for each is among these notices, under its name.\n"
    )
    return "\n".join([heading, _RUST, *lines]) if lines else ""


def _ships(licence: str) -> bool:
    return (ROOT / f"resources/licences/{licence}.txt").exists()


def _debian(used: set[Path]) -> Found:
    if patterns := [f"*/{path.name}" for path in used if is_from_linux(str(path)) and ".so." in path.name]:
        owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True, check=True)
        for name in sorted({line.partition(":")[0] for line in owners.stdout.splitlines()}):
            yield name, _read([Path("/usr/share/doc", name, "copyright")])


def _conda(used: set[Path]) -> Found:
    """The libraries of the Windows Python that is used under wine."""
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] != "python" and used & {Path(sys.base_prefix, file) for file in package["files"]}:
            texts = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            yield package["name"], _read(file for file in texts if file.suffix != ".rtf" and file.is_file())
