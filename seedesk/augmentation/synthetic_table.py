"""Synthetic projects as a table for people to read, marked so that nobody takes them for real ones."""

import numpy as np
import pandas as pd

from seedesk.common.messages import say
from seedesk.history.drivers import Integers, Sample
from seedesk.history.history import History


def synthetic_table(history: History, made: Sample, sources: Integers) -> pd.DataFrame:
    """`made` and `sources` are what `synthetic` gave for the whole history."""
    names = [say("methods.synthetic.row-name", number=i + 1) for i in range(len(made))]
    about = pd.DataFrame({"Synthetic project": names, "Made from": [history.names[row] for row in sources]})
    effort = say("methods.synthetic.effort-heading", effort=history.effort)
    return pd.concat(
        [about, made.drivers.as_table(), pd.Series(np.exp(made.log_effort), name=effort)], axis=1
    )
