"""Projects as the plain arrays that learners and generators work on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import compress, repeat
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.history import History
from seedesk.history.strays import stray_cells
from seedesk.history.times import project_times

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Rows = NDArray[np.intp] | NDArray[np.bool_] | slice

MISSING = -1
"""The code of a blank category."""


@dataclass(frozen=True)
class DriverLayout:
    """Which column stands where in the arrays of `Drivers`.

    Columns stand in the order of their names, so that moving one in the spreadsheet changes no estimate.
    """

    numeric: tuple[Column, ...]
    ordinal: tuple[Column, ...]
    categorical: tuple[Column, ...]
    """A multi-valued column stands here once for each of its values, as a no/yes column."""

    @classmethod
    def of(cls, inputs: Sequence[Column]) -> Self:
        inputs = _by_name(inputs)
        categorical: list[Column] = []
        for column in inputs:
            if column.multi_valued:
                categorical += [
                    Column(f"{column.name}: {level}", Kind.CATEGORICAL, Role.DRIVER, ["no", "yes"])
                    for level in column.levels
                ]
            elif column.kind == Kind.CATEGORICAL:
                categorical.append(column)
        return cls(
            tuple(column for column in inputs if column.kind == Kind.NUMERIC),
            tuple(column for column in inputs if column.kind == Kind.ORDINAL),
            tuple(categorical),
        )

    @property
    def columns(self) -> tuple[Column, ...]:
        return *self.numeric, *self.ordinal, *self.categorical

    @property
    def own_estimate(self) -> int | None:
        """Which numeric column is the estimator's own figure. Most methods treat it like any other."""
        return next((i for i, column in enumerate(self.numeric) if column.role == Role.OWN_ESTIMATE), None)


@dataclass(frozen=True)
class Drivers:
    """The inputs of n projects. Any of the three arrays can have no columns."""

    layout: DriverLayout
    numeric: Floats
    """(n, p) in their own units, NaN for a gap."""
    ordinal: Floats
    """(n, q) positions among the levels from 0, NaN for a gap."""
    categorical: Integers
    """(n, r) positions among the levels, `MISSING` for a gap, `len(levels)` for a value never seen."""

    @classmethod
    def of(cls, table: pd.DataFrame, inputs: Sequence[Column]) -> Self:
        """From a table of typed values that has each of these columns."""
        layout = DriverLayout.of(inputs)
        ordinal = []
        for column in layout.ordinal:
            codes = level_codes(table[column.name], column.levels)
            ordinal.append(np.where((codes == MISSING) | (codes == len(column.levels)), np.nan, codes))
        categorical = []
        for column in _by_name(inputs):
            if column.multi_valued:
                categorical += _indicators(table[column.name], column.levels)
            elif column.kind == Kind.CATEGORICAL:
                categorical.append(level_codes(table[column.name], column.levels))
        numeric = [known_numbers(table, column) for column in layout.numeric]

        def block(columns: list, dtype: type) -> NDArray:
            return np.array(columns, dtype=dtype).reshape(len(columns), len(table)).T

        return cls(layout, block(numeric, float), block(ordinal, float), block(categorical, np.intp))

    def __len__(self) -> int:
        return len(self.numeric)

    def take(self, rows: Rows) -> "Drivers":
        return Drivers(self.layout, self.numeric[rows], self.ordinal[rows], self.categorical[rows])

    @property
    def log_own_estimate(self) -> Floats:
        """(n,) NaN where a project has none."""
        own = self.layout.own_estimate
        return np.full(len(self), np.nan) if own is None else np.log(self.numeric[:, own])

    @property
    def gaps(self) -> NDArray[np.bool_]:
        """(n, `layout.columns`)"""
        return np.hstack([np.isnan(self.numeric), np.isnan(self.ordinal), self.categorical == MISSING])

    def without(self, dropped: Sequence[bool] | NDArray[np.bool_]) -> "Drivers":
        """There is a flag for each of `layout.columns`."""
        kept, ends = ~np.array(dropped, dtype=bool), np.cumsum([self.numeric.shape[1], self.ordinal.shape[1]])
        columns = [*compress(self.layout.columns, kept)]
        kinds = Kind.NUMERIC, Kind.ORDINAL, Kind.CATEGORICAL
        layout = DriverLayout(*(tuple(each for each in columns if each.kind == kind) for kind in kinds))
        numeric, ordinal, categorical = np.split(kept, ends)
        return Drivers(
            layout, self.numeric[:, numeric], self.ordinal[:, ordinal], self.categorical[:, categorical]
        )

    def without_own_estimate(self) -> "Drivers":
        return self.without([column.role == Role.OWN_ESTIMATE for column in self.layout.columns])

    def without_categories(self) -> "Drivers":
        return self.without([column.kind == Kind.CATEGORICAL for column in self.layout.columns])

    def as_table(self) -> pd.DataFrame:
        """Numbers, and levels by their names, under the names of the layout's columns."""
        layout, ordinal = self.layout, np.nan_to_num(self.ordinal, nan=MISSING).astype(np.intp)
        table = pd.DataFrame(self.numeric, columns=[column.name for column in layout.numeric])
        coded = zip((*layout.ordinal, *layout.categorical), (*ordinal.T, *self.categorical.T), strict=True)
        # The codes of a gap and of a value never seen both pick the last entry.
        levels = {each.name: np.array([*each.levels, None], dtype=object)[codes] for each, codes in coded}
        return table.join(pd.DataFrame(levels, table.index, dtype="str"))

    def followed_by(self, other: "Drivers") -> "Drivers":
        return Drivers(
            self.layout,
            np.vstack([self.numeric, other.numeric]),
            np.vstack([self.ordinal, other.ordinal]),
            np.vstack([self.categorical, other.categorical]),
        )


