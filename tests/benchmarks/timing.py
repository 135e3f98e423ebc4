"""What the timing benchmarks share: a stopwatch, and generated projects that nothing was tuned to."""

import re
import time
from pathlib import Path


def fastest(work, repeats=5, budget=3.0, clock=time.perf_counter):
    """The shortest of several runs in seconds, and fewer runs of slow work."""
    times = []
    while len(times) < repeats and sum(times) < budget:
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def numeric_projects(count, drivers=16, seed=0):
    """A size and multipliers, as in a COCOMO history."""
    import numpy as np
    import pandas as pd

    rng = np.random.default_rng(seed)
    logs = np.column_stack([rng.normal(5, 1, count), rng.normal(0, 0.15, (count, drivers - 1))])
    table = pd.DataFrame(np.exp(logs), columns=["Size", *(f"Factor {i}" for i in range(1, drivers))])
    return table.assign(Effort=np.exp(2 + logs.sum(axis=1) + rng.normal(0, 0.35, count)))


def peak_megabytes():
    """Of this process, on Linux. getrusage would count its parent's peak too."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def write_company_files(folder, count):
    """history.xlsx and history.csv with every kind of column, new.csv with 1,000 rows, plan.csv with 5."""
    # Imported here, so that a benchmark of start-up does not find these libraries loaded.
    import numpy as np

    from tests.histories import projects

    rng = np.random.default_rng(count)
    past = projects(count, seed=11).assign(
        Interfaces=rng.poisson(2, count),
        Client=rng.choice([f"Client {letter}" for letter in "ABCDEFG"], count),
        Finished=np.datetime64("2015-01-01") + rng.integers(0, 4000, count),
    )
    past.to_excel(folder / "history.xlsx", index=False)
    past.to_csv(folder / "history.csv", index=False)
    new = projects(1000, seed=12).drop(columns="Effort").assign(Interfaces=2, Client="Client A")
    new.to_csv(folder / "new.csv", index=False)
    new.head(5).to_csv(folder / "plan.csv", index=False)
