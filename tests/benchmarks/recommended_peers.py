"""The peers of the recommended model, and the scores that all of them share.

An estimator here takes a history and holdouts, and returns their `Outcomes`.
"""

import warnings
from dataclasses import replace

import numpy as np
from crepes import WrapRegressor
from mapie.regression import CrossConformalRegressor
from scipy import stats
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import GridSearchCV, LeaveOneOut
from sklearn.svm import SVR

from seedesk.conformal.ranks import supports
from seedesk.evaluation.outcomes import Outcomes
from seedesk.evaluation.replay import replay
from seedesk.history.drivers import Drivers, Sample
from seedesk.history.logs import LogScale
from seedesk.learners.features import Features
from seedesk.models.choice import ModelChoice
from tests.benchmarks.public_sets import interval_score

LEVELS = (0.8, 0.9)
SIZES = (5, 10, 20)


def scores(outcomes):
    found = {"error": outcomes.log_error}
    found |= {f"held {level}": outcomes.coverage(level).share for level in outcomes.ranges}
    return found | ({"interval": interval_score(outcomes, 0.8)} if outcomes.ranges else {})


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(list(values)))))


def print_table(headers, rows):
    print(f"\n| {' | '.join(headers)} |\n{'|---' * len(headers)}|")
    for row in rows:
        cells = (
            cell if isinstance(cell, str) else f"{cell:.3f}" if np.isfinite(cell) else "–" for cell in row
        )
        print(f"| {' | '.join(cells)} |", flush=True)


def own_method(name="recommended", levels=LEVELS, augmentation=None):
    return lambda history, holdouts: replay(history, ModelChoice(name, {}, augmentation), holdouts, levels)


def peer(in_logs):
    """From a function of past projects and new drivers, which gives log medians and log ranges by level."""

    def estimator(history, holdouts):
        # With every cell as it stands: treating a stray one as blank is Seedesk's own step.
        sample, parts = replace(Sample.of(history), drivers=Drivers.of(history.table, history.inputs)), []
        for holdout in holdouts:
            new = sample.take(holdout.judged)
            median, ranges = in_logs(sample.take(holdout.known), new.drivers)
            ends = {level: tuple(np.exp(ends)) for level, ends in ranges.items()}
            parts.append(Outcomes(np.exp(new.log_effort), np.exp(median), ends))
        return Outcomes.joined(parts)

    return estimator


@peer
def log_log(past, new):
    """Least squares on the wide column that effort follows most closely in the past, with its t interval."""
    scale = LogScale.of(past.drivers.numeric)
    logs, y, n = scale.apply(past.drivers.numeric), past.log_effort, len(past)
    centre, spread = logs.mean(axis=0), logs.std(axis=0)
    wide = np.flatnonzero(spread >= min(0.4, spread.max()))
    j = max(wide, key=lambda j: (logs[:, j] - centre[j]) @ y / spread[j])
    x, x_new = logs[:, j] - centre[j], scale.apply(new.numeric)[:, j] - centre[j]
    slope = x @ y / (x @ x)
    noise = np.sum((y - y.mean() - slope * x) ** 2) / (n - 2)
    median, error = y.mean() + slope * x_new, np.sqrt(noise * (1 + 1 / n + x_new**2 / (x @ x)))
    reach = {level: stats.t.ppf((1 + level) / 2, n - 2) * error for level in LEVELS}
    return median, {level: (median - half, median + half) for level, half in reach.items()}


def mapie_ridge(levels):
    ridge = RidgeCV(alphas=np.logspace(-2, 3, 11))
    return CrossConformalRegressor(ridge, confidence_level=list(levels), method="plus", cv=LeaveOneOut())


@peer
def ridge_jackknife(past, new):
    features = Features(past.drivers, "standard")
    levels = [level for level in LEVELS if supports(level, len(past))]
    with warnings.catch_warnings(action="ignore"):
        model = mapie_ridge(levels).fit_conformalize(features(past.drivers), past.log_effort)
        median, ends = model.predict_interval(features(new), allow_infinite_bounds=True)
    return median, {level: (ends[:, 0, i], ends[:, 1, i]) for i, level in enumerate(levels)}


@peer
def forest(past, new):
    features = Features(past.drivers, "standard")
    model = WrapRegressor(RandomForestRegressor(oob_score=True, random_state=0))
    with warnings.catch_warnings(action="ignore"):
        model.fit(features(past.drivers), past.log_effort)
        model.calibrate(features(past.drivers), past.log_effort, oob=True)
        ranges = {level: tuple(model.predict_int(features(new), confidence=level).T) for level in LEVELS}
    return model.predict(features(new)), ranges


@peer
def linear_svr(past, new):
    features = Features(past.drivers, "standard")
    search = GridSearchCV(SVR(kernel="linear"), {"C": [0.01, 0.1, 1]}, scoring="neg_mean_absolute_error")
    return search.fit(features(past.drivers), past.log_effort).predict(features(new)), {}


PEERS = {
    "log-log regression": log_log,
    "ridge, MAPIE jackknife+": ridge_jackknife,
    "random forest, crepes": forest,
    "linear SVR": linear_svr,
    "kernel ridge (2009)": own_method("kernel-ridge"),
}
