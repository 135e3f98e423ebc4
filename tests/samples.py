"""Samples straight from arrays, for tests of the generators and the learners."""

from dataclasses import replace

import numpy as np

from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import DriverLayout, Drivers, Sample
from tests.histories import history


def sample_of(log_effort, numeric=(), ordinal=(), categorical=(), levels=4, identifiers=None):
    """Each kind of driver is a sequence of columns."""
    n, names = len(log_effort), [f"level {i}" for i in range(levels)]

    def block(columns, dtype):
        return np.array(columns, dtype=dtype).reshape(len(columns), n).T

    def described(columns, kind, names):
        return tuple(Column(f"{kind} {j}", kind, Role.DRIVER, names) for j in range(len(columns)))

    layout = DriverLayout(
        described(numeric, Kind.NUMERIC, []),
        described(ordinal, Kind.ORDINAL, names),
        described(categorical, Kind.CATEGORICAL, names),
    )
    drivers = Drivers(layout, block(numeric, float), block(ordinal, float), block(categorical, np.intp))
    return Sample(
        drivers,
        np.array(log_effort, dtype=float),
        np.arange(n) if identifiers is None else np.array(identifiers),
    )


def as_own_estimate(sample):
    """Its first numeric column."""
    first, *rest = sample.drivers.layout.numeric
    layout = replace(sample.drivers.layout, numeric=(replace(first, role=Role.OWN_ESTIMATE), *rest))
    return replace(sample, drivers=replace(sample.drivers, layout=layout))


def ordinary(count=30, seed=0, noise=0.3):
    return Sample.of(history(count, seed, noise))


def wide(count, drivers, seed=0):
    """Effort follows the first of many numeric drivers."""
    rng = np.random.default_rng(seed)
    logs = rng.normal(4, 1, (drivers, count))
    return sample_of(logs[0] + rng.normal(2, 0.3, count), np.exp(logs))
