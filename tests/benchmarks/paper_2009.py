"""Tables 1 and 2 of Papadopoulos, Papatheocharous and Andreou (2009): 10-fold cross-validation, 100 times."""

import argparse

import numpy as np

from seedesk.evaluation.holdouts import Holdout
from seedesk.evaluation.replay import replay
from seedesk.models.choice import ModelChoice
from tests.benchmarks.public_sets import PublicSets, data_option

LEVELS = (0.8, 0.9, 0.95)
# MMRE, then at each level: median width, median relative width, errors in percent.
PUBLISHED = {
    "COCOMO": [0.4221, 170.8, 278.8, 383.4, 1.3593, 2.2075, 3.1105, 19.11, 8.68, 3.68],
    "Desharnais": [0.3454, 4549, 5579, 6396, 1.2588, 1.5462, 1.7698, 19.03, 9.06, 4.38],
}


def cross_validated(history, settings, repeats):
    rng = np.random.default_rng(0)
    parts = (np.array_split(rng.permutation(len(history.table)), 10) for _ in range(repeats))
    folds = [Holdout(np.setdiff1d(np.concatenate(each), fold), fold) for each in parts for fold in each]
    outcomes = replay(history, ModelChoice("kernel-ridge", settings), folds, LEVELS)
    widths = np.array([high - low for low, high in outcomes.ranges.values()])
    return [
        np.mean(abs(outcomes.median / outcomes.actual - 1)),
        *np.median(widths, 1),
        *np.median(widths / outcomes.actual, 1),
        *(100 * (1 - outcomes.coverage(level).share) for level in LEVELS),
    ]


def line(name, figures, gap=""):
    forms = ((1, "{:,.1f}" if figures[1] < 1000 else "{:,.0f}"), (4, "{:.2f}"), (7, "{:.1f}"))
    groups = [", ".join(form.format(value) for value in figures[start : start + 3]) for start, form in forms]
    print(f"| {name} | {figures[0]:.3f} | {' | '.join(groups)} | {gap} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--repeats", type=int, default=100)
    options = parser.parse_args()
    sets = PublicSets(options.data)
    before = ["TeamExp", "ManagerExp", *sets.catalogue["desharnais"]["numeric"]]
    cocomo, desharnais = {"gamma": 5.5, "ridge": 0.001}, {"gamma": 5, "ridge": 0.05}
    runs = [
        ("COCOMO", sets.history("cocomo81", categorical=[]), cocomo),
        (
            "Desharnais",
            sets.history("desharnais", numeric=[*before, "Length", "YearEnd"], ordinal={}),
            desharnais,
        ),
        (
            "Desharnais without Length and YearEnd",
            sets.history("desharnais", numeric=before, ordinal={}),
            desharnais,
        ),
    ]
    print("| | MMRE | Median width at 80, 90, 95% | Median relative width | Errors, % | Largest gap |")
    print("|---|---|---|---|---|---|")
    for name, history, settings in runs:
        ours, gap = cross_validated(history, settings, options.repeats), ""
        if paper := PUBLISHED.get(name):
            line(f"{name}, paper", paper)
            gap = f"{np.abs(np.divide(ours[:4], paper[:4]) - 1).max():.1%}"
        line(f"{name}, Seedesk", ours, gap)


if __name__ == "__main__":
    main()
