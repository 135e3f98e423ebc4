"""Kernel ridge against its peers: train, then three ranges for 1,000 new projects with 16 drivers."""

import warnings
from functools import partial

import numpy as np
from mapie.regression import CrossConformalRegressor
from online_cp.kernels import GaussianKernel
from online_cp.regressors import KernelConformalRidgeRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import LeaveOneOut

import seedesk
from tests.benchmarks.timing import fastest, numeric_projects

LEVELS = (0.8, 0.9, 0.95)


def ours(past, new):
    history = seedesk.read_history(past, effort="Effort", numeric=list(new.columns))
    result = seedesk.train(history, "kernel-ridge").estimate(new)
    return [result.interval(level) for level in LEVELS]


def mapie(x, y, new):
    learner = KernelRidge(alpha=0.05, kernel="rbf", gamma=1 / 50)
    peer = CrossConformalRegressor(learner, confidence_level=LEVELS, method="plus", cv=LeaveOneOut())
    return peer.fit_conformalize(x, y).predict_interval(new)


def online_cp(x, y, new):
    peer = KernelConformalRidgeRegressor(GaussianKernel(5.0), a=0.05)
    peer.learn_initial_training_set(x, y)
    return [peer.predict(row, epsilon=1 - np.array(LEVELS)) for row in new]


def main():
    warnings.simplefilter("ignore")
    new = numeric_projects(1000, seed=1).drop(columns="Effort")
    print("| Past projects | Seedesk | MAPIE jackknife+ | online-cp | Times faster |\n" + "|---" * 5 + "|")
    for n in (60, 500):
        past = numeric_projects(n)
        # The peers get their arrays ready-made; Seedesk starts from the two DataFrames.
        logs = np.log(past[new.columns].to_numpy())
        x, z = ((values - logs.min(0)) / np.ptp(logs, axis=0) for values in (logs, np.log(new.to_numpy())))
        mine = fastest(partial(ours, past, new), repeats=20)
        peers = [
            fastest(partial(peer, x, np.log(past["Effort"].to_numpy()), z)) for peer in (mapie, online_cp)
        ]
        cells = " | ".join(f"{1000 * seconds:,.1f} ms" for seconds in (mine, *peers))
        print(f"| {n} | {cells} | {min(peers) / mine:.0f}× |")


if __name__ == "__main__":
    main()
