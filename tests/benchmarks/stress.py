"""Thousands of random actions on the real window, then kills of the app in the middle of saving.

It fails on any error, and if the run was too short to use every feature.
"""

import argparse
import ctypes
import faulthandler
import gc
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from pathlib import Path

from seedesk.project.example import example_project
from seedesk.project.project_file import load_project, save_project
from seedesk.ui.application import application
from tests.ui.monkey import FEATURES, Monkey

KEEP_SAVING = """
import sys
from pathlib import Path
from seedesk.ui.application import MainWindow, application
from seedesk.ui.jobs import jobs_running
app, path = application(), Path(sys.argv[1])
window = MainWindow()
window.open(path)
while jobs_running():
    app.processEvents()
def save():
    window.session.edit("change", confidence=1.7 - window.session.project.confidence)
    window.files.save(save)
window.files.save(lambda: (print(flush=True), save()))
app.exec()
"""


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def act(folder, actions, seed):
    app, faults = application(), []
    sys.excepthook = lambda kind, error, trace: (faults.append(error), traceback.print_exception(error))
    monkey = Monkey(folder, seed)
    print("| Actions | Memory in use, MB | Widgets |\n|---|---|---|")
    for done in range(1, actions + 1):
        monkey.step()
        if done % (actions // 5) == 0:
            gc.collect()
            ctypes.CDLL(None).malloc_trim(0)  # or pages that the allocator keeps would count as in use
            print(f"| {done:,} | {resident_megabytes():.0f} | {len(app.allWidgets()):,} |", flush=True)
    monkey.close()
    left = threading.active_count() - 1 + len(multiprocessing.active_children())
    print(f"\n{len(faults)} faults, {left} threads or processes left.\n{dict(monkey.done.most_common())}")
    used = {name: monkey.used[name] for name in FEATURES}
    print(f"Features used: {used}")
    return len(faults) + left + list(used.values()).count(0)


def kill(folder, times):
    path, project, lost = folder / "killed.seedesk", example_project(), 0
    save_project(project, path)
    for _ in range(times):
        with subprocess.Popen([sys.executable, "-c", KEEP_SAVING, path], stdout=subprocess.PIPE) as app:
            assert app.stdout.readline(), "the app ended before it saved"
            time.sleep(random.uniform(0, 0.05))
            app.kill()
        lost += not load_project(path).history.records.equals(project.history.records)
    unfinished = len(list(folder.glob(".*-tmp")))
    print(
        f"{times} kills while saving over and over, {unfinished} of them in mid-write: {lost} projects lost."
    )
    return lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=5000)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEEDESK_HOME"] = folder
        sys.exit(bool(act(Path(folder), options.actions, options.seed) + kill(Path(folder), options.kills)))


if __name__ == "__main__":
    main()
