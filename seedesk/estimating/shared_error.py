"""How much of their error the items of a plan have in common, as a correlation of log errors."""

from dataclasses import dataclass

import numpy as np

from seedesk.common.words import count, percent
from seedesk.estimating.model import Model
from seedesk.history.drivers import Floats
from seedesk.history.times import project_times

_FEWEST_DATED = 10
_MOST = 0.9


@dataclass(frozen=True)
class SharedError:
    projects: int
    lean: float
    """The share of the squared error that is one steady lean, too high or too low."""
    period: float
    """How alike the errors of projects from the same time are."""

    @property
    def share(self) -> float:
        # A level of effort learnt from n projects is off by 1/n of the variance, alike for every item.
        own = self.projects / (self.projects + 1) * (1 - self.lean) * (1 - self.period)
        return round(min(max(1 - own, 0.01), _MOST), 2)

    @property
    def reason(self) -> str:
        causes = [f"every item leans on the same {count(self.projects, 'past project')}"]
        causes += ["past estimates leaned one way"] if self.lean >= 0.01 else []
        causes += ["projects from the same period missed alike"] if self.period >= 0.01 else []
        return f"Your history gives {percent(self.share)}: {', and '.join(causes)}."


def measure_shared_error(model: Model) -> SharedError:
    """From the errors of past projects, each estimated without itself. What could be luck is taken off."""
    errors = model.predictor.residuals
    # One mistyped effort must not decide it.
    limit = 3 * 1.4826 * np.median(np.abs(errors))
    errors = np.clip(errors, -limit, limit)
    projects = len(np.unique(model.sample.groups))
    if errors.std() < 1e-9:
        return SharedError(projects, 0.0, 0.0)
    lean = max(errors.mean() ** 2 / np.mean(errors**2) - 1 / len(errors), 0)
    return SharedError(projects, float(lean), _period(model, errors))


def _period(model: Model, errors: Floats) -> float:
    """The correlation of each error with those of the next few projects, less its standard error."""
    times = project_times(model.history)
    firsts = np.unique(model.sample.groups, return_index=True)[1]
    firsts = firsts[~np.isnan(times[firsts])]
    if len(errors) != len(times) or len(firsts) < _FEWEST_DATED or np.ptp(times[firsts]) == 0:
        return 0.0
    # Projects of one date are shuffled, since a sheet sorted by effort would make their errors look alike.
    firsts = np.random.default_rng(0).permutation(firsts)
    series = errors[firsts[np.argsort(times[firsts], kind="stable")]]
    series = series - series.mean()
    products = np.concatenate([series[lag:] * series[:-lag] for lag in range(1, 5)])
    return max(float(products.mean() / max(series.var(), 1e-18) - 1 / np.sqrt(len(products))), 0.0)
