"""One choice of model, tried on projects that it was not trained on."""

from dataclasses import dataclass

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.folds import fold_numbers
from seedesk.history.drivers import Floats, Integers, Sample
from seedesk.models.calibrating import calibrate, checked_choice
from seedesk.models.choice import ModelChoice

_FOLDS = 10
_ENOUGH_TESTED = 300
"""On a long history, the folds stop once this many projects have been estimated."""
_BATCH = 200


@dataclass(frozen=True)
class Trial:
    choice: ModelChoice
    estimates: Floats | None
    """(4, tested projects) in log effort: the actual, the median, and the low and high end of the range."""
    refusal: str = ""
    """Why there are no estimates."""


def tested_folds(sample: Sample, seed: int) -> list[Integers]:
    """The rows to leave out in turn: the same for every method, so that their errors pair up."""
    fold_of = fold_numbers(sample.groups, _FOLDS, seed)
    folds = [np.flatnonzero(fold_of == fold) for fold in range(fold_of.max() + 1)]
    return folds[: np.searchsorted(np.cumsum([len(rows) for rows in folds]), _ENOUGH_TESTED) + 1]


def trial(sample: Sample, choice: ModelChoice, level: float, progress: Progress = unwatched) -> Trial:
    """Each fold is estimated by the model that a user would get from the other projects, ranges and all."""
    parts = []
    try:
        checked_choice(sample, choice)
        folds = tested_folds(sample, choice.seed)
        for step, rows in enumerate(folds):
            progress(step / len(folds))
            rest = sample.take(np.delete(np.arange(len(sample)), rows))
            predictor = calibrate(rest, choice, part_of(progress, step, len(folds)))
            for start in range(0, len(rows), _BATCH):
                out = sample.take(rows[start : start + _BATCH])
                ranges = predictor.ranges(out.drivers)
                parts.append(np.array([out.log_effort, ranges.median, *ranges.bounds(level)]))
    except SeedeskError as error:
        return Trial(choice, None, str(error))
    return Trial(choice, np.hstack(parts))
