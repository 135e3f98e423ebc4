"""The median effort of the k nearest projects. Any that tie with the k-th count too."""

from collections.abc import Sequence

import numpy as np

from seedesk.history.drivers import Floats
from seedesk.learners.features import most_rows
from seedesk.learners.method_settings import Setting
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.tuning import GridLearner, Predictions

MOST_PROJECTS = 20_000
_CELLS = 1_000_000
_TIE = 1e-8


def fit_grid(x: Floats, y: Floats, candidates: Sequence[Settings]) -> Predictions:
    order = np.argsort(y)
    past, efforts = x[order], y[order]
    lengths = np.einsum("ij,ij->i", past, past)
    ks = [min(settings["k"], len(y)) for settings in candidates]

    def block(new: Floats) -> Floats:
        distances = lengths - 2 * new @ past.T  # squared, less the new project's own constant length
        nearest = np.sort(np.partition(distances, max(ks) - 1, axis=1)[:, : max(ks)], axis=1)
        medians = np.empty((len(new), len(ks)))
        for j, k in enumerate(ks):
            # The past projects stand in order of effort, so the median is in the middle of each row's run.
            rows, columns = np.divmod(np.flatnonzero(distances <= nearest[:, k - 1, None] + _TIE), len(y))
            counts = np.bincount(rows, minlength=len(new))
            starts = np.cumsum(counts) - counts
            middle = columns[starts + (counts - 1) // 2], columns[starts + counts // 2]
            medians[:, j] = (efforts[middle[0]] + efforts[middle[1]]) / 2
        return medians

    step = max(_CELLS // len(y), 1)
    return lambda new: np.vstack([block(new[i : i + step]) for i in range(0, max(len(new), 1), step)])


_LEARNER = GridLearner(fit_grid, lambda rows: {"k": (2, 3, 5) if rows < 200 else (10, 5, 25)})

METHOD = Method(
    name="knn",
    title="Nearest neighbours",
    settings=(Setting("k", "Projects to compare with (k)", 1, 1000, whole=True),),
    fit=_LEARNER.fit,
    tune=_LEARNER.tune,
    most_projects=lambda drivers: min(MOST_PROJECTS, most_rows(drivers)),
)
