"""How often every method's ranges hold on the public sets, and how wide they are."""

import argparse

import numpy as np

from seedesk.augmentation.parameters import Augmentation
from seedesk.evaluation.outcomes import Outcomes
from seedesk.evaluation.replay import replay
from seedesk.learners.registry import METHOD_NAMES
from seedesk.models.choice import ModelChoice
from tests.benchmarks.public_sets import PublicSets, data_option, random_splits, with_rows_to_spare

SIZES = (10, 20, 40)
LEVELS = (0.8, 0.9)
TEST_ROWS = 10
"""Few: each pattern of unseen categories among them costs a method with ranges from folds a training."""
SYNTHETIC = {
    "off": None,
    "on": Augmentation(),
    "smote": Augmentation(generator="smote"),
    "automatic": Augmentation(automatic=True),
}


def on_set(name, history, n, method, augmentation, repeats):
    """The log error, then for each level the share held and the log of the typical width."""
    outcomes = Outcomes.joined(
        replay(history, ModelChoice(method, {}, augmentation, seed), [holdout], LEVELS)
        for seed, holdout in enumerate(random_splits(name, history, n, repeats, 0, TEST_ROWS))
    )
    by_level = ((outcomes.coverage(level).share, np.log(outcomes.width(level))) for level in LEVELS)
    return [outcomes.log_error, *(figure for figures in by_level for figure in figures)]


def cells(histories, n, *trial):
    by_set = np.array([on_set(name, histories[name], n, *trial) for name in with_rows_to_spare(histories, n)])
    _, held80, width80, held90, width90 = by_set.mean(axis=0)
    error = np.exp(np.log(by_set[:, 0]).mean())
    return [f"{error:.2f}", f"{held80:.1%} ×{np.exp(width80):,.1f}", f"{held90:.1%} ×{np.exp(width90):,.1f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--repeats", type=int, default=30)
    parser.add_argument("--methods", nargs="+", default=METHOD_NAMES)
    parser.add_argument("--synthetic", nargs="+", default=["off", "on"], choices=SYNTHETIC)
    options = parser.parse_args()
    sets = PublicSets(options.data)
    histories = {name: sets.history(name) for name in sets.project_sets}
    head = ["Method", "Synthetic", *(text for n in SIZES for text in (f"n = {n}: error", "80%", "90%"))]
    print(f"| {' | '.join(head)} |\n|{' --- |' * len(head)}")
    for method in options.methods:
        for mode in options.synthetic:
            row = [
                cell for n in SIZES for cell in cells(histories, n, method, SYNTHETIC[mode], options.repeats)
            ]
            print(f"| {' | '.join([method, mode, *row])} |", flush=True)


if __name__ == "__main__":
    main()
