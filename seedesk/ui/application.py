"""The Qt application and what it needs to stay responsive."""

import gc
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PySide6.QtCore import QEvent, QLocale, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from seedesk.common.region import set_region
from seedesk.common.version import __version__
from seedesk.ui import preferences
from seedesk.ui.faults import catch_faults, without_crashing
from seedesk.ui.jobs import stop_all_jobs
from seedesk.ui.locales import region_of
from seedesk.ui.main_window import MainWindow
from seedesk.ui.theme import icon, theme

_SWITCH_SECONDS = 0.0001
"""Qt takes Python's lock many times in one repaint, and would wait 5 ms for a busy job each time."""
_COLLECT_MILLISECONDS = 500
_SMALLEST_FONT = 10


class Application(QApplication):
    open_file: Callable[[Path], object] | None = None

    def event(self, event: QEvent) -> bool:
        # On macOS, a file double-clicked in the Finder arrives as an event instead of an argument.
        if isinstance(event, QFileOpenEvent) and self.open_file:
            self.open_file(Path(event.file()))
            return True
        return super().event(event)


def run(file: Path | None, example: bool) -> int:
    app = application()
    window = MainWindow()
    catch_faults(window)
    app.open_file = window.open
    window.show()
    QTimer.singleShot(0, lambda: window.start(file, example))
    status = without_crashing(app.exec)
    stop_all_jobs()
    return status


@cache
def application() -> Application:
    """The one application, set up on first use."""
    app = Application(sys.argv)  # on macOS, Qt then knows which files came as arguments, not from the Finder
    app.setApplicationName("Seedesk")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("seedesk")
    app.setStyle("Fusion")
    set_region(region_of(QLocale()))
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_FONT))
    app.setFont(font)
    theme().use(preferences.text("appearance", "system"))
    app.setWindowIcon(icon("seedesk", size=64))
    # Jobs make many small fits, in which BLAS threads mostly spin: three times slower on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # read when numpy loads, after the first window
    sys.setswitchinterval(_SWITCH_SECONDS)
    # Left to itself, the collector can destroy a widget on a job's thread, which crashes Qt.
    gc.disable()
    collecting = QTimer(app)
    collecting.timeout.connect(_collect)
    collecting.start(_COLLECT_MILLISECONDS)
    return app


def _collect() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    due = [age for age in range(3) if counts[age] > thresholds[age] > 0]
    if due:
        gc.collect(due[-1])
