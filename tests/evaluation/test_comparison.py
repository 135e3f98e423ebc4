import multiprocessing
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

import seedesk
from seedesk import Augmentation, SeedeskError
from seedesk.common.progress import Cancelled
from seedesk.evaluation.comparison import candidates_beside, compare
from seedesk.models.choice import ModelChoice
from tests.bidding import OWN, dated_history, dated_projects
from tests.histories import history, history_of, projects


def test_the_table_ranks_methods_and_baselines_and_says_what_is_real():
    comparison = seedesk.backtest(history(40), ["linear", "knn"])
    table = comparison.table.set_index("title")
    assert len(table) == 6 and table.log_error.is_monotonic_increasing
    assert comparison.best.choice.method == "linear" and table.verdict.iloc[0] == "lowest error"
    assert table.verdict["Median effort"] == "much worse"
    assert table.against_no_synthetic.astype(bool).tolist() == table.synthetic.tolist()
    assert table.held.between(0.7, 0.95).all()
    assert "Size × average productivity" in str(comparison) and "40 projects" in comparison.summary


def test_the_comparison_scores_the_ranges_that_a_user_gets_where_a_driver_is_missing():
    table = projects(9)
    table.loc[2, "Size"] = np.nan
    rows = seedesk.backtest(history_of(table), ["recommended"], augmentation=None).rows
    outcomes = next(row.outcomes for row in rows if row.choice == ModelChoice())
    scored = outcomes.take(outcomes.actual == table.Effort[2])
    told = seedesk.train(history_of(table.drop(index=2))).estimate(table.loc[[2]])
    assert np.ravel(scored.ranges[0.8]) == pytest.approx(np.ravel(told.interval(0.8)))
    assert sorted(outcomes.actual) == sorted(table.Effort)


def test_shared_fits_give_the_users_estimates_and_ranges_from_half_as_many_fits():
    class Counted(Ridge):
        def fit(self, x, y):
            sizes.append(len(x))
            return super().fit(x, y)

    table, sizes = projects(10).assign(Platform="Web"), []
    rows = seedesk.backtest(history_of(table), [Counted()], augmentation=None).rows
    assert (sizes.count(9), sizes.count(8)) == (10, 45)
    outcomes = next(row.outcomes for row in rows if row.choice.is_users_regressor)
    for row in table.index:
        told = seedesk.train(history_of(table.drop(index=row)), Ridge()).estimate(table.loc[[row]]).to_frame()
        scored = outcomes.take(outcomes.actual == table.Effort[row])
        assert np.ravel([scored.median, *scored.ranges[0.8]]) == pytest.approx(told.iloc[0].tolist())


def test_in_time_order_the_latest_half_is_estimated_from_earlier_rows():
    table = dated_projects(20)
    comparison = seedesk.backtest(dated_history(table[::-1]), [], by_date=True)
    outcomes = next(row.outcomes for row in comparison.rows if row.choice.method == "median-effort")
    assert outcomes.actual.tolist() == table.Effort[10:].tolist()
    assert outcomes.median == pytest.approx(
        [np.exp(np.log(table.Effort[:n]).median()) for n in range(10, 20)]
    )
    assert "earlier work only" in comparison.summary


@pytest.mark.parametrize(("factor", "place", "verdict"), [(1.01, 1, "much better"), (30, 3, "much worse")])
def test_own_estimates_get_a_row_that_is_judged_on_the_projects_that_had_one(factor, place, verdict):
    table = dated_projects(30)
    table[OWN.name] = np.where(table.index >= 15, table.Effort * factor, np.nan)
    comparison = seedesk.backtest(dated_history(table, OWN), ["knn"], augmentation=None)
    own = comparison.table.iloc[place]
    assert (own.method, own.verdict, len(comparison.rows[place].outcomes)) == ("own-estimate", verdict, 15)
    assert own.log_error == pytest.approx(np.log(factor)) and np.isnan(own.held)
    assert "Your own estimates did" in comparison.summary


def test_processes_give_the_same_table_row_by_row_and_are_gone_afterwards():
    choices, sizes = candidates_beside(ModelChoice("svr", seed=3), ["linear", "svr"]), []
    shared = compare(history(7), choices, 0.8, workers=2, so_far=lambda table: sizes.append(len(table.rows)))
    pd.testing.assert_frame_equal(shared.table, compare(history(7), choices, 0.8).table)
    assert sizes == [1, 2, 3, 4, 5, 6] and not multiprocessing.active_children()


def test_cancelling_ends_the_processes():
    def progress(share):
        if multiprocessing.active_children() and share > 0.4:
            raise Cancelled

    with pytest.raises(Cancelled):
        seedesk.backtest(history(12), ["svr"], workers=2, progress=progress)
    assert not multiprocessing.active_children()


def test_a_process_that_dies_gives_a_message_instead_of_a_hang():
    def progress(share):
        for child in multiprocessing.active_children():
            child.kill()

    with pytest.raises(SeedeskError, match="stopped early"):
        seedesk.backtest(history(12), ["svr"], workers=1, progress=progress)


def test_a_script_needs_no_main_guard(tmp_path, pytestconfig):
    script = tmp_path / "script.py"
    script.write_text(
        f"import sys; sys.path.insert(0, {str(pytestconfig.rootpath)!r})\n"
        "import seedesk, tests.histories\n"
        "print(len(seedesk.backtest(tests.histories.history(6), ['linear']).rows))"
    )
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "4\n"


def test_a_method_that_cannot_take_the_history_keeps_its_row_with_the_reason():
    comparison = seedesk.backtest(history(4100), ["kernel-ridge"], augmentation=None)
    assert str(comparison.rows[-1].verdict) == "could not run" and "at most 4,000" in str(comparison)
    assert 300 <= len(comparison.best.outcomes) < 1000


def test_a_level_that_the_history_cannot_support_is_not_reported_as_held():
    comparison = seedesk.backtest(history(6), ["linear"], level=0.9)
    assert comparison.table.held.isna().all() and "too short to test 90%" in comparison.summary


@pytest.mark.parametrize(
    ("projects", "options", "message"),
    [
        (4, {}, "needs 5"),
        (9, {"by_date": True}, "needs a date"),
        (9, {"methods": ["magic"]}, "no method"),
        (9, {"level": 80}, "between 0 and 1"),
    ],
)
def test_refusals(projects, options, message):
    with pytest.raises(SeedeskError, match=message):
        seedesk.backtest(history(projects), **options)


def test_the_model_in_use_is_always_among_the_rows_once():
    for choice in (ModelChoice("knn", seed=4), ModelChoice("knn", {"k": 1}, Augmentation(automatic=True))):
        assert candidates_beside(choice).count(choice) == 1


def test_adopting_a_row_keeps_a_known_change():
    assert {choice.changed_since for choice in candidates_beside(ModelChoice(changed_since="2026"))} == {
        "2026"
    }
