import multiprocessing
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk import Augmentation, SeedeskError
from seedesk.common.progress import Cancelled
from seedesk.evaluation.comparison import candidates, candidates_beside, compare
from seedesk.evaluation.trials import trial
from seedesk.models.choice import ModelChoice
from tests.histories import history
from tests.samples import ordinary


def test_the_table_ranks_methods_and_baselines_and_says_what_is_real():
    comparison = seedesk.backtest(history(40), ["linear", "knn"])
    table = comparison.table.set_index("title")
    assert len(table) == 6 and table.log_error.is_monotonic_increasing
    assert comparison.best.choice.method == "linear" and table.verdict.iloc[0] == "lowest error"
    assert table.verdict["Median effort"] == "much worse"
    assert table.against_no_synthetic.astype(bool).tolist() == table.synthetic.tolist()
    assert table.held.between(0.7, 0.95).all()
    assert "Size × average productivity" in str(comparison) and "40 projects" in comparison.summary


def test_each_project_is_estimated_once_without_itself():
    sample = ordinary(8)
    actual, median, _, _ = trial(sample, ModelChoice("median-effort"), 0.8).estimates
    assert sorted(actual) == sorted(sample.log_effort)
    assert median.tolist() == [np.median(actual[actual != own]) for own in actual]


def test_processes_give_the_same_table_row_by_row_and_are_gone_afterwards():
    choices, sizes = candidates(["linear", "svr"], Augmentation(), 3), []
    shared = compare(history(7), choices, 0.8, 2, so_far=lambda table: sizes.append(len(table.rows)))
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
    assert comparison.rows[-1].verdict == "could not run" and "at most 4,000" in str(comparison)
    assert 300 <= len(comparison.best.misses) < 1000


def test_a_level_that_the_history_cannot_support_is_not_reported_as_held():
    comparison = seedesk.backtest(history(6), ["linear"], level=0.9)
    assert comparison.table.held.isna().all() and "too short to test 90%" in comparison.summary


@pytest.mark.parametrize(
    ("projects", "options", "message"),
    [(4, {}, "needs 5"), (9, {"methods": ["magic"]}, "no method"), (9, {"level": 80}, "between 0 and 1")],
)
def test_refusals(projects, options, message):
    with pytest.raises(SeedeskError, match=message):
        seedesk.backtest(history(projects), **options)


def test_the_model_in_use_is_always_among_the_rows_once():
    for choice in (ModelChoice("knn", seed=4), ModelChoice("knn", {"k": 1}, Augmentation(automatic=True))):
        assert candidates_beside(choice).count(choice) == 1
