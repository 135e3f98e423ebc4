import io
import os
import subprocess
import sys

import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main
from seedesk.common.resources import shipped
from seedesk.project.project_file import save_project
from tests.histories import projects
from tests.project.samples import full_project

HISTORY, NEW = (str(shipped(f"resources/example/{name}.csv")) for name in ("history", "new-projects"))


def printed_table(capsys, *words):
    capsys.readouterr()
    assert main(words) == 0
    return pd.read_csv(io.StringIO(capsys.readouterr().out))


def in_a_new_process(code, **environment):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    return subprocess.run(
        [sys.executable, "-c", code], env=bare | environment, capture_output=True, text=True
    )


def test_python_a_spreadsheet_a_project_and_an_export_agree(capsys, tmp_path):
    result = seedesk.train(seedesk.read_history(HISTORY)).estimate(NEW)
    assert main(["train", HISTORY, "-o", str(tmp_path / "a.seedesk")]) == 0
    assert main(["estimate", HISTORY, NEW, "--confidence", "90", "-o", str(tmp_path / "a.xlsx")]) == 0
    for table in (
        printed_table(capsys, "estimate", HISTORY, NEW, "--confidence", "90"),
        printed_table(capsys, "estimate", str(tmp_path / "a.seedesk"), NEW, "--confidence", "90%"),
        pd.read_excel(tmp_path / "a.xlsx", engine="openpyxl"),
    ):
        assert table["Project"][0] == "Customer self-service"
        for name, expected in zip(
            ("estimate", "low", "high"), (result.median, *result.interval(0.9)), strict=True
        ):
            assert table[name].to_numpy() == pytest.approx(expected, rel=1e-12)


def test_a_short_history_prints_an_unbounded_range_and_says_why(capsys, tmp_path):
    projects(6).to_csv(tmp_path / "past.csv", index=False)
    (tmp_path / "new.csv").write_text("Project,Size,Estimate\n=1+1,200,7\n")
    assert (
        main(["estimate", str(tmp_path / "past.csv"), str(tmp_path / "new.csv"), "--confidence", "95"]) == 0
    )
    out, err = capsys.readouterr()
    assert out.splitlines()[0] == "Project,Size,Estimate (given),estimate,low,high"
    assert out.splitlines()[1].startswith("'=1+1,200,7,")
    assert out.splitlines()[1].endswith(",0,inf")
    assert "13 more finished projects" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["estimate", "nowhere.csv", NEW], "nowhere.csv"),
        (["estimate", HISTORY, NEW, "--effort", "Hours"], "Hours"),
        (["estimate", HISTORY, NEW, "-o", NEW], "would be overwritten"),
        (["estimate", HISTORY, NEW, "--method", "knn", "--setting", "x=1"], "no setting"),
        (["train", HISTORY, "-o", "a.csv"], ".seedesk"),
        (["estimat"], "no file or command"),
        (["estimat", "past.csv", "new.csv"], "no file or command"),
    ],
)
def test_a_refusal_is_one_message(capsys, words, cause):
    assert main(words) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err.split("seedesk: ")[-1]


def test_train_adds_the_ending_to_a_name_with_a_dot(tmp_path):
    assert main(["train", HISTORY, "-o", str(tmp_path / "Bid v1.2")]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["Bid v1.2.seedesk"]


def test_train_does_not_overwrite_work_done_in_the_window(capsys, tmp_path):
    content = save_project(full_project(), tmp_path / "bid.seedesk")
    assert main(["train", HISTORY, "-o", str(tmp_path / "bid.seedesk")]) == 1
    assert "would be lost" in capsys.readouterr().err
    assert (tmp_path / "bid.seedesk").read_bytes() == content


def test_estimating_loads_no_qt():
    code = f"import sys; from seedesk.cli.main import main; main(['estimate', {HISTORY!r}, {NEW!r}])\n"
    done = in_a_new_process(code + "sys.exit('PySide6' in sys.modules)")
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_commands_are_named():
    done = in_a_new_process("import sys; from seedesk.cli.main import main; sys.exit(main([]))")
    assert done.returncode == 1
    assert "no display" in done.stderr
    assert "seedesk estimate" in done.stderr
