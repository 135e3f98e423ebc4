"""The one rule for what may be overwritten, which the window and the commands ask before they write.

A file that the work was read from is never replaced. Nor is a project that holds work of the user's, except
by saving it, or where the user has confirmed it in a dialog.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from seedesk.common.errors import SeedeskError
from seedesk.common.files import is_project
from seedesk.common.messages import say
from seedesk.project.project import Project
from seedesk.project.project_file import load_project


def spreadsheets_of(project: Project, path: Path | None) -> list[Path]:
    """Where they were imported from, and where they would be had they moved with the project's file."""
    recorded = [each for each in (project.source, project.recipe.details) if each]
    beside = [path.parent / PureWindowsPath(each).name for each in recorded] if path else []
    return [*map(Path, recorded), *beside]


def check_target(target: Path, inputs: Iterable[Path], *, may_replace_project: bool = False) -> None:
    if any(is_same_file(target, each) for each in inputs):
        raise SeedeskError(say("files.is-input", name=target.name))
    if (
        is_project(target)
        and target.exists()
        and not may_replace_project
        and not load_project(target).from_command
    ):
        raise SeedeskError(say("files.holds-work", name=target.name))


def is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError):  # one of them is not there
        return one.samefile(other)
    return False
