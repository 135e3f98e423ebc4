"""A DataFrame as a grid, keeping the types that it has."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.history.columns import Kind
from seedesk.importing.grids.cells import Cells
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import check_size
from seedesk.importing.recipe import ColumnChoice
from seedesk.text.spelling import cell_text

_EXACT_IN_FLOAT = 2**53


def frame_grid(frame: pd.DataFrame) -> Grid:
    """Its rows are numbered as they would be in a sheet under a header."""
    check_size(len(frame) + 1, frame.shape[1])
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names = [_name(label) for label in frame.columns.tolist()]
    columns, declared = [], {}
    if {*frame.dtypes.tolist()} == {np.dtype(float)}:
        columns = [Cells.of(values) for values in frame.to_numpy(float).T]
    else:
        for name, (_, series) in zip(names, frame.items(), strict=True):
            columns.append(Cells.of(_values(series)))
            if isinstance(series.dtype, pd.CategoricalDtype):
                levels = tuple(map(cell_text, series.dtype.categories)) if series.dtype.ordered else ()
                declared[name] = ColumnChoice(Kind.ORDINAL if levels else Kind.CATEGORICAL, levels=levels)
    return Grid(columns, np.arange(len(frame)) + 2, list(range(len(names))), names, declared, True)


def _name(label: Any) -> str:
    parts = map(cell_text, label if isinstance(label, tuple) else [label])
    return " ".join(part for part in parts if part and not part.startswith("Unnamed: "))


def _values(series: pd.Series) -> NDArray[Any]:
    kind = series.dtype.kind
    if kind in "fiu":
        numbers = series.to_numpy(float, na_value=np.nan)
        if kind == "f" or not (abs(numbers) >= _EXACT_IN_FLOAT).any():
            return numbers
    if kind == "M" and getattr(series.dtype, "tz", None):
        series = series.dt.tz_localize(None)
    values = np.asarray(series.astype(object) if kind in "mM" else series, dtype=object)
    if isinstance(series.dtype, pd.StringDtype):
        return values
    # True would be taken for 1, and a list cannot be looked up.
    plain = [
        str(value).upper() if isinstance(value, bool | np.bool_)
        else "; ".join(map(str, value)) if isinstance(value, list | tuple | set | dict | np.ndarray)
        else value
        for value in values.tolist()
    ]  # fmt: skip
    return np.array(plain, dtype=object)
