"""How often the 80% range of a total, and the P80 of one project, hold on the public sets."""

import argparse

import numpy as np

from seedesk.api.training import train
from seedesk.learners.registry import DEFAULT_METHOD
from tests.benchmarks.public_sets import PublicSets, data_option, subset

TITLES = (
    "P80 of one",
    "Total of 3",
    "Total of 10",
    "Total of 30",
    "P80 of 10",
    "10 largest of 30",
    "1 large and 3 small",
)


def trial(history, past, method, rng):
    """What held in one random split, by title. An unbounded range is not counted."""
    rows = rng.permutation(len(history.table))
    model = train(subset(history, rows[:past]), method)
    new = history.table.iloc[rows[past : past + 30]]
    result = model.estimate(new)
    p80 = result.percentile(80)
    held = {"P80 of one": (new[history.effort] <= p80)[np.isfinite(p80)]}
    plans = {f"Total of {items}": new[:items] for items in (3, 10, 30) if items <= len(new)}
    if len(new) >= 10:
        plans["1 large and 3 small"] = new.iloc[np.argsort(result.median[:10])[[0, 1, 2, -1]]]
    if len(new) == 30:
        plans["10 largest of 30"] = new.iloc[np.argsort(result.median)[-10:]]
    for title, plan in plans.items():
        total, actual = model.estimate(plan).total(), plan[history.effort].sum()
        low, high = total.interval(0.8)
        if np.isfinite(high):
            held[title] = [low <= actual <= high]
            if title == "Total of 10":
                held["P80 of 10"] = [actual <= total.percentile(80)]
    return held


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--past", type=int, default=20, help="projects in the history")
    parser.add_argument("--splits", type=int, default=100)
    parser.add_argument("--method", default=DEFAULT_METHOD)
    parser.add_argument("--sets", nargs="+", help="by default all the sets of projects")
    options = parser.parse_args()
    sets = PublicSets(options.data)
    print(f"| Set | {' | '.join(TITLES)} |\n|{'---|' * (len(TITLES) + 1)}")
    table = []
    for name in options.sets or sets.project_sets:
        history, rng = sets.history(name), np.random.default_rng(0)
        if len(history.table) < options.past + 3:
            continue
        trials = [trial(history, options.past, options.method, rng) for _ in range(options.splits)]
        held = [np.concatenate([each.get(title, []) for each in trials]) for title in TITLES]
        table.append([each.mean() if len(each) else np.nan for each in held])
        _print_row(name, table[-1])
    _print_row("**Mean**", np.nanmean(table, axis=0))


def _print_row(name, shares):
    print(f"| {name} | {' | '.join('' if np.isnan(s) else f'{s:.1%}' for s in shares)} |", flush=True)


if __name__ == "__main__":
    main()
