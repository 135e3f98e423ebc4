import copy
import errno
import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from dataclasses import fields, replace
from functools import reduce
from operator import getitem
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk import SeedeskError
from seedesk.cli.main import main
from seedesk.models.model import Model
from seedesk.project.project_file import load_project, save_project
from tests.bidding import forecast_of
from tests.project.samples import full_project


@pytest.fixture(scope="module")
def project():
    return full_project()


@pytest.fixture
def path(project, tmp_path):
    save_project(project, tmp_path / "Größe bid.seedesk")
    return tmp_path / "Größe bid.seedesk"


def document_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))


def write_document(path, data):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("project.json", json.dumps(data))


def assert_same(one, other):
    pd.testing.assert_frame_equal(one.history.records, other.history.records, check_exact=True)
    for owner, twin in ((one, other), (one.history, other.history)):
        for field in fields(owner):
            if field.name not in ("history", "records"):
                assert getattr(owner, field.name) == getattr(twin, field.name), field.name


def test_a_project_reopens_whole_and_gives_the_same_numbers(project, path):
    reopened = load_project(path)
    assert_same(reopened, project)
    first, second = (forecast_of(Model(p.history, p.model), p.item) for p in (project, reopened))
    assert (first.median, first.interval(0.8)) == (second.median, second.interval(0.8))


def test_a_file_of_format_1_opens_whole():
    project = load_project(Path(__file__).with_name("format-1.seedesk"))
    history, (saved,) = project.history, project.saved
    assert (len(history.records), len(history.table), history.unit) == (43, 41, "hours")
    assert history.left_out == {4: "Cancelled halfway"}
    assert history.records.loc[4, "Finished"] == pd.Timestamp("2019-03-08")
    assert history.column("Complexity").levels == ["Low", "Medium", "High", "Very high"]
    assert history.unfinished["Project"].tolist() == ["R&D <b>pilot</b> =1+1 Größe"]
    assert (project.model.settings, project.model.augmentation.rate, project.model.seed) == (
        {"gamma": 4},
        0.5,
        7,
    )
    assert project.scenarios[0].spreads == {"Size (function points)": (300, 600)}
    assert (len(project.plan.items), project.plan.shared_error, project.costing.currency) == (3, 0.3, "€")
    assert (saved.actual, [revision.override for revision in saved.revisions]) == (4800, [None, 5000])
    assert np.isfinite(forecast_of(Model(history, project.model), project.item).median)


def values_of(data, place=()):
    """Each plain value of a JSON document, by its place."""
    if not isinstance(data, dict | list):
        return {place: data}
    parts = data.items() if isinstance(data, dict) else enumerate(data)
    parts = [(str(key).removesuffix(".0"), part) for key, part in parts]  # P50 is "50" or "50.0"
    return {at: value for key, part in parts for at, value in values_of(part, (*place, key)).items()}


def test_a_file_of_format_2_opens_whole(tmp_path):
    fixture = Path(__file__).with_name("format-2.seedesk")
    project = seedesk.open_project(fixture)
    assert (len(project.history.table), project.plans) == (42, ["Kiosk", "Bid", "Self-service portal"])
    assert project.saved["price"].dropna().tolist() == [446_000, 435_000, 25_000]
    assert project.saved["median"].round().tolist() == [3340, 3395, 7061, 3717, 3470, 160]
    assert project.outcomes[["actual", "invoiced"]].iloc[-1].tolist() == [175, 26_000]
    assert project.progress("Self-service portal").spent == 1930
    assert all(notice.message for notice in project.history.notices)
    assert all(str(column.reason) for column in project.history.columns)
    project.save(tmp_path / "again.seedesk")
    before, after = (values_of(document_of(each)) for each in (fixture, tmp_path / "again.seedesk"))
    assert {at for at, value in before.items() if after[at] != value} <= {("saved_by",)}


