"""Linear support vector regression: the least ½‖w‖² + C Σ max(0, |y − w·x − b| − ε).

It is solved by a primal-dual interior-point method. That takes about ten steps whatever C is, each linear in
the number of projects, and solves a whole grid of C and ε in the same array operations.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import lapack

from seedesk.history.drivers import Floats
from seedesk.learners.features import most_rows
from seedesk.learners.method_settings import Setting
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.tuning import GridLearner, Predictions

_MOST_STEPS = 60
_GAP, _TUNING_GAP = 1e-8, 1e-4
"""The mean of multiplier × slack, over C, at which a solution counts as found, or as good enough to rank."""
_MOST_ROWS_TOGETHER = 200
"""Up to here the time goes on calling array operations, not on doing them."""
_SIDES = np.array([1.0, -1.0])[:, None]


def fit_grid(x: Floats, y: Floats, candidates: Sequence[Settings]) -> Predictions:
    return _fit_together([(x, y)], candidates, _GAP)[0]


def _fit_together(
    sets: Sequence[tuple[Floats, Floats]], candidates: Sequence[Settings], enough: float = _TUNING_GAP
) -> list[Predictions]:
    """Every candidate on every set of rows. Short sets are padded with zeros, which bear on no weight."""
    rows, drivers = max(len(x) for x, _ in sets), sets[0][0].shape[1]
    if len(sets) > 1 and rows > _MOST_ROWS_TOGETHER:
        return [_fit_together([each], candidates, enough)[0] for each in sets]
    # The weights lie in the span of the rows, which is the smaller space when drivers outnumber projects.
    bases = [np.linalg.qr((x - x.mean(axis=0)).T)[0] if drivers > rows else np.eye(drivers) for x, _ in sets]
    z, targets = np.zeros((len(sets), rows, min(drivers, rows) + 1)), np.zeros((len(sets), rows))
    for i, ((x, y), basis) in enumerate(zip(sets, bases, strict=True)):
        z[i, : len(x), : basis.shape[1]], z[i, : len(x), -1] = (x - x.mean(axis=0)) @ basis, 1
        targets[i, : len(y)] = y - y.mean()
    costs, margins = np.array(
        [(each["C"], each["epsilon"]) for each in candidates] * len(sets), dtype=float
    ).T
    of_problem = np.repeat(np.arange(len(sets)), len(candidates))
    solutions = np.split(
        _solve(z[of_problem] if len(sets) > 1 else z, targets[of_problem], costs, margins, enough), len(sets)
    )

    def predictions(x: Floats, y: Floats, basis: Floats, solution: Floats) -> Predictions:
        centre, weights = x.mean(axis=0), basis @ solution[:, : basis.shape[1]].T
        return lambda new: (new - centre) @ weights + (solution[:, -1] + y.mean())

    return [predictions(*each, *solved) for each, *solved in zip(sets, bases, solutions, strict=True)]


def _solve(z: Floats, y: Floats, costs: Floats, margins: Floats, enough: float) -> Floats:
    """Each problem's weights, from z (problems or 1, n, d + 1). The last is the intercept, with no penalty.

    Each project has two constraints, one a side of the tube: slack = ε + excess ∓ residual ≥ 0, excess ≥ 0.
    `primal` holds (slack, excess) and `dual` their multipliers, which add up to 1 with the loss divided by C.
    Both are (2, problems, sides, n) and start feasible, so only the weights' own equation has a remainder.
    """
    _, n, width = z.shape
    y = y[:, None]
    solution, active = np.zeros((len(costs), width)), np.arange(len(costs))
    penalty = np.append(np.ones(width - 1), 0) / costs[:, None]
    excess = np.broadcast_to(np.abs(y) + 0.3, (len(costs), 2, n))
    primal = np.array([margins[:, None, None] + excess - _SIDES * y, excess])
    dual = np.full_like(primal, 0.5)
    for _ in range(_MOST_STEPS):
        gap = (primal * dual).sum(axis=(0, 2, 3)) / (4 * n)
        if gap.min() < enough:
            going = gap >= enough
            if not going.any():
                break
            active, penalty, gap = active[going], penalty[going], gap[going]
            z = z[going] if len(z) > 1 else z
            primal, dual = primal[:, going], dual[:, going]
        solution[active] += _step(z, solution[active], penalty, primal, dual, gap)
    return solution


def _step(z: Floats, weights: Floats, penalty: Floats, primal: Floats, dual: Floats, gap: Floats) -> Floats:
    """Mehrotra's predictor and corrector. It moves `primal` and `dual`, and gives the weights' move."""
    ratio = primal / dual
    stiffness = 1 / (ratio[0] + ratio[1])
    weighted = z * np.sqrt(stiffness.sum(axis=1))[..., None]
    system = weighted.mT @ weighted
    diagonal = np.einsum("kii->ki", system)
    diagonal += penalty + 1e-12 * diagonal  # so that rounding leaves it positive definite
    roots = [lapack.dpotrf(each.T, lower=1, clean=0, overwrite_a=1)[0] for each in system]
    remainder = np.vecmat(dual[0, :, 0] - dual[0, :, 1], z) - penalty * weights

    def direction(wanted: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        pull = (wanted[0] - wanted[1]) * stiffness
        targets = remainder + np.vecmat(pull[:, 0] - pull[:, 1], z)
        move = np.array([lapack.dpotrs(root, b, lower=1)[0] for root, b in zip(roots, targets, strict=True)])
        dual_move = (pull - stiffness * _SIDES * np.matvec(z, move)[:, None]) * _SIDES[:, :, None, None]
        primal_move = wanted - ratio * dual_move
        shrink = np.minimum(primal_move / primal, dual_move / dual).min(axis=(0, 2, 3))
        return move, primal_move, dual_move, (0.995 / np.maximum(-shrink, 0.995))[:, None, None]

    _, primal_move, dual_move, length = direction(-primal)
    target = gap[:, None, None] * (1 - length) ** 2
    move, primal_move, dual_move, length = direction(
        (target - length * primal_move * dual_move) / dual - primal
    )
    primal += length * primal_move
    dual += length * dual_move
    return length[:, 0] * move


_LEARNER = GridLearner(
    fit_grid, lambda rows: {"C": (0.1, 0.03, 0.3, 1.0), "epsilon": (0.3, 0.1)}, _fit_together
)

METHOD = Method(
    name="svr",
    title="Support vector regression",
    settings=(
        Setting("C", "Closeness of fit (C)", 0.0001, 1000),
        Setting("epsilon", "Errors to ignore (ε)", 0, 10),
    ),
    fit=_LEARNER.fit,
    tune=_LEARNER.tune,
    most_projects=lambda drivers: most_rows(drivers) // 4,
)
