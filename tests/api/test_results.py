"""Frames, reprs and the track record, as a notebook's user meets them."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk.cli.main import main
from tests.histories import history, projects

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def model():
    return seedesk.train(history())


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([7, 7, 2, 7]),
        pd.Index(["b", None, "Total", "a"], name="Project"),
        pd.MultiIndex.from_tuples([("x", 1), ("x", 1), ("y", 0), ("x", 2)], names=["estimate", "n"]),
        pd.date_range("2030-01-01", periods=4)[::-1],
        pd.CategoricalIndex(list("abab")),
        pd.IntervalIndex.from_breaks(range(5)),
    ],
)
def test_the_frame_is_on_the_inputs_index(model, index):
    new = projects(4, seed=1).drop(columns=["Project", "Effort"])
    plain, frame = model.estimate(new), model.estimate(new.set_axis(index)).to_frame(0.9)
    pd.testing.assert_index_equal(frame.index, index)
    assert list(frame) == ["estimate", "low", "high"]
    assert frame.to_numpy().T.tolist() == np.array([plain.median, *plain.interval(0.9)]).tolist()


def test_rows_that_a_spreadsheet_would_lose_keep_their_place(model):
    new = pd.DataFrame(
        {"Project": [None, "A", "Project", "A", "Total", None], "Size": [None, 100, "Size", 100, 200, None]},
        index=list("uvwxyz"),
    )
    frame = model.estimate(new).to_frame()
    assert list(frame.index) == list("uvwxyz") and frame.notna().all(axis=None)
    assert frame.estimate["v"] == frame.estimate["x"] < frame.estimate["y"]


def test_everything_reads_well_and_keeps_the_users_text_as_text(tmp_path):
    past = projects(20).rename(columns={"Size": HOSTILE})
    past.to_csv(tmp_path / "past.csv", index=False)
    read = seedesk.read_history(past, effort="Effort", numeric=[HOSTILE], name="Project", unit="hours")
    model, new = seedesk.train(read), pd.DataFrame({"Project": [HOSTILE, "B"], HOSTILE: [100, 300]})
    assert (
        main(
            ["train", str(tmp_path / "past.csv"), "--numeric", HOSTILE, "-o", str(tmp_path / "firm.seedesk")]
        )
        == 0
    )
    project = seedesk.open_project(tmp_path / "firm.seedesk")
    project.issue(HOSTILE, new, one_project=False)
    result = model.estimate(new)
    for shown, words, quotes in [
        (read, "20 finished projects", True),
        (model, "Recommended", True),
        (result, "2 median estimates", True),
        (project, "firm.seedesk", True),
        (model.bid(new), "Median total", True),
        (result.total(), "80% range", False),
        (seedesk.backtest(read, ["linear"], augmentation=None), "Linear regression", False),
        (model.track_record(), "typically missed", False),
    ]:
        page = shown._repr_html_()
        assert words in repr(shown) and words in page and "object at" not in repr(shown)
        assert "<img" not in page and ("&lt;img" in page) == quotes


def test_a_long_result_is_shown_in_short(model):
    assert len(repr(model.estimate(projects(500, seed=2))).splitlines()) < 40


def test_short_histories_and_none_read_well():
    new = projects(2, seed=1)
    assert "70% ranges" in repr(seedesk.train(history(3)).estimate(new))
    assert "no limit" in repr(seedesk.train(history(3)).estimate(new).total())
    assert "reference figures" in repr(seedesk.train(seedesk.new_project().history, reference=True))
    assert "0 finished projects" in repr(seedesk.new_project())


def test_the_track_record_is_what_training_without_each_row_gives(model):
    record, past = model.track_record(0.9), model.history.table
    row = record.table.loc[4]
    without = seedesk.train(seedesk.read_history(past.drop(4), effort="Effort"))
    assert row[["estimate", "low", "high"]].tolist() == pytest.approx(
        without.estimate(past.loc[[4]]).to_frame(0.9).iloc[0].tolist()
    )
    assert (row["name"], row.actual) == (past.Project[4], past.Effort[4])
    assert record.held == (record.table.outcome == "held").mean() and not record.by_date
    assert record.totals.tested.tolist() == [7] and record.totals.typical_miss[0] < 0.3


def test_the_command_gives_the_same_record(tmp_path, capsys):
    projects(30).to_csv(path := tmp_path / "past.csv", index=False)
    record = seedesk.train(seedesk.read_history(path)).track_record()
    assert main(["track-record", str(path)]) == 0
    printed = capsys.readouterr().out
    assert record.summary in printed and "4 projects at random" in printed
    for words, expected in (([], record.table), (["--show", "totals"], record.totals)):
        assert main(["track-record", str(path), "--csv", *words]) == 0
        (tmp_path / "out.csv").write_text(capsys.readouterr().out)
        pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "out.csv"), expected.reset_index(drop=True))
    projects(3).to_csv(path, index=False)
    assert main(["track-record", str(path)]) == 1 and "needs 4" in capsys.readouterr().err


@pytest.mark.parametrize("method", ["recommended", "knn", "productivity"])
@pytest.mark.parametrize("tied", [1.8, 1 / 3, 0.1 + 0.2])
def test_an_end_on_a_tied_effort_holds_it_and_has_no_stray_digits(method, tied):
    effort = np.where(np.arange(60) % 20, tied, tied * 2)
    past = pd.DataFrame({"Points": [3.0] * 60, "Effort": effort})
    model = seedesk.train(seedesk.read_history(past, effort="Effort", numeric=["Points"]), method)
    estimate, low, high = model.estimate(past[:1]).to_frame().iloc[0]
    assert low <= model.history.table.Effort[1] <= high and low <= estimate <= high
    assert tied != 1.8 or not any(0 < abs(end - 1.8) < 1e-8 for end in (estimate, low, high))


def test_a_model_survives_a_pickle(model):
    new = projects(3, seed=1)
    again = pickle.loads(pickle.dumps(model))
    pd.testing.assert_frame_equal(again.estimate(new).to_frame(), model.estimate(new).to_frame())


def test_importing_loads_no_library_and_estimating_no_scikit_learn():
    script = (
        "import sys, seedesk; assert not {'numpy', 'pandas'} & set(sys.modules); "
        "from tests.histories import history, projects; "
        "repr(seedesk.train(history()).estimate(projects(2))); "
        "assert not {'sklearn', 'PySide6'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def sized(index):
    return pd.DataFrame({"Size": [300, 300, 300]}, index)


@pytest.mark.parametrize(
    "spent", [{"c": 9000, "b": 0, "a": 0}, {"c": 9000}, {"d": 1, "c": 9000, "a": 0, "b": 0}]
)
def test_a_series_of_the_effort_spent_goes_by_its_labels(model, spent):
    by_label = model.estimate(sized(list("abc")), spent=pd.Series(spent))
    assert by_label.median.tolist() == model.estimate(sized(list("abc")), spent=[0, 0, 9000]).median.tolist()


def test_a_series_of_other_rows_is_refused(model):
    with pytest.raises(seedesk.SeedeskError, match="another index"):
        model.estimate(sized([1, 5, 9]), spent=pd.Series([0, 0, 9000]))


def test_an_index_of_text_names_the_rows(model):
    result = model.estimate(sized(["Shop", "Portal", "App"]))
    assert "Portal" in repr(result) and "Row" not in repr(result)


def test_the_effort_of_a_bid_prints_its_figures(model):
    lines = pd.DataFrame({"Name": ["All"], "Own hours": [1200]})
    assert repr(model.bid(lines).effort) == "Median 1,200. 80% range: 1,200 to 1,200."