def test_damage_is_noticed_or_harmless(project, path):
    whole, rng = path.read_bytes(), np.random.default_rng(0)
    flipped = [
        whole[:i] + bytes([whole[i] ^ 1 << i % 8]) + whole[i + 1 :] for i in rng.integers(0, len(whole), 80)
    ]
    for content in (b"", b"name,effort", whole[: len(whole) // 2], *flipped):
        path.write_bytes(content)
        try:
            assert_same(load_project(path), project)
        except SeedeskError as error:
            assert "damaged" in str(error)
        assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("change", "words"),
    [({"format": 3}, "newer Seedesk"), ({"history": []}, "damaged"), ({"confidence": 8}, "damaged")],
)
def test_a_newer_or_altered_document_is_refused(path, change, words):
    write_document(path, document_of(path) | change)
    with pytest.raises(SeedeskError, match=words):
        load_project(path)


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [("fsync", errno.ENOSPC, "disk is full"), ("replace", errno.EACCES, "read-only")],
)
def test_a_failed_save_leaves_the_last_good_file(project, path, monkeypatch, call, code, words):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(SeedeskError, match=words):
        save_project(replace(project, saved=()), path)
    assert_same(load_project(path), project)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_a_private_file_stays_private(project, path):
    path.chmod(0o600)
    save_project(project, path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_kill_during_saving_loses_nothing(project, path):
    keep_saving = (
        "import sys; from seedesk.project.project_file import *\n"
        "project = load_project(sys.argv[1]); print(flush=True)\n"
        "while True: save_project(project, sys.argv[1])"
    )
    for pause in (0.011, 0.037):
        with subprocess.Popen([sys.executable, "-c", keep_saving, path], stdout=subprocess.PIPE) as saver:
            saver.stdout.readline()
            time.sleep(pause)
            saver.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
        assert_same(load_project(path), project)


def test_a_file_that_a_scanner_holds_for_a_moment_is_saved(project, path, monkeypatch):
    swap, held_until = os.replace, time.monotonic() + 0.1

    def scanned(source, target):
        if time.monotonic() < held_until or not tries:
            tries.append(source)
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        swap(source, target)

    tries = []
    monkeypatch.setattr(os, "replace", scanned)
    save_project(replace(project, saved=()), path)
    assert load_project(path).saved == ()


def test_every_issued_number_of_format_1_is_kept_and_saved_again(tmp_path):
    old = Path(__file__).with_name("format-1.seedesk")
    save_project(load_project(old), tmp_path / "new.seedesk")
    revisions = document_of(old)["saved"][0]["revisions"]
    for path in (old, tmp_path / "new.seedesk"):
        rows, (saved,) = seedesk.open_project(path).saved, load_project(path).saved
        for name in ("median", "low", "high", "confidence", "author"):
            assert rows[name].tolist() == [each[name] for each in revisions]
        assert rows[["name", "revision", "actual"]].to_numpy().tolist() == [
            ["Portal", 1, 4800],
            ["Portal", 2, 4800],
        ]
        assert rows.cost.tolist() == [3300 * 95, 5000 * 95]  # the median was priced as it was worded
        for revision, was in zip(saved.revisions, revisions, strict=True):
            assert {p: revision.estimate.effort.percentile(int(p)) for p in was["percentiles"]} == was[
                "percentiles"
            ]
            assert revision.estimate.item.values == was["item"]["values"]
            assert (revision.assumptions, revision.override_reason) == (
                was["assumptions"],
                was["override_reason"],
            )


@pytest.mark.parametrize("reader", ["client", "internal"])
def test_an_unbounded_total_of_format_1_opens_and_prints(tmp_path, reader):
    data = document_of(Path(__file__).with_name("format-1.seedesk"))
    blank = {"name": "", "values": {}, "spreads": {}}
    changes = {"plan": data["plan"], "item": blank, "low": 0.0, "high": None, "percentiles": {"50": 3340.0}}
    data["saved"][0]["revisions"][1] |= changes | {"override": None, "median": 3340.0}
    write_document(path := tmp_path / "old.seedesk", data)
    assert seedesk.open_project(path).saved[["low", "high"]].iloc[1].tolist() == [0, np.inf]
    assert (
        main(["report", str(path), "--issued=Portal", "--for", reader, "-o", str(tmp_path / "a.html")]) == 0
    )
    assert "Customer self-service" in (tmp_path / "a.html").read_text(encoding="utf-8")


def leaves(data, trail=()):
    """The path to each value, with only the first of each list."""
    if isinstance(data, dict | list) and data:
        for key in data if isinstance(data, dict) else [0]:
            yield from leaves(data[key], (*trail, key))
    else:
        yield trail


@pytest.mark.parametrize("released", [False, True])
def test_a_wrong_type_anywhere_is_a_clear_refusal(path, released):
    whole = document_of(Path(__file__).with_name("format-1.seedesk") if released else path)
    # The version is a note, and settings are the method's to check.
    for trail in (each for each in leaves(whole) if not {"saved_by", "settings"} & set(each)):
        data = copy.deepcopy(whole)
        reduce(getitem, trail[:-1], data)[trail[-1]] = [[{"wrong": None}]]
        write_document(path, data)
        with pytest.raises(SeedeskError, match="damaged"):
            load_project(path)
            pytest.fail(f"{trail} is not checked")
