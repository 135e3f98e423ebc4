"""Builds and tests the Linux tarball, on Debian or Ubuntu: python3 build_scripts/build_linux.py"""

import os
import platform
import shutil
import sys
import sysconfig
import tarfile
from pathlib import Path

from bundling.product import BUILD, DIST, ROOT, SCRIPTS, VERSION
from bundling.steps import (
    AWKWARD_NAME,
    Word,
    build,
    emptied,
    freeze,
    install_debian_packages,
    locked_python,
    run,
    say,
    self_test,
    virtual_screen,
)
from run import install_system_packages

WORK = BUILD / "linux"


def main() -> list[Path]:
    install_system_packages()
    # Debian's own Python keeps its shared library in a package apart.
    libpython = [f"libpython{sysconfig.get_python_version()}"] * (sys.base_prefix == "/usr")
    install_debian_packages("binutils", "xvfb", *libpython)
    app = freeze(locked_python(), WORK)
    for extra in (*(SCRIPTS / "linux").iterdir(), ROOT / "resources/icons/seedesk.svg"):
        shutil.copy(extra, app)

    say("Packing")
    tarball = DIST / f"Seedesk-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(tarball, "w:gz", compresslevel=6) as archive:
        archive.add(app, app.name, filter=ownerless)

    unpacked = emptied(WORK / AWKWARD_NAME)
    run("tar", "--extract", "--file", tarball, "--directory", unpacked)
    self_test(unpacked / "seedesk/seedesk", "linux", with_no_python)
    return [tarball]


def ownerless(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def with_no_python(*words: Word) -> None:
    """In a real window, with an empty PATH and none of this shell's variables."""
    nothing = str(emptied(WORK / "nothing"))
    with virtual_screen():
        run(
            *words,
            env={"DISPLAY": os.environ["DISPLAY"], "LANG": "C.UTF-8", "HOME": nothing, "PATH": nothing},
        )


if __name__ == "__main__":
    build(main)
