"""From starting the program to its first window, seen from outside. Linux, with Xvfb and xdotool.

python -m tests.benchmarks.speed_start [--app PROGRAM]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from build_scripts.bundling.product import BUILD
from build_scripts.bundling.steps import virtual_screen

LIBRARIES = "PySide6.QtWidgets, pyqtgraph, pandas, scipy, sklearn"
REPEATS = 9
PATIENCE_SECONDS = 60


def until_window(command):
    started = time.perf_counter()
    with subprocess.Popen(command) as program:
        search = [
            "xdotool",
            "search",
            "--all",
            "--onlyvisible",
            "--pid",
            str(program.pid),
            "--name",
            "Seedesk",
        ]
        try:
            while subprocess.run(search, capture_output=True).returncode:
                if program.poll() is not None or time.perf_counter() - started > PATIENCE_SECONDS:
                    sys.exit(f"{command[0]} showed no window.")
                time.sleep(0.005)
            return time.perf_counter() - started
        finally:
            program.kill()


def until_exit(command):
    started = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--app", type=Path, default=BUILD / "linux/frozen/seedesk/seedesk")
    app = parser.parse_args().app
    # It leaves before Python tidies up, which is no part of importing.
    importing = [sys.executable, "-c", f"import os, {LIBRARIES}; os._exit(0)"]
    trials = {
        f"Importing {LIBRARIES}": lambda: until_exit(importing),
        "First window, from source": lambda: until_window([sys.executable, "-m", "seedesk"]),
    }
    if app.exists():
        trials["First window, built app"] = lambda: until_window([app])
    else:
        print("There is no built app to time: run build_scripts/build_linux.py.\n")
    with tempfile.TemporaryDirectory() as home, virtual_screen():
        os.environ.update(SEEDESK_HOME=home, QT_QPA_PLATFORM="xcb")
        # In turns, so that a busy spell slows all alike. The first round only fills the disk's cache.
        rounds = [[trial() for trial in trials.values()] for _ in range(1 + REPEATS)][1:]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"| What | Seconds, median of {REPEATS} | Share of the imports |\n|---|---|---|")
    for name, seconds in zip(trials, medians, strict=True):
        print(f"| {name} | {seconds:.2f} | {seconds / medians[0]:.2f} |")


if __name__ == "__main__":
    main()
