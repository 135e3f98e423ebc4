"""The open project. Every edit takes one path, which gives undo, redo and "unsaved"."""

from dataclasses import dataclass, replace
from pathlib import Path

from seedesk.project.project import Project

_UNDO_STEPS = 200


@dataclass(frozen=True)
class Step:
    label: str
    project: Project
    """What the project was on the other side of this step."""


class Document:
    def __init__(self, project: Project, name: str, *, unsaved: bool) -> None:
        self.project = project = project.with_reference_if_short()
        self.name = name
        self.path: Path | None = None
        self._saved = None if unsaved else project
        self._stored = b""
        self._undo: list[Step] = []
        self._redo: list[Step] = []
        self._merging = ""

    @property
    def unsaved(self) -> bool:
        return self.project is not self._saved

    @property
    def undo_label(self) -> str:
        return self._undo[-1].label if self._undo else ""

    @property
    def redo_label(self) -> str:
        return self._redo[-1].label if self._redo else ""

    def edit(self, label: str, project: Project, *, merge: bool = False) -> None:
        """With `merge`, a run of edits under one label, such as keystrokes, is undone in one step."""
        if not (merge and label == self._merging):
            self._undo = [*self._undo, Step(label, self.project)][-_UNDO_STEPS:]
        self._merging = label if merge else ""
        self._redo = []
        self.project = replace(project.with_reference_if_short(), from_command=False)

    def undo(self) -> None:
        self._move(self._undo, self._redo)

    def redo(self) -> None:
        self._move(self._redo, self._undo)

    def stored_as(self, path: Path, project: Project, content: bytes) -> None:
        """Note that the file holds this project. Edits made while it was being written stay unsaved."""
        self.path, self.name = path, path.stem
        self._saved, self._stored = project, content
        self._merging = ""

    def changed_elsewhere(self) -> bool:
        """Whether another window or program has written the file since it was opened or saved here."""
        try:
            return self.path is not None and self.path.read_bytes() != self._stored
        except OSError:
            return False  # there is nothing to overwrite, or saving will name the cause

    def _move(self, source: list[Step], target: list[Step]) -> None:
        if source:
            step = source.pop()
            target.append(Step(step.label, self.project))
            self.project, self._merging = step.project, ""
