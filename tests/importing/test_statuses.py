import pytest

from seedesk import SeedeskError, read_history
from seedesk.common.messages import message
from seedesk.history.columns import Kind, Role, Stage
from seedesk.history.edits import with_project, with_value
from seedesk.history.overview import overview, statuses
from seedesk.importing.reading import import_history
from seedesk.importing.recipe import ColumnChoice, Recipe
from tests.importing.helpers import codes, notice, roles

DONE = "A,3,{0},10 / B,5,{0},22 / C,8,{0},31"


def board(*rows, done="Done", heading="Status"):
    return " / ".join([f"Task,Points,{heading},Actual hours", DONE.format(done), *rows])


@pytest.mark.parametrize(
    ("status", "hours", "stage"),
    [
        ("Closed", 4, "finished"),
        ("Terminé(e)", 4, "finished"),
        ("✅ Concluído", 4, "finished"),
        ("Closed", "", "finished"),
        ("In Progress", 4, "under_way"),
        ("In Bearbeitung", "", "under_way"),
        ("Ready for testing", 4, "under_way"),
        ("To Do", 4, "under_way"),
        ("To Do", 0, "open"),
        ("1 - Not started", "", "open"),
        ("Not done", "", "open"),
        ("Won't Do", 4, "cancelled"),
        ("Closed - duplicate", "", "cancelled"),
        ("", 4, "finished"),
        ("", "", "open"),
    ],
)
def test_the_status_decides(read, status, hours, stage):
    history = read(board(f"D,2,{status},{hours}"))
    assert (history.stages[-1], len(history.table)) == (stage, 3 + (stage == "finished" and hours != ""))
    assert len(history.unfinished) == (stage == "open")


@pytest.mark.parametrize(
    ("heading", "done", "other", "stage"),
    [
        ("Done?", "yes", "no", "under_way"),
        ("Completed", "x", "", "under_way"),
        ("% complete", "100%", "40%", "under_way"),
        ("Progress", "100", "0", "under_way"),
        ("Cancelled", "N", "Y", "cancelled"),
        ("Lane", "Done", "Doing", "under_way"),
    ],
)
def test_a_status_has_many_forms(read, heading, done, other, stage):
    history = read(board(f"D,2,{other},4", done=done, heading=heading))
    assert (roles(history)[heading], history.stages.tolist()) == ("status", ["finished"] * 3 + [stage])


def test_a_projects_rating_is_no_status(read):
    text = (
        "Project,Size,Spec,Effort / A,3,Complete,90 / B,5,Partial,220 / C,8,Incomplete,410 / D,4,Complete,95"
    )
    assert (roles(read(text))["Spec"], len(read(text).table)) == ("driver", 4)


def test_a_resolution_cancels_a_closed_row(read):
    history = read(
        "Task,Status,Resolution,Hours / A,Done,Fixed,5 / B,Done,Won't Fix,1 / C,Done,Fixed,8 / D,Open,,0"
    )
    assert history.stages.tolist() == ["finished", "cancelled", "finished", "open"]


def test_an_unknown_status_is_judged_by_its_rows(read):
    history = read(board("D,8,Parked,2", "E,5,Parked,", "F,8,Ledger,40"))
    assert history.stages.tolist()[3:] == ["under_way", "open", "finished"]
    assert [each.code for each in history.notices].count("status-assumed") == 2
    dated = "Task,Status,Closed,Hours / A,Done,2024-01-20,9 / B,Ledger,2024-01-21,1 / C,Parked,,30"
    assert read(dated).stages.tolist() == ["finished", "finished", "under_way"]


def test_a_status_is_remapped_and_stays_so_on_a_reload(saved):
    path = saved(board("D,2,In Review,4"))
    assert len(read_history(path, statuses={"in review": "finished"}).table) == 4
    first = import_history(path, Recipe().with_status("In Review", Stage.FINISHED))
    again = import_history(saved(board("D,2,In Review,4", "E,1,In Review,3", "F,1,Blocked,1")), first.recipe)
    assert (len(again.history.table), len(again.history.under_way)) == (5, 1)
    with pytest.raises(SeedeskError, match="“finished”, “under_way”"):
        read_history(path, statuses={"In Review": "nearly"})


