"""Learners that fit a whole grid of settings at once, and pick from it on the training rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from seedesk.conformal.folds import fold_numbers
from seedesk.history.drivers import Drivers, Floats, Integers, Sample
from seedesk.learners.features import Features
from seedesk.learners.protocol import Settings

Predictions = Callable[[Floats], Floats]
"""From features (m, d) to log efforts (m, candidates)."""
FitGrid = Callable[[Floats, Floats, Sequence[Settings]], Predictions]
"""From features, log efforts and candidate settings, sharing what work the candidates have in common."""

_FOLDS = 4
_MOST_TUNING_ROWS = 400


def combinations(options: Mapping[str, Sequence[Any]]) -> list[Settings]:
    return [dict(zip(options, values, strict=True)) for values in product(*options.values())]


def tuning_rows(identifiers: Integers, most: int = _MOST_TUNING_ROWS) -> Integers:
    """The first row of each identifier, which is never synthetic; on a long history, an even spread."""
    first = np.sort(np.unique(identifiers, return_index=True)[1])
    return first[np.linspace(0, len(first) - 1, min(most, len(first))).astype(int)]


@dataclass(frozen=True)
class OnFeatures:
    features: Features
    predictions: Predictions

    def predict(self, new: Drivers) -> Floats:
        return self.predictions(self.features(new))[:, 0]


@dataclass(frozen=True)
class GridLearner:
    fit_grid: FitGrid
    options: Callable[[int], Mapping[str, Sequence[Any]]]
    """The values to try for each setting with this many rows, the safest first."""
    fit_together: (
        Callable[[Sequence[tuple[Floats, Floats]], Sequence[Settings]], list[Predictions]] | None
    ) = None
    """`fit_grid` on several sets of rows, where that is quicker than one by one."""

    def tune(self, sample: Sample, settings: Settings) -> Settings:
        """The candidate with the least error over inner folds. Only real rows are scored."""
        candidates = combinations({**self.options(len(sample)), **{k: [v] for k, v in settings.items()}})
        if len(candidates) == 1 or not np.ptp(sample.identifiers):
            return candidates[0]
        scored = tuning_rows(sample.identifiers, 2000)
        if len(scored) < sample.distinct:
            sample = sample.take(np.isin(sample.identifiers, sample.identifiers[scored]))
            scored = tuning_rows(sample.identifiers, 2000)
        x, y = Features(sample.drivers, "standard")(sample.drivers), sample.log_effort
        fold_of = fold_numbers(sample.identifiers, _FOLDS)
        sets = [(x[fold_of != fold], y[fold_of != fold]) for fold in range(fold_of.max() + 1)]
        fits = (
            self.fit_together(sets, candidates)
            if self.fit_together
            else [self.fit_grid(*each, candidates) for each in sets]
        )
        errors = np.zeros(len(candidates))
        for fold, predictions in enumerate(fits):
            out = scored[fold_of[scored] == fold]
            errors += np.abs(predictions(x[out]) - y[out, None]).sum(axis=0)
        return candidates[errors.round(6).argmin()]

    def fit(self, sample: Sample, settings: Settings) -> OnFeatures:
        features = Features(sample.drivers, "standard")
        chosen = [self.tune(sample, settings)]
        return OnFeatures(features, self.fit_grid(features(sample.drivers), sample.log_effort, chosen))
