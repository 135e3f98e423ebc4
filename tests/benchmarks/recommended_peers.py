"""The peers of the recommended model, and the splits and scores that all of them share.

An estimator here takes past projects and new drivers, and returns the median log efforts and the ends of
the ranges by level.
"""

import warnings
import zlib

import numpy as np
from crepes import WrapRegressor
from mapie.regression import CrossConformalRegressor
from scipy import stats
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import GridSearchCV, LeaveOneOut
from sklearn.svm import SVR

from seedesk.common.progress import unwatched
from seedesk.conformal.ranks import supports
from seedesk.history.logs import LogScale
from seedesk.learners.features import Features
from seedesk.learners.registry import method_named

LEVELS = (0.8, 0.9)
SIZES = (5, 10, 20)


def splits(name, sample, n, count, seed, test_rows=30):
    """Pairs of n past projects and some new ones."""
    for i in range(count):
        order = np.random.default_rng([seed, zlib.crc32(name.encode()), n, i]).permutation(len(sample))
        yield sample.take(order[:n]), sample.take(order[n : n + test_rows])


def with_rows_to_spare(samples, n):
    return [name for name, sample in samples.items() if len(sample) >= n + 4]


def scores(estimator, pairs):
    """Mean log error, interval score at 80%, and shares held, over pairs of past and new projects."""
    found = {}
    for past, new in pairs:
        median, ranges = estimator(past, new.drivers)
        actual = new.log_effort
        values = {"error": np.abs(actual - median)}
        for level, (low, high) in ranges.items():
            values[f"held {level}"] = (low <= actual) & (actual <= high)
        if ranges:
            low, high = ranges[0.8]
            values["interval"] = high - low + 10 * np.maximum(np.maximum(low - actual, actual - high), 0)
        for key, value in values.items():
            found.setdefault(key, []).append(value)
    return {key: float(np.mean(np.concatenate(value))) for key, value in found.items()}


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(list(values)))))


def print_table(headers, rows):
    print(f"\n| {' | '.join(headers)} |\n{'|---' * len(headers)}|")
    for row in rows:
        cells = (
            cell if isinstance(cell, str) else f"{cell:.3f}" if np.isfinite(cell) else "–" for cell in row
        )
        print(f"| {' | '.join(cells)} |", flush=True)


def own_method(name, levels=LEVELS):
    def estimator(past, new):
        ranges = method_named(name).calibrate(past, {}, unwatched).ranges(new)
        return ranges.median, {level: ranges.bounds(level) for level in levels}

    return estimator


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


def ridge_jackknife(past, new):
    features = Features(past.drivers, "standard")
    levels = [level for level in LEVELS if supports(level, len(past))]
    with warnings.catch_warnings(action="ignore"):
        model = mapie_ridge(levels).fit_conformalize(features(past.drivers), past.log_effort)
        median, ends = model.predict_interval(features(new), allow_infinite_bounds=True)
    return median, {level: (ends[:, 0, i], ends[:, 1, i]) for i, level in enumerate(levels)}


def forest(past, new):
    features = Features(past.drivers, "standard")
    model = WrapRegressor(RandomForestRegressor(oob_score=True, random_state=0))
    with warnings.catch_warnings(action="ignore"):
        model.fit(features(past.drivers), past.log_effort)
        model.calibrate(features(past.drivers), past.log_effort, oob=True)
        ranges = {level: tuple(model.predict_int(features(new), confidence=level).T) for level in LEVELS}
    return model.predict(features(new)), ranges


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
