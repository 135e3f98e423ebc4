import threading
import time
import weakref

import pytest
import shiboken6
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from seedesk import SeedeskError
from seedesk.ui import jobs
from seedesk.ui.jobs import JobRunner, next_turn


@pytest.fixture
def runner(qapp):
    owner = QObject()
    yield JobRunner(owner)


def until_cancelled(job):
    while True:
        job(0.5)
        time.sleep(0.002)


def test_a_stale_result_never_replaces_a_newer_one(runner, settle):
    release, got = threading.Event(), []
    runner.start(lambda job: release.wait() and "old", got.append, got.append)
    runner.start(lambda job: "skipped", got.append, got.append)
    runner.start(lambda job: "new", got.append, got.append)
    release.set()
    settle()
    assert got == ["new"]


def test_a_result_that_is_already_on_its_way_is_dropped_by_cancel(runner, settle):
    got = []
    runner.start(lambda job: 1, got.append, got.append)
    time.sleep(0.05)
    runner.cancel()
    settle()
    assert got == []


def test_progress_shows_and_cancel_stops_the_work(runner, settle, qtbot):
    with qtbot.waitSignal(runner.progressed) as progress:
        runner.start(until_cancelled, pytest.fail, pytest.fail)
    runner.cancel()
    settle()
    assert (progress.args, runner.busy) == ([0.5], False)


def test_a_refusal_becomes_a_message_and_a_fault_is_raised_too(runner, settle, qtbot):
    def refuse(job):
        raise SeedeskError("Add projects.")

    got = []
    runner.start(refuse, pytest.fail, got.append)
    settle()
    with qtbot.captureExceptions() as faults:
        runner.start(lambda job: 1 / 0, pytest.fail, got.append)
        settle()
    assert got[0] == "Add projects."
    assert "unexpected" in got[1]
    assert [kind for kind, *_ in faults] == [ZeroDivisionError]


def test_what_a_job_refers_to_is_destroyed_on_the_windows_thread(runner, settle, monkeypatch):
    def work_and_linger(*given, work=jobs._work):
        work(*given)
        time.sleep(0.05)  # as when the system puts the thread aside just after it has reported

    monkeypatch.setattr(jobs, "_work", work_and_linger)
    widget, destroyed_on = QWidget(), []
    weakref.finalize(widget, lambda: destroyed_on.append(threading.current_thread()))
    runner.start(lambda job: "Done", widget.setWindowTitle, pytest.fail)
    del widget
    settle()
    time.sleep(0.1)
    assert destroyed_on == [threading.main_thread()]


def test_steps_go_in_turns_until_a_newer_job_ends_them(runner, settle):
    taken = []

    def steps():
        yield lambda job: taken.append(threading.current_thread().name)
        taken.append("window")
        next_turn(runner, lambda: runner.start(lambda job: "newer", taken.append, pytest.fail))
        yield
        yield
        taken.append("too late")

    runner.in_turns(steps())
    settle()
    assert taken == ["seedesk-job", "window", "newer"]


def test_a_step_waits_for_the_next_turn_and_lapses_with_its_owner(qapp, settle):
    kept, gone, taken = QObject(), QObject(), []
    next_turn(kept, lambda: taken.append("kept"))
    next_turn(gone, lambda: taken.append("gone"))
    shiboken6.delete(gone)
    assert not taken
    settle()
    assert taken == ["kept"]
