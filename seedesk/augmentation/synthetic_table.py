"""Synthetic projects as a table for people to read, marked so that nobody takes them for real ones."""

import numpy as np
import pandas as pd

from seedesk.common.messages import say
from seedesk.history.columns import Column
from seedesk.history.drivers import MISSING, Integers, Sample
from seedesk.history.history import History


def synthetic_table(history: History, made: Sample, sources: Integers) -> pd.DataFrame:
    """`made` and `sources` are what `synthetic` gave for the whole history."""
    drivers, layout = made.drivers, made.drivers.layout
    positions = np.nan_to_num(drivers.ordinal, nan=MISSING).astype(np.intp)
    columns = [
        pd.Series(
            [say("methods.synthetic.row-name", number=i + 1) for i in range(len(made))],
            name="Synthetic project",
        ),
        pd.Series([history.names[row] for row in sources], name="Made from"),
        *(
            pd.Series(values, name=c.name)
            for c, values in zip(layout.numeric, drivers.numeric.T, strict=True)
        ),
        *map(_levels, layout.ordinal, positions.T),
        *map(_levels, layout.categorical, drivers.categorical.T),
        pd.Series(
            np.exp(made.log_effort), name=say("methods.synthetic.effort-heading", effort=history.effort)
        ),
    ]
    return pd.concat(columns, axis=1)


def _levels(column: Column, codes: Integers) -> pd.Series:
    # The code of a gap, −1, picks the last entry.
    return pd.Series(np.array([*column.levels, None], dtype=object)[codes], name=column.name)
