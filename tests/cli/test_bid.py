import io
from dataclasses import replace
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main
from seedesk.common.resources import shipped
from seedesk.history.columns import Kind
from seedesk.project.example import example_project

CASES = Path(__file__).parents[1] / "importing" / "cases"
FIRM, PACKAGES = str(CASES / "consultancy.xlsx"), str(CASES / "consultancy-packages.xlsx")
TASKS = str(shipped("resources/example/tasks.csv"))
TERMS = [
    "--one-project",
    "--rates",
    FIRM,
    "--currency",
    "£",
    "--margin",
    "28",
    "--start",
    "2027-02-01",
    "--people",
    "4",
]
OPTIONS = {
    "one_project": True,
    "rates": FIRM,
    "currency": "£",
    "margin": 0.28,
    "start": "2027-02-01",
    "people": 4,
}


@pytest.fixture(scope="module")
def model():
    return seedesk.train(seedesk.read_history(FIRM))


def test_the_command_and_python_make_the_same_bid(model, capsys):
    bid = model.bid(PACKAGES, **OPTIONS)
    assert bid.lines.chance.tolist() == [1, 1, 1, 1, 1, 0.3] and bid.lines.price.sum() == bid.price
    assert bid.margin == pytest.approx(0.28, abs=0.005) and date(2027, 2, 1) < bid.finish_p50 < bid.finish_p80
    assert bid.bridge.risks == pytest.approx(0.3 * bid.lines["median"].iloc[-1], rel=0.2)
    assert bid.effort.median == model.estimate(PACKAGES).total(one_project=True).median
    assert main(["bid", FIRM, PACKAGES, *TERMS]) == 0
    assert capsys.readouterr().out.startswith(repr(bid))
    assert main(["bid", FIRM, PACKAGES, *TERMS, "--csv"]) == 0
    assert pd.read_csv(io.StringIO(capsys.readouterr().out)).price.sum() == bid.price


def test_a_plan_is_issued_revised_and_read_back(model, tmp_path, capsys):
    firm, revised = str(tmp_path / "firm.seedesk"), pd.read_excel(PACKAGES, engine="openpyxl")
    revised.loc[0, ["Screens", "First estimate (h)"]] = 24, 1000
    revised.to_csv(tmp_path / "revised.csv", index=False)
    assert main(["train", FIRM, "-o", firm]) == 0
    assert main(["bid", firm, PACKAGES, *TERMS, "--plan", "Housing", "--issue"]) == 0
    assert main(["bid", firm, str(tmp_path / "revised.csv"), "--plan", "housing", "--issue"]) == 0
    assert "Screens: 14 → 24" in capsys.readouterr().out
    first, second, project = (
        model.bid(PACKAGES, **OPTIONS),
        model.bid(revised, **OPTIONS),
        seedesk.open_project(firm),
    )
    assert project.plans == ["Housing"] and project.saved.price[0] == first.price
    assert project.saved.price[1] == pytest.approx(second.price, rel=0.01)  # the other lines keep theirs
    assert (
        project.bid("Housing").price
        == project.issued("Housing").price
        < project.bid("Housing", margin=0.4).price
    )
    issued = project.issued("Housing")
    for bid, changes in ((issued, issued.changes), (second, second.changes_since(first))):
        assert changes.causes.money.to_dict() == {
            "scope": bid.price - first.price,
            "history": 0,
            "rates": 0,
        }
    assert main(["train", FIRM, "-o", firm]) == 1


