"""Runs the steps in a window of their own, and watches for errors and for any use of the network."""

import os
import socket
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from seedesk.common.errors import SeedeskError
from seedesk.ui.application import application
from seedesk.ui.faults import without_crashing
from seedesk.ui.main_window import MainWindow
from seedesk.ui.self_test.driving import dialog_of, settle
from seedesk.ui.self_test.steps import Steps

_NETWORK_EVENTS = {
    f"socket.{name}" for name in ("connect", "sendto", "getaddrinfo", "gethostbyname", "gethostbyaddr")
}


def self_test(screenshot: Path | None, say: Callable[[str], object]) -> None:
    """Raises a `SeedeskError` at the first fault. It takes over the process, which should end afterwards."""
    faults: list[str] = []
    sys.excepthook = lambda kind, error, trace: faults.append(_described(error))
    watch_network(faults)
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory(prefix="seedesk-", ignore_cleanup_errors=True) as scratch:
        os.environ["SEEDESK_HOME"] = str(Path(scratch, "home"))  # the user's own settings stay untouched
        app = application()
        app.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)  # the system's cannot be driven
        window = MainWindow()
        window.show()
        say(f"Seedesk {app.applicationVersion()} on {sys.platform}, drawing with {app.platformName()}")
        try:
            for name, step in Steps(window, Path(scratch)).in_order().items():
                started = time.perf_counter()
                _take(step, window, faults)
                say(f"{'FAILED' if faults else 'ok':<7}{name} ({time.perf_counter() - started:.1f} s)")
                if faults:
                    break
            if screenshot and not window.grab().save(str(screenshot), "PNG"):
                faults.append(f"the screenshot could not be saved as {screenshot}")
        finally:
            window.close_without_asking()
    if faults:
        raise SeedeskError(f"The self-test failed: {'; '.join(faults)}")


def watch_network(faults: list[str]) -> None:
    """Python tells an audit hook of every socket, whichever library makes it."""

    def hook(event: str, details: tuple[Any, ...]) -> None:
        internet = event == "socket.__new__" and details[1] in (socket.AF_INET, socket.AF_INET6)
        if internet or event in _NETWORK_EVENTS:
            faults.append(f"the network was used ({event})")

    sys.addaudithook(hook)


def _take(step: Callable[[], None], window: MainWindow, faults: list[str]) -> None:
    try:
        without_crashing(step)
        settle()
    except Exception as error:
        faults.append(_described(error))
    if message := dialog_of(window, QMessageBox):
        faults.append(f"the window says “{message.text()}”")


def _described(error: BaseException) -> str:
    if isinstance(error, AssertionError) and error.args:
        return str(error)
    return "".join(traceback.format_exception(error))
