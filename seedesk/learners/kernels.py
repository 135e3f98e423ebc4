"""What kernel ridge and the relevance vector machine share."""

from collections.abc import Sequence

import numpy as np

from seedesk.history.drivers import Floats


def gaussian_kernel(new: Floats, past: Floats, width: float, beyond: Floats | float = 0.0) -> Floats:
    """exp(−‖x − z‖² / 2·width²), (m, n). `beyond` adds to each new row's squared distance from every z."""
    # The squared lengths are folded into one product.
    left = np.column_stack([new, -(np.einsum("ij,ij->i", new, new) + beyond) / 2, np.ones(len(new))])
    right = np.column_stack([past, np.ones(len(past)), -np.einsum("ij,ij->i", past, past) / 2])
    exponent = left @ (right.T / width**2)
    return np.exp(exponent, out=exponent)


def leave_one_out_errors(kernels: Floats, targets: Floats, ridges: Sequence[float]) -> Floats:
    """(kernels, ridges): the mean absolute leave-one-out error of ridge regression, in closed form."""
    values, vectors = np.linalg.eigh(kernels)
    shrink = 1 / (np.maximum(values, 0)[:, :, None] + np.asarray(ridges))
    weights = vectors @ ((targets @ vectors)[:, :, None] * shrink)
    # Rounded, so that candidates that tie go by their order and not by rounding noise.
    return np.abs(weights / (vectors**2 @ shrink)).mean(axis=1).round(9)
