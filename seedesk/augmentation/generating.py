"""Synthetic projects from either generator."""

import numpy as np

from seedesk.augmentation.displace import displaced, displaced_count
from seedesk.augmentation.parameters import Augmentation
from seedesk.augmentation.smote import blended
from seedesk.history.drivers import Integers, Sample


def synthetic(real: Sample, settings: Augmentation, seed: int, draw: int = 0) -> tuple[Sample, Integers]:
    """One draw of synthetic projects, and the real row that each was made from. Each has that row's name."""
    generate = blended if settings.generator == "smote" else displaced
    return generate(real, settings, np.random.default_rng([seed, draw]))


def augmented(real: Sample, settings: Augmentation, seed: int, draw: int = 0) -> Sample:
    """The real projects and then the synthetic ones, so that the first row of every identifier is real."""
    made, _ = synthetic(real, settings, seed, draw)
    return Sample(
        real.drivers.followed_by(made.drivers),
        np.concatenate([real.log_effort, made.log_effort]),
        np.concatenate([real.identifiers, made.identifiers]),
    )


def most_synthetic(real: int, settings: Augmentation) -> int:
    """How many a draw can hold. SMOTE at most fills two nearly empty classes."""
    return 2 * real if settings.generator == "smote" else displaced_count(real, settings.rate)
