"""Linear support vector regression: the least ½‖w‖² + C Σ max(0, |y − w·x − b| − ε).

It is solved by a primal-dual interior-point method. That takes about ten steps whatever C is, each linear in
the number of projects, and solves a whole grid of C and ε in the same array operations.
"""

from collections.abc import Sequence

import numpy as np

from seedesk.history.drivers import Floats
from seedesk.learners.features import most_rows
from seedesk.learners.method_settings import Setting
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.tuning import GridLearner, Predictions

_MOST_STEPS = 60
_GAP = 1e-9
"""The mean of multiplier × slack, over C, at which a solution counts as found."""
_SIDES = np.array([1.0, -1.0])[:, None]


def fit_grid(x: Floats, y: Floats, candidates: Sequence[Settings]) -> Predictions:
    costs = np.array([settings["C"] for settings in candidates], dtype=float)
    margins = np.array([settings["epsilon"] for settings in candidates], dtype=float)
    centre, mean = x.mean(axis=0), y.mean()
    # The weights lie in the span of the rows, which is the smaller space when drivers outnumber projects.
    basis = np.linalg.qr((x - centre).T)[0] if x.shape[1] > len(x) else np.eye(x.shape[1])
    solution = _solve(np.column_stack([(x - centre) @ basis, np.ones(len(x))]), y - mean, costs, margins)
    weights, intercepts = basis @ solution[:, :-1].T, solution[:, -1] + mean
    return lambda new: (new - centre) @ weights + intercepts


def _solve(z: Floats, y: Floats, costs: Floats, margins: Floats) -> Floats:
    """(candidates, d + 1) weights, the last of them the intercept, which is not penalised.

    Each project has two constraints, one a side of the tube: slack = ε + excess ∓ residual ≥ 0, excess ≥ 0.
    `primal` holds (slack, excess) and `dual` their multipliers, which add up to 1 with the loss divided by C.
    Both are (2, candidates, sides, n) and start feasible, so only the weights' own equation has a remainder.
    """
    n, width = z.shape
    solution, active = np.zeros((len(costs), width)), np.arange(len(costs))
    penalty = np.append(np.ones(width - 1), 0) / costs[:, None]
    excess = np.broadcast_to(np.abs(y) + 0.3, (len(costs), 2, n))
    primal = np.array([margins[:, None, None] + excess - _SIDES * y, excess])
    dual = np.full_like(primal, 0.5)
    for _ in range(_MOST_STEPS):
        gap = (primal * dual).sum(axis=(0, 2, 3)) / (4 * n)
        if gap.min() < _GAP:
            going = gap >= _GAP
            if not going.any():
                break
            active, penalty, gap = active[going], penalty[going], gap[going]
            primal, dual = primal[:, going], dual[:, going]
        solution[active] += _step(z, solution[active], penalty, primal, dual, gap)
    return solution


def _step(z: Floats, weights: Floats, penalty: Floats, primal: Floats, dual: Floats, gap: Floats) -> Floats:
    """Mehrotra's predictor and corrector. It moves `primal` and `dual`, and gives the weights' move."""
    ratio = primal / dual
    stiffness = 1 / (ratio[0] + ratio[1])
    system = (z.T * stiffness.sum(axis=1)[:, None, :]) @ z
    system.reshape(len(system), -1)[:, :: z.shape[1] + 1] += penalty + 1e-12 * system[:, -1, -1:]
    remainder = (dual[0, :, 0] - dual[0, :, 1]) @ z - penalty * weights

    def direction(wanted: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        pull = (wanted[0] - wanted[1]) * stiffness
        move = np.linalg.solve(system, (remainder + (pull[:, 0] - pull[:, 1]) @ z)[:, :, None])[:, :, 0]
        dual_move = (pull - stiffness * _SIDES * (move @ z.T)[:, None]) * _SIDES[:, :, None, None]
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


_LEARNER = GridLearner(fit_grid, lambda rows: {"C": (0.1, 0.03, 0.3, 1.0), "epsilon": (0.3, 0.1)})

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
