import pytest

from seedesk.cli.main import main

CLEAN = (
    "Project,Start,Size,Risk,Cost,Effort (h)\nAsh,2021-03-25,10.5,Low,9,120\n"
    "Birch,2021-04-02,25,High,20,1310\nCedar,2021-06-01,42,Low,31,480\n"
)


@pytest.fixture
def inspect(tmp_path, capsys):
    def run(text, *options, encoding="utf-8"):
        (path := tmp_path / "history.csv").write_text(text, encoding=encoding, newline="")
        return main(["inspect", str(path), *options]), *capsys.readouterr()

    return run


def test_it_shows_each_column_with_its_reason_and_notices_go_to_standard_error(inspect):
    status, out, err = inspect(CLEAN)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert {
        "Effort: Effort (h) (hours)",
        "Risk ordinal driver Low < High",
        "Cost numeric afterwards 9 to 31",
    } <= set(lines)
    assert err == "Note: Cost is no driver. The cost is known only afterwards.\n"


def test_the_same_history_saved_another_way_gives_the_same_csv(inspect):
    other = (
        "Our projects;;\r\n\r\nProject;Start;Size;Risk;Cost;Effort (h)\r\n"
        "Ash;25.03.2021;10,5;Low;9;120\r\n;;;\r\n"
        "Birch;02.04.2021;25;High;20;1.310\r\nCedar;01.06.2021;42;LOW ;31;480\r\nTotal;;77,5;;60;1.910"
    )
    assert inspect(other, "--csv", encoding="utf-16")[:2] == inspect(CLEAN, "--csv")[:2] == (0, CLEAN)


@pytest.mark.parametrize(
    ("text", "named", "options", "row"),
    [
        ("size;effort\n1,250;2,500", '--decimal "," for 1.25', ["--decimal", ","], "1.25,2.5"),
        ("start,effort\n03/04/2021,5", "--month-first for 4 March 2021", ["--month-first"], "2021-03-04,5"),
        ("size,effort\n1,2d 1h", "--hours-per-day 8", ["--hours-per-day", "6"], "1,13"),
    ],
)
def test_a_refusal_names_the_option_that_settles_it(inspect, text, named, options, row):
    status, out, err = inspect(text, "--csv")
    assert (status, out, named in err) == (1, "", True)
    assert inspect(text, "--csv", *options)[1].splitlines()[1] == row


def test_a_table_with_no_effort_is_shown_all_the_same(inspect):
    status, out, err = inspect("a,b c\n1,2\n4,5\n", "--csv")
    assert (status, out) == (0, "a,b c\n1,2\n4,5\n")
    assert '--effort a or --effort "b c"' in err


def test_options_override_the_guesses(inspect):
    out = " ".join(
        inspect(CLEAN, "--effort", "cost", "--unit", "days", "--ordinal", "Risk=High,Low", "--drop-row", "2")[
            1
        ].split()
    )
    assert all(
        part in out for part in ("2 projects", "Effort: Cost (days)", "High < Low", "Size numeric ignored")
    )


def test_a_project_shows_the_table_that_it_was_made_from(inspect, tmp_path, capsys):
    inspect(CLEAN)
    assert main(["train", str(tmp_path / "history.csv"), "-o", project := str(tmp_path / "a.seedesk")]) == 0
    capsys.readouterr()
    assert (main(["inspect", project, "--csv"]), capsys.readouterr().out) == (0, CLEAN)


LOG = "Date,User,Project,Issue,Hours\n" + "".join(
    f"2025-03-{13 + i % 9},A,P{i % 3},T-{i % 6},{30 + i % 4}\n" for i in range(24)
)


def test_a_time_log_is_added_up_and_joined_by_options(inspect, tmp_path):
    status, _, err = inspect(LOG)
    assert status == 1 and all(way in err for way in ("--roll-up Project", "--roll-up Issue", "--no-roll-up"))
    (details := tmp_path / "facts.csv").write_text("Project,Screens\nP0,4\nP1,6\nP2,5\nP3,9\n")
    status, out, err = inspect(LOG, "--roll-up", "Project", "--details", str(details))
    assert out.startswith("3 finished projects, 756 hours in all, March 2025; 1 open.\n")
    assert "Estimated from: Screens" in out and "P3 is only in facts.csv" in err
    assert "24 finished" in inspect(LOG, "--no-roll-up")[1]


def test_a_project_takes_no_reading_option(inspect, tmp_path, capsys):
    inspect(CLEAN)
    main(["train", str(tmp_path / "history.csv"), "-o", project := str(tmp_path / "a.seedesk")])
    assert main(["inspect", project, "--month-first"]) == 1
    assert "--month-first is for reading a spreadsheet" in capsys.readouterr().err
