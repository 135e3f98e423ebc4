"""Writing a table for the user, in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd
from PySide6.QtWidgets import QWidget

from seedesk.common.messages import say
from seedesk.reports.spreadsheets import write_table
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.session import Session
from seedesk.ui.widgets.dialogs import choose_target, show_error, top_window

_KINDS = {"Workbook": ".xlsx", "CSV": ".csv"}


def ask_to_export(session: Session, parent: QWidget, name: str, table: Callable[[], pd.DataFrame]) -> None:
    """`name` is that of the file and its sheet. `table` is called in the job."""

    def export(path: Path) -> None:
        def write(job: Job) -> None:
            write_table(path, table(), name)

        def written(_: None) -> None:
            session.announced.emit(say("window.saved", name=path.name))

        # A runner of its own, on the window: neither another export nor a closing dialog may cancel it.
        window = top_window(parent)
        jobs = JobRunner(window)
        jobs.start(write, written, partial(show_error, window))
        jobs.busy_changed.connect(jobs.deleteLater)

    choose_target(parent, f"Export: {name}", name, _KINDS, export)
