"""Kernel ridge regression with full conformal ranges, as in the 2009 paper."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.conformal.ranges import Ranges
from seedesk.conformal.ridge import RidgeConformal
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.features import Features
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.settings import Setting

# Fixed, because tuning them on the rows that calibrate the ranges makes the ranges too narrow.
DEFAULTS = {"kernel": "rbf", "gamma": 5.0, "ridge": 0.05}
MOST_PROJECTS = 4000


class KernelRidge:
    guaranteed = True
    notices: Sequence[Notice] = ()

    def __init__(self, sample: Sample, settings: Settings) -> None:
        if len(sample) > MOST_PROJECTS:
            raise SeedeskError(
                f"Kernel ridge takes at most {MOST_PROJECTS:,} projects, and this history has "
                f"{len(sample):,}. Use the recommended method, which takes a history of any length."
            )
        self._settings = {**DEFAULTS, **settings}
        self._features = Features(sample.drivers, "range")
        self._past = self._features(sample.drivers)
        kernel, _ = self._kernel(self._past, np.zeros(len(sample)))
        try:
            self._ridge = RidgeConformal(kernel, sample.log_effort, self._settings["ridge"])
        except np.linalg.LinAlgError:
            raise SeedeskError("The ridge setting is too small for this history. Raise it.") from None
        self.scores = len(sample)
        self.residuals = self._ridge.weights / self._ridge.inverse.diagonal()

    def predict(self, new: Drivers) -> Floats:
        return self._kernel(self._features(new), self._features.unseen(new))[0] @ self._ridge.weights

    def ranges(self, new: Drivers) -> Ranges:
        return self._ridge.ranges(*self._kernel(self._features(new), self._features.unseen(new)))

    def _kernel(self, new: Floats, unseen: Floats) -> tuple[Floats, Floats]:
        """Each project against the past ones (m, n), and against itself (m,)."""
        # An unseen category has an indicator of its own, which is 0 for every past project.
        lengths = np.einsum("ij,ij->i", new, new) + unseen
        if self._settings["kernel"] == "linear":
            return new @ self._past.T, lengths
        # Equation 13, exp(−‖x − z‖² / 2γ²), with the squared lengths folded into one product.
        past_lengths = np.einsum("ij,ij->i", self._past, self._past)
        left = np.column_stack([new, -lengths / 2, np.ones(len(new))])
        right = np.column_stack([self._past, np.ones(len(self._past)), -past_lengths / 2])
        exponent = left @ (right.T / self._settings["gamma"] ** 2)
        return np.exp(exponent, out=exponent), np.ones(len(new))


METHOD = Method(
    name="kernel-ridge",
    title="Kernel ridge",
    summary="Fits a smooth curve through the past projects, as Papadopoulos and others did in 2009.",
    settings=(
        Setting("kernel", "Shape (kernel)", words=("rbf", "linear")),
        Setting("gamma", "Smoothness (γ)", 0.01, 1000),
        Setting("ridge", "Caution (ridge a)", 1e-8, 1000),
    ),
    fit=KernelRidge,
    calibrate=lambda sample, settings, progress: KernelRidge(sample, settings),
)
