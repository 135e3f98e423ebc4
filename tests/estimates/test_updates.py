"""Following a job from Python and the command line."""

from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main
from seedesk.plans.updates import LineStatus
from tests.cli.test_bid import FIRM, OPTIONS, PACKAGES

OWN = pd.DataFrame({"Name": ["Design", "Build", "Test"], "Own hours": [100, 300, 100]})


def opened(history, path):
    assert main(["train", str(history), "-o", str(path)]) == 0
    return seedesk.open_project(path)


@pytest.fixture
def firm(tmp_path):
    project = opened(FIRM, tmp_path / "firm.seedesk")
    project.issue(
        "Housing", PACKAGES, day="2021-01-15", deadline="2021-09-30", **OPTIONS | {"start": "2021-02-01"}
    )
    return project


def spent(**hours):
    return pd.DataFrame({"Name": list(hours), "Spent": list(hours.values())})


def test_a_job_is_followed_to_its_end_and_no_issued_number_moves(firm, tmp_path):
    issued = firm.saved
    first = firm.update("Housing", spent(WP1=300, WP2=100), day="2021-03-01")
    rows = spent(WP1=900, WP2=1200, WP3=700).assign(Finished=["yes", "yes", ""])
    second = firm.update("Housing", rows, day="2021-05-03")
    assert (first.spent, second.spent) == (400, 2800)
    assert second.lines["median"].tolist()[:2] == pytest.approx([900, 1200]) and second.lines.low[2] > 700
    widths = second.updates.high - second.updates.low
    assert widths[1] < widths[0] and second.finish_p50 > date(2021, 5, 3)
    rows = spent(WP3=800, WP4=300, WP5=400, WP6=0).assign(Status="Done")
    last = firm.update("Housing", rows, day="2021-07-01")
    assert last.effort.interval(0.8) == pytest.approx((3600, 3600)) and last.left == pytest.approx(
        0, abs=1e-3
    )
    assert (last.within_bid, last.loss_chance, last.finish_p80) == (1, 0, date(2021, 7, 1))
    firm.save()
    again = seedesk.open_project(tmp_path / "firm.seedesk")
    pd.testing.assert_frame_equal(again.saved, issued)
    pd.testing.assert_frame_equal(again.progress("housing").updates, last.updates)
    assert len(again.history.table) == len(seedesk.read_history(FIRM).table)