def test_a_tracker_export_gives_a_finish_date_and_a_cut_line(capsys):
    history = seedesk.read_history(TASKS)
    bid = seedesk.train(history).bid(history.unfinished, start=date(2027, 1, 4), budget=400)
    weeks = (bid.finish_p50 - date(2027, 1, 4)).days / 7
    weekly = bid.estimate.dates.weekly
    assert 60 < weekly < 120  # the made-up team does about 90 hours a week, with ups and downs
    assert weeks == pytest.approx(bid.effort.median / weekly, rel=0.25)
    assert 0 < bid.fit_in_budget < len(bid.lines) == 45 and bid.groups.group.tolist() == [
        "Release 9",
        "Release 10",
    ]
    assert main(["bid", TASKS, "--open-work", "--start", "2027-01-04", "--budget", "400"]) == 0
    assert f"The first {bid.fit_in_budget} lines fit in 400 hours, at 80%." in capsys.readouterr().out


@pytest.mark.parametrize("chances", [["30%", "100%"], [0.3, 1], [30, 100], [0.3, None]])
def test_a_chance_is_read_however_it_is_written(model, chances):
    lines = pd.DataFrame({"Name": ["A", "B"], "Screens": [9, 12], "Probability": chances})
    assert model.bid(lines).lines.chance.tolist() == pytest.approx([0.3, 1])


@pytest.mark.parametrize("chances", [["130%", "100%"], [1.3, 1], [130, 50], [-0.2, 1]])
def test_an_impossible_chance_is_refused_with_its_line(model, chances):
    with pytest.raises(seedesk.SeedeskError, match="Alpha: A chance"):
        model.bid(pd.DataFrame({"Name": ["Alpha", "B"], "Screens": [9, 12], "Probability": chances}))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([PACKAGES, "--margin", "100"], "below 100%"),
        ([PACKAGES, "--people", "0"], "more than 0 people"),
        ([PACKAGES, "--start", "2027-02-01", "--deadline", "2027-01-01"], "before the start"),
        ([PACKAGES, "--start", "soon"], "such as 2027-03-01"),
        ([PACKAGES, "--rates", PACKAGES], "rate card"),
        ([PACKAGES, "--issue"], "--plan"),
        ([], "spreadsheet of the lines"),
    ],
)
def test_bad_input_is_one_clear_message(capsys, words, cause):
    assert main(["bid", FIRM, *words]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("effort", "group"),
    [
        ({"Own hours": 40}, "Epic Link"),
        ({"Fixed days": 5}, "Fix Version/s"),
        ({"Own effort (days)": 5}, "Group"),
        ({"Best case": 30, "Most likely": 40, "Worst case": 50}, "Epic name"),
    ],
)
def test_own_hours_and_groups_are_read_by_their_headings(model, effort, group):
    lines = model.bid(pd.DataFrame([{"Name": "Training", group: "Launch", **effort}])).lines
    assert (lines.group[0], lines["median"][0]) == ("Launch", pytest.approx(40, rel=0.01))


def test_every_line_of_the_example_counts():
    project = example_project()
    assert [item.effort for item in project.plan.items if item.effort] == [(60, 60, 60)]
    assert project.saved[0].revisions[0].estimate.quote.margin == pytest.approx(0.28, abs=0.005)


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        (
            "Name,Own hours,Probability\nA,5,30%\nB,6,0.3\nC,7,30\nD,8,100%\nE,9,0",
            "chance",
            [0.3, 0.3, 0.3, 1, 0],
        ),
        ("Name,Own hours\nOne,30\nA,10\nB,20\nTwo,45\nC,40\nD,5", "group", ["One", "One", "Two", "Two"]),
        ("Name,Min,Max\nA,10,30", "median", [pytest.approx(20)]),
        ("Name,Own hours,Expenses (k€)\nA,1,12", "cost", [pytest.approx(12_001)]),
    ],
)
def test_lines_as_people_write_them(model, tmp_path, text, column, expected):
    (sheet := tmp_path / "lines.csv").write_text(text, encoding="utf-8")
    assert model.bid(sheet, rate=1).lines[column].tolist() == expected