@dataclass(frozen=True)
class SharedFolds:
    """The folds of a back-test, for its models to take their ranges from too.

    The model that lacks fold i needs a fit without j, and the model that lacks j needs that very fit. So half
    of the fits are found in `fits`. Every method is given the same synthetic projects, which are in `draws`.
    """

    fold_of: Integers
    fits: dict[object, Any]
    draws: dict[object, "Sample"]

    def take(self, rows: Rows) -> "SharedFolds":
        return SharedFolds(self.fold_of[rows], self.fits, self.draws)


@dataclass(frozen=True)
class Sample:
    """Finished projects to learn from."""

    drivers: Drivers
    log_effort: Floats
    identifiers: Integers
    """Rows with the same number share an identifier, and stay on one side of every split."""
    times: Floats | None = None
    """As `project_times` gives them. None where no project has a date."""
    folds: SharedFolds | None = None

    @classmethod
    def of(
        cls, history: History, inputs: Sequence[Column] | None = None, folds: SharedFolds | None = None
    ) -> Self:
        """The projects of `history.table`, with all its inputs or only those given."""
        drivers = Drivers.of(history.table, history.inputs if inputs is None else inputs)
        drivers = replace(drivers, numeric=np.where(stray_cells(drivers.numeric), np.nan, drivers.numeric))
        log_effort, times = np.log(history.table[history.effort].to_numpy()), project_times(history)
        return cls(
            drivers, log_effort, _identifiers(history), None if np.isnan(times).all() else times, folds
        )

    def __len__(self) -> int:
        return len(self.log_effort)

    @property
    def distinct(self) -> int:
        """How many projects there are, counting rows that share an identifier once."""
        return int(np.count_nonzero(np.bincount(self.identifiers)))

    def fingerprint(self) -> object:
        """Equal for samples with the same drivers and efforts."""
        drivers = self.drivers
        arrays = self.log_effort, drivers.numeric, drivers.ordinal, drivers.categorical
        digest = blake2b(b"".join(each.tobytes() for each in arrays)).digest()
        return digest, *(column.name for column in drivers.layout.columns)

    def canonical_order(self) -> Integers:
        """An order that does not depend on how the spreadsheet was sorted, nor on any column's unit."""
        drivers, times = self.drivers, () if self.times is None else (self.times,)
        return np.lexsort(
            (*times, *drivers.categorical.T, *drivers.ordinal.T, *drivers.numeric.T, self.log_effort)
        )

    def take(self, rows: Rows) -> "Sample":
        times = None if self.times is None else self.times[rows]
        return Sample(
            self.drivers.take(rows),
            self.log_effort[rows],
            self.identifiers[rows],
            times,
            self.folds and self.folds.take(rows),
        )


def known_numbers(table: pd.DataFrame, column: Column) -> Floats:
    """NaN for a gap. Trackers write 0 where nobody made an estimate, so that is a gap too."""
    values = table[column.name].to_numpy()
    return np.where(values > 0, values, np.nan) if column.role == Role.OWN_ESTIMATE else values


def level_codes(values: pd.Series, levels: Sequence[str]) -> Integers:
    """Each value's position among the levels, coded as in `Drivers.categorical`."""
    position = {level: i for i, level in enumerate(levels)}
    cells = np.asarray(values.array, dtype=object)
    codes = np.fromiter(map(position.get, cells.tolist(), repeat(len(levels))), np.intp, len(cells))
    if len(unknown := (codes == len(levels)).nonzero()[0]):
        codes[unknown[pd.isna(cells[unknown])]] = MISSING
    return codes


def level_counts(categorical: Integers) -> Integers:
    """(columns, levels): how many rows have each code. Gaps are not counted."""
    columns, levels = categorical.shape[1], categorical.max(initial=0) + 1
    cells = (categorical + levels * np.arange(columns))[categorical != MISSING]
    return np.bincount(cells, minlength=columns * levels).reshape(columns, levels)


def _by_name(inputs: Sequence[Column]) -> list[Column]:
    return sorted(inputs, key=lambda column: column.name)


def _indicators(values: pd.Series, levels: Sequence[str]) -> list[Integers]:
    codes, distinct = pd.factorize(np.asarray(values, dtype=object))
    held = [set(cell.split(VALUE_SEPARATOR)) for cell in distinct]
    return [np.array([*(level in cell for cell in held), MISSING])[codes] for level in levels]


def _identifiers(history: History) -> Integers:
    own = np.arange(len(history.table))
    name = history.with_role(Role.NAME)
    if name is None:
        return own
    codes, _ = pd.factorize(history.table[name.name])
    identifiers = np.unique(np.where(codes < 0, len(own) + own, codes), return_inverse=True)[1]
    # With fewer than three names there is nothing to split, and the column identifies nothing.
    return identifiers if len(identifiers) and identifiers.max() >= 2 else own
