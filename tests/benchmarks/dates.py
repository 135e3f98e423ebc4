"""How often finish dates from throughput held on streams of tasks, beside Monte Carlo on weekly task counts.

docs/evidence/dates.md has the method and the figures. The streams are those of time_order.py.
"""

import argparse
import itertools
import time
from dataclasses import dataclass, replace
from pathlib import Path
from unittest import mock

import numpy as np

from seedesk.estimates.estimating import estimate_of
from seedesk.forecast import throughput
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import items_of
from seedesk.plans.plan import Plan, Schedule
from tests.benchmarks.time_order import read_streams

BACKLOGS = (20, 60, 200)
FEWEST_KNOWN, MOST_KNOWN = 200, 3000
PEER_WEEKS = (6, 12, 26)
CONSTANTS = {"_USUAL_DRIFT": (0.1, 0.2, 0.3), "_COUNT_WEIGHT": (0.0, 0.5, 0.75)}
COLUMNS = ("Cases", "Done by P50", "Done by P80", "Error of P50", "Loss at P80")


@dataclass(frozen=True)
class Case:
    stream: str
    model: Model
    plan: Plan
    known_days: np.ndarray
    took: int


def working_days(start, last):
    """Both ends count. A weekend belongs to its Friday."""
    return max(int(np.busday_count(start, np.datetime64(last, "D") + 1)), 1)


def cases_of(stream, origins):
    """At the end of a day, all that is finished is known, and the plan starts on the next."""
    history, days = stream.history, stream.table.Done.to_numpy().astype("datetime64[D]")
    rows = np.linspace(FEWEST_KNOWN, len(days) - BACKLOGS[1], origins).astype(int)
    for first in np.unique(np.searchsorted(days, days[rows], side="right")):
        known = slice(max(first - MOST_KNOWN, 0), first)
        model = Model(replace(history, records=history.table[known]), ModelChoice())
        schedule = Schedule(start=(days[first - 1] + 1).item())
        for size in (size for size in BACKLOGS if first + size <= len(days)):
            items = items_of([""] * size, history.table[first : first + size], history)
            plan = Plan(items=tuple(replace(item, typical=True) for item in items), schedule=schedule)
            took = working_days(schedule.start, days[first + size - 1])
            yield Case(stream.name, model, plan, days[known], took)


def seedesk_days(case):
    """P50 and P80 in working days. NaN where Seedesk gives no date."""
    dates = estimate_of(case.model, case.plan, 0.8, Costing()).dates
    if dates is None:
        return [np.nan, np.nan]
    return [working_days(case.plan.schedule.start, day) for day in (dates.p50, dates.p80)]


def peer_days(case, weeks):
    """Draws recent weeks' counts until the backlog is done. Only the needed part of the last week counts."""
    size, ages = len(case.plan.items), (case.known_days[-1] - case.known_days).astype(int) // 7
    counts = np.bincount(ages)[:weeks]
    drawn = np.random.default_rng(0).choice(counts, (1000, int(3 * size / counts.mean()) + 20 * weeks))
    done = drawn.cumsum(axis=1)
    last = np.arange(len(done)), (done >= size).argmax(axis=1)
    took = last[1] + 1 - (done[last] - size) / drawn[last]
    return np.ceil(np.quantile(5 * took, [0.5, 0.8]) - 1e-6)


def scores(cases, forecasts):
    """For each case: done by P50, done by P80, P50's absolute log error, and P80's pinball loss in logs."""
    late = np.log(np.array([case.took for case in cases])[:, None] / np.array(forecasts))
    return np.column_stack([late <= 0, abs(late[:, 0]), np.maximum(0.8 * late[:, 1], -0.2 * late[:, 1])])


def print_table(title, rows):
    print(f"\n| {title} | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for name, each in rows.items():
        p50, p80, error, loss = each.mean(axis=0)
        print(f"| {name} | {len(each)} | {p50:.0%} | {p80:.0%} | {error:.3f} | {loss:.3f} |", flush=True)


def leave_streams_out(cases, streams):
    """Each stream is scored with the constants that did best on the others."""
    grid, tried = (
        [dict(zip(CONSTANTS, each, strict=True)) for each in itertools.product(*CONSTANTS.values())],
        [],
    )
    for constants in grid:
        with mock.patch.multiple(throughput, **constants):
            tried.append(scores(cases, [seedesk_days(case) for case in cases]))
    rows = {}
    for name in dict.fromkeys(streams):
        # The pinball loss at P50 is half of the absolute error.
        best = np.argmin([(each[streams != name, 2:] @ [0.5, 1]).mean() for each in tried])
        rows[f"{name}: {', '.join(map(str, grid[best].values()))}"] = tried[best][streams == name]
    print_table("Left out: usual drift, count's weight", {**rows, "All": np.vstack(list(rows.values()))})


def print_speed(history):
    history = replace(history, records=history.table[-10_000:])
    pace, efforts = throughput.throughput_of(history), np.linspace(1, 1000, 20_000)
    jobs = {
        f"Throughput of {len(history.table):,} tasks": lambda: throughput.throughput_of(history),
        "Weeks for 20,000 draws": lambda: pace.weeks_for(pace.load(efforts, 60), 0),
    }
    for name, job in jobs.items():
        began = time.process_time()
        for _ in range(100):
            job()
        print(f"{name}: {10 * (time.process_time() - began):.2f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=Path, default=Path("../shared/data/streams"), help="their folder")
    parser.add_argument("--origins", type=int, default=50, help="moments in each stream to forecast from")
    parser.add_argument("--leave-out", action="store_true", help="also choose constants without each stream")
    options = parser.parse_args()
    of_tasks = [stream for stream in read_streams(options.streams) if stream.entry["items"] == "tasks"]
    asked = [(case, seedesk_days(case)) for stream in of_tasks for case in cases_of(stream, options.origins)]
    cases, forecasts = zip(*(each for each in asked if not np.isnan(each[1][0])), strict=True)
    print(f"No date in {len(asked) - len(cases)} of {len(asked)} cases, which no method is scored on.")
    methods = {"Seedesk": scores(cases, forecasts)}
    for weeks in PEER_WEEKS:
        methods[f"Counts of {weeks} weeks"] = scores(cases, [peer_days(case, weeks) for case in cases])
    print_table("Method", methods)
    streams, sizes = (
        np.array([case.stream for case in cases]),
        np.array([len(case.plan.items) for case in cases]),
    )
    for method, each in methods.items():
        rows = {name: each[streams == name] for name in dict.fromkeys(streams)}
        print_table(method, rows | {f"Next {size} tasks": each[sizes == size] for size in np.unique(sizes)})
    print_speed(max(of_tasks, key=lambda stream: len(stream.table)).history)
    if options.leave_out:
        leave_streams_out(cases, streams)


if __name__ == "__main__":
    main()
