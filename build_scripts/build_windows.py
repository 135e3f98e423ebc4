"""Builds and tests the Windows installer and the portable zip, on Windows or under wine on Debian."""

import argparse
import shutil
from pathlib import Path

from bundling import windows
from bundling.installer import make_installer, makensis
from bundling.installer_trial import try_installer
from bundling.product import BUILD, DIST, VERSION
from bundling.steps import build, freeze, require, say

WORK = BUILD / "windows"
LARGEST_INSTALLER_MIB = 65


def main() -> list[Path]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--upgrade-from",
        type=lambda text: Path(text).resolve(),
        metavar="SETUP.exe",
        help="an earlier installer, over which to try the new one (default: the new one itself)",
    )
    earlier = parser.parse_args().upgrade_from
    require(not earlier or earlier.is_file(), f"there is no file {earlier}")
    name = DIST / f"Seedesk-{VERSION}-windows-x64"
    with windows.started():
        makensis()
        app = freeze(windows.python(), WORK, windows.run)
        say("Making the installer")
        installer = make_installer(app, WORK / "work/seedesk", Path(f"{name}-setup.exe"))
        size = installer.stat().st_size / 2**20
        require(size < LARGEST_INSTALLER_MIB, f"the installer has grown to {size:.1f} MiB.")
        try_installer(installer, app, earlier or installer, WORK / "trial")
    say("Making the zip")
    return [installer, Path(shutil.make_archive(f"{name}-portable", "zip", app.parent, app.name))]


if __name__ == "__main__":
    build(main)
