"""Names and places that every build agrees on."""

import re
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent.parent
ROOT = SCRIPTS.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
LOCK = SCRIPTS / "requirements.lock"

VERSION = re.findall(
    r'__version__ = "(.+)"', (ROOT / "seedesk/common/version.py").read_text(encoding="utf-8")
)[0]
COPYRIGHT = re.findall(r"Copyright .+", (ROOT / "LICENSE").read_text(encoding="utf-8"))[0]
PUBLISHER = "The Seedesk authors"

CONTENTS = "seedesk-files"
"""The folder beside the program. PyInstaller's usual name could be another program's too."""
DATA = "seedesk/_data"
"""Where, in that folder, common/resources.py looks for the resources and the manual."""
WINDOWED = "Seedesk App"
"""Windows needs a second program, with no console. To it, `Seedesk` is the same name as `seedesk`."""
OLDEST_MACOS = "15.0"
"""What Qt's binaries declare, whatever their wheel's tag says."""


def four_numbers(version: str) -> tuple[int, ...]:
    """The only form of a version that Windows takes: 1.2.3rc1 is 1.2.3.0."""
    release = re.findall(r"[\d.]*\d", version)[0]
    return (*map(int, release.split(".")), 0, 0, 0)[:4]
