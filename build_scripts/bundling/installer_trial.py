"""The installer as a user meets it: over an earlier version that they have worked with."""

import csv
import filecmp
import json
import math
import shutil
import time
from functools import partial
from pathlib import Path
from typing import Any

from . import windows
from .product import CONTENTS, DATA, SCRIPTS, VERSION, WINDOWED
from .steps import AWKWARD_NAME, Word, emptied, require, say, self_test

_UNINSTALLER = "Uninstall Seedesk.exe"
_PATIENCE_SECONDS = 120


def try_installer(installer: Path, app: Path, earlier: Path, scratch: Path) -> None:
    """`app` is the folder that `installer` was made from."""
    before = _traces()
    if before["version"]:
        require(windows.NATIVE, "Seedesk is still installed under wine: delete build/wine.")
        say("The installer is NOT tried, since that would remove the Seedesk that you have installed.")
        self_test(app / "seedesk.exe", "windows", windows.run)
        return
    # The user keeps their own files in the program's folder, where they are most at risk.
    folder = emptied(scratch) / AWKWARD_NAME
    work, notes = emptied(folder / "Projects"), emptied(folder / CONTENTS) / "Notes.txt"
    notes.write_text("Mine.", encoding="utf-8")
    users_files = _contents(folder)
    program, project = folder / "seedesk.exe", work / "Offre d’été.seedesk"

    say(f"Installing {earlier.name}")
    # NSIS takes the rest of the line as the folder. As one word it would be quoted, which NSIS forbids.
    windows.run(earlier, "/S", *f"/D={windows.path_of(folder)}".split(" "))
    try:
        say("Saving a project and settings with it")
        example = folder / CONTENTS / DATA / "resources/example"
        new_work = Path(shutil.copy(example / "new-projects.csv", scratch))
        # Least squares depends on every cell of the history, and no later version can improve on it.
        windows.run(program, "train", example / "history.csv", "--method=linear", "-o", project)
        medians = _medians(program, project, new_work)
        _explorer("open", project)
        users_files.add(project.relative_to(folder).as_posix())
        saved = project.read_bytes(), _explorer("settings")

        say("Upgrading")
        windows.run(installer, "/S")
        _expect(folder, {*users_files, *_contents(app), _UNINSTALLER})
        files = [name for name in _contents(app) if (app / name).is_file()]
        _, outdated, _ = filecmp.cmpfiles(app, folder, files, shallow=False)
        require(not outdated, f"the upgrade did not replace {outdated[:5]}")
        installed = {
            "version": VERSION,
            "opens_projects": f'"{windows.path_of(folder / WINDOWED)}.exe" "%1"',
            "path": [*before["path"], windows.path_of(folder)],
            "in_start_menu": True,
        }
        require((found := _traces()) == installed, f"after installing, Windows has {found}")
        require((project.read_bytes(), _explorer("settings")) == saved, "the upgrade changed what was saved.")

        say("Using the earlier project")
        _explorer("open", project)
        again = _medians(program, project, new_work)
        same = all(math.isclose(*pair, rel_tol=1e-3) for pair in zip(medians, again, strict=True))
        require(medians and same, f"the project gave {medians}, and now gives {again}")
        for ending in ("pdf", "xlsx"):
            windows.run(program, "report", project, new_work, "-o", scratch / f"report.{ending}")
        self_test(program, "windows", windows.run)
        self_test(folder / f"{WINDOWED}.exe", "windows", partial(_explorer, "start"))
        settings = _explorer("settings")
    finally:
        say("Uninstalling")
        windows.run(folder / _UNINSTALLER, "/S")
        # The uninstaller returns at once, and a copy of it does the work.
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while _traces() != before and time.monotonic() < deadline:
            time.sleep(1)
    require((found := _traces()) == before, f"after uninstalling, Windows has {found}")
    require(_explorer("settings") == settings, "uninstalling changed the settings.")
    _expect(folder, users_files)


def _medians(program: Path, project: Path, new_work: Path) -> list[float]:
    output = new_work.with_name("estimates.csv")
    output.unlink(missing_ok=True)
    windows.run(program, "estimate", project, new_work, "-o", output)
    with output.open(encoding="utf-8-sig", newline="") as file:
        return [float(row["estimate"]) for row in csv.DictReader(file)]


def _explorer(*words: Word) -> str:
    return windows.output(windows.python(), SCRIPTS / "windows/explorer.py", *words)


def _traces() -> dict[str, Any]:
    return json.loads(_explorer("traces"))


def _contents(folder: Path) -> set[str]:
    """Folders too, since an empty one can be left behind."""
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def _expect(folder: Path, names: set[str]) -> None:
    found = _contents(folder)
    require(found == names, f"missing {sorted(names - found)[:5]}, left behind {sorted(found - names)[:5]}")
