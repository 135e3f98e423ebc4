"""How often ranges from reference figures hold, each set tested with figures derived without it.

python -m tests.benchmarks.reference_coverage [--data FOLDER] [--splits N] [--rougher F] [--by-set]
"""

import argparse
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pandas as pd

from seedesk.forecast.lines import total_of
from seedesk.forecast.rows import forecast_rows
from seedesk.history.columns import Column, Items, Kind, Role
from seedesk.history.history import History
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from tests.benchmarks.public_sets import data_option, random_splits, subset
from tests.benchmarks.reference_figures import derive, read_pairs

PAST = (0, 1, 2, 3, 4, 5, 6)
LEVELS = (0.8, 0.95)
TASKS_IN_TOTAL = 30


def history_of(pairs, rougher):
    """`rougher` stretches each row's distance from the set's own line, as in a less orderly firm."""
    is_own = pairs.figure == "Own estimate"
    errors = pairs.errors(1.0 if is_own else 0.9)
    efforts = pairs.efforts * np.exp((rougher - 1) * (errors - np.median(errors)))
    columns = [
        Column(pairs.figure, Kind.NUMERIC, Role.OWN_ESTIMATE if is_own else Role.DRIVER),
        Column("Effort", Kind.NUMERIC, Role.EFFORT),
    ]
    records = pd.DataFrame({pairs.figure: pairs.values, "Effort": efforts})
    return History(records, columns, pairs.unit, items=Items.TASKS if pairs.are_tasks else Items.PROJECTS)


def outcomes(pairs, history, past, splits):
    """For each split, the shares that held, the 80% range's high ÷ low in logs, and the log error."""
    for holdout in random_splits(pairs.name, history, past, splits, seed=0, test_rows=TASKS_IN_TOTAL):
        model = Model(subset(history, holdout.known), ModelChoice(reference=True))
        new = history.table.iloc[holdout.judged].reset_index(drop=True)
        kind = "Own estimate, tasks" if pairs.are_tasks else pairs.figure
        tests = [(kind, forecast_rows(model, new), new["Effort"].to_numpy())]
        if pairs.are_tasks:
            tests.append(("Total of tasks", total_of(model, new), new["Effort"].sum()))
        for kind, forecast, actual in tests:
            found = {"from": kind, "set": pairs.name, "past": past}
            for level in LEVELS:
                low, high = forecast.interval(level)
                found[f"held at {level:.0%}"] = 100 * np.mean((low <= actual) & (actual <= high))
            low, high = forecast.interval(0.8)
            with np.errstate(divide="ignore"):
                found["log width"] = np.median(np.log(high) - np.log(low))
            yield found | {"log error": np.abs(np.log(forecast.median / actual)).mean()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--splits", type=int, default=100)
    parser.add_argument("--rougher", type=float, default=1.0)
    parser.add_argument("--by-set", action="store_true")
    arguments = parser.parse_args()
    every, rows = read_pairs(arguments.data), []
    for pairs in every:
        figures = derive([each for each in every if each.name != pairs.name])
        history = history_of(pairs, arguments.rougher)
        history = replace(history, records=history.records.sample(frac=1, random_state=0).head(2000))
        with patch("seedesk.models.model.reference_figures", return_value=figures):
            for past in PAST[pairs.figure == "Size" :]:  # the field has no figure for any other size
                rows += outcomes(pairs, history, past, arguments.splits)
    by_set = pd.DataFrame(rows).groupby(["from", "set", "past"]).mean()
    single = by_set.drop(index="Total of tasks")
    for measure in by_set:
        table = by_set[measure].groupby(["from", *["set"] * arguments.by_set, "past"]).mean().unstack()
        table.loc[("All but totals", "") if arguments.by_set else "All but totals", :] = (
            single[measure].groupby("past").mean()
        )
        print(f"\n{measure}\n{table.round(1 if 'held' in measure else 2).to_string()}")


if __name__ == "__main__":
    main()
