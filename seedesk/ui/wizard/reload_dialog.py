"""What a reload would change, shown before it is accepted."""

from PySide6.QtWidgets import QDialog, QWidget

from seedesk.common.messages import message, say
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.history.overview import is_routine
from seedesk.importing.changes import Changes, carry_left_out, changes
from seedesk.importing.reading import Imported
from seedesk.importing.twins import keeping_added
from seedesk.ui.jobs import JobRunner
from seedesk.ui.theme import LARGE, TIGHT, WIDE
from seedesk.ui.widgets.basics import STRETCH, button, column, label, row
from seedesk.ui.widgets.inline_messages import Banner, EmptyState
from seedesk.ui.widgets.table_views import TextTable

_HEADERS = ("Change", "Name", "Column", "Now", "In the spreadsheet")


class ReloadDialog(QDialog):
    def __init__(self, old_history: History, imported: Imported, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Reload the history")
        self.history = imported.history
        """Once it can be accepted, it has the rows that were added or left out in Seedesk."""
        self.summary = label(say("wizard.reload.comparing"), "muted", wrap=True)
        self.banner, self.table = Banner(), TextTable("Changes")
        self._same = EmptyState("Nothing has changed", say("wizard.reload.same"))
        self.reload = button("Reload", self.accept, "primary")
        self.reload.setDefault(True)
        self.reload.setEnabled(False)
        heading = column(label("Reload the history?", "title"), self.summary, spacing=TIGHT)
        buttons = row(STRETCH, button("Cancel", self.reject), self.reload)
        self.setLayout(
            column(
                heading, self.banner, (self.table, 1), (self._same, 1), buttons, spacing=LARGE, margin=WIDE
            )
        )
        self._same.hide()
        self.resize(860, 520)
        known = {(notice.code, notice.column) for notice in old_history.notices}
        self._news = [
            n
            for n in imported.history.notices
            if not is_routine(n)
            and ((n.code, n.column) not in known or n.code.endswith(("-cells", "-details")))
        ]
        self._jobs = JobRunner(self)
        self._jobs.start(
            lambda job: _compared(old_history, imported.history), self._show, self.summary.setText
        )
        self.finished.connect(self._jobs.cancel)

    def _show(self, compared: tuple[History, Changes, str, list[tuple[str, ...]]]) -> None:
        self.history, found, summary, rows = compared
        self.summary.setText(summary)
        self.banner.tell([*(Notice("setting-changed", sentence) for sentence in found.settings), *self._news])
        self.table.show_rows(_HEADERS, rows, stretch=len(_HEADERS) - 1)
        self.table.setVisible(bool(found))
        self._same.setVisible(not found)
        self.reload.setEnabled(True)
        self.reload.setFocus()


def _compared(old: History, read: History) -> tuple[History, Changes, str, list[tuple[str, ...]]]:
    """The history as a reload would leave it, with its changes as a value, a sentence and a table."""
    new = keeping_added(old, carry_left_out(old, read))
    found, items, blank = changes(old, new), old.items, say("wizard.reload.blank")
    rows: list[tuple[str, ...]] = [("Column removed", "", name, "", "") for name in found.columns_removed]
    rows += [("Column added", "", name, "", "") for name in found.columns_added]
    rows += [("Removed", name, "", "", "") for name in found.removed]
    rows += [("Changed", c.project, c.column, c.old or blank, c.new or blank) for c in found.changed]
    rows += [("Added", name, "", "", "") for name in found.added]
    tallies = {
        f"added.{items}": len(found.added),
        f"removed.{items}": len(found.removed),
        "values-changed": len(found.changed),
        "columns-added": len(found.columns_added),
        "columns-removed": len(found.columns_removed),
    }
    parts = [message(f"wizard.reload.{key}", count=count) for key, count in tallies.items() if count]
    key = "wizard.reload.summary-with-losses" if found.changed or found.removed else "wizard.reload.summary"
    return new, found, say(key, changes=parts) if parts else "", rows
