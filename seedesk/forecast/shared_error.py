"""How much of their error the items of a plan have in common, as a correlation of log errors."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.common.figures import percent
from seedesk.common.words import count, listing
from seedesk.history.drivers import Drivers, Floats
from seedesk.history.times import project_times
from seedesk.learners.features import Features
from seedesk.models.model import Model
from seedesk.models.past_estimates import past_estimates

_RIDGE = 5.0
"""The squared ratio of the noise in log effort (about 0.45) to the usual effect of a driver (0.2)."""
_MOST_ROWS = 1000
_FEWEST_DATED = 10
_MOST = 0.9


@dataclass(frozen=True)
class SharedError:
    projects: int
    learnt: float
    """The share that is the model's own error: what it got wrong about items like these."""
    lean: float
    """The share of the squared error that is one steady lean, too high or too low."""
    period: float
    """How alike the errors of projects from the same time are."""

    @property
    def share(self) -> float:
        own = (1 - self.learnt) * (1 - self.lean) * (1 - self.period)
        return round(min(max(1 - own, 0.01), _MOST), 2)

    @property
    def reason(self) -> str:
        causes = [f"the items rest on the same {count(self.projects, 'past project')}"]
        causes += ["they are alike"] if self.learnt > 2 / self.projects else []
        causes += ["the larger ones leaned one way"] if self.lean >= 0.01 else []
        causes += ["projects from the same period missed alike"] if self.period >= 0.01 else []
        return f"Your history gives {percent(self.share)}: {listing(causes)}."


def measure_shared_error(model: Model, table: pd.DataFrame, medians: Floats) -> SharedError:
    """From the errors of past projects, each estimated without itself. What could be luck is taken off."""
    learnt = _learnt(model, table, medians)
    sample, projects = model.sample, model.sample.distinct
    rows = np.unique(sample.identifiers, return_index=True)[1][:: math.ceil(projects / _MOST_ROWS)]
    estimates = past_estimates(model, rows)
    errors = sample.log_effort[rows] - estimates
    errors = np.clip(
        errors, *np.quantile(np.abs(errors), 0.9) * np.array([-1.5, 1.5])
    )  # one typo must not decide
    if errors.std() < 1e-9:
        return SharedError(projects, learnt, 0.0, 0.0)
    return SharedError(
        projects, learnt, _lean(errors, estimates), _period(errors, project_times(model.history)[rows])
    )


def _learnt(model: Model, table: pd.DataFrame, medians: Floats) -> float:
    """The mean correlation of two items' errors under a ridge regression, which stands in for any method.

    It is 1/(n + 1) for items spread like the n past projects, and more for items that are alike in a way that
    the history knows little about.
    """
    projects = model.sample.distinct
    if len(table) < 2:
        return 1 / (projects + 1)
    sample = model.sample.drivers.take(slice(None, None, math.ceil(len(model.sample) / _MOST_ROWS)))
    features = Features(sample, "standard")
    past, new = features(sample), features(Drivers.of(table, model.history.inputs))
    centre = past.mean(axis=0)
    # Past this a driver is an extrapolation whatever its size, and squares stay finite.
    past, new = past - centre, np.clip(new - centre, -1e3, 1e3)
    gram = past.T @ past * (projects / len(past)) + _RIDGE * np.eye(past.shape[1])
    # Row i holds how each independent part of the model's error moves item i, in units of the noise.
    loads = np.column_stack(
        [np.full(len(new), projects**-0.5), np.linalg.solve(np.linalg.cholesky(gram), new.T).T]
    )
    loads /= np.sqrt(1 + (loads**2).sum(axis=1, keepdims=True))
    weights = np.maximum(medians / medians.max(), 1e-4)
    weighted = loads * weights[:, None]
    pairs = ((weighted.sum(axis=0) ** 2).sum() - (weighted**2).sum()) / (
        weights.sum() ** 2 - weights @ weights
    )
    return max(float(pairs), 1 / (projects + 1))


def _lean(errors: Floats, estimates: Floats) -> float:
    """Large projects count for more, as they do in a total."""
    weights = np.exp(np.minimum(estimates - np.quantile(estimates, 0.95), 0))
    weights /= weights.sum()
    return max(float((weights @ errors) ** 2 / (weights @ errors**2 + 1e-18) - weights @ weights), 0.0)


def _period(errors: Floats, times: Floats) -> float:
    """The correlation of each error with those of the next few projects, less its standard error."""
    dated = np.flatnonzero(~np.isnan(times))
    if len(dated) < _FEWEST_DATED or np.ptp(times[dated]) == 0:
        return 0.0
    # Projects of one date are shuffled, since a sheet sorted by effort would make their errors look alike.
    dated = np.random.default_rng(0).permutation(dated)
    series = errors[dated[np.argsort(times[dated], kind="stable")]]
    series = series - series.mean()
    products = np.concatenate([series[lag:] * series[:-lag] for lag in range(1, 5)])
    return max(float(products.mean() / max(series.var(), 1e-18) - 1 / np.sqrt(len(products))), 0.0)
