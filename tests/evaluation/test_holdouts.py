from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from seedesk.evaluation.holdouts import in_folds, in_time_order, runs, whole_groups
from seedesk.evaluation.replay import judged_rows
from seedesk.history.columns import Column, Kind, Role
from tests.bidding import FINISHED, dated_history, dated_projects
from tests.histories import COLUMNS, history_of

STARTED = Column("Started", Kind.DATE, Role.START)
DAYS = Column("Duration (days)", Kind.NUMERIC, Role.DURATION)
EPIC = Column("Epic", Kind.CATEGORICAL, Role.GROUP, [f"E{i}" for i in range(10)])


def untidy(seed):
    """Overlapping work with repeated names, tied dates, missing dates and starts after ends."""
    rng, table = np.random.default_rng(seed), dated_projects(200)
    ends = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.sort(rng.integers(0, 120, 200)), "D")
    starts = ends - pd.to_timedelta(rng.integers(-2, 15, 200), "D")
    table = table.assign(
        Project=[f"P{i}" for i in np.arange(200) + rng.integers(0, 3, 200)],
        Finished=ends.where(rng.random(200) > 0.02),
        Started=starts.where(rng.random(200) > 0.1),
        Epic=np.repeat(EPIC.levels, 20),
    )
    return dated_history(table.sample(frac=1, random_state=seed), STARTED, EPIC)


@pytest.mark.parametrize("seed", range(4))
def test_in_time_nothing_is_known_that_was_unfinished_when_a_judged_row_started(seed):
    history = untidy(seed)
    kinds = [
        *(in_time_order(history, blocks) for blocks in (200, 20)),
        runs(history, 8, 12),
        whole_groups(history, 9),
    ]
    assert all(len(holdouts) >= 3 for holdouts in kinds) and len(kinds[1]) <= 20
    for holdouts in kinds:
        rows = judged_rows(holdouts)
        assert len(set(rows)) == len(rows)
        for holdout in holdouts:
            known, judged = history.table.iloc[holdout.known], history.table.iloc[holdout.judged]
            assert len(known) >= 4 and not set(known.Project) & set(judged.Project)
            assert (known.Finished < judged[["Started", "Finished"]].min().min()).all()


@pytest.mark.parametrize(
    "dates",
    [[STARTED, FINISHED], [replace(STARTED, role=Role.DATE), DAYS], [FINISHED, DAYS]],
    ids=["start and end", "start and duration", "end and duration"],
)
def test_all_that_had_finished_is_known_and_no_more(dates):
    table = dated_projects(12).assign(**{DAYS.name: 10.0})
    history = history_of(table.assign(Started=table.Finished - pd.Timedelta(days=10)), [*COLUMNS, *dates])
    holdouts = in_time_order(history, 12)
    assert [(len(each.known), *each.judged) for each in holdouts] == [(row - 1, row) for row in range(5, 12)]


def test_without_dates_a_name_stays_on_one_side():
    history = untidy(0)
    assert sorted(judged_rows(in_folds(history, 10))) == list(range(200))
    for holdout in [*in_folds(history, 10), *runs(history, 8, 5, False), *whole_groups(history, 5, False)]:
        names = history.table.Project
        assert not set(names[holdout.known]) & set(names[holdout.judged])


def test_runs_are_the_next_rows_and_end_with_the_latest():
    holdouts = runs(dated_history(dated_projects(18)), 4, 12)
    assert [each.judged.tolist() for each in holdouts] == [[4, 5, 6, 7], [9, 10, 11, 12], [14, 15, 16, 17]]
