import io

import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main
from seedesk.common.resources import shipped
from tests.histories import projects


@pytest.fixture
def spreadsheet(tmp_path):
    projects(10).to_csv(tmp_path / "past.csv", index=False)
    return str(tmp_path / "past.csv")


def test_it_prints_and_saves_the_figures_that_python_gives(spreadsheet, tmp_path, capsys):
    options = ["--method", "linear", "--synthetic", "off", "--confidence", "50", "--csv"]
    assert main(["backtest", spreadsheet, *options, "-o", str(tmp_path / "out.xlsx")]) == 0
    expected = seedesk.backtest(
        seedesk.read_history(spreadsheet), ["linear"], level=0.5, augmentation=None
    ).table
    for table in (
        pd.read_csv(io.StringIO(capsys.readouterr().out)),
        pd.read_excel(tmp_path / "out.xlsx", engine="openpyxl"),
    ):
        assert table.title.tolist() == expected.title.tolist()
        assert table.width.to_numpy() == pytest.approx(expected.width)


def test_it_compares_in_time_order_with_a_row_for_own_estimates(capsys):
    example = str(shipped("resources/example/history.csv"))
    assert main(["backtest", example, "--method", "recommended", "--synthetic", "off", "--by-date"]) == 0
    printed = capsys.readouterr().out
    assert "latest 21 were estimated from earlier work only" in printed and "\nOwn estimates " in printed


@pytest.mark.parametrize(
    ("options", "message"), [(["-o", "out.pdf"], ".xlsx"), (["--setting", "z=1"], "“z”")]
)
def test_a_wrong_option_is_refused_with_one_message(spreadsheet, capsys, options, message):
    assert main(["backtest", spreadsheet, *options]) == 1
    assert message in capsys.readouterr().err
