"""Fitting a method with synthetic projects, always or only where a test shows that they help."""

from dataclasses import dataclass, replace

import numpy as np

from seedesk.augmentation.generating import augmented
from seedesk.augmentation.parameters import Augmentation
from seedesk.common.messages import message
from seedesk.common.progress import Progress, part_of
from seedesk.conformal.folds import fold_numbers
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.protocol import Fitted, Method, Settings
from seedesk.models.cross_validation import held_out_fits

SYNTHETIC_NOTICES = ("synthetic-used", "synthetic-unused")
TESTED_PROJECTS = range(5, 501)
"""Fewer cannot show a gain, and more have none to show."""
_SHORT_HISTORY = 25
"""Up to here the test takes ten folds instead of four: a quarter fewer projects would mislead it."""
_STANDARD_ERRORS = 1.5
_SMALLEST_GAIN = 0.02
_DRAWS, _FOLD_DRAWS, _FEW_PROJECTS = 4, 2, 45
_ROWS_IN_ALL_DRAWS = 240
"""Real rows × draws. The luck of one draw matters on short histories, which is where draws are cheap."""
_MOST_SHARED_CELLS = 3000
"""A comparison keeps its hundreds of draws for the next method only where they are small."""


@dataclass(frozen=True)
class MeanOfDraws:
    fits: list[Fitted]

    def predict(self, new: Drivers) -> Floats:
        return np.mean([fitted.predict(new) for fitted in self.fits], axis=0)


@dataclass(frozen=True)
class Tried:
    """A fit with or without synthetic projects, and the finding that decided it."""

    fitted: Fitted
    finding: Notice

    def predict(self, new: Drivers) -> Floats:
        return self.fitted.predict(new)


@dataclass(frozen=True)
class Augmenting:
    method: Method
    settings: Settings
    augmentation: Augmentation
    seed: int
    most_draws: int = _DRAWS

    def for_folds(self, projects: int) -> "Augmenting":
        """For the fits that only set the ranges. They are most of the work, and need fewer draws."""
        return (
            self if self.method.jumpy or projects <= _FEW_PROJECTS else replace(self, most_draws=_FOLD_DRAWS)
        )

    def fit(self, real: Sample, progress: Progress) -> Fitted:
        return (self.where_they_help if self.augmentation.automatic else self.always)(real, progress)

    def always(self, real: Sample, progress: Progress) -> Fitted:
        """The mean of fits on several draws. One draw's luck would count as error and widen the ranges."""
        draws = min(max(_ROWS_IN_ALL_DRAWS // len(real), 1), self.most_draws)
        settings, fits = self.settings, []
        for draw in range(draws):
            progress(draw / draws)
            sample = self._drawn(real, draw)
            if self.method.tune:
                settings = self.method.tune(sample, settings)  # it has nothing left to do after the first
            fits.append(self.method.fit(sample, settings))
        return MeanOfDraws(fits)

    def _drawn(self, real: Sample, draw: int) -> Sample:
        if real.folds is None or len(real) * len(real.drivers.layout.columns) > _MOST_SHARED_CELLS:
            return augmented(real, self.augmentation, self.seed, draw)
        kept, key = real.folds.draws, (real.fingerprint(), self.augmentation, self.seed, draw)
        return kept.get(key) or kept.setdefault(key, augmented(real, self.augmentation, self.seed, draw))

    def never(self, real: Sample, progress: Progress) -> Fitted:
        return self.method.fit(real, self.settings)

    def where_they_help(self, real: Sample, progress: Progress) -> Tried:
        """Tests on `real` alone, so that inside a fold the choice never sees the projects left out."""
        projects = real.distinct
        if projects not in TESTED_PROJECTS:
            return Tried(self.never(real, progress), untested(projects))
        fold_of = fold_numbers(real.identifiers, 10 if projects <= _SHORT_HISTORY else 4, self.seed)
        one_draw = replace(self, most_draws=1).always
        plain = np.abs(held_out_fits(real, self.never, fold_of, part_of(progress, 0, 3))[1])
        helped = np.abs(held_out_fits(real, one_draw, fold_of, part_of(progress, 1, 3))[1])
        gains = plain - helped
        luck = _STANDARD_ERRORS * gains.std(ddof=1) / np.sqrt(len(gains))
        helps = bool(gains.mean() > max(luck, _SMALLEST_GAIN * plain.mean(), 1e-9))
        fitted = (self.always if helps else self.never)(real, part_of(progress, 2, 3))
        return Tried(fitted, _finding(helps, float(plain.mean()), float(helped.mean())))


def untested(projects: int) -> Notice:
    if projects < TESTED_PROJECTS.start:
        return Notice("synthetic-unused", message("methods.synthetic.too-few", needed=TESTED_PROJECTS.start))
    return Notice("synthetic-unused", message("methods.synthetic.not-needed"))


def _finding(helps: bool, plain: float, helped: float) -> Notice:
    change = round((helped - plain) / max(plain, 1e-9), 2)
    if helps:
        return Notice("synthetic-used", message("methods.synthetic.helped", share=-change))
    outcome = "harmed" if change > 0 else "maybe-helped" if change < 0 else "did-nothing"
    return Notice("synthetic-unused", message(f"methods.synthetic.{outcome}", share=abs(change)))
