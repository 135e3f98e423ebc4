"""The installer as a user meets it: over an older version, in a folder that holds their own files."""

import json
import time
from pathlib import Path
from typing import Any

from . import windows
from .installer import make_installer
from .product import CONTENTS, SCRIPTS, VERSION, WINDOWED
from .steps import AWKWARD_NAME, Word, emptied, require, say, self_test

_UNINSTALLER = "Uninstall Seedesk.exe"
_USERS_FILES = {"Bid.seedesk", "Projects/History.xlsx", f"{CONTENTS}/Notes.txt"}
_OLDER_FILES = {"seedesk.exe", f"{WINDOWED}.exe", f"{CONTENTS}/older/only-in-older.dll"}
_PATIENCE_SECONDS = 120


def try_installer(installer: Path, app: Path, pictures: Path, scratch: Path) -> None:
    before = _traces()
    if before["version"]:
        require(windows.NATIVE, "Seedesk is still installed under wine: delete build/wine.")
        say("The installer is NOT tried, since that would remove the Seedesk that you have installed.")
        self_test(app / "seedesk.exe", "windows", windows.run)
        return
    folder = _filled(emptied(scratch) / AWKWARD_NAME, _USERS_FILES)
    older = make_installer(_filled(scratch / "older", _OLDER_FILES), "0.0.1", pictures, scratch / "older.exe")

    say("Installing a stand-in for an older version")
    # NSIS takes the rest of the line as the folder. As one word it would be quoted, which NSIS forbids.
    windows.run(older, "/S", *f"/D={windows.path_of(folder)}".split(" "))
    try:
        _expect(folder, {*_USERS_FILES, *_OLDER_FILES, _UNINSTALLER})
        say("Upgrading")
        windows.run(installer, "/S")
        _expect(folder, {*_USERS_FILES, *_files(app), _UNINSTALLER})
        installed = {
            "version": VERSION,
            "opens_projects": f'"{windows.path_of(folder / WINDOWED)}.exe" "%1"',
            "path": [*before["path"], windows.path_of(folder)],
            "in_start_menu": True,
        }
        require((found := _traces()) == installed, f"after installing, Windows has {found}")
        self_test(folder / "seedesk.exe", "windows", windows.run)
        self_test(folder / f"{WINDOWED}.exe", "windows", _as_explorer_does)
    finally:
        say("Uninstalling")
        windows.run(folder / _UNINSTALLER, "/S")
        # The uninstaller returns at once, and a copy of it does the work.
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while _traces() != before and time.monotonic() < deadline:
            time.sleep(1)
    require((found := _traces()) == before, f"after uninstalling, Windows has {found}")
    _expect(folder, _USERS_FILES)


def _as_explorer_does(*words: Word) -> None:
    """With no console and no standard streams."""
    code = "import subprocess as s, sys; sys.exit(s.call(sys.argv[1:], creationflags=s.DETACHED_PROCESS))"
    windows.run(windows.python(), "-c", code, *words)


def _traces() -> dict[str, Any]:
    return json.loads(windows.call(windows.python(), SCRIPTS / "windows/traces.py").stdout)


def _filled(folder: Path, names: set[str]) -> Path:
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name, encoding="utf-8")
    return folder


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _expect(folder: Path, names: set[str]) -> None:
    found = _files(folder)
    require(found == names, f"missing {sorted(names - found)[:5]}, left behind {sorted(found - names)[:5]}")