def test_a_status_that_is_ignored_decides_nothing(read):
    assert len(read(board("D,2,Cancelled,4"), ignore="Status").table) == 4


def test_nothing_finished_is_a_question(read):
    with pytest.raises(SeedeskError, match=r"no work with an effort is finished.*statuses="):
        read(board(done="In Progress"))
    assert len(read(board(done="In Progress"), statuses={"In Progress": "finished"}).table) == 3


def test_hours_on_work_that_has_not_begun_may_be_estimates(read):
    text = board("D,2,To Do,4", "E,3,To Do,8", "F,5,To Do,16").replace("Actual hours", "Hours")
    with pytest.raises(SeedeskError, match=r"may be an estimate.*effort='Hours'"):
        read(text)
    assert len(read(text, effort="Hours").table) == 3


def test_the_latest_rows_without_an_end_are_under_way_but_an_old_gap_is_not(read):
    rows = (
        "A,2023-01-15,{},90 / B,2023-04-15,2023-09-01,220 / C,2023-08-15,2024-01-20,410 / D,2024-02-15,{},95"
    )
    assert read("Project,Start,End,Effort / " + rows.format("2023-03-20", "")).stages[-1] == "under_way"
    assert len(read("Project,Start,End,Effort / " + rows.format("", "2024-06-20")).table) == 4


def test_edits_move_a_row_between_stages(read):
    history = read(board("D,2,In Progress,4"))
    assert "under-way" in codes(history) and notice(history, "under-way").cells == ("D5",)
    assert len(with_value(history, 5, "Status", "done").table) == 4
    assert len(with_project(history, {"Actual hours": 9.0}, 5).table) == 4


def test_a_reload_of_a_project_of_format_1_lets_the_status_decide(saved):
    status = ColumnChoice(
        Kind.CATEGORICAL, Role.AFTERWARDS, reason=message("lists.as-given", text="It ended.")
    )
    recipe = Recipe(columns={"Status": status}, replayed=True)
    assert len(import_history(saved(board("D,2,In Progress,4")), recipe).history.table) == 3


def test_a_last_row_with_few_cells_is_open_work_and_no_note(read):
    rows = [f"K-{i},Page {i},Done,Ann,Bug,{i},{i + 1},{2 * i + 1}" for i in range(1, 6)]
    header = "Key,Summary,Status,Owner,Type,Points,Estimate,Actual hours"
    assert read(" / ".join([header, *rows, "K-9,Search,To Do"])).stages[-1] == "open"


def test_an_unknown_status_with_a_resolution_is_finished(read):
    rows = [f"T{i},Zug,Zag,{i + 2 if i % 2 else ''}" for i in range(8)]
    history = read(" / ".join(["Task,Status,Resolution,Actual hours", *rows, "U,Zig,,1", "V,Done,Zag,9"]))
    assert history.table["Actual hours"].tolist() == [3, 5, 7, 9, 9]


def test_an_unknown_status_with_most_of_the_work_is_asked_about(read):
    content = board(*(f"T{i},3,Zug,{i + 2 if i % 2 else ''}" for i in range(10)))
    with pytest.raises(SeedeskError, match="“Zug” is not known, and 5 rows with an effort have it"):
        read(content)
    assert len(read(content, statuses={"Zug": "finished"}).table) == 8
    assert len(read(content, statuses={"Zug": "under_way"}).table) == 3


def test_the_review_lists_unknown_statuses_first_and_counts_finished_rows_with_no_effort(read):
    history = read(board("D,3,Zig,", "E,5,Zug,", "F,2,Done,"))
    assert [each.value for each in statuses(history)] == ["Zig", "Zug", "Done"]
    assert "The statuses “Zig” and “Zug” are not known" in notice(history, "status-assumed").message
    assert "1 finished without an effort" in str(overview(history))
