"""A job's progress bar and its Cancel button, shown only while it runs."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from seedesk.ui.jobs import JobRunner
from seedesk.ui.widgets.basics import Note, button, column, row

_STEPS = 1000


class JobProgress(QWidget):
    def __init__(self, name: str, runner: JobRunner, cancel: Callable[[], object], patience: int = 0) -> None:
        """Work that ends within `patience` milliseconds shows nothing, since that would only flicker."""
        super().__init__()
        self.title, self.bar = Note("small"), QProgressBar(maximum=0, textVisible=False)
        self.bar.setAccessibleName(f"{name}: progress")
        self.bar.setMaximumWidth(160)
        self.cancel = button("Cancel", cancel, "quiet")
        self.cancel.setAccessibleName(f"Cancel {name.lower()}")
        self.setLayout(column(self.title, row(self.bar, self.cancel), spacing=0))
        self.hide()
        self._delay = QTimer(self, singleShot=True, interval=patience)
        self._delay.timeout.connect(self.show)
        runner.progressed.connect(self._progressed)
        runner.busy_changed.connect(self._follow)

    def _follow(self, busy: bool) -> None:
        self.bar.setMaximum(0)  # it runs to and fro until the job first reports
        self.setVisible(busy and not self._delay.interval())
        (self._delay.start if busy else self._delay.stop)()

    def _progressed(self, share: float) -> None:
        self.bar.setMaximum(_STEPS)
        self.bar.setValue(round(share * _STEPS))
