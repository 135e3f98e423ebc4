"""Copies of unsaved work, kept in the user's own folder until it is saved or discarded."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from seedesk.common.files import PROJECT_ENDING, write_file
from seedesk.common.home import home
from seedesk.common.messages import say

if TYPE_CHECKING:
    from seedesk.project.document import Document
    from seedesk.project.project import Project


@dataclass(frozen=True)
class RecoveryCopy:
    """Looking for copies loads no numerical library, since it happens before the first window shows."""

    path: Path

    @classmethod
    def new(cls) -> Self:
        return cls(home() / "recovery" / f"{secrets.token_hex(8)}{PROJECT_ENDING}")

    @classmethod
    def all(cls) -> list[Self]:
        return [cls(path) for path in sorted((home() / "recovery").glob(f"*{PROJECT_ENDING}"))]

    @property
    def name(self) -> str:
        """Of the project that it is a copy of."""
        try:
            return json.loads(self._label.read_bytes())
        except (OSError, ValueError):
            return say("files.untitled")

    def write(self, project: "Project", name: str) -> None:
        from seedesk.project.project_file import save_project

        write_file(self._label, json.dumps(name).encode())
        save_project(project, self.path)

    def read(self) -> "Document":
        """As a project with no file yet: the user's own file may have moved on since the copy was made."""
        from seedesk.project.document import Document
        from seedesk.project.project_file import load_project

        return Document(load_project(self.path), self.name, unsaved=True)

    def discard(self) -> None:
        for path in (self.path, self._label):
            with suppress(OSError):
                path.unlink()

    @property
    def _label(self) -> Path:
        return self.path.with_suffix(".json")