def test_earned_value_cost_and_date_agree_with_a_sum_by_hand(firm):
    firm.issue("Own", OWN, day="2021-01-15", rate=10, per="hours", price=9000, start="2021-02-01", people=1)
    rows = spent(Design=160).assign(Finished="yes")
    progress = firm.update("Own", rows, day="2021-02-26")
    assert progress.earned_value == pytest.approx(500 / (100 / 160))
    assert progress.cost[0] == pytest.approx(10 * progress.effort.median)
    days = -(-progress.left // 8)  # four weeks at the planned 40 hours
    assert progress.finish_p50 == (pd.Timestamp("2021-02-26") + pd.offsets.BDay(int(days))).date()
    slow = firm.update("Own", rows, day="2021-03-26")
    assert (slow.finish_p50 - slow.day).days > 1.2 * (progress.finish_p50 - progress.day).days


@pytest.mark.parametrize(
    ("rows", "day", "words"),
    [
        (spent(WP1=200), "2021-04-01", "Less is spent on “WP1 Customer portal”"),
        (spent(WP1=400), "2021-02-01", "before the last one"),
        (spent(Other=400), "2021-04-01", "No row has the name"),
        (spent(WP1=-4), "2021-04-01", "WP1 Customer portal.*not below 0"),
        (spent(WP1=400).assign(**{"% done": 130}), "2021-04-01", "between 0 and 100%"),
        (pd.DataFrame({"Name": ["WP1"], "Colour": ["Red"]}), "2021-04-01", "Head a column Spent"),
        (400, "2021-04-01", "several lines"),
    ],
)
def test_a_bad_update_is_refused_and_loses_nothing(firm, rows, day, words):
    before = firm.update("Housing", spent(WP1=300), day="2021-03-01")
    with pytest.raises(seedesk.SeedeskError, match=words):
        firm.update("Housing", rows, day=day)
    assert firm.progress("Housing").standing is before.standing


def test_an_update_can_be_corrected_and_undone(firm):
    firm.update("Housing", spent(WP1=300), day="2021-03-01")
    assert firm.update("Housing", spent(WP1=200), day="2021-04-01", correct=True).spent == 200
    firm.undo_update("Housing")
    assert firm.progress("Housing").spent == 300


def test_a_revision_keeps_what_its_lines_have_spent_and_what_a_removed_one_did(firm):
    firm.issue("Own", OWN, day="2021-01-15")
    firm.update("Own", spent(Design=50, Test=20), day="2021-03-01")
    firm.issue("Own", OWN.iloc[[1, 0]], day="2021-03-02")
    lines = firm.update("Own", spent(Build=5), day="2021-04-01").lines
    assert lines[["name", "spent", "added"]].values.tolist() == [
        ["Build", 5, False],
        ["Design", 50, False],
        ["Test", 20, True],
    ]


LOG = """User,Client,Project,Task,Description,Start date,Start time,End time,Duration
A,C,Own,Design,,2021-02-01,09:00:00,13:30:00,04:30:00
B,C,Own,design,,2021-02-02,09:00:00,11:00:00,02:00:00
A,C,Own,Meetings,,2021-02-02,09:00:00,10:00:00,01:00:00
A,C,Own,,,2021-02-03,09:00:00,09:30:00,00:30:00
A,D,Shop,Design,,2021-02-03,09:00:00,17:00:00,08:00:00
A,D,Shop,Support,,2021-02-04,09:00:00,17:00:00,08:00:00
"""


def test_a_time_log_is_added_up_without_the_hours_of_other_jobs(firm, tmp_path):
    (log := tmp_path / "log.csv").write_text(LOG)
    firm.issue("Own", OWN, day="2021-01-15")
    progress = firm.update("Own", log, day="2021-02-05")
    assert dict(progress.lines[["name", "spent"]].values) == {
        "Design": 6.5,
        "Build": 0,
        "Test": 0,
        "Meetings": 1,
        "Unnamed work": 0.5,
    }
    assert [notice.code for notice in progress.notices] == ["added-scope", "other-work", "columns-read"]
    firm.issue("Third", OWN, day="2021-01-15")
    with pytest.raises(seedesk.SeedeskError, match="“Design” is booked under “Own” and “Shop”"):
        firm.update("Third", log)
    firm.issue("Shop", OWN.assign(Name="All of it")[:1], day="2021-01-15")
    assert firm.update("Shop", log, day="2021-02-05").spent == 16


def jira(rows):
    columns = [
        "Summary",
        "Issue key",
        "Issue Type",
        "Status",
        "Created",
        "Resolved",
        "Original Estimate",
        "Remaining Estimate",
        "Time Spent",
    ]
    return pd.DataFrame(rows, columns=columns)


def test_a_fresh_tracker_export_gives_progress_and_added_scope_but_no_old_work(tmp_path):
    hour = 3600
    old = [
        (
            f"Old {i}",
            f"J-{i}",
            "Task",
            "Done",
            "2026-01-05",
            f"2026-02-{i:02}",
            i * hour,
            0,
            (i + i % 3) * hour,
        )
        for i in range(1, 28)
    ]
    backlog = [
        (f"Next {i}", f"J-{i}", "Task", "To Do", "2026-03-01", "", 8 * hour, 8 * hour, None)
        for i in range(30, 34)
    ]
    jira(old + backlog).to_csv(tmp_path / "before.csv", index=False)
    project = opened(tmp_path / "before.csv", tmp_path / "team.seedesk")
    project.issue("Sprint", project.history.unfinished[:3], day="2026-03-02")
    fresh = [
        ("Reworded", "J-30", "Task", "Done", "2026-03-01", "2026-03-05", 8 * hour, 0, 10 * hour),
        ("Next 31", "J-31", "Task", "In Progress", "2026-03-01", "", 8 * hour, 0, 9 * hour),
        *backlog[2:],
        ("Surprise", "J-40", "Task", "To Do", "2026-03-04", "", 20 * hour, 20 * hour, None),
    ]
    jira(old + fresh).to_csv(tmp_path / "after.csv", index=False)
    lines = project.update("Sprint", tmp_path / "after.csv", day="2026-03-06").lines
    assert lines[["name", "spent", "finished", "added"]].values.tolist() == [
        ["J-30 · Next 30", 10, True, False],
        ["J-31 · Next 31", 9, False, False],
        ["J-32 · Next 32", 0, False, False],
        ["J-40 · Surprise", 0, False, True],
    ]
    assert lines["median"][1] > 9 and 15 < lines["median"][3] < 30


def test_saving_never_replaces_work_that_it_has_not_seen(firm, tmp_path):
    other = seedesk.open_project(tmp_path / "firm.seedesk")
    firm.save()
    for path in (None, tmp_path / "firm.seedesk"):
        with pytest.raises(seedesk.SeedeskError, match="has changed since"):
            other.save(path)
    other.issue("Own", OWN)
    other.save(tmp_path / "copy.seedesk")
    with pytest.raises(seedesk.SeedeskError, match=r"copy\.seedesk"):
        firm.save(tmp_path / "copy.seedesk")


def test_the_command_gives_the_figures_of_python_and_both_status_reports(firm, tmp_path, capsys):
    firm.save(path := str(tmp_path / "firm.seedesk"))
    (sheet := tmp_path / "hours.csv").write_text(
        "Package;Hours so far;% done\nWP1;412,5;40%\nSecret extra;12;\n"
    )
    capsys.readouterr()
    assert main(["update", path, "Housing", str(sheet), "--day", "2021-03-01"]) == 0
    progress = firm.update("Housing", sheet, day="2021-03-01")
    assert capsys.readouterr().out == f"{progress!r}\n" and progress.spent == 424.5
    texts = {}
    for reader in ("client", "internal"):
        out = tmp_path / f"{reader}.html"
        assert (
            main(["report", path, "--issued", "Housing", "--progress", "--for", reader, "-o", str(out)]) == 0
        )
        texts[reader] = Path(out).read_text(encoding="utf-8")
    assert "WP1 Customer portal" in texts["client"] and str(progress.finish_p80) in texts["client"]
    for private in ("Secret extra", "WP6", "412.5", "£", "Earned value", "hours"):
        assert private in texts["internal"] and private not in texts["client"]
    sheet.write_text("Package,Spent\nWP1,3\n")
    assert main(["update", path, "Housing", str(sheet), "--day", "2021-03-08"]) == 1
    assert "--correct" in capsys.readouterr().err
    assert main(["update", path, "Housing", "--undo"]) == 0 and main(["update", path, "Housing"]) == 1


MIXED = pd.DataFrame(
    {
        "Name": ["Phase 1 testing", "Build", "Travel"],
        "Group": ["Core", "Core", ""],
        "Own hours": [100, 300, None],
        "Expenses": [None, None, 2000],
    }
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Spent\nBuild,50\nTravel,1500", LineStatus(50)),
        ("Name,Spent (€),Hours\nBuild,4000,50", LineStatus(50)),
        ("Name,Spent\nCore,50\nBuild,50", LineStatus(50)),
        ("Name,Spent (days),Left\nBuild,5,10", LineStatus(40, left=80)),
        ("Name,Spent,Status\nBuild,50,Nearly done", LineStatus(50)),
        ("Name,Spent,Finished\nBuild,50,2021-02-20\nTravel,,", LineStatus(50, True)),
        ("Name,Spent,% done\nBuild,50,40\nTravel,,done", LineStatus(50, done=0.4)),
        (
            "Date,Task,Hours,Left,Finished\n2021-02-02,Build,5,80,\n2021-02-01,Build,6,90,\n2021-02-03,Build,7,70,yes"
            "\n2021-09-01,Build,8,,",
            LineStatus(18, True, left=70),
        ),
    ],
)
def test_sheets_as_people_write_them(firm, tmp_path, text, expected):
    (sheet := tmp_path / "update.csv").write_text(text, encoding="utf-8")
    firm.issue("Mixed", MIXED, day="2021-01-15")
    update = firm.update("Mixed", sheet, day="2021-03-01").standing.update
    assert update.statuses[1] == expected and update.spent == expected.spent and not update.added


