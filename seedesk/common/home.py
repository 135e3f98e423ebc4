"""The user's own folder for settings, recovery copies and the error log."""

import os
import sys
from pathlib import Path


def home() -> Path:
    """Local to the machine on every system, since a recovery copy holds the user's data."""
    if chosen := os.environ.get("SEEDESK_HOME"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local") / "Seedesk"
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/Seedesk"
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "seedesk"
