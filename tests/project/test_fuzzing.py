"""Damaged project files and awkward pasted cells: each is taken or refused in words, and never faults."""

import json
import os
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest

import seedesk
from seedesk.api.projects import OpenedProject
from seedesk.estimates.issued import job_named
from seedesk.estimates.matching import with_source
from seedesk.estimates.updating import standing_of
from seedesk.importing.sources import Pasted
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from seedesk.project.project_file import load_project
from seedesk.reports.as_html import as_html
from seedesk.reports.documents import Documents
from seedesk.reports.options import DocumentOptions
from seedesk.wording.revisions import described, outcome
from tests.fuzzing import odd_cells
from tests.project.samples import full_project

SEEDS = range(int(os.environ.get("SEEDESK_FUZZ_SEEDS", "2")))
HARD_FILES, HARD_PASTES = [17, 23, 37, 50], [79, 137]
"""Seeds that reach rare cases, such as a price with no lines or a share done of 1e-320."""
ODD_VALUES = [None, True, 0, -1, 0.5, 7, 10**20, 1e308, "", "x", "2027-01-01", [], [[]], [0], {}, {"x": 1}]
PORTAL = "Self-service portal"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A file with every part of the format: revisions, an update and a closed job."""
    path, project = tmp_path_factory.mktemp("fuzz") / "sound.seedesk", OpenedProject(full_project())
    project.update(PORTAL, "resources/example/hours.csv")
    project.issue("Done", pd.DataFrame({"Name": ["All"], "Own hours": [40]}), price=5000)
    project.close("Done", 45)
    project.save(path)
    return path


def places(value):
    """Each container and key in a JSON document, but only the ends of a long list."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for key in keys if len(keys) < 30 else [keys[0], keys[-1]]:
        yield value, key
        yield from places(value[key])


def read_through(path):
    """All that shows a project's saved figures."""
    project = load_project(path)
    opened = OpenedProject(project)
    repr((opened, opened.saved, opened.outcomes))
    for job in project.saved:
        outcome(job)
        for before, revision in zip((None, *job.revisions), job.revisions, strict=False):
            described(revision, before)
        statuses = [None, *((job, each) for each in job.standings)]
        for status in statuses:
            documents = Documents(job.latest, project.history, lambda: None, project.saved, status)
            for options in ({"reader": "internal"}, {}, {"changes": True}):
                with suppress(seedesk.SeedeskError):
                    as_html(documents.document(DocumentOptions(**options)))


@pytest.mark.parametrize("seed", sorted({*SEEDS, *HARD_FILES}))
@pytest.mark.parametrize("format_1", [False, True])
def test_a_file_with_one_wrong_value_is_refused_or_can_be_read_through(sound, tmp_path, seed, format_1):
    source = Path(__file__).with_name("format-1.seedesk") if format_1 else sound
    rng, text, path = (
        random.Random(seed),
        zipfile.ZipFile(source).read("project.json"),
        tmp_path / "odd.seedesk",
    )
    for _ in range(40):
        document = json.loads(text)
        parent, key = rng.choice([*places(document)])
        if rng.random() < 0.25:
            del parent[key]
        else:
            parent[key] = rng.choice(ODD_VALUES)
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("project.json", json.dumps(document))
        with suppress(seedesk.SeedeskError):
            read_through(path)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_file_with_changed_or_missing_bytes_is_refused_or_whole(sound, tmp_path, seed):
    rng, path, saved = random.Random(seed), tmp_path / "odd.seedesk", seedesk.open_project(sound).saved
    for _ in range(60):
        content = bytearray(sound.read_bytes())
        at = rng.choice(
            [rng.randrange(60), rng.randrange(len(content)), len(content) - 1 - rng.randrange(90)]
        )
        content[at : at + rng.choice([1, 1, 4, len(content)])] = rng.randbytes(rng.choice([0, 1, 1, 4]))
        path.write_bytes(content)
        with suppress(seedesk.SeedeskError):
            pd.testing.assert_frame_equal(seedesk.open_project(path).saved, saved)


@pytest.mark.parametrize("seed", sorted({*range(3 * len(SEEDS)), *HARD_PASTES}))
def test_any_cells_pasted_as_an_update_are_taken_or_refused(sound, seed):
    rng, project = random.Random(seed), load_project(sound)
    job, model = job_named(project.saved, PORTAL), Model(project.history, ModelChoice())
    for _ in range(30):
        head, *rest = odd_cells(rng, ["Spent", "Finished", "% done", "Left", "Date", "Interfaces"]).split(
            "\n"
        )
        names = [rng.choice(job.update.items).name for _ in rest]
        text = "\n".join([f"Name\t{head}", *map("\t".join, zip(names, rest, strict=True))])
        with suppress(seedesk.SeedeskError):
            update, _ = with_source(job, job.update, Pasted(text), project.history, project.recipe)
            assert standing_of(model, job, update, 0.8).effort.median >= update.spent * (1 - 1e-6)