def test_a_log_of_the_last_week_adds_on_and_a_phase_is_no_code(firm):
    firm.issue("Mixed", MIXED, day="2021-01-15")
    firm.update("Mixed", spent(Build=16), day="2021-03-01")
    week = pd.DataFrame({"Date": "2021-03-04", "Task": ["Build", "Build", "Phase 1 workshops"], "Hours": 9})
    for _ in range(2):
        assert firm.update("Mixed", week, day="2021-03-08").lines.spent.tolist() == [0, 34, 0, 9]


def test_a_reworded_line_is_the_same_line_and_a_removed_one_has_no_more_to_come(firm):
    firm.issue("Own", OWN, day="2021-01-15")
    firm.update("Own", spent(Build=50, Test=20), day="2021-03-01")
    changes = firm.issue("Own", OWN[:2].assign(Name=["Design", "Back end"]), day="2021-03-02").changes
    assert changes.lines.changed.tolist() == ["", "", "Removed"]
    lines = firm.update("Own", spent(Design=5), day="2021-04-01").lines
    assert lines[["name", "spent", "finished"]].values.tolist()[1:] == [
        ["Back end", 50, False],
        ["Test", 20, True],
    ]


def test_lines_of_one_name_keep_it_and_are_told_apart(firm):
    lines = pd.DataFrame({"Name": ["Build", "Test"] * 3, "Group": [*"AABBCC"], "Own hours": range(10, 16)})
    assert firm.issue("Twins", lines, day="2021-01-15").lines.name.tolist() == ["Build", "Test"] * 3
    rows = pd.DataFrame({"Name": "Test", "Group": ["C", "A"], "Spent": [7, 5]})
    assert firm.update("Twins", rows, day="2021-03-01").lines.spent.tolist() == [0, 5, 0, 0, 0, 7]
    with pytest.raises(seedesk.SeedeskError, match="Several lines are called “Test”"):
        firm.update("Twins", rows.drop(columns="Group"), day="2021-03-02")


def test_work_that_is_done_with_no_hours_booked_was_not_free(firm):
    firm.issue("Own", OWN, day="2021-01-15")
    rows = pd.DataFrame({"Name": ["Design", "Test"], "Status": ["Done", "Cancelled"]})
    progress = firm.update("Own", rows, day="2021-03-01")
    assert (progress.effort.median, progress.left) == pytest.approx((400, 300))


def test_a_program_may_date_an_update_ahead_but_not_by_a_wrong_century(firm):
    tomorrow = date.today() + timedelta(1)
    with pytest.raises(seedesk.SeedeskError, match="Check the year"):
        firm.update("Housing", spent(WP1=300), day="2202-01-01")
    assert firm.update("Housing", spent(WP1=300), day=tomorrow).day == tomorrow
