"""The ridge regression conformal predictor (Papadopoulos, Papatheocharous and Andreou 2009, eq. 9 to 13).

With G = (K + aI)⁻¹, α = Gy, v = Gk and s = κ + a − kᵀv, write a candidate effort as ỹ = kᵀα + s·u. The
residuals of the history plus the candidate are then proportional to |αᵢ − vᵢu| and |u|, so one inverse
serves every new project and level.
"""

import numpy as np

from seedesk.conformal.ranges import Floats, Ranges, by_rank


class RidgeConformal:
    def __init__(self, kernel: Floats, targets: Floats, ridge: float) -> None:
        """`kernel` is (n, n) and `targets` (n,). Raises LinAlgError if K + aI is singular."""
        self._ridge = ridge
        # numpy's and not scipy's, whose own pool of threads would contend with numpy's for the cores.
        self.inverse = np.linalg.inv(kernel + ridge * np.eye(len(targets)))
        if not (self.inverse.diagonal() > 0).all():
            raise np.linalg.LinAlgError("not positive definite")
        self.weights = self.inverse @ targets

    def ranges(self, cross: Floats, own: Floats) -> Ranges:
        """`cross` (m, n) is the kernel between new and past projects, `own` (m,) each new one's κ."""
        v = cross @ self.inverse
        scale = np.maximum(own - np.einsum("ij,ij->i", cross, v), 0) + self._ridge
        below, above = hull_by_rank(self.weights, v)
        return by_rank(cross @ self.weights, v.shape[1], lambda k: scale * (below[:, k - 1], above[:, k - 1]))


def hull_by_rank(alpha: Floats, v: Floats) -> tuple[Floats, Floats]:
    """How far u can go down and up from 0 with |αᵢ − vᵢu| ≥ |u| for at least n, n − 1, …, 1 of the i.

    `alpha` is (n,) and `v` (m, n). Both results are (m, n), and grow along a row.
    """
    size = np.abs(alpha)
    slope = v * np.where(alpha < 0, -1.0, 1.0)
    steep = np.flatnonzero((slope.max(axis=1) >= 1) | (slope.min(axis=1) <= -1))
    with np.errstate(divide="ignore", invalid="ignore"):
        below, above = 1 - slope, 1 + slope
        for reach in (below, above):
            np.divide(size, reach, out=reach)
            reach.sort(axis=1)
    if len(steep):
        below[steep] = _reach_with_rays(size, -slope[steep])
        above[steep] = _reach_with_rays(size, slope[steep])
    return below, above


def _reach_with_rays(size: Floats, slope: Floats) -> Floats:
    """The upward reach where some |vᵢ| ≥ 1, so that a score can stay above |u| for good or come back."""
    m, n = slope.shape
    with np.errstate(divide="ignore", invalid="ignore"):
        leaves = np.where((slope > -1) & ((size > 0) | (slope < 1)), size / (1 + slope), np.inf)
        returns = np.where((slope > 1) & (size > 0), size / (slope - 1), np.inf)
    # Sweep down from u = ∞: a score starts to count where it left, and stops where it returned.
    points = np.hstack([leaves, returns])
    order = np.argsort(-points, axis=1, kind="stable")
    points = np.take_along_axis(points, order, axis=1)
    steps = np.where(order < n, 1, np.where(np.isinf(points), 0, -1))
    counting = np.cumsum(np.column_stack([np.isfinite(returns).sum(axis=1), steps]), axis=1)
    # The hull for a count ends at the highest point where that many are first reached.
    reached = np.maximum.accumulate(counting, axis=1)
    reach = np.full((m, n), np.inf)
    rows, at = np.nonzero(np.diff(reached, axis=1))
    reach[rows, n - reached[rows, at + 1]] = points[rows, at]
    return reach
