"""A regression tree on log effort. One deep tree is grown for each leaf size, and cut back to the others."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from seedesk.history.drivers import Floats, Integers
from seedesk.learners.features import most_rows
from seedesk.learners.method_settings import Setting
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.tuning import GridLearner, Predictions

UNLIMITED = "unlimited"
_GRAIN = 2.0**-30


def fit_grid(x: Floats, y: Floats, candidates: Sequence[Settings]) -> Predictions:
    # Here, so that listing the methods does not wait for scikit-learn.
    from sklearn import config_context
    from sklearn.tree import DecisionTreeRegressor

    leaves = np.array([settings["leaf"] for settings in candidates])
    depths = np.array([np.inf if s["depth"] == UNLIMITED else s["depth"] for s in candidates])
    errors = np.array([settings["stopping_error"] for settings in candidates])
    # On few rows, many splits tie. With sums that are exact, and the most telling columns first, neither
    # the effort's unit nor a column's name decides between them.
    least, order = y.min(), _by_correlation(x, y)
    trees, columns, y = [], _as_columns(x[:, order]), np.round((y - least) / _GRAIN) * _GRAIN
    for leaf in np.unique(leaves):
        # Cheaper to seed than the generator that scikit-learn would make. It only breaks ties between splits.
        ties = np.random.RandomState(np.random.PCG64(0))
        with config_context(skip_parameter_validation=True):
            grower = DecisionTreeRegressor(min_samples_leaf=int(leaf), random_state=ties)
            tree = grower.fit(columns, y, check_input=False).tree_
        which = leaves == leaf
        trees.append((which, tree, _cut_back(tree, depths[which], errors[which])))

    def predictions(new: Floats) -> Floats:
        result, columns = np.empty((len(new), len(candidates))), _as_columns(new[:, order])
        for which, tree, values in trees:
            result[:, which] = values[tree.apply(columns)]
        return result + least

    return predictions


def _by_correlation(x: Floats, y: Floats) -> Integers:
    centred = x - x.mean(axis=0)
    follows = (y - y.mean()) @ centred / np.sqrt((centred**2).sum(axis=0) + 1e-12)
    return np.argsort(-np.abs(follows).round(8), kind="stable")


def _as_columns(x: Floats) -> np.ndarray:
    """As scikit-learn's trees take them: float32, and at least one column."""
    return x.astype(np.float32) if x.shape[1] else np.zeros((len(x), 1), dtype=np.float32)


def _cut_back(tree: Any, depths: Floats, errors: Floats) -> Floats:
    """(nodes, candidates): each node's prediction once growth has stopped by depth or by error.

    A node is not split if its squared error is under this share of the whole sample's, both per project.
    """
    nodes = np.arange(tree.node_count)
    # Nodes are numbered depth first, so those below one run from it to its last leaf on the right.
    last = np.maximum(tree.children_right, nodes)
    for _ in range(tree.max_depth.bit_length()):
        last = last[last]
    stops = (tree.impurity[:, None] < errors * tree.impurity[0]) | (
        tree.compute_node_depths()[:, None] > depths
    )
    cut_until = np.maximum.accumulate(stops * last[:, None])
    stays = nodes[:, None] * (nodes[:, None] > np.roll(cut_until, 1, axis=0))
    return tree.value[np.maximum.accumulate(stays), 0, 0]


_LEARNER = GridLearner(
    fit_grid,
    lambda rows: {
        "leaf": (2, 4) if rows < 200 else (10, 30),
        "depth": (UNLIMITED, 6, 2),
        "stopping_error": (0.01,),
    },
)

METHOD = Method(
    name="tree",
    title="Regression tree",
    settings=(
        Setting("depth", "Questions in a row (depth L)", 1, 100, whole=True, words=(UNLIMITED,)),
        Setting("leaf", "Smallest group (M)", 1, 1000, whole=True),
        Setting("stopping_error", "Good enough (stopping error E)", 0, 1, default=0.01),
    ),
    fit=_LEARNER.fit,
    tune=_LEARNER.tune,
    most_projects=most_rows,
    jumpy=True,
)
