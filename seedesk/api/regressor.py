"""`seedesk.Regressor`: the models of Seedesk behind scikit-learn's estimator interface."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, validate_data

from seedesk.api.training import train
from seedesk.augmentation.parameters import Augmentation
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.forecast.exact_ends import without_noise
from seedesk.forecast.forecast import effort_from_log
from seedesk.forecast.rows import forecast_rows
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.learners.registry import DEFAULT_METHOD
from seedesk.models.model import FEWEST_PROJECTS
from seedesk.text.ratings import in_order


class UnusableInput(SeedeskError, ValueError):
    """A refusal, which scikit-learn's tools expect as a ValueError."""


class Regressor(RegressorMixin, BaseEstimator):
    """Estimates the median effort `y`, which is positive, from the drivers `X`.

    Every column of `X` is used, as it is: unlike `read_history`, this guesses no roles and drops no rows.
    Numbers should be unscaled, since the model takes their logarithm. Text and `category` columns are
    categories, or ratings if they are ordered or read like Low, Medium, High. Any cell may be blank.
    The first column of dates orders the history, and other dates are not used.

    `method`, `settings` and `augmentation` are those of `seedesk.train`, and `random_state` is its `seed`.
    `own_estimate` and `group` give a column that role, by name or by position.
    After `fit`, `model_` is the trained model.
    """

    def __init__(
        self,
        method: Any = DEFAULT_METHOD,
        *,
        settings: Mapping[str, Any] | None = None,
        augmentation: Augmentation | None = None,
        own_estimate: str | int | None = None,
        group: str | int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.method, self.settings, self.augmentation = method, settings, augmentation
        self.own_estimate, self.group, self.random_state = own_estimate, group, random_state

    def fit(self, X: Any, y: ArrayLike) -> Self:
        efforts = validate_data(self, y=y, y_numeric=True).astype(float)
        frame = self._frame(X, reset=True)
        check_consistent_length(frame, efforts)
        usable = int((efforts > 0).sum())
        if usable < FEWEST_PROJECTS:
            counts = {"needed": FEWEST_PROJECTS, "count": usable, "samples": len(efforts)}
            raise UnusableInput(say("python.regressor.too-few", **counts))
        if usable < len(efforts):
            warnings.warn(say("python.regressor.left-out", count=len(efforts) - usable), stacklevel=2)
        roles = {self._name(frame, role): role for role in (Role.OWN_ESTIMATE, Role.GROUP)}
        columns = [_column(str(name), cells, roles.get(str(name))) for name, cells in frame.items()]
        effort = Column("y", Kind.NUMERIC, Role.EFFORT)
        while effort.name in frame:
            effort = Column(f"{effort.name}_", Kind.NUMERIC, Role.EFFORT)
        history = History(_typed(frame, columns).assign(**{effort.name: efforts}), [*columns, effort])
        self.model_ = train(
            history,
            self.method,
            settings=self.settings,
            augmentation=self.augmentation,
            seed=self.random_state or 0,
        )
        return self

    def predict(self, X: Any) -> Floats:
        """The median effort of each row."""
        table = self._table(X)
        return without_noise(effort_from_log(self.model_.log_medians(table)))

    def predict_interval(self, X: Any, level: float = 0.8) -> Floats:
        """(n, 2): the low and high ends of the ranges that hold this share of rows. Unbounded is (0, inf)."""
        table = self._table(X)
        return np.column_stack(forecast_rows(self.model_, table).interval(level))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        tags.target_tags.positive_only = True
        return tags

    def _table(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self, "model_")
        columns = self.model_.history.columns[:-1]
        frame = self._frame(X, reset=False).set_axis([column.name for column in columns], axis=1)
        return _typed(frame, [column for column in columns if column.is_input])

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame) or X.empty:
            cells = check_array(_as_objects(X), dtype=None, ensure_all_finite=False, estimator=self)
        else:
            cells = X
        validate_data(self, X if hasattr(X, "columns") else cells, reset=reset, skip_check_array=True)
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(self.n_features_in_)])
        frame = pd.DataFrame(cells).set_axis(list(names), axis=1).reset_index(drop=True)
        return frame.apply(_numbers_if_any)

    def _name(self, frame: pd.DataFrame, role: Role) -> str | None:
        given = getattr(self, role)
        if given is None or given in frame:
            return given
        if given in range(frame.shape[1]):
            return frame.columns[given]
        raise UnusableInput(say("python.regressor.no-column", given=repr(given), role=role.value))


def _as_objects(X: Any) -> Any:
    """Rows of numbers and text, which numpy would all turn into text."""
    has_text = isinstance(X, list | tuple) and np.asarray(X).dtype.kind == "U"
    return np.array(X, dtype=object) if has_text else X


def _numbers_if_any(cells: pd.Series) -> pd.Series:
    """An array of objects does not say which of its columns are numbers."""
    kinds = ("integer", "floating", "mixed-integer-float", "decimal")
    is_numbers = cells.dtype == object and pd.api.types.infer_dtype(cells.dropna()) in kinds
    return cells.where(cells.notna(), np.nan).astype(float) if is_numbers else cells.infer_objects()


def _column(name: str, cells: pd.Series, role: Role | None) -> Column:
    if cells.dtype.kind == "M":
        return Column(name, Kind.DATE, Role.DATE)
    if role == Role.OWN_ESTIMATE or (role is None and cells.dtype.kind in "fiu"):
        return Column(name, Kind.NUMERIC, role or Role.DRIVER)
    levels = sorted(_labels(cells).dropna().unique())
    ordered = getattr(cells.dtype, "ordered", False)
    rated = _labels(cells.cat.categories.to_series()).tolist() if ordered else levels and in_order(levels)
    if rated and role is None:
        return Column(name, Kind.ORDINAL, Role.DRIVER, rated)
    return Column(name, Kind.CATEGORICAL, role or Role.DRIVER, levels)


def _typed(frame: pd.DataFrame, columns: list[Column]) -> pd.DataFrame:
    """As `History.records` has them."""
    readers = {Kind.NUMERIC: _numbers, Kind.DATE: lambda cells: cells}
    return pd.DataFrame(
        {each.name: readers.get(each.kind, _labels)(frame[each.name]) for each in columns}, frame.index
    )


def _numbers(cells: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(
        cells.astype(object) if cells.dtype == "category" else cells, errors="coerce"
    ).astype(float)
    if np.isinf(numbers).any() or numbers.count() < cells.count():
        raise UnusableInput(say("python.regressor.no-numbers", column=str(cells.name)))
    return numbers


def _labels(cells: pd.Series) -> pd.Series:
    """A code is the same label as 3 and as 3.0, which one blank in its column makes of it."""

    def label(value: object) -> str | None:
        return f"{value:.15g}" if isinstance(value, float) else str(value).strip() or None

    return cells.astype(object).map(label, na_action="ignore").astype("str")
