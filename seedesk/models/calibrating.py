"""From projects and a choice of model to a predictor: the one place that picks the route to ranges."""

from dataclasses import replace
from functools import partial
from numbers import Integral

import numpy as np
import pandas as pd

from seedesk.augmentation.generating import most_synthetic
from seedesk.augmentation.parameters import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.interrupting import interruptible
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.history.drivers import Sample
from seedesk.learners.protocol import Method, Predictor, Settings
from seedesk.models.augmenting import TESTED_PROJECTS, Augmenting, Tried, untested
from seedesk.models.calibrated import Calibrated
from seedesk.models.choice import ModelChoice
from seedesk.models.cross_validation import cross_validated
from seedesk.models.own_and_drivers import OwnAndDrivers

LARGEST_SEED = 2**32 - 1


Trained = Calibrated | OwnAndDrivers


def calibrate_sorted(
    sample: Sample, choice: ModelChoice, progress: Progress = unwatched, known_change: float | None = None
) -> Trained:
    """Folds and synthetic projects are drawn by position, and sorting a spreadsheet must not change them."""
    order = interruptible(lambda _: sample.canonical_order(), progress, len(sample))
    rows = sample.take(order)
    identifiers, numbers = pd.factorize(rows.identifiers)
    work = partial(calibrate, replace(rows, identifiers=identifiers), choice, known_change=known_change)
    predictor = interruptible(work, progress, len(sample))
    if len(predictor.residuals) == len(sample):
        predictor.residuals = predictor.residuals[np.argsort(order)]
    predictor.notices = [
        notice if notice.project is None else replace(notice, project=int(numbers[notice.project]))
        for notice in predictor.notices
    ]
    return predictor


def calibrate(
    sample: Sample, choice: ModelChoice, progress: Progress = unwatched, known_change: float | None = None
) -> Trained:
    """Train the chosen method and calibrate its ranges. `known_change` is a time as in `Sample.times`."""
    method, settings = checked_choice(sample, choice)

    def train(rows: Sample, progress: Progress) -> Calibrated:
        return Calibrated(rows, method, partial(_by_route, method, settings, choice), known_change, progress)

    if allows_for_gaps(choice) and not np.isnan(sample.drivers.log_own_estimate).all():
        return OwnAndDrivers(sample, train, progress)
    return train(sample, progress)


def allows_for_gaps(choice: ModelChoice) -> bool:
    """Whether one predictor serves every pattern of blanks. Ranges from folds do not notice a blank."""
    return choice.learner.allows_for_gaps and choice.augmentation is None


def _by_route(
    method: Method, settings: Settings, choice: ModelChoice, sample: Sample, progress: Progress
) -> Predictor:
    """By the method's own route where it has one for real projects alone, and otherwise from folds."""
    seed, synthetic = choice.seed, choice.augmentation
    if synthetic and not _too_long_to_try(sample, synthetic):
        augmenting = Augmenting(method, settings, synthetic, seed)
        whole = augmenting.fit(sample, lambda _: progress(0))
        in_fold = augmenting.for_folds(len(sample)).fit
        predictor: Predictor = cross_validated(sample, in_fold, whole, seed, progress)
        found = [whole.finding] if isinstance(whole, Tried) else []
    else:
        own = method.calibrate(sample, settings, progress) if method.calibrate else None
        predictor = own or cross_validated(
            sample, lambda rows, _: method.fit(rows, settings), method.fit(sample, settings), seed, progress
        )
        found = [untested(sample.distinct)] if synthetic else []
    predictor.notices = [*method.warnings(sample), *found, *predictor.notices]
    return predictor


def checked_choice(sample: Sample, choice: ModelChoice) -> tuple[Method, Settings]:
    """Refuses, before any work, a choice that is wrong or that this history is too large for."""
    method, settings = choice.learner, choice.checked_settings()
    if not isinstance(choice.seed, Integral) or not 0 <= choice.seed <= LARGEST_SEED:
        raise SeedeskError(say("methods.wrong-seed", most=LARGEST_SEED, value=repr(choice.seed)))
    if not isinstance(choice.augmentation, Augmentation | None):
        raise SeedeskError(say("methods.synthetic.no-settings", value=repr(choice.augmentation)))
    made = 0
    if choice.augmentation and not _too_long_to_try(sample, choice.augmentation):
        made = most_synthetic(len(sample), choice.augmentation)
    most = method.most_projects(sample.drivers) if method.most_projects else np.inf
    if len(sample) + made > most:
        key = "methods.too-long-with-synthetic" if len(sample) <= most else "methods.too-long"
        raise SeedeskError(say(key, method=method.title, most=most, projects=len(sample), made=made))
    return method, settings


def _too_long_to_try(sample: Sample, augmentation: Augmentation) -> bool:
    return augmentation.automatic and sample.distinct >= TESTED_PROJECTS.stop
