"""Each job of the window on a small and a large history: time to the result, longest stall, peak memory."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from seedesk.ui.application import application
from seedesk.ui.jobs import jobs_running
from seedesk.ui.main_window import MainWindow
from seedesk.ui.self_test.driving import dialog_of, press, wait_until
from tests.benchmarks.timing import peak_megabytes, write_company_files

SIZES = (100, 10_000)


def timed(action):
    """Seconds until all that the action starts is done and drawn, and the longest gap between two ticks.

    The gap is given by the clock, and as CPU time of the window's thread, for a busy machine.
    """
    loop, ticker, ticks, quiet = QEventLoop(), QTimer(), [time.perf_counter()], []
    worked = [time.thread_time()]

    def tick():
        ticks.append(time.perf_counter())
        worked.append(time.thread_time())
        quiet[:] = [] if jobs_running() else [*quiet, ticks[-1]]
        if len(quiet) == 3:
            loop.quit()

    ticker.setTimerType(Qt.TimerType.PreciseTimer)
    ticker.timeout.connect(tick)
    ticker.start(1)
    action()
    loop.exec()
    ticker.stop()
    return ticks[-1] - ticks[0] - 0.002, *(max(b - a for a, b in pairwise(each)) for each in (ticks, worked))


def actions(window, folder):
    """Each is a name and what the user does. A name that repeats is reported by its median."""
    yield "Start: load the libraries behind the first window", lambda: window.start(None, False)
    yield "Open a workbook in the wizard", lambda: window.open(folder / "history.xlsx")
    for _ in range(2):
        let_run()  # the user looks at the step, and meanwhile the wizard builds the next
        yield "Next step of the wizard", lambda: press(dialog_of(window), "Next")
    yield "Finish the wizard: train, first estimate", lambda: press(dialog_of(window), "Finish")
    page = window.page("Estimate")
    for name in ("Complexity", "Platform"):
        yield (
            "Give one more driver",
            lambda name=name: QTest.keyClick(page.form.fields[name].choice, Qt.Key.Key_Down),
        )
    size = page.form.fields["Size"].likely
    yield "Give one more driver", lambda: QTest.keyClicks(size, "300")
    for digit in "0123456789" * 2:
        size.setSelection(2, 9)
        yield "Type a digit: answer and bands", lambda digit=digit: QTest.keyClicks(size, digit)
    for i in (*range(1, page.tabs.count()), 0):
        yield "Open a tab of the Estimate page", lambda i=i: page.tabs.setCurrentIndex(i)
    yield "Estimate 1,000 projects", lambda: page.estimate_many(folder / "new.csv")
    dialog_of(window).reject()
    for title in ("History", "Models", "Plan", "Track record"):
        yield f"Open the {title} page", lambda title=title: window.show_page(title)
    yield from cancellations(window)
    window.show_page("History")
    history = window.page("History")
    QApplication.processEvents()
    yield "Sort the history", lambda: history.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    yield "Filter the history", lambda: history.filter.setText("w")
    yield "Edit a cell and retrain", lambda: history.rows.setData(history.rows.index(0, 1), "1234")
    yield "Save", lambda: window.files.save_to(folder / "a.seedesk")
    yield "Reopen to an estimate", lambda: window.open(folder / "a.seedesk")


def cancellations(window):
    """Each is timed from the press of Cancel until the job's thread has ended."""
    session, choice = window.session, window.session.project.model
    session.go_to("Models", "Compare methods")
    QApplication.processEvents()
    press(window.page("Models").tabs.currentWidget(), "Compare methods")
    let_run()
    yield "Cancel the comparison", window.page("Models").tabs.currentWidget().content.cancel
    session.edit("change method", model=replace(choice, method="rvm"))
    let_run()
    yield "Cancel a training", session.training.cancel
    session.edit("change method", model=choice)
    session.go_to("Track record")
    wait_until(lambda: session.model)
    let_run()
    yield "Cancel the track record", window.page("Track record").past.cancel


def let_run(seconds=0.2):
    end = time.perf_counter() + seconds
    wait_until(lambda: time.perf_counter() > end)


def measure(folder):
    application()
    window, results = MainWindow(), {}
    window.resize(1280, 720)
    window.show()
    QTest.qWaitForWindowExposed(window)
    for name, action in actions(window, folder):
        results.setdefault(name, []).append(timed(action))
    window.close_without_asking()
    for name, runs in results.items():
        seconds, stalls, worked = zip(*runs, strict=True)
        stall = f"{1000 * max(stalls):,.0f} ms ({1000 * max(worked):,.0f})"
        print(f"{name}|{1000 * statistics.median(seconds):,.0f} ms | {stall}")
    print(f"Peak memory|{peak_megabytes():,.0f} MB | ")


def main():
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            write_company_files(Path(folder), size)
            command = [sys.executable, "-m", __spec__.name, folder]
            output = subprocess.check_output(command, env=os.environ | {"SEEDESK_HOME": folder}, text=True)
            columns.append(dict(line.split("|", 1) for line in output.splitlines()))
    print(f"| In the window | {' | '.join(f'{size:,} projects | Stall (its CPU time)' for size in SIZES)} |")
    print("|---" * (1 + 2 * len(SIZES)) + "|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="measure one history, in this process")
    folder = parser.parse_args().folder
    measure(folder) if folder else main()
