"""Builds and tests the Windows installer and the portable zip, on Windows or under wine on Debian.

python build_scripts/build_windows.py
"""

import shutil
from pathlib import Path

from bundling import windows
from bundling.installer import make_installer, makensis
from bundling.installer_trial import try_installer
from bundling.product import BUILD, DIST, VERSION
from bundling.steps import build, freeze, require, say

WORK = BUILD / "windows"
LARGEST_INSTALLER_MIB = 80


def main() -> list[Path]:
    name = DIST / f"Seedesk-{VERSION}-windows-x64"
    with windows.started():
        makensis()
        app = freeze(windows.python(), WORK, windows.run)
        pictures = WORK / "work/seedesk"
        say("Making the installer")
        installer = make_installer(app, VERSION, pictures, Path(f"{name}-setup.exe"))
        size = installer.stat().st_size / 2**20
        require(size <= LARGEST_INSTALLER_MIB, f"the installer has grown to {size:.0f} MiB.")
        try_installer(installer, app, pictures, WORK / "trial")
    say("Making the zip")
    return [installer, Path(shutil.make_archive(f"{name}-portable", "zip", app.parent, app.name))]


if __name__ == "__main__":
    build(main)
