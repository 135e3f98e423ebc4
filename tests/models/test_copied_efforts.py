"""Histories in which most efforts are copies of the own estimate."""

import math

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk.evaluation.findings import headline
from seedesk.evaluation.own_record import OwnRecord
from seedesk.evaluation.track_record import track_record
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from seedesk.wording.own_record import own_findings


def tasks(count, copied, seed=0):
    """`Real` is what each task took, and `Effort` what was booked."""
    rng = np.random.default_rng(seed)
    own = rng.choice([2.0, 4, 8, 16, 24], count)
    real = own * np.exp(rng.normal(0.2, 0.6, count))
    booked = np.where(rng.random(count) < copied, own, real)
    return pd.DataFrame({"Points": own / 2, "Estimate": own, "Real": real, "Effort": booked})


def history_of(table):
    return seedesk.read_history(
        table.drop(columns="Real"), effort="Effort", own_estimate="Estimate", numeric=["Points"], unit="hours"
    )


@pytest.mark.parametrize("method", ["recommended", "linear"])
@pytest.mark.parametrize("copied", [0.6, 0.9, 1])
@pytest.mark.parametrize("given", [["Points", "Estimate"], ["Points"]])
def test_ranges_hold_for_real_and_for_booked_effort(method, copied, given):
    new = tasks(500, copied, seed=1)
    low, high = seedesk.train(history_of(tasks(200, copied)), method).estimate(new[given]).interval(0.8)
    assert 0.77 <= new.Real.between(low, high).mean() <= (0.93 if copied < 1 else 0.99)
    assert new.Effort.between(low, high).mean() >= 0.8


@pytest.mark.parametrize("copied", [0.6, 0.9])
def test_totals_hold_for_real_and_for_booked_effort(copied):
    held = []
    for seed in range(20):
        new = tasks(50, copied, 100 + seed)
        model = seedesk.train(history_of(tasks(150, copied, seed)))
        low, high = model.estimate(new[["Points", "Estimate"]]).total().interval(0.8)
        held.append([low <= new[name].sum() <= high for name in ("Real", "Effort")])
    assert np.mean(held, axis=0).min() >= 0.75


def test_copies_are_not_judged():
    table = tasks(100, 0.8)
    history, measured = history_of(table), table.index[table.Effort == table.Real]
    record = seedesk.train(history).track_record()
    assert sorted(record.table.index) == list(measured) and record.typical_miss > 0.2
    assert f"Not judged: {100 - len(measured)} whose effort equals" in str(record)
    assert (seedesk.backtest(history, "linear", augmentation=None).table.median_relative_error > 0.2).all()


def test_a_history_of_nothing_but_copies_claims_no_accuracy():
    history = history_of(tasks(40, 1))
    record = seedesk.train(history).track_record()
    assert math.isnan(record.typical_miss) and record.totals.empty
    assert "Too few efforts were measured" in str(record) and " 0%" not in str(record)
    with pytest.raises(seedesk.SeedeskError, match="nothing to compare"):
        seedesk.backtest(history)


@pytest.mark.parametrize(("count", "copied"), [(7, 7), (7, 6), (7, 4), (9, 5), (12, 7), (5, 3)])
def test_a_short_history_of_copies_boasts_of_no_perfect_record(count, copied):
    table = tasks(count, 0)
    table.loc[: copied - 1, "Effort"] = table.Estimate
    history = history_of(table)
    record = track_record(Model(history, ModelChoice()), 0.8)
    assert " 0%" not in own_findings(OwnRecord(history, ()))[0] + str(headline(record))
