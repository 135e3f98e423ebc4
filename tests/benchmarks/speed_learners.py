"""Each learner against MAPIE around its scikit-learn twin, then training, comparing, long histories."""

import argparse
import time
import tracemalloc
import warnings
from functools import partial

import numpy as np
from mapie.regression import CrossConformalRegressor
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import ARDRegression, LinearRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import KFold, LeaveOneOut
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

from seedesk import Augmentation, SeedeskError
from seedesk.evaluation.comparison import candidates_beside, compare
from seedesk.history.drivers import Sample
from seedesk.learners.features import Features
from seedesk.learners.registry import METHOD_NAMES
from seedesk.models.calibrating import calibrate
from seedesk.models.choice import ModelChoice
from tests.benchmarks.public_sets import PublicSets, data_option, subset
from tests.benchmarks.timing import fastest

LEVELS = (0.5, 0.8, 0.9)


class Bumps(TransformerMixin, BaseEstimator):
    def fit(self, x, y):
        self.centres_ = x
        return self

    def transform(self, x):
        return rbf_kernel(x, self.centres_, gamma=1 / (2 * 5**2))


# By method: fixed settings, and the same learner from scikit-learn, which scales inside its folds as ours do.
PEERS = {
    "linear": ({}, [LinearRegression()]),
    "atlm": ({}, [LinearRegression()]),
    "knn": ({"k": 3}, [KNeighborsRegressor(3)]),
    "rvm": ({"width": 5}, [Bumps(), ARDRegression()]),
    "tree": ({"leaf": 2, "depth": 6}, [DecisionTreeRegressor(min_samples_leaf=2, max_depth=6)]),
    "svr": ({"C": 0.1, "epsilon": 0.3}, [SVR(kernel="linear", C=0.1, epsilon=0.3)]),
}


def ours(past, choice, new):
    ranges = calibrate(past, choice).ranges(new)
    return [ranges.bounds(level) for level in LEVELS]


def mapie(steps, folds, x, y, new):
    pipeline = make_pipeline(StandardScaler(), *steps)
    regressor = CrossConformalRegressor(pipeline, confidence_level=list(LEVELS), method="plus", cv=folds)
    return regressor.fit_conformalize(x, y).predict_interval(new)


def against_mapie(past):
    print("| Method | Seedesk, ms | With tuning | MAPIE jackknife+ | Ratio | MAPIE, 10 folds | Ratio |")
    print("|" + " --- |" * 7)
    new = past.drivers.take(np.arange(1000) % len(past))
    features = Features(past.drivers, "standard")
    data = features(past.drivers), past.log_effort, features(new)
    for name, (settings, steps) in PEERS.items():
        fixed, tuned = (fastest(partial(ours, past, ModelChoice(name, each), new)) for each in (settings, {}))
        peers = [fastest(partial(mapie, steps, folds, *data), 2) for folds in (LeaveOneOut(), KFold(10))]
        cells = " | ".join(f"{1000 * peer:.0f} | {peer / fixed:.1f}" for peer in peers)
        print(f"| {name} | {1000 * fixed:.1f} | {1000 * tuned:.1f} | {cells} |")


def training(past):
    print("\n| Training, s | Real only | Synthetic | Automatic |\n|" + " --- |" * 4)
    for name in METHOD_NAMES:
        choices = [
            ModelChoice(name, {}, each) for each in (None, Augmentation(), Augmentation(automatic=True))
        ]
        print(f"| {name} |", *(f"{fastest(partial(calibrate, past, choice), 1):.2f} |" for choice in choices))


def comparing(history):
    start, arrivals = time.perf_counter(), []
    choices = candidates_beside(ModelChoice())
    compare(history, choices, 0.8, workers=2, so_far=lambda _: arrivals.append(time.perf_counter() - start))
    print(
        f"\nComparison in two processes, by the clock: first row {arrivals[0]:.2f} s, first method "
        f"{arrivals[2]:.1f} s, all {len(choices)} rows {time.perf_counter() - start:.1f} s."
    )


def long_history(tasks, copies):
    sample = tasks.take(np.tile(np.arange(len(tasks)), copies))
    sample = Sample(sample.drivers, sample.log_effort, np.arange(len(sample)))
    print(f"\n| {len(sample):,} tasks and 1,000 new | Seconds | Peak of arrays, MB |\n|" + " --- |" * 3)
    for name in METHOD_NAMES:
        tracemalloc.start()
        try:
            spent = (
                f"{fastest(partial(ours, sample, ModelChoice(name), tasks.drivers.take(slice(1000))), 1):.1f}"
            )
        except SeedeskError:
            spent = "refused at once"
        print(f"| {name} | {spent} | {tracemalloc.get_traced_memory()[1] / 1e6:.0f} |", flush=True)
        tracemalloc.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    data_option(parser)
    parser.add_argument("--copies", type=int, default=1, help="of the 10,000 tasks in the long history")
    options = parser.parse_args()
    sets = PublicSets(options.data)
    warnings.simplefilter("ignore")
    history = subset(sets.history("maxwell"), range(60))
    against_mapie(Sample.of(history))
    training(Sample.of(history))
    comparing(history)
    long_history(Sample.of(sets.history("sip")), options.copies)


if __name__ == "__main__":
    main()
