"""From starting the program to its first window, and to a drawn estimate. Linux, with Xvfb and xdotool.

python -m tests.benchmarks.speed_start [--app PROGRAM]
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import seedesk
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


def save_example(path):
    from seedesk.project.example import example_project
    from seedesk.project.project_file import save_project

    save_project(example_project(), path)


def until_exit(command):
    started = time.perf_counter()
    subprocess.run(command, check=True, timeout=PATIENCE_SECONDS)
    return time.perf_counter() - started


# The program as the user starts it, but for one thing: it ends once a plot has painted its chart.
UNTIL_DRAWN = """
import os, sys
from seedesk.cli.main import main
from seedesk.ui.main_window import MainWindow

def page(window, title, build=MainWindow.page):
    built = build(window, title)
    if title == "Estimate" and not hasattr(built, "watched"):
        from seedesk.ui.plots.plot import Plot
        built.watched = Plot.paintEvent
        Plot.paintEvent = lambda plot, event: built.watched(plot, event) or (plot.chart and os._exit(0))
    return built

MainWindow.page = page
main(sys.argv[1:])
"""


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
    compileall.compile_dir(Path(seedesk.__file__).parent, quiet=1)  # as the libraries are, once installed
    if app.exists():
        trials["First window, built app"] = lambda: until_window([app])
    else:
        print("There is no built app to time: run build_scripts/build_linux.py.\n")
    with tempfile.TemporaryDirectory() as home, virtual_screen():
        os.environ.update(SEEDESK_HOME=home, QT_QPA_PLATFORM="xcb")
        save_example(project := Path(home) / "example.seedesk")
        opening = [sys.executable, "-c", UNTIL_DRAWN, project]
        trials["Drawn estimate of a saved project, from source"] = lambda: until_exit(opening)
        # In turns, so that a busy spell slows all alike. The first round only fills the disk's cache.
        rounds = [[trial() for trial in trials.values()] for _ in range(1 + REPEATS)][1:]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"| What | Seconds, median of {REPEATS} | Share of the imports |\n|---|---|---|")
    for name, seconds in zip(trials, medians, strict=True):
        print(f"| {name} | {seconds:.2f} | {seconds / medians[0]:.2f} |")


if __name__ == "__main__":
    main()
