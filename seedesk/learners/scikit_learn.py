"""Any scikit-learn regressor or pipeline as a method. It exists only in Python: no project file holds one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone, is_classifier, is_clusterer, is_outlier_detector
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Column
from seedesk.history.drivers import DriverLayout, Drivers, Floats, Sample
from seedesk.learners.features import FARTHEST_LOG, Features, most_rows
from seedesk.learners.protocol import Method, Settings
from seedesk.learners.registry import METHOD_NAMES

_LONGEST_NAME = 50


@dataclass(frozen=True)
class UsersRegressor:
    template: Any
    """Our own unfitted copy, so that the user's object is never touched, nor read again."""
    name: str
    layout: DriverLayout
    """Of all the history's inputs."""

    @classmethod
    def of(cls, given: Any, inputs: Sequence[Column], seed: int) -> "UsersRegressor":
        if isinstance(given, type):
            raise SeedeskError(say("python.estimator.is-a-class", name=given.__name__))
        last = given.steps[-1][1] if isinstance(given, Pipeline) and given.steps else given
        is_short = isinstance(last, BaseEstimator) and len(repr(last)) <= _LONGEST_NAME
        name = repr(last) if is_short else type(last).__name__
        of_sklearn = isinstance(given, BaseEstimator)
        if not (hasattr(given, "fit") and hasattr(given, "predict")) or (
            of_sklearn and (is_classifier(given) or is_clusterer(given) or is_outlier_detector(given))
        ):
            raise SeedeskError(say("python.estimator.no-regressor", name=name, names=METHOD_NAMES))
        with _explained(name, 0):
            template = clone(given, safe=False)
            if of_sklearn:  # the same input has to give the same answer
                unseeded = (key for key, value in template.get_params().items() if value is None)
                template.set_params(**{key: seed for key in unseeded if key.endswith("random_state")})
        return cls(template, name, DriverLayout.of(inputs))

    @property
    def picks_columns(self) -> bool:
        first = getattr(self.template, "estimator", self.template)  # as in GridSearchCV
        while isinstance(first, Pipeline):
            first = first.steps[0][1]
        return isinstance(first, ColumnTransformer)

    @property
    def has_log_link(self) -> bool:
        """Whether it takes the logarithm itself, as gamma regression does, and needs efforts as they are."""
        last = self.template.steps[-1][1] if isinstance(self.template, Pipeline) else self.template
        if isinstance(last, TransformedTargetRegressor):
            return last.func in (np.log, np.log1p, np.log10)
        return isinstance(last, BaseEstimator) and get_tags(last).target_tags.positive_only


class FittedRegressor:
    def __init__(self, sample: Sample, settings: Settings) -> None:
        self._given = given = settings["regressor"]
        past, y = sample.drivers, sample.log_effort
        self._prepared = (
            _NamedColumns(past, given.layout) if given.picks_columns else Features(past, "standard")
        )
        self._rows, self._limits = len(y), (y.min() - FARTHEST_LOG, y.max() + FARTHEST_LOG)
        self._median, self._fitted, x = float(np.median(y)), None, self._prepared(past)
        if x.shape[1]:
            with _explained(given.name, len(y)):
                self._fitted = clone(given.template, safe=False)
                self._fitted.fit(x, np.exp(y) if given.has_log_link else y.copy())

    def predict(self, new: Drivers) -> Floats:
        if self._fitted is None or not len(new):
            return np.full(len(new), self._median)
        with _explained(self._given.name, self._rows), np.errstate(all="ignore"):
            values = np.asarray(self._fitted.predict(self._prepared(new)), dtype=float).ravel()
            logs = np.log(values.clip(1e-300, 1e300)) if self._given.has_log_link else values
        if len(logs) != len(new) or not np.isfinite(logs).all():
            raise SeedeskError(say("python.estimator.no-numbers", name=self._given.name))
        return logs.clip(*self._limits)


class _NamedColumns:
    """The drivers as a DataFrame of their own names and values, for a pipeline that prepares them itself.

    A gap or an unseen level becomes the typical value. A driver that this fit lacks is there, but constant.
    """

    def __init__(self, training: Drivers, layout: DriverLayout) -> None:
        self._typical: dict[str, Any] = {column.name: 1.0 for column in layout.numeric}
        self._typical |= {each.name: (*each.levels, "")[0] for each in (*layout.ordinal, *layout.categorical)}
        self._seen = {}
        for name, cells in training.as_table().items():
            if cells.count():
                self._typical[name] = cells.median() if cells.dtype == float else cells.mode()[0]
            if cells.dtype != float:
                self._seen[name] = cells.unique()

    def __call__(self, drivers: Drivers) -> pd.DataFrame:
        given = {
            name: cells.where(cells.isin(self._seen[name])) if name in self._seen else cells
            for name, cells in drivers.as_table().items()
        }
        filled = {name: cells.fillna(self._typical[name]) for name, cells in given.items()}
        return pd.DataFrame(self._typical | filled, pd.RangeIndex(len(drivers)))


@contextmanager
def _explained(name: str, rows: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        key = "python.estimator.failed" if rows else "python.estimator.no-copy"
        raise SeedeskError(say(key, name=name, count=rows, error=str(error))) from error


METHOD = Method(
    name="scikit-learn",
    title="scikit-learn",
    settings=(),
    fit=FittedRegressor,
    most_projects=most_rows,
    jumpy=True,
)
