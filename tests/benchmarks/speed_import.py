"""A whole import, with typing and checks, beside pandas' bare readers. `--large` goes to the limit."""

import argparse
import multiprocessing
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import xlsxwriter

from seedesk import SeedeskError, read_history
from seedesk.importing.grids.limits import MOST_ROWS
from seedesk.importing.new_projects import read_new_projects
from tests.benchmarks.timing import peak_megabytes


def tasks(count):
    rng = np.random.default_rng(0)
    size = np.exp(rng.normal(5, 1, count)).round(1)
    effort = (size * np.exp(rng.normal(2, 0.4, count))).round(2)
    return pd.DataFrame(
        {
            "Task": [f"T-{i}" for i in range(count)],
            "Start": (np.datetime64("2015-01-01") + rng.integers(0, 3000, count)).astype(str),
            "Size": size,
            "Interfaces": rng.poisson(6, count),
            "Reuse": rng.random(count).round(2),
            "Complexity": rng.choice(["Low", "Medium", "High"], count),
            "Platform": rng.choice(["Web", "Mobile", "Desktop", "Back end"], count),
            "Customer": rng.choice([f"Customer {i}" for i in range(40)], count),
            "Estimate": (effort * np.exp(rng.normal(0, 0.3, count))).round(),
            "Effort": effort,
        }
    )


def write(path, rows):
    table = tasks(rows)
    if path.suffix == ".csv":
        table.to_csv(path, index=False)
        return
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for j, (name, values) in enumerate(table.items()):
            sheet.write_column(0, j, [name, *values.tolist()])


def seconds(work, repeats):
    """The least processor time."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(path, with_peer):
    """In a process of its own, so that the peak memory is this import's."""

    def ours():
        try:
            read_history(path)
        except SeedeskError:
            if with_peer:
                raise

    own, peak = seconds(ours, 3 if with_peer else 1), peak_megabytes()
    peer, repeats = (pd.read_csv, 3) if path.suffix == ".csv" else (pd.read_excel, 1)
    return own, peak, seconds(lambda: peer(path), repeats) if with_peer else np.nan


def past_the_limits(folder):
    with xlsxwriter.Workbook(far := folder / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Effort")
        sheet.write("Z1048576", 1)
    (long := folder / "long.csv").write_bytes(b"Size,Effort\n" + b"10,120\n" * 10_000_000)
    (full := folder / "full.csv").write_bytes((b"1," * 999 + b"1\n") * 45_000)
    (page := folder / "page.xls").write_bytes(b"<table>" + b"<tr><td>Task</td><td>12</td></tr>\n" * 2_500_000)
    return {
        "a cell in Z1048576": far,
        "10 million rows": long,
        "45 million cells": full,
        "HTML of 85 MB": page,
    }


def frames():
    rng = np.random.default_rng(0)
    names = [f"x{j}" for j in range(16)]
    past = pd.DataFrame(rng.lognormal(size=(60, 16)), columns=names)
    past["effort"] = past["x0"] * rng.lognormal(3, 0.3, 60)
    new = pd.DataFrame(rng.lognormal(size=(1000, 16)), columns=names)
    history = read_history(past, effort="effort", numeric=names)
    print("\n| DataFrame | ms |\n|---|---|")
    for name, work in (
        ("History, 60 × 17, columns named", lambda: read_history(past, effort="effort", numeric=names)),
        ("History, 60 × 17, columns guessed", lambda: read_history(past)),
        ("New projects, 1,000 × 16", lambda: read_new_projects(new, history)),
    ):
        print(f"| {name} | {1000 * seconds(work, 30):.2f} |")


def time_log(path, count):
    rng = np.random.default_rng(0)
    project = np.sort(rng.integers(0, 2000, count))
    minutes = rng.integers(1, 33, count) * 15
    log = {
        "User": rng.choice([f"Person {i}" for i in range(80)], count),
        "Client": [f"Client {i % 40}" for i in project],
        "Project": [f"Project {i}" for i in project],
        "Activity": rng.choice(["Design", "Build", "Test", "Manage"], count),
        "Role": rng.choice(["Junior", "Senior", "Lead"], count),
        "Date": (np.datetime64("2018-01-01") + project + rng.integers(0, 120, count)).astype(str),
        "Duration": [f"{each // 60:02}:{each % 60:02}:00" for each in minutes],
    }
    pd.DataFrame(log).to_csv(path, index=False)


def rolling_up(folder):
    time_log(path := folder / "log.csv", MOST_ROWS)
    reading = seconds(lambda: read_history(path, roll_up=False), 2)
    print(f"\n| Time log of {MOST_ROWS:,} entries | s | Ratio |\n|---|---|---|")
    print(f"| Read as it is | {reading:.2f} | 1 |")
    for name, options in (
        ("Added up by a named column", {"roll_up": "Project"}),
        ("Recognised and added up", {}),
    ):
        own = seconds(partial(read_history, path, **options), 2)
        print(f"| {name} | {own:.2f} | {own / reading:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="takes a few minutes")
    large = parser.parse_args().large
    warnings.simplefilter("ignore")
    cases = [("csv", 100_000, True), ("xlsx", 50_000, True)]
    cases += [("csv", MOST_ROWS, True), ("xlsx", MOST_ROWS, False)] if large else []
    context = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as name,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        print("| File of 10 columns | Seedesk, s | Peak, MB | pandas, s | Ratio |\n|---|---|---|---|---|")
        for ending, rows, with_peer in cases:
            pool.submit(write, path := Path(name) / f"{rows}.{ending}", rows).result()
            own, peak, peer = pool.submit(measure, path, with_peer).result()
            beside = f"{peer:.3f} | {own / peer:.2f}" if with_peer else "– | –"
            print(f"| {ending}, {rows:,} rows | {own:.2f} | {peak:.0f} | {beside} |")
        print("\n| Refused | s | Peak, MB |\n|---|---|---|")
        for case, path in past_the_limits(Path(name)).items():
            own, peak, _ = pool.submit(measure, path, False).result()
            print(f"| {case} | {own:.2f} | {peak:.0f} |")
        rolling_up(Path(name))
    frames()


if __name__ == "__main__":
    main()
