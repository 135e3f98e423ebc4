import shutil
from dataclasses import replace

import pytest

from seedesk.cli.main import main
from seedesk.history.edits import with_value, without_rows
from seedesk.plans.costing import Costing
from seedesk.project.document import Document
from seedesk.project.project_file import load_project, save_project
from tests.histories import projects


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "bids").mkdir()
    monkeypatch.chdir(folder)
    projects(12).to_csv("past.csv", index=False)
    projects(12).to_excel("past.xlsx", index=False)
    projects(2, seed=1).drop(columns="Effort").to_csv("new.csv", index=False)
    assert (
        main(["train", "past.csv", "-o", "p.seedesk"]) == main(["train", "past.xlsx", "-o", "x.seedesk"]) == 0
    )
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        "estimate p.seedesk new.csv -o past.csv",
        "estimate p.seedesk new.csv -o new.csv",
        "estimate past.csv new.csv -o past.csv",
        "backtest p.seedesk --method linear -o past.csv",
        "report x.seedesk new.csv -o past.xlsx",
    ],
)
def test_no_command_replaces_what_the_work_was_read_from(folder, monkeypatch, capsys, command, moved):
    if moved:
        monkeypatch.chdir(folder := shutil.copytree(folder, folder.with_name("copy")))
    before = contents(folder)
    assert main(command.split()) == 1
    assert "would be overwritten" in capsys.readouterr().err and contents(folder) == before


def test_the_table_of_details_is_an_input_too(folder):
    project = load_project("p.seedesk")
    save_project(
        replace(project, recipe=replace(project.recipe, details=str(folder / "past.xlsx"))), "p.seedesk"
    )
    assert main(["estimate", "p.seedesk", "new.csv", "-o", "past.xlsx"]) == 1


@pytest.mark.parametrize(
    "edit",
    [
        lambda project: {"history": with_value(project.history, 3, "Size", 77.0)},
        lambda project: {"history": without_rows(project.history, [3])},
        lambda project: {"costing": Costing(90)},
        lambda project: {"model": replace(project.model, method="knn")},
    ],
    ids=["corrected cell", "deleted row", "rate", "method"],
)
def test_training_again_drops_no_edit(folder, capsys, edit):
    document = Document(load_project("p.seedesk"), "p", unsaved=False)
    document.edit("edit", replace(document.project, **edit(document.project)))
    content = save_project(document.project, "p.seedesk")
    assert main(["train", "past.csv", "-o", "p.seedesk"]) == 1
    assert "would be lost" in capsys.readouterr().err and (folder / "p.seedesk").read_bytes() == content


def test_training_again_on_a_longer_spreadsheet_is_routine_and_keeps_the_method(folder):
    assert main(["train", "p.seedesk", "--method", "linear", "-o", "p.seedesk"]) == 0
    projects(15).to_csv("past.csv", index=False)
    assert main(["train", "past.csv", "-o", "p.seedesk"]) == 0
    project = load_project("p.seedesk")
    assert (len(project.history.table), project.model.method) == (15, "linear")
