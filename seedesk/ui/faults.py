"""An unexpected error: tell the user, keep their work, and log where it happened but none of their data."""

import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePath
from types import TracebackType
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QMessageBox

from seedesk.common.home import home
from seedesk.common.messages import say
from seedesk.common.version import __version__
from seedesk.ui.widgets.dialogs import ask

if TYPE_CHECKING:
    from seedesk.ui.main_window import MainWindow

Result = TypeVar("Result")
_LARGEST_LOG = 200_000


class _Running(Exception):
    """No fault. See `without_crashing`."""


def without_crashing(run: Callable[[], Result]) -> Result:
    """Run Qt's loop so that an error in an override, such as `showEvent`, is reported like any other.

    Python 3.11 makes the object for an error such as IndexError only when it is needed, and PySide 6.11
    reads it regardless, which crashes. While another error is being handled, Python makes it at once.
    """
    try:
        raise _Running
    except _Running:
        return run()


def catch_faults(window: "MainWindow") -> None:
    showing: list[bool] = []

    def caught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        log = log_fault(error)
        if sys.stderr and not getattr(sys, "frozen", False):
            traceback.print_exception(error)
        window.autosave.keep_now()
        # A fault while painting comes back with every repaint.
        if not showing:
            showing.append(True)
            message = say("window.fault.in-window", log=log)
            ask(window, message, {"OK": showing.clear}, QMessageBox.Icon.Warning)

    sys.excepthook = caught


def log_fault(error: BaseException) -> Path:
    """An error's message can quote a cell or a file name, so only its type and place in the code are kept."""
    lines = [f"{datetime.now():%Y-%m-%d %H:%M:%S} Seedesk {__version__} on {platform.platform()}"]
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in seen and not isinstance(cause, _Running):
        seen.append(cause)
        lines.append(type(cause).__name__)
        for frame in traceback.extract_tb(cause.__traceback__):
            lines.append(f"  {'/'.join(PurePath(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}")
        cause = cause.__cause__ or cause.__context__
    log = home() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        full = log.exists() and log.stat().st_size > _LARGEST_LOG
        with log.open("w" if full else "a", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n\n")
    return log
