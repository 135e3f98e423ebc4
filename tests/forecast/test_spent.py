import io
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import seedesk
from seedesk.cli.main import main
from seedesk.common.errors import SeedeskError
from seedesk.forecast.forecast import Basis, Forecast
from seedesk.forecast.spent import given_spent

LONG = 10**12


def log_normal(sd, rows=1):
    def ends(level):
        reach = np.exp(sd * NormalDist().inv_cdf(0.5 + level / 2))
        return np.full(rows, 100 / reach), np.full(rows, 100 * reach)

    return Forecast(np.full(rows, 100.0), ends, Basis.GUARANTEED)


def past(count):
    rng = np.random.default_rng(0)
    size = np.exp(rng.uniform(3, 6, count)).round()
    return pd.DataFrame({"Size": size, "Effort (hours)": (10 * size * rng.lognormal(0, 0.4, count)).round()})


@pytest.fixture(scope="module")
def model():
    return seedesk.train(seedesk.read_history(past(60)))


@pytest.mark.parametrize("spent", [1, 40, 60])
def test_short_of_the_tail_it_is_the_truncated_log_normal(spent):
    final = given_spent(log_normal(0.6), np.array([spent]), LONG)
    exact = stats.truncnorm(np.log(spent / 100) / 0.6, np.inf, scale=0.6)
    for percent in (10, 50, 80, 90):
        assert final.percentile(percent) == pytest.approx(100 * np.exp(exact.ppf(percent / 100)), rel=1e-3)


def test_more_spent_raises_each_figure_and_always_leaves_more_to_come():
    spent = np.geomspace(1, 1e12, 400)
    final = given_spent(log_normal(0.4, 400), spent, 20)
    for percent in (1, 10, 50, 90, 99):
        assert (final.percentile(percent) > 0.998 * np.maximum.accumulate(final.percentile(percent))).all()
        assert (final.percentile(percent) > spent).all()
    assert (final.median > 1.05 * spent).all()
    assert (final.percentile(90)[spent > 100] < 5 * spent[spent > 100]).all()


def test_work_that_has_spent_a_much_booked_estimate_is_past_it():
    assert given_spent(log_normal(0.0), np.array([100.0]), LONG).interval()[0] > 100.5


def test_a_blank_keeps_its_estimate_and_the_total_honours_the_rest(model):
    new = pd.DataFrame({"Size": [100, 100], "Hours so far": [None, 3000]})
    before, result = model.estimate(new[["Size"]]), model.estimate(new, spent="hours so far")
    assert (before.basis, result.basis) == (Basis.GUARANTEED, Basis.TESTED)
    assert result.interval()[1][0] == before.interval()[1][0]
    assert result.interval()[0][1] > 3000
    assert not result.notices
    assert result.total().interval()[0] > 3000 + before.interval()[0][0]
    assert result.total(one_project=True).interval()[0] > 3000
    assert model.estimate(new[1:], spent="Hours so far").total().median == pytest.approx(result.median[1])
    for numbers in ([None, 3000], new["Hours so far"], np.array([0, 3000])):
        assert (model.estimate(new[["Size"]], spent=numbers).median == result.median).all()


@pytest.mark.parametrize(
    ("column", "cell"), [("Spent (days)", 250), ("Spent", "2000 h"), ("Spent", "2000:00")]
)
def test_it_is_read_in_the_unit_of_the_history(model, column, cell):
    result = model.estimate(pd.DataFrame({"Size": [100], column: [cell]}), spent=column)
    assert result.projects.spent.tolist() == [2000]


@pytest.mark.parametrize(
    ("cell", "spent", "said"),
    [
        (5, "Hours", "no column named Hours"),
        (-5, "Spent", "“-5” in B"),
        ("lots", "Spent", "“lots” in B"),
        ("#REF!", "Spent", "“#REF!” in B"),
        (np.inf, "Spent", "0 or more"),
        *((5, numbers, "for each row") for numbers in ([1], [1, -2], [1, "x"], [[1, 2]], [1, np.inf], 5)),
    ],
)
def test_bad_values_are_refused(model, cell, spent, said):
    with pytest.raises(SeedeskError, match=said):
        model.estimate(pd.DataFrame({"Size": [100, 50], "Spent": [10, cell]}), spent=spent)


def test_a_short_history_still_gives_no_top_but_starts_at_what_is_spent():
    result = seedesk.train(seedesk.read_history(past(4))).estimate(
        pd.DataFrame({"Size": [100]}), spent=[9000]
    )
    low, high = result.interval(0.95)
    assert 9000 < low[0] < result.median[0] < high[0] == np.inf


def test_the_rows_in_progress_of_a_tracker_export(tmp_path, capsys):
    hours = np.arange(1, 41) % 9 + 2
    export = pd.DataFrame(
        {
            "Issue key": [f"AB-{i}" for i in range(40)],
            "Summary": [f"Task number {i}" for i in range(40)],
            "Issue Type": "Task",
            "Status": ["To Do", "In Progress"] + ["Done"] * 38,
            "Original Estimate": hours * 3600,
            "Time Spent": [np.nan, 30 * 3600, *(hours[2:] * np.tile([3000, 4800], 19))],
        }
    )
    export.to_csv(tmp_path / "all.csv", index=False)
    export[:2].to_csv(tmp_path / "open.csv", index=False)
    history = seedesk.read_history(tmp_path / "all.csv")
    result = seedesk.train(history).estimate(
        pd.concat([history.unfinished, history.under_way]), spent=history.effort
    )
    assert result.projects.spent.tolist() == [0, 30]
    assert result.median[0] < 5 < 30 < result.median[1] < 60

    main(["estimate", str(tmp_path / "all.csv"), str(tmp_path / "open.csv"), "--spent", "Time Spent"])
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert printed.estimate.tolist() == pytest.approx(result.median, rel=1e-3)
