import os
import subprocess
import sys

import openpyxl
import pytest

import seedesk
from seedesk.cli.main import main
from tests.histories import projects


@pytest.fixture
def files(tmp_path):
    projects(20).to_csv(tmp_path / "past.csv", index=False)
    for name, rows in (("one", 1), ("five", 5)):
        projects(rows, seed=3).drop(columns="Effort").to_csv(tmp_path / f"{name}.csv", index=False)
    return lambda *names: [name if name.startswith("-") else str(tmp_path / name) for name in names]


def test_several_rows_are_a_plan_with_the_total_that_python_gives(files):
    past, five, _, out = words = files("past.csv", "five.csv", "-o", "bid.xlsx")
    assert (
        main(
            ["report", *words, "--for", "internal", "--shared-error", "30", "--rate", "90", "--currency", "€"]
        )
        == 0
    )
    p80 = seedesk.train(seedesk.read_history(past)).estimate(five).total(0.3).percentile(80)
    budgets = {row[0]: row for row in openpyxl.load_workbook(out)["Summary"].values}
    assert (budgets["P80"][1], budgets["P80"][4]) == pytest.approx((p80, 90 * p80))


@pytest.mark.parametrize("withheld", [[], ["--withhold-names"]])
def test_one_row_is_a_project(files, tmp_path, withheld):
    assert (
        main(["report", *files("past.csv", "one.csv", "-o", "bid.html"), "--for", "internal", *withheld]) == 0
    )
    page = (tmp_path / "bid.html").read_text(encoding="utf-8")
    assert "<h1>P3-0</h1>" in page and "S-curve and contingency" in page
    assert ("P0-" in page) != bool(withheld)


def test_a_pdf_needs_no_display(files, tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-m", "seedesk", "report", *files("past.csv", "one.csv", "-o", "bid.pdf")]
    assert subprocess.run(command, env=bare).returncode == 0
    assert (tmp_path / "bid.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("out", "cause"), [("bid.docx", ".pdf, .html or .xlsx"), ("gone/bid.html", "folder")]
)
def test_a_target_that_cannot_be_written_is_refused(files, capsys, out, cause):
    assert main(["report", *files("past.csv", "one.csv", "-o", out)]) == 1
    assert cause in capsys.readouterr().err
