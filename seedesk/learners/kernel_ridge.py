"""Kernel ridge regression with full conformal ranges, as in the 2009 paper."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress
from seedesk.conformal.ranges import Ranges
from seedesk.conformal.ridge import RidgeConformal
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.features import Features, most_rows
from seedesk.learners.kernels import gaussian_kernel, leave_one_out_errors
from seedesk.learners.method_settings import Setting
from seedesk.learners.protocol import Fitted, Method, Settings
from seedesk.learners.tuning import tuning_rows

# Fixed, because tuning them on the rows that calibrate the ranges makes the ranges too narrow.
DEFAULTS = {"kernel": "rbf", "gamma": 5.0, "ridge": 0.05}
AUTOMATIC = "auto"
MOST_PROJECTS = 4000
_GAMMAS = (5.0, 2.5, 10.0, 1.0)
_RIDGES = (0.05, 0.01, 0.001, 0.3)
_MOST_REPEATED = 0.1
"""Full conformal takes every row for a project of its own, so it needs nearly all names to differ."""


class _Kernel:
    def __init__(self, past: Drivers, settings: Settings) -> None:
        self._settings = settings
        self._features = Features(past, "range")
        self._past = self._features(past)

    def __call__(self, new: Drivers) -> tuple[Floats, Floats]:
        """Each project against the past ones (m, n), and against itself (m,)."""
        # An unseen category has an indicator of its own, which is 0 for every past project.
        values, unseen = self._features(new), self._features.unseen(new)
        if self._settings["kernel"] == "linear":
            return values @ self._past.T, np.einsum("ij,ij->i", values, values) + unseen
        return gaussian_kernel(values, self._past, self._settings["gamma"], unseen), np.ones(len(new))


class KernelRidge:
    guaranteed = True
    notices: Sequence[Notice] = ()

    def __init__(self, sample: Sample, settings: Settings) -> None:
        settings = tune(sample, settings)
        self._kernel = _Kernel(sample.drivers, settings)
        try:
            self._ridge = RidgeConformal(
                self._kernel(sample.drivers)[0], sample.log_effort, settings["ridge"]
            )
        except np.linalg.LinAlgError:
            raise SeedeskError(say("methods.ridge-too-small")) from None
        self.scores = len(sample)
        self.residuals = self._ridge.weights / self._ridge.inverse.diagonal()

    def predict(self, new: Drivers) -> Floats:
        return self._kernel(new)[0] @ self._ridge.weights

    def medians_only(self) -> Fitted:
        """So that ten folds do not each keep an n × n inverse."""
        del self._ridge.inverse
        return self

    def ranges(self, new: Drivers) -> Ranges:
        return self._ridge.ranges(*self._kernel(new))


def tune(sample: Sample, settings: Settings) -> Settings:
    """Replaces each `auto` with the value that has the least leave-one-out error."""
    settings = {**DEFAULTS, **settings}
    if AUTOMATIC not in settings.values():
        return settings
    real = sample.take(tuning_rows(sample.identifiers))
    gammas = _GAMMAS if settings["gamma"] == AUTOMATIC else (settings["gamma"],)
    ridges = _RIDGES if settings["ridge"] == AUTOMATIC else (settings["ridge"],)
    kernels = [_Kernel(real.drivers, {**settings, "gamma": gamma})(real.drivers)[0] for gamma in gammas]
    errors = leave_one_out_errors(np.array(kernels), real.log_effort, ridges)
    gamma, ridge = np.unravel_index(errors.argmin(), errors.shape)
    return {**settings, "gamma": gammas[gamma], "ridge": ridges[ridge]}


def _full_conformal(sample: Sample, settings: Settings, progress: Progress) -> KernelRidge | None:
    repeated = 1 - sample.distinct / len(sample)
    return (
        None if AUTOMATIC in settings.values() or repeated > _MOST_REPEATED else KernelRidge(sample, settings)
    )


METHOD = Method(
    name="kernel-ridge",
    title="Kernel ridge",
    settings=(
        Setting("kernel", "Shape (kernel)", words=("rbf", "linear"), default=DEFAULTS["kernel"]),
        Setting("gamma", "Smoothness (γ)", 0.01, 1000, words=(AUTOMATIC,), default=DEFAULTS["gamma"]),
        Setting("ridge", "Caution (ridge a)", 1e-8, 1000, words=(AUTOMATIC,), default=DEFAULTS["ridge"]),
    ),
    fit=lambda sample, settings: KernelRidge(sample, settings).medians_only(),
    calibrate=_full_conformal,
    tune=tune,
    most_projects=lambda drivers: min(MOST_PROJECTS, most_rows(drivers)),
)
