"""The .seedesk file: a zip archive that holds one JSON document. docs/project-file.md describes it."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from seedesk import __version__
from seedesk.common.errors import SeedeskError
from seedesk.common.files import PROJECT_ENDING, write_file
from seedesk.importing.recipe import Recipe
from seedesk.models.choice import ModelChoice
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.history_data import history_from_data, history_to_data
from seedesk.project.project import Project
from seedesk.project.saved import SavedEstimate

FORMAT = 1
_MEMBER = "project.json"
_LARGEST = 1_000_000_000
"""Bytes of JSON: more than a history at the import limits takes."""
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, OverflowError,
    ValueError, LookupError, TypeError, AttributeError, SeedeskError,
)  # fmt: skip


def save_project(project: Project, path: str | os.PathLike[str]) -> bytes:
    """Returns what was written."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MEMBER, json.dumps(_to_data(project), allow_nan=False))
    write_file(path, buffer.getvalue())
    return buffer.getvalue()


def load_project(path: str | os.PathLike[str]) -> Project:
    return read_project(Path(path))[0]


def read_project(path: Path) -> tuple[Project, bytes]:
    """The project, and the bytes that it was read from."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise SeedeskError(
            f"{path.name} could not be opened: {error.strerror}. Check {path.parent}."
        ) from error
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if archive.getinfo(_MEMBER).file_size > _LARGEST:
                raise ValueError("too large")
            data = json.loads(archive.read(_MEMBER))
        if data["format"] <= FORMAT:
            return _from_data(data), content
    except _DAMAGE as error:
        raise SeedeskError(
            f"{path.name} is damaged, or is no {PROJECT_ENDING} project. It was left as it is. "
            "Open a backup, or import the spreadsheet again."
        ) from error
    raise SeedeskError(
        f"{path.name} was saved by a newer Seedesk than this one ({__version__}). "
        "It was left as it is. Update Seedesk to open it."
    )


def _to_data(project: Project) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "saved_by": __version__,
        "history": history_to_data(project.history),
        "source": project.source,
        "recipe": project.recipe.to_data(),
        "model": project.model.to_data(),
        "item": project.item.to_data(),
        "confidence": project.confidence,
        "scenarios": [item.to_data() for item in project.scenarios],
        "plan": project.plan.to_data(),
        "costing": project.costing.to_data(),
        "saved": [estimate.to_data() for estimate in project.saved],
    }


def _from_data(data: Mapping[str, Any]) -> Project:
    if not 0 < data["confidence"] < 1:
        raise ValueError("no level")
    return Project(
        history=history_from_data(data["history"]),
        source=data["source"],
        recipe=Recipe.from_data(data["recipe"]),
        model=ModelChoice.from_data(data["model"]),
        item=Item.from_data(data["item"]),
        confidence=data["confidence"],
        scenarios=tuple(map(Item.from_data, data["scenarios"])),
        plan=Plan.from_data(data["plan"]),
        costing=Costing.from_data(data["costing"]),
        saved=tuple(map(SavedEstimate.from_data, data["saved"])),
    )
