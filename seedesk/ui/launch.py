"""Starting the application: the first window shows before any numerical library is loaded."""

import ctypes
import os
import signal
import sys
from pathlib import Path

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say


def launch(file: str | None, example: bool, without_window: str) -> int:
    """`without_window` is said where no window can open."""
    if file and not Path(file).exists():
        raise SeedeskError(f"{say('window.launch.no-file', name=file)} {without_window}")
    if sys.platform == "linux" and (problem := _why_no_window()):
        raise SeedeskError(f"{problem} {without_window}")

    from seedesk.ui.application import run

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    return run(Path(file) if file else None, example)


def _why_no_window() -> str:
    """Qt aborts the whole process where it cannot open a window, so ask first."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    try:
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication  # noqa: F401

        if platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
            return ""
        if not os.environ.get("DISPLAY"):
            return say("window.launch.no-display")
        ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
    except (ImportError, OSError) as error:
        return say("window.launch.no-library", error=error)
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        return say("window.launch.no-answer", display=os.environ["DISPLAY"])
    # Left open: a server that loses its only client resets itself, and would refuse Qt a moment later.
    return ""
