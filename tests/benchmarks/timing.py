"""What the timing benchmarks share: a stopwatch, and generated projects that nothing was tuned to."""

import time

import numpy as np
import pandas as pd


def fastest(work, repeats=5, budget=3.0):
    """The shortest of several runs in seconds, and fewer runs of slow work."""
    times = []
    while len(times) < repeats and sum(times) < budget:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def numeric_projects(count, drivers=16, seed=0):
    """A size and multipliers, as in a COCOMO history."""
    rng = np.random.default_rng(seed)
    logs = np.column_stack([rng.normal(5, 1, count), rng.normal(0, 0.15, (count, drivers - 1))])
    table = pd.DataFrame(np.exp(logs), columns=["Size", *(f"Factor {i}" for i in range(1, drivers))])
    return table.assign(Effort=np.exp(2 + logs.sum(axis=1) + rng.normal(0, 0.35, count)))
