"""Which rows of a later export are new work of a job, whenever the history is reloaded."""

from dataclasses import replace

import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main

COLUMNS = ["Key", "Status", "Estimate (h)", "Spent (h)", "Resolved"]
OLD = [(f"PAY-{i}", "Done", i, i + i % 3 + 0.5, f"2024-01-{i:02}") for i in range(1, 21)]
FIRST = pd.DataFrame([*OLD, *((f"PAY-{i}", "To Do", 8, None, None) for i in (30, 31, 32))], columns=COLUMNS)
LATER = pd.DataFrame(
    [
        *OLD,
        ("PAY-30", "Done", 8, 10, "2024-01-26"),
        ("PAY-31", "To Do", 8, None, None),
        ("PAY-32", "To Do", 8, None, None),
        ("PAY-400", "Done", 3, 7, "2024-01-29"),
        ("PAY-401", "To Do", 3, None, None),
    ],
    columns=COLUMNS,
)


def issued(folder, first, **options):
    """Saved and opened again. PAY-32 was known, and was not offered."""
    first.to_csv(folder / "first.csv", index=False)
    assert main(["train", str(folder / "first.csv"), "-o", str(folder / "team.seedesk")]) == 0
    project = seedesk.open_project(folder / "team.seedesk")
    project.issue("Sprint", project.history.backlog[:2], **options)
    project.save()
    return seedesk.open_project(folder / "team.seedesk")


@pytest.mark.parametrize("reloaded", [False, True])
@pytest.mark.parametrize("columns", [COLUMNS, COLUMNS[:-1]])
@pytest.mark.parametrize("when", [{"day": "2024-01-25"}, {"start": "2024-01-25", "people": 1}])
def test_new_work_counts_before_and_after_a_reload_and_from_the_start(tmp_path, reloaded, columns, when):
    project = issued(tmp_path, FIRST[columns], **when)
    if reloaded:
        project._project = replace(project._project, history=seedesk.read_history(LATER[columns]))
    progress = project.update("Sprint", LATER[columns], day="2024-01-31")
    assert progress.lines.name.tolist() == ["PAY-30", "PAY-31", "PAY-400", "PAY-401"]
    assert progress.spent == 17


def test_a_job_of_an_older_file_goes_by_the_history_as_it_is(tmp_path):
    project = issued(tmp_path, FIRST, day="2024-01-25")
    (job,) = project._project.saved
    project._project = replace(project._project, saved=(replace(job, known_work=None),))
    assert project.update("Sprint", LATER, day="2024-01-31").spent == 17


@pytest.mark.parametrize("spent", [None, 2])
def test_a_clients_report_counts_a_cancelled_task_neither_as_finished_nor_as_to_do(tmp_path, spent):
    project = issued(tmp_path, FIRST, day="2024-01-25")
    rows = pd.DataFrame({"Key": ["PAY-30", "PAY-31"], "Status": ["Done", "Cancelled"], "Spent": [10, spent]})
    project.update("Sprint", rows, day="2024-01-31")
    project.save()
    path, out = str(tmp_path / "team.seedesk"), tmp_path / "status.html"
    assert main(["report", path, "--issued", "Sprint", "--progress", "--for", "client", "-o", str(out)]) == 0
    text = out.read_text(encoding="utf-8")
    assert "1 of 1" in text and "Not needed" in text
