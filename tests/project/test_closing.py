"""Closing jobs into a history, from Python and the command line."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest

import seedesk
from seedesk.api.projects import OpenedProject
from seedesk.cli.main import main
from seedesk.estimates.closing import Closing
from seedesk.estimates.issued import with_issued
from seedesk.history.columns import Kind
from seedesk.history.edits import with_project, with_value
from seedesk.importing.twins import keeping_added
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.finishing import closed
from seedesk.project.project import Project
from seedesk.project.project_file import load_project
from seedesk.wording.charts.narrowing import narrowing_chart
from seedesk.wording.display import Display
from seedesk.wording.own_record import money_table
from tests.bidding import estimated, sized
from tests.histories import COLUMNS, history, history_of, projects

DAY = "2022-05-06"


def with_job(past, *lines, name="Job", one_project=True, **options):
    project = OpenedProject(Project(past, plan=Plan(name, lines, one_project=one_project, client="Acme")))
    project.issue(name, day="2022-01-01", **options)
    return project


def spent(**hours):
    return pd.DataFrame({"Name": [*hours], "Hours spent": [*hours.values()]})


def codes(notices):
    return [notice.code for notice in notices]


def reloaded(project, new):
    return OpenedProject(replace(project._project, history=keeping_added(project.history, new)))


def test_a_name_is_not_written_into_a_column_of_dates():
    table = projects(20).assign(Project=pd.date_range("2020-01-01", periods=20))
    past = history_of(table, [replace(c, kind=Kind.DATE) if c.name == "Project" else c for c in COLUMNS])
    project = with_job(past, sized(300))._project
    done = closed(project, project.saved[0], 900.0, Closing(date(2022, 5, 6)))
    assert done.history.table.Effort.iloc[-1] == 900 and pd.isna(done.history.table.Project.iloc[-1])


def tracker(tmp_path, *more):
    rows = [
        (f"APP-{i}", f"Old {i}", f"Epic {i % 5}", "Done", 4 + i % 7, 5 + i % 9, f"2021-{1 + i % 12:02}-10")
        for i in range(1, 61)
    ]
    headings = ["Issue key", "Summary", "Epic", "Status", "Estimate (h)", "Hours spent", "Resolved"]
    pd.DataFrame([*rows, *more], columns=headings).to_csv(tmp_path / "tasks.csv", index=False)
    return seedesk.read_history(tmp_path / "tasks.csv", group="Epic")


def task(name, hours):
    return Item(name, {"Estimate (h)": float(hours)})


def test_parts_become_one_row_of_the_work_that_was_done():
    lines = (
        sized(100, "Front"),
        sized(200, "Back"),
        sized(50, "Dropped"),
        replace(sized(70, "Risk"), chance=0.3),
    )
    project = with_job(history(), *lines, Item("Training", effort=(40, 40, 40)))
    issued = project.saved.drop(columns="actual")
    project.close("job", spent(Front=1000, Back=2500, Training=60, Extra=140), day=DAY)
    assert project.history.table.iloc[30:][["Project", "Size", "Effort"]].values.tolist() == [
        ["Job", 300, 3700]
    ]
    pd.testing.assert_frame_equal(project.saved.drop(columns="actual"), issued)
    project.reopen("Job")
    pd.testing.assert_frame_equal(project.history.records, history().records)
    assert project.saved.actual.isna().all() and not project.history.added
    project.close("Job")
    assert project.history.table.Effort.iloc[-1] == 3700


def test_a_size_that_describes_little_of_the_work_is_left_blank():
    project = with_job(history(), sized(10, "App"), Item("Migration", effort=(3000, 3000, 3000)))
    assert "unsized" in codes(project.close("Job", 3400))
    assert project.history.table.iloc[-1].isna().Size


def test_separate_projects_become_separate_rows_but_only_with_their_own_efforts():
    project = with_job(
        history(), sized(100, "A"), sized(200, "B"), Item("PM", effort=(9, 9, 9)), one_project=False
    )
    assert codes(project.close("Job", 4000)) == ["needs-lines-projects"] and len(project.history.table) == 30
    project.reopen("Job")
    assert codes(project.close("Job", spent(A=1000, B=3000, PM=10))) == [
        "added",
        "no-projects",
        "columns-read",
    ]
    rows = project.history.table.iloc[30:][["Project", "Size", "Effort"]]
    assert rows.values.tolist() == [["A", 100, 1000], ["B", 200, 3000]]


@pytest.mark.parametrize("effort", [3000.0, 3900.0])
def test_a_job_is_counted_once_whenever_the_spreadsheet_gets_it(effort):
    later = replace(with_project(history(), {"Project": "ACME  portal", "Effort": effort}), added=frozenset())
    project = with_job(history(), sized(100), name="Acme Portal")
    project.close("acme portal", 3000)
    assert len(reloaded(project, history()).history.table) == 31
    after = reloaded(project, later)
    assert after.history is later
    after.reopen("Acme Portal")
    assert after.history is later
    told = codes(after.close("Acme Portal", 3000))
    assert after.history is later and told[:2] == ["has-it", "differs" if effort > 3000 else "unfinished"]


def test_an_old_project_of_the_same_name_is_another_project():
    table = projects(30).assign(Finished=pd.date_range("2012-01-01", periods=30, freq="MS"))
    table.loc[3, "Project"] = "Website"
    past = seedesk.read_history(table)
    project = with_job(past, sized(100), name=table.Project[3])
    project.close(table.Project[3], table.Effort[3] * 2, day=DAY)
    assert project.history.table.Finished.iloc[-1] == pd.Timestamp(DAY)
    after = reloaded(project, past)
    assert len(after.history.table) == 31
    after.reopen(table.Project[3])
    assert after.history.table.Effort.tolist() == table.Effort.tolist()


def test_a_waiting_row_is_completed_and_waits_again():
    past = with_value(history(), 5, "Effort", None)
    project = with_job(past, sized(100, past.records.Project[5]))
    project.close("Job", 777)
    assert len(project.history.records) == 30 and project.history.records.Effort[5] == 777
    project.reopen("Job")
    pd.testing.assert_frame_equal(project.history.records, past.records)


def test_a_row_that_was_renamed_since_still_goes_with_its_job():
    project = with_job(history(), sized(100))
    project.close("Job", 777)
    project = OpenedProject(
        replace(project._project, history=with_value(project.history, 32, "Project", "X"))
    )
    project.reopen("Job")
    assert len(project.history.records) == 30


def test_a_look_alike_in_the_history_is_not_taken_for_this_project():
    row = history(20).table.iloc[0]
    issued = estimated(seedesk.train(history(20)), Item("", {"Size": float(row["Size"])}))
    saved = with_issued((), issued, "New", date.today())
    for past in (history(20), history_of(projects(20).drop(columns="Project"), COLUMNS[1:])):
        done = closed(Project(past, saved=saved), saved[0], row["Effort"], Closing(date.today()))
        assert len(keeping_added(done.history, past).table) == 21
        project = OpenedProject(Project(done.history, saved=done.saved))
        project.reopen("New")
        pd.testing.assert_frame_equal(project.history.records, past.records)


def test_a_history_of_numbered_projects_counts_a_named_job_once():
    table = projects(20).assign(Project=range(100, 120)).astype({"Project": float})
    columns = [replace(COLUMNS[0], kind=Kind.NUMERIC), *COLUMNS[1:]]
    last = Item("", table.iloc[-1][["Size", "Complexity", "Platform"]].to_dict())
    project = with_job(history_of(table[:-2], columns), last)
    project.close("Job", table.Effort[19])
    caught_up, behind = (reloaded(project, history_of(table[:end], columns)) for end in (20, 19))
    assert len(caught_up.history.table) == len(behind.history.table) == 20
    behind.reopen("Job")
    caught_up.reopen("Job")
    assert len(behind.history.table) == 19 and "has-it" in codes(caught_up.close("Job"))


def test_tasks_join_a_tracker_s_history_once(tmp_path):
    running = ("APP-61", "Log in", "Epic 1", "In Progress", 8, 3, None)
    past = tracker(tmp_path, running)
    lines = (
        task("APP-61 · Log in", 8),
        task("APP-62 · Log out", 4),
        task("Write docs", 6),
        task("APP-7 · Old 7", 4),
    )
    project = with_job(past, *lines, one_project=None)
    hours = {"APP-61": 11, "APP-62": 5, "Write docs": 9, "APP-7": 12}
    assert codes(project.close("Job", spent(**hours), day=DAY)) == ["added", "has-it", "columns-read"]
    new = project.history.table.iloc[60:]
    assert new[["Issue key", "Epic", "Hours spent"]].values.tolist() == [
        ["APP-61", "Epic 1", 11],
        ["APP-62", "Job", 5],
        ["Write docs", "Job", 9],
    ]
    assert reloaded(project, past).history.table["Hours spent"][60:].tolist() == [11, 5, 9]
    done = [
        (key, title, "Epic 9", "Done", 8, effort, DAY)
        for key, title, effort in [
            ("APP-61", "Log in", 11),
            ("APP-62", "Sign out", 7),
            ("APP-63", "write  docs", 9),
        ]
    ]
    assert len(reloaded(project, tracker(tmp_path, *done)).history.table) == 63
    project.reopen("Job")
    pd.testing.assert_frame_equal(project.history.records, past.records)


def test_two_jobs_can_each_have_a_task_of_one_name(tmp_path):
    past = tracker(tmp_path)
    project = with_job(past, task("Testing", 8), task("WP-1", 8), one_project=None)
    project.issue("Next", pd.DataFrame({"Issue key": ["Testing", "WP-1"], "Estimate (h)": [8, 8]}))
    for name in ("Job", "Next"):
        project.close(name, spent(**{"Testing": 8, "WP-1": 8}))
    project = reloaded(project, tracker(tmp_path, ("APP-70", "Other", "Epic 1", "Done", 8, 8, DAY)))
    assert project.history.table.Epic[61:].tolist() == ["Job", "Job", "Next", "Next"]
    project.reopen("Job")
    assert project.history.table.Epic[61:].tolist() == ["Next", "Next"]
    assert "Job" not in project.history.column("Epic").levels


def test_hours_so_far_close_nothing_and_bad_figures_lose_nothing():
    project = with_job(history(), sized(100))
    for wrong in (
        {},
        {"actual": 0},
        {"actual": float("nan")},
        {"actual": 5, "cost": -1},
        {"actual": 5, "cost": "x"},
    ):
        with pytest.raises(seedesk.SeedeskError):
            project.close("Job", **wrong)
    project.update("Job", 900)
    assert project.outcomes.empty and project.outcome_totals.empty and len(project.history.table) == 30
    assert "below-spent" in codes(project.close("Job", 800))
    for refused in (
        lambda: project.close("Job", 1),
        lambda: project.update("Job", 950),
        lambda: project.issue("Job"),
    ):
        with pytest.raises(seedesk.SeedeskError, match="closed"):
            refused()


def test_an_actual_of_format_1_is_kept_and_can_go_into_the_history():
    project = OpenedProject(load_project(Path(__file__).with_name("format-1.seedesk")))
    job, before = project.outcomes.iloc[0], len(project.history.table)
    assert job.actual == 4800
    project.close(job["name"])
    assert project.history.table[project.history.effort].iloc[before:].tolist() == [4800]


def test_a_firm_with_nothing_closes_three_jobs_in_python(tmp_path):
    project, medians = seedesk.new_project(), []
    probe = pd.DataFrame({"Name": ["All"], "Own estimate": [400]})
    for i, column in enumerate(["Own hours", "Own estimate", "Own estimate"]):
        medians.append(project.bid("Probe", probe).effort.median)
        lines = pd.DataFrame({"Name": ["Design", "Build"], column: [100, 300]})
        project.issue(f"Job {i}", lines, rate=50, price=40_000, currency="€", day="2022-01-10")
        project.update(f"Job {i}", spent(Design=150), day="2022-02-01")
        project.close(
            f"Job {i}", spent(Design=200, Build=600), day=f"{2022 + i}-03-01", invoiced=50_000 if i else None
        )
        project.save(tmp_path / "firm.seedesk")
        project = seedesk.open_project(tmp_path / "firm.seedesk")
    medians.append(project.bid("Probe", probe).effort.median)
    assert medians == sorted(set(medians))
    assert project.history.table[["Own estimate", "Effort"]].values.tolist() == [[400, 800]] * 3
    record = project.own_record()
    assert (record.index.tolist(), set(record.took), project.own_trend) == (
        [2022, 2023, 2024],
        {2},
        "unclear",
    )
    assert project.outcomes.actual_margin.tolist() == pytest.approx([0, 0.2, 0.2])
    total = project.outcome_totals.loc["€"]
    assert total[["jobs", "price", "invoiced", "actual_cost"]].tolist() == [3, 120_000, 140_000, 120_000]
    assert total.actual_margin == pytest.approx(1 / 7)
    theirs = pd.DataFrame(
        {"Name": ["job 0", "Older"], "Estimated hours": [400, 90], "Actual hours": [810, 100]}
    )
    assert reloaded(project, seedesk.read_history(theirs)).history.table["Actual hours"].tolist() == [
        810,
        100,
        800,
        800,
    ]


def test_the_commands_close_reopen_and_print_the_record(tmp_path, capsys):
    path = str(tmp_path / "firm.seedesk")
    with_job(history(), sized(100), rate=50, price=200_000).save(path)
    assert main(["close", path, "Job"]) == 1
    assert main(["close", path, "Job", "--actual", "2000", "--cost", "150000", "--day", DAY]) == 0
    assert main(["track-record", path, "--by", "client"]) == 0
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("as one project", "Acme", "150,000", "25%"))
    assert (
        main(["track-record", path, "--csv", "--show", "bids"]) == 0
        and "Job,Acme,2022-05-06" in capsys.readouterr().out
    )
    assert main(["track-record", path, "--by", "colour"]) == 1 and "Platform" in capsys.readouterr().err
    assert main(["close", path, "Job", "--reopen"]) == 0
    assert len(seedesk.open_project(path).history.table) == 30
    assert main(["track-record", path]) == 0


def test_a_firm_with_nothing_closes_three_jobs_on_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"Name": ["Design", "Build"], "Own estimate": [100, 300]}).to_csv("lines.csv", index=False)
    spent(Design=200, Build=600).to_csv("hours.csv", index=False)
    assert main(["new", "firm.seedesk"]) == 0
    for name in "ABC":
        for words in (
            f"bid firm.seedesk lines.csv --one-project --plan {name} --issue --rate 50 --price 50000",
            f"update firm.seedesk {name} hours.csv",
            f"close firm.seedesk {name}",
        ):
            assert main(words.split()) == 0
    assert main(["track-record", "firm.seedesk"]) == 0
    printed = capsys.readouterr().out
    assert "Your own 3 estimates typically missed by 50%." in printed and "All 3 jobs" in printed
    assert seedesk.open_project("firm.seedesk").saved["median"].diff()[1:].gt(0).all()


def test_the_sizes_of_a_first_job_add_up():
    project = seedesk.new_project(size="function points")
    for name in "ABCD":
        project.issue(
            name, pd.DataFrame({"Name": ["X", "Y"], "Function points": [100, 50]}), one_project=True
        )
        project.close(name, 1500)
    assert project.history.table["Function points"].tolist() == [150] * 4


def ticked(**hours):
    return spent(**hours).assign(Finished="yes")


@pytest.mark.parametrize("as_update", [True, False])
def test_a_finished_line_with_no_hours_is_not_free_work(as_update):
    project = with_job(history(), sized(100, "Front"), sized(200, "Back"), rate=50)
    rows, back = ticked(Front=1000, Back=None), project.issued("Job").estimate.lines[1].median
    if as_update:
        back = project.update("Job", rows, day=DAY).effort.median - 1000
    assert "unbooked" in codes(project.close("Job", None if as_update else rows, day=DAY))
    assert project.outcomes.actual_cost[0] == pytest.approx(50 * (1000 + back), rel=0.02)
    assert project.history.table.iloc[-1][["Size", "Effort"]].tolist() == [100, 1000]
    project.reopen("Job")
    assert "unbooked" not in codes(project.close("Job", 3456))
    assert project.history.table.iloc[-1][["Size", "Effort"]].tolist() == [300, 3456]


@pytest.mark.parametrize("updated_first", [True, False])
def test_a_task_that_is_carried_over_is_no_finished_task(tmp_path, updated_first):
    project = with_job(tracker(tmp_path), task("APP-61 · In", 8), task("APP-62 · Out", 30), one_project=None)
    fresh = tracker(
        tmp_path,
        ("APP-61", "In", "Epic 1", "Done", 8, 9, DAY),
        ("APP-62", "Out", "Epic 1", "In Progress", 30, 2, None),
    )
    if updated_first:
        project.update("Job", tmp_path / "tasks.csv", day=DAY)
    assert "carried-over" in codes(project.close("Job", tmp_path / "tasks.csv", day=DAY))
    assert project.saved.actual[0] == 11
    for past in (project.history, reloaded(project, fresh).history):
        assert past.table["Issue key"][60:].tolist() == ["APP-61"]


def test_a_last_sheet_of_hours_alone_finishes_every_task(tmp_path):
    project = with_job(tracker(tmp_path), task("In", 8), task("Out", 30), one_project=None)
    project.update("Job", ticked(In=9), day="2022-02-01")
    project.close("Job", spent(In=9, Out=33), day=DAY)
    assert project.history.table["Hours spent"][60:].tolist() == [9, 33]


@pytest.mark.parametrize(
    ("name", "effort", "is_same"),
    [
        ("Housing repair portal", 3100, True),
        ("Housing Repairs Portal (phase 1)", 3000, True),
        ("NG-2410 Portal, housing repairs", 2900, True),
        ("Repairs portal", 3200, True),
        ("Housing repairs portal 2", 3000, False),
        ("Housing repairs app", 3000, False),
        ("Housing repairs portal support", 400, False),
        ("Portal", 3200, False),
    ],
)
def test_a_slightly_different_name_in_the_spreadsheet_is_the_same_job(name, effort, is_same):
    later = replace(with_project(history(), {"Project": name, "Effort": effort}), added=frozenset())
    project = with_job(history(), sized(100), name=(job := "Housing repairs portal"))
    project.close(job, 3000)
    after = reloaded(project, later)
    assert len(after.history.table) == 32 - is_same
    assert after.own_record("client").estimates.to_dict() == {"Acme": 1}
    after.reopen(job)
    after.close(job, 3000)
    assert len(after.history.table) == 32 - is_same


def test_a_like_name_that_was_there_before_is_not_the_job_at_a_reload():
    past = replace(with_project(history(), {"Project": "Acme web shop", "Effort": 3000}), added=frozenset())
    ours = with_project(past, {"Project": "Web shop", "Effort": 3000})
    assert len(keeping_added(ours, past).table) == 32


def test_a_job_cannot_have_finished_in_the_future():
    project, tomorrow = with_job(history(), sized(100)), date.today() + timedelta(1)
    with pytest.raises(seedesk.SeedeskError, match="in the future"):
        project.close("Job", 900, day=tomorrow)
    project.update("Job", ticked(Job=900))
    project.close("Job")
    assert project.outcomes.finished[0] == pd.Timestamp(date.today())


@pytest.mark.parametrize(
    ("effort", "size", "finished", "is_same"),
    [
        (3127, 140, "2022-09-30", True),  # its very hours
        (3150, 140, "2022-05-31", True),  # nearly its hours, in that month
        (3300, 100, "2022-05-31", True),  # its size, in that month
        (3300, 140, "2022-05-31", False),
        (3150, 140, "2022-09-30", False),
        (4000, 100, DAY, False),
    ],
)
def test_a_job_under_quite_another_name_in_the_spreadsheet_counts_once(effort, size, finished, is_same):
    table = projects(30).assign(Finished=pd.date_range("2012-01-01", periods=30, freq="MS"))
    row = {"Project": "NG-2410", "Size": size, "Effort": effort, "Finished": pd.Timestamp(finished)}
    later = seedesk.read_history(pd.concat([table, pd.DataFrame([row])], ignore_index=True))
    project = with_job(seedesk.read_history(table), sized(100))
    project.close("Job", 3127, day=DAY)
    after = reloaded(project, later)
    assert len(after.history.table) == 32 - is_same
    assert after.own_record("client").estimates.to_dict() == {"Acme": 1}
    after.reopen("Job")
    assert len(after.history.table) == 31
    assert ("has-it" in codes(after.close("Job", 3127, day=DAY))) == is_same
    assert len(after.history.table) == 32 - is_same


def test_a_fresh_export_gives_an_open_line_its_new_drivers_until_the_line_is_revised(tmp_path):
    large = [
        (f"APP-{100 + i}", f"Big {i}", "Epic 2", "Done", 40 + i, 45 + i % 7, "2021-06-01") for i in range(30)
    ]
    lines = task("APP-61 · In", 5), task("APP-62 · Out", 5)
    project = with_job(tracker(tmp_path, *large), *lines, one_project=None)
    issued = project.issued("Job").lines

    def exported(estimate):
        done = "APP-61", "In", "Epic 1", "Done", 2 * estimate, 6, DAY
        tracker(tmp_path, done, ("APP-62", "Out", "Epic 1", "To Do", estimate, None, None))
        return project.update("Job", tmp_path / "tasks.csv", day=DAY)

    same, grown = exported(5), exported(50)
    assert "redescribed" in set(codes(grown.notices)) - set(codes(same.notices))
    assert grown.lines["median"][1] > 1.5 * same.lines["median"][1]
    assert [each.drivers for each in grown.standing.update.statuses] == [{}, {"Estimate (h)": 50}]
    project.save(tmp_path / "firm.seedesk")
    project = seedesk.open_project(tmp_path / "firm.seedesk")
    assert project.update("Job", spent(**{"APP-61": 6}), day=DAY).effort.median == grown.effort.median
    pd.testing.assert_frame_equal(project.issued("Job").lines, issued)
    project.issue("Job", pd.DataFrame({"Issue key": ["APP-61 · In", "APP-62 · Out"], "Estimate (h)": [5, 6]}))
    assert project.update("Job", spent(**{"APP-61": 6}), day=DAY).effort.median < grown.effort.median


def test_a_program_may_close_an_old_job_on_a_day_before_it_entered_it():
    project = with_job(history(), sized(100))
    assert "added" in codes(project.close("Job", 900, day="2021-12-31"))


def half_done(past=None, **cells):
    lines = sized(100, "A"), sized(200, "B"), sized(300, "C")
    project = with_job(past or history(), *lines)
    project.update("Job", spent(A=1300, B=1000).assign(**cells), day=DAY)
    return project


@pytest.mark.parametrize("cells", [{"Finished": ["yes", "no"]}, {"% done": [None, 50]}])
def test_a_half_done_part_is_not_learnt_as_finished(cells):
    project = half_done(**cells)
    assert "carried-over" in codes(project.close("Job"))
    assert project.history.table.iloc[30:][["Size", "Effort"]].values.tolist() == [[100, 1300]]
    job = project._project.saved[0]
    assert (job.actual, job.part_done.unfinished, job.part_done.actual) == (2300, 2, 1300)


@pytest.mark.parametrize("cells", [{"Finished": ["yes", "no"]}, {}])
def test_a_final_effort_beyond_the_hours_so_far_is_of_the_whole_job(cells):
    project = half_done(**cells)
    assert codes(project.close("Job", 5000)) == ["added"]
    assert project.history.table.iloc[-1][["Size", "Effort"]].tolist() == [600, 5000]


def test_with_no_ticks_closing_says_which_hours_it_takes_as_final():
    assert {"carried-over", "unfinished"} <= set(codes(half_done().close("Job")))


def test_the_hours_of_a_part_do_not_go_into_the_waiting_row_of_the_whole():
    past = with_value(with_value(history(), 5, "Effort", None), 5, "Project", "Job")
    project = half_done(past, Finished=["yes", "no"])
    project.close("Job")
    pd.testing.assert_frame_equal(project.history.records, past.records)


@pytest.mark.parametrize(("start", "kept"), [("2022-02-07", True), ("2022-06-06", False)])
def test_a_closed_job_keeps_its_start_unless_it_ended_before(start, kept):
    starts = pd.date_range("2012-01-01", periods=30, freq="MS")
    past = seedesk.read_history(projects(30).assign(Start=starts, End=starts + pd.Timedelta(days=90)))
    project = with_job(past, sized(100), start=start, people=2)
    project.close("Job", 900, day=DAY)
    assert project.history.table.Start.iloc[30:].dropna().tolist() == [pd.Timestamp(start)] * kept


@pytest.mark.parametrize(
    ("heading", "dated", "expected"),
    [("Duration (weeks)", False, 10), ("Duration (days)", True, 50), ("Duration", False, None)],
)
def test_a_closed_job_gets_its_duration_as_the_history_counts_it(heading, dated, expected):
    ends = pd.date_range("2020-01-01", periods=20, freq="MS")
    table = projects(20).assign(**{heading: 20.0}, End=ends, Start=ends - pd.Timedelta(days=28))
    past = seedesk.read_history(table if dated else table.drop(columns="Start"), duration=heading)
    project = with_job(past, sized(300), start="2022-02-25", people=2)
    project.close("Job", 900, day=DAY)
    lasted = project.history.table[heading].iloc[-1]
    assert lasted == expected if expected else pd.isna(lasted)


def test_the_chart_of_a_closed_job_ends_at_what_it_took():
    project = with_job(history(), sized(300))
    project.update("Job", 500, day="2022-02-01")
    project.close("Job", 9000, day=DAY)
    job = project._project.saved[0]
    points = narrowing_chart(job, job.standings, Display("hours")).marks[-1]
    assert (points.x[-1], points.y[-1]) == (job.closing.day.toordinal(), 9000)


def test_one_job_is_not_repeated_as_a_total():
    project = with_job(history(), sized(300), rate=50, price=400_000)
    project.issue("Other", pd.DataFrame({"Size": [100]}), day="2022-01-01")
    project.close("Job", 900, day=DAY)
    project.close("Other", 900, day=DAY)
    outcomes = project.outcomes.assign(currency=["€", "£"])
    assert [row[0] for row in money_table(outcomes).rows] == ["Job", "Other"]
