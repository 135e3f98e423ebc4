from threading import Event

import pytest

from seedesk.common.interrupting import interruptible
from seedesk.common.progress import Cancelled


def test_cancelling_does_not_wait_for_a_long_step_and_the_work_stops_after_it():
    step, stopped = Event(), Event()

    def work(progress):
        progress(0.5)
        step.wait(30)
        try:
            progress(0.6)
        except Cancelled:
            stopped.set()

    def cancel_at_half(share):
        if share == 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        interruptible(work, cancel_at_half, 5000)
    assert not stopped.is_set()
    step.set()
    assert stopped.wait(30)


def test_the_result_or_the_error_comes_back():
    assert interruptible(lambda _: 3, lambda share: None, 5000) == 3
    with pytest.raises(ZeroDivisionError):
        interruptible(lambda _: 1 / 0, lambda share: None, 5000)
