"""Checks that Mac binaries will load on the Macs that we name. Works on any system.

python -m bundling.mac_binaries FOLDER ARCHITECTURE
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from macholib.mach_o import CPU_TYPE_NAMES, LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX
from macholib.MachO import MachO
from macholib.util import is_platform_file

from .contents import is_wanted
from .product import OLDEST_MACOS


def faults(path: Path, architecture: str) -> Iterator[str]:
    headers = [each for each in MachO(path, allow_unknown_load_commands=True).headers
               if CPU_TYPE_NAMES[each.header.cputype].lower() == architecture]  # fmt: skip
    if not headers:
        yield f"has no code for {architecture}"
    for header in headers:
        for load, command, _ in header.commands:
            if load.cmd in (LC_BUILD_VERSION, LC_VERSION_MIN_MACOSX):
                packed = command.minos if load.cmd == LC_BUILD_VERSION else command.version
                needed = (packed >> 16, packed >> 8 & 0xFF)
                if needed > tuple(map(int, OLDEST_MACOS.split("."))):
                    yield f"needs macOS {needed[0]}.{needed[1]}"
        for _, _, library in header.walkRelocatables():
            if not is_wanted(library):
                yield f"needs {library}, which is left out"


def main(folder: Path, architecture: str) -> str | None:
    libraries = [
        path
        for path in folder.rglob("*")
        if (path.suffix in (".so", ".dylib") or ".framework/" in path.as_posix())
        and path.is_file()
        and is_wanted(path.relative_to(folder).as_posix())
        and is_platform_file(path)
    ]
    print(f"Read {len(libraries)} libraries for {architecture}.")
    found = [
        f"{path.relative_to(folder)} {fault}." for path in libraries for fault in faults(path, architecture)
    ]
    return "\n".join(found) or (None if libraries else "There are none.")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
