"""Loads the heavy libraries while the user looks at the first window."""

import gc
from importlib import import_module

from PySide6.QtCore import QObject

from seedesk.ui.jobs import Job, JobRunner

_WITHOUT_QT = ("numpy", "pandas", "seedesk.project.file", "seedesk.estimating.model")
# Qt's classes are set up on first use, which is safe only on the window's thread.
_WITH_QT = ("pyqtgraph",)


class Preloader(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = JobRunner(self)

    def start(self) -> None:
        def load(job: Job) -> None:
            for i, name in enumerate(_WITHOUT_QT):
                job(i / len(_WITHOUT_QT))
                import_module(name)

        self.jobs.start(load, self._loaded, lambda message: None)

    def _loaded(self, _: None) -> None:
        for name in _WITH_QT:
            import_module(name)
        gc.freeze()  # or each full collection would walk all those modules, and stall the window
