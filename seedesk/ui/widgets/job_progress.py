"""A job's progress bar and its Cancel button, shown only while it runs."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from seedesk.ui.jobs import JobRunner
from seedesk.ui.widgets.basics import button, row

_STEPS = 1000


class JobProgress(QWidget):
    def __init__(self, name: str, runner: JobRunner, cancel: Callable[[], object]) -> None:
        super().__init__()
        self.bar = QProgressBar(maximum=_STEPS, textVisible=False)
        self.bar.setAccessibleName(f"{name}: progress")
        self.bar.setFixedWidth(160)
        self.cancel = button("Cancel", cancel, "quiet")
        self.cancel.setAccessibleName(f"Cancel {name.lower()}")
        self.setLayout(row(self.bar, self.cancel))
        self.setHidden(True)
        self._runner = runner
        runner.progressed.connect(self._progressed)
        runner.busy_changed.connect(self._follow)

    def _follow(self) -> None:
        if not self._runner.busy:
            self.bar.setValue(0)
        self.setVisible(self._runner.busy)

    def _progressed(self, share: float) -> None:
        self.bar.setValue(round(share * _STEPS))
