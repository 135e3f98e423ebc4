"""From projects and a choice of model to a predictor: the one place that picks the route to ranges."""

from dataclasses import replace
from numbers import Integral

import numpy as np
import pandas as pd

from seedesk.augmentation.generating import most_synthetic
from seedesk.augmentation.settings import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.history.drivers import Sample
from seedesk.learners.outward import RoundedOutwards
from seedesk.learners.protocol import Method, Predictor, Settings
from seedesk.learners.registry import method_named
from seedesk.learners.settings import checked_settings
from seedesk.models.augmenting import TESTED_PROJECTS, Augmenting, Tried, untested
from seedesk.models.choice import ModelChoice
from seedesk.models.folding import FOLDS, Fit, folded

LARGEST_SEED = 2**32 - 1


def calibrate_sorted(sample: Sample, choice: ModelChoice, progress: Progress = unwatched) -> Predictor:
    """Folds and synthetic projects are drawn by position, and sorting a spreadsheet must not change them."""
    order = sample.canonical_order()
    rows = sample.take(order)
    groups, numbers = pd.factorize(rows.groups)
    predictor = calibrate(replace(rows, groups=groups), choice, progress)
    if len(predictor.residuals) == len(sample):
        predictor.residuals = predictor.residuals[np.argsort(order)]
    predictor.notices = [
        notice if notice.project is None else replace(notice, project=int(numbers[notice.project]))
        for notice in predictor.notices
    ]
    return predictor


def calibrate(sample: Sample, choice: ModelChoice, progress: Progress = unwatched) -> Predictor:
    """Train the chosen method and calibrate its ranges."""
    return RoundedOutwards(_by_route(sample, choice, progress), sample)


def _by_route(sample: Sample, choice: ModelChoice, progress: Progress) -> Predictor:
    """By the method's own route where it has one for real projects alone, and otherwise from folds."""
    method, settings = checked_choice(sample, choice)
    if choice.augmentation is None:
        return _plain(sample, method, settings, choice.seed, progress)
    if _too_long_to_try(sample, choice.augmentation):
        predictor = _plain(sample, method, settings, choice.seed, progress)
        predictor.notices = [*predictor.notices, untested(sample.distinct)]
        return predictor
    augmenting = Augmenting(method, settings, choice.augmentation, choice.seed)
    fit = augmenting.where_they_help if choice.augmentation.automatic else augmenting.always
    return _from_folds(sample, method, fit, choice.seed, progress)


def checked_choice(sample: Sample, choice: ModelChoice) -> tuple[Method, Settings]:
    """Refuses, before any work, a choice that is wrong or that this history is too large for."""
    method = method_named(choice.method)
    settings = checked_settings(method.settings, choice.settings)
    if not isinstance(choice.seed, Integral) or not 0 <= choice.seed <= LARGEST_SEED:
        raise SeedeskError(f"The seed must be a whole number from 0 to {LARGEST_SEED}, not {choice.seed!r}.")
    if not isinstance(choice.augmentation, Augmentation | None):
        raise SeedeskError(f"Give augmentation as seedesk.Augmentation(...), not {choice.augmentation!r}.")
    made = 0
    if choice.augmentation and not _too_long_to_try(sample, choice.augmentation):
        made = most_synthetic(len(sample), choice.augmentation)
    most = method.most_projects(sample.drivers) if method.most_projects else np.inf
    if len(sample) + made > most:
        extra = f", with up to {made:,} synthetic ones" if made else ""
        way_out = "Turn synthetic projects off, or use" if len(sample) <= most else "Use"
        raise SeedeskError(
            f"{method.title} takes at most {most:,} projects with these drivers, and this history has "
            f"{len(sample):,}{extra}. {way_out} the recommended method, which takes a history of any length."
        )
    return method, settings


def _too_long_to_try(sample: Sample, augmentation: Augmentation) -> bool:
    return augmentation.automatic and sample.distinct >= TESTED_PROJECTS.stop


def _plain(sample: Sample, method: Method, settings: Settings, seed: int, progress: Progress) -> Predictor:
    own = method.calibrate(sample, settings, progress) if method.calibrate else None
    return own or _from_folds(sample, method, lambda rows, _: method.fit(rows, settings), seed, progress)


def _from_folds(sample: Sample, method: Method, fit: Fit, seed: int, progress: Progress) -> Predictor:
    whole = fit(sample, part_of(progress, 0, FOLDS + 1))
    notices = [*method.warnings(sample), *([whole.finding] if isinstance(whole, Tried) else [])]
    return folded(
        sample, fit, whole, seed, notices, lambda share: progress((1 + FOLDS * share) / (FOLDS + 1))
    )