@pytest.mark.parametrize(
    "card",
    [
        {"Cost/hour": 80, "Sell/day": 1000},
        {"Cost centre": 4711, "Daily cost": 640, "Day rate": 1000},
        {"Kostensatz": 640, "Tagessatz": 1000},
        {"Annual cost": 90_000, "Cost per hour": 80, "Price per hour": 125},
    ],
)
def test_rate_cards_as_people_write_them(model, card):
    lines, rates = pd.DataFrame([{"Name": "A", "Own hours": 100}]), pd.DataFrame([{"Role": "Dev", **card}])
    bid = model.bid(lines, rates=rates, roles={"Dev": 1})
    assert (bid.expected_cost, bid.price) == pytest.approx((8000, 12_500))


def test_a_likelier_risk_is_no_change_of_scope(model):
    def bid(chance):
        lines = pd.DataFrame({"Name": ["A", "Risk"], "Own hours": [500, 200], "Probability": [1, chance]})
        return model.bid(lines, rate=100, margin=0.2)

    causes = bid(0.9).changes_since(bid(0.3)).causes.money
    assert causes.to_dict() == {"scope": 0, "history": 0, "rates": 15_000}


def test_a_chance_in_words_is_refused(model):
    with pytest.raises(seedesk.SeedeskError, match="Probability is “High”"):
        model.bid(pd.DataFrame({"Name": ["A", "B"], "Own hours": [5, 6], "Probability": [None, "High"]}))


def test_a_small_part_with_one_interface_stays_a_small_part():
    model = seedesk.train(seedesk.read_history(shipped("resources/example/history.csv")))
    lines = pd.DataFrame({"Name": ["A", "B"], "Size (function points)": [400, 20], "Interfaces": [0, 1]})
    large, small = model.bid(lines, one_project=True).lines["median"]
    assert small < large / 4


def test_open_work_includes_what_is_in_progress(tmp_path, capsys):
    text = Path(TASKS).read_text(encoding="utf-8")
    (tasks := tmp_path / "tasks.csv").write_text(
        text.replace("To do,,", "In progress,1,", 20), encoding="utf-8"
    )
    assert main(["bid", str(tasks), "--open-work", "--csv"]) == 0
    assert len(pd.read_csv(io.StringIO(capsys.readouterr().out))) == 45


def test_a_part_column_that_is_no_number_gives_no_share():
    history = seedesk.read_history(FIRM)
    columns = [replace(each, kind=Kind.TEXT) if each.name == "QA" else each for each in history.columns]
    history = replace(history, columns=columns, records=history.records.astype({"QA": "str"}))
    roles = seedesk.train(history).bid(PACKAGES).estimate.roles
    assert [role.name for role in roles] == ["PM", "BA", "Dev"]


def test_a_revision_keeps_the_words_that_it_was_issued_with(tmp_path):
    firm, page = str(tmp_path / "firm.seedesk"), tmp_path / "quotation.html"
    project = seedesk.new_project()
    lines = pd.DataFrame({"Name": ["Build"], "Own estimate": [300]})
    project.issue("Portal", lines, price=45_000, client="Acme", scope="One language", exclusions="Hosting")
    project.save(firm)
    assert main(["bid", firm, "--plan", "Portal", "--issue", "--client", "Bolt", "--exclusions", ""]) == 0
    for revision, words in (("1", ["Acme", "One language", "Hosting"]), ("2", ["Bolt", "One language"])):
        assert main(["report", firm, "--issued", "Portal", "--revision", revision, "-o", str(page)]) == 0
        text = page.read_text(encoding="utf-8")
        assert [each for each in ("Acme", "Bolt", "One language", "Hosting") if each in text] == words


def test_phases_and_roles_are_told_apart_without_a_rate_card():
    estimate = seedesk.train(seedesk.read_history(FIRM)).bid(PACKAGES).estimate
    assert [phase.name for phase in estimate.phases] == ["Analysis", "Design", "Build", "Test", "Deploy"]
    assert [role.name for role in estimate.roles] == ["PM", "BA", "Dev", "QA"]
