"""What someone sees who has not read the manual."""

import pytest

from seedesk.cli.main import COMMANDS, main
from seedesk.common.resources import shipped

HISTORY, NEW, PACKAGES = (
    str(shipped(f"resources/example/{name}.csv")) for name in ("history", "new-projects", "packages")
)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_opens_with_one_line_of_usage_and_only_inspect_lists_the_reading_options(capsys, command):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    text = capsys.readouterr().out
    assert text.split("\n\n")[0].count("\n") == 0
    assert ("--swapped-dates" in text) == (command == "inspect")


def test_a_terminal_gets_rounded_estimates(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert main(["estimate", HISTORY, NEW, "--confidence", "90"]) == 0
    text = capsys.readouterr().out
    figures = next(line for line in text.splitlines() if "Pricing engine" in line).split()[2:]
    assert "90%" in text and len(figures) == 3 and all(each.endswith("00") for each in figures)


@pytest.mark.parametrize("answer", [[], ["--one-project"], ["--no-one-project"]])
def test_a_bid_says_what_it_assumed_where_the_window_would_ask(capsys, answer):
    assert main(["bid", HISTORY, PACKAGES, *answer]) == 0
    assert ("add --one-project" in capsys.readouterr().err) == (not answer)


def test_issuing_names_the_revision_and_a_spreadsheet_is_not_called_damaged(capsys, tmp_path):
    project = str(tmp_path / "firm.seedesk")
    assert main(["train", HISTORY, "-o", project]) == 0
    assert main(["bid", project, PACKAGES, "--plan", "Portal", "--issue"]) == 0
    assert "Issued revision 1 of “Portal”" in capsys.readouterr().err
    assert main(["update", HISTORY, "Portal"]) == 1
    assert "damaged" not in capsys.readouterr().err
