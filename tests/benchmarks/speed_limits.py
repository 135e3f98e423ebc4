"""The memory of synthetic projects on a wide table, and how soon long work can be cancelled."""

import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context

import numpy as np
import pandas as pd

import seedesk
from seedesk.common.progress import Cancelled
from seedesk.evaluation.track_record import totals_record
from seedesk.learners.registry import METHOD_NAMES
from tests.benchmarks.timing import numeric_projects, peak_megabytes

COLUMNS = (72, 145, 290)
LONGEST = {"kernel-ridge": 4000, "knn": 20_000}
WATCHED_SECONDS = 3


def peak_with_synthetic(methods, columns):
    """Of the whole process, after each method has trained on 50 rows where any column could be a size."""
    sizes = np.exp(np.random.default_rng(0).normal(4, 1, (50, columns)))
    table = pd.DataFrame(sizes).add_prefix("Count ")
    history = seedesk.read_history(table.assign(Effort=9 * sizes[:, :3].sum(axis=1)), numeric=list(table))
    for method in methods:
        seedesk.train(history, method, augmentation=seedesk.Augmentation()).estimate(table).interval()
    return peak_megabytes()


def longest_wait(work):
    """By the clock: the longest that a cancel, at any moment of the first seconds, would have waited."""
    moments = [time.perf_counter()]

    def progress(share):
        moments.append(time.perf_counter())
        if moments[-1] - moments[0] > WATCHED_SECONDS:
            raise Cancelled

    with suppress(Cancelled):
        work(progress=progress)
    moments.append(time.perf_counter())
    while threading.active_count() > 1:  # the abandoned step would slow the next case
        time.sleep(0.1)
    return np.diff(moments).max()


def cancellable():
    histories = {n: seedesk.read_history(numeric_projects(n)) for n in (60, 900, *LONGEST.values(), 100_000)}
    for method in METHOD_NAMES:
        seedesk.train(histories[60], method)  # loads its libraries
        rows = LONGEST.get(method, 100_000)
        yield f"Training {method}, {rows:,} rows", partial(seedesk.train, histories[rows], method)
    for rows in (60, 900, 100_000):
        model = seedesk.train(histories[rows])
        yield f"Comparison, {rows:,} rows", partial(seedesk.backtest, histories[rows])
        yield f"Track record, {rows:,} rows", model.track_record
        yield f"Its totals, {rows:,} rows", partial(totals_record, model)


def main():
    print("| Synthetic projects on 50 rows | Peak, MB |\n|---|---|")
    cases = [("recommended", METHOD_NAMES[:1], columns) for columns in COLUMNS]
    for title, methods, columns in [*cases, ("each other method", METHOD_NAMES[1:], COLUMNS[-1])]:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            peak = process.submit(peak_with_synthetic, methods, columns).result()
        print(f"| {columns} columns, {title} | {peak:.0f} |", flush=True)
    print("\n| Cancelling | Longest wait, s |\n|---|---|")
    for title, work in cancellable():
        print(f"| {title} | {longest_wait(work):.2f} |", flush=True)


if __name__ == "__main__":
    main()
