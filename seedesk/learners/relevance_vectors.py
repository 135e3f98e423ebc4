"""The relevance vector machine (Tipping 2001): one Gaussian bump a project, of which it keeps a few."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import lapack

from seedesk.history.drivers import Floats, Sample
from seedesk.learners.features import Features, most_rows
from seedesk.learners.kernels import gaussian_kernel, leave_one_out_errors
from seedesk.learners.method_settings import Setting
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.tuning import OnFeatures, Predictions, tuning_rows

MOST_PROJECTS = 200_000
_MOST_BUMPS = 250
"""On a longer history, an even spread of the projects get one, which keeps the work linear."""
_MOST_STEPS = 60
_SETTLED = 0.02
_IRRELEVANT = 1e-3
_LEAST_NOISE = 0.01
"""Of the variance of log effort. With a bump on every project, the noise would otherwise sink to nothing."""
_WIDTHS = (2.0, 4.0, 1.0)
"""To try, in units of the typical distance of a project from the middle."""
_RIDGES = (0.001, 0.01, 0.1, 1.0)


def sparse_weights(design: Floats, y: Floats) -> Floats:
    """The posterior mean, with each weight's precision α and the noise re-estimated from the evidence.

    With γ = 1 − αΣ, how far the data settle a weight μ: α ← γ / μ² and σ² ← ‖y − Φμ‖² / (n − Σγ).
    """
    result, total = np.zeros(design.shape[1]), y @ y
    if total < 1e-18:
        return result
    gram, projection, kept = design.T @ design, design.T @ y, np.arange(design.shape[1])
    variance = total / len(y)
    noise, precision = 0.1 * variance, np.full(len(kept), 0.1 / variance)
    for _ in range(_MOST_STEPS):
        system = gram.copy()
        system.flat[:: len(kept) + 1] += noise * precision
        root, _ = lapack.dtrtri(lapack.dpotrf(system.T, lower=1, overwrite_a=1)[0], lower=1, overwrite_c=1)
        mean = (root @ projection) @ root
        result[kept] = mean
        settled = 1 - noise * precision * np.einsum("ij,ij->j", root, root)
        misfit = total - mean @ (projection + noise * precision * mean)
        noise = max(misfit / max(len(y) - settled.sum(), 1e-3), _LEAST_NOISE * variance)
        # A precision that still grows, on a weight that the data barely settle, is on its way to infinity.
        needed = precision * mean * mean
        stays = (settled > _IRRELEVANT) | (needed > np.maximum(settled, 1e-9))
        stays &= needed > 1e-12
        growth = np.maximum(settled, 1e-9) / np.maximum(needed, 1e-12)
        precision = np.maximum(precision * growth, 1e-7 / variance)
        if not stays.all():
            result[kept[~stays]] = 0
            kept, precision, projection = kept[stays], precision[stays], projection[stays]
            gram = gram[stays][:, stays]
            if not len(kept):
                break
        elif np.abs(growth - 1).max() < _SETTLED:
            break
    return result


def fit_grid(x: Floats, y: Floats, candidates: Sequence[Settings]) -> Predictions:
    centres, mean = x[tuning_rows(np.arange(len(x)), _MOST_BUMPS)], y.mean()
    machines = []
    for settings in candidates:
        design = np.column_stack([gaussian_kernel(x, centres, settings["width"]), np.ones(len(x))])
        weights = sparse_weights(design, y - mean)
        relevant = np.flatnonzero(weights[:-1])
        machines.append((centres[relevant], settings["width"], weights[relevant], weights[-1] + mean))
    return lambda new: np.column_stack(
        [gaussian_kernel(new, vectors, width) @ weights + bias for vectors, width, weights, bias in machines]
    )


def tune(sample: Sample, settings: Settings) -> Settings:
    """The width at which ridge regression on the same bumps has the least leave-one-out error.

    The machine's own evidence is no guide: it favours bumps so narrow that each fits one project.
    """
    if "width" in settings:
        return settings
    real = sample.take(tuning_rows(sample.identifiers))
    x = Features(real.drivers, "standard")(real.drivers)
    widths = np.sqrt(max(x.var(axis=0).sum(), 1)) * np.array(_WIDTHS)
    kernels = np.array([gaussian_kernel(x, x, width) for width in widths])
    errors = leave_one_out_errors(kernels, real.log_effort - real.log_effort.mean(), _RIDGES)
    return {"width": float(widths[errors.min(axis=1).argmin()])}


def fit(sample: Sample, settings: Settings) -> OnFeatures:
    features = Features(sample.drivers, "standard")
    return OnFeatures(
        features, fit_grid(features(sample.drivers), sample.log_effort, [tune(sample, settings)])
    )


METHOD = Method(
    name="rvm",
    title="Relevance vector machine",
    settings=(Setting("width", "Reach of a project (width s)", 0.01, 1000),),
    fit=fit,
    tune=tune,
    most_projects=lambda drivers: min(MOST_PROJECTS, most_rows(drivers)),
)
