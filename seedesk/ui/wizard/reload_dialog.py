"""What a reload would change, shown before it is accepted."""

from PySide6.QtWidgets import QDialog, QWidget

from seedesk.common.words import count, listing
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.changes import Changes, changes
from seedesk.importing.reading import Imported
from seedesk.ui.jobs import JobRunner
from seedesk.ui.theme import LARGE, TIGHT, WIDE
from seedesk.ui.widgets.basics import STRETCH, button, column, label, row
from seedesk.ui.widgets.inline_messages import Banner, EmptyState
from seedesk.ui.widgets.table_views import TextTable

_HEADERS = ("Change", "Project", "Column", "Now", "In the spreadsheet")


class ReloadDialog(QDialog):
    def __init__(self, old_history: History, imported: Imported, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Reload the history")
        self.summary = label("Comparing…", "muted", wrap=True)
        self.banner, self.table = Banner(), TextTable("Changes")
        self._same = EmptyState(
            "Nothing has changed", "The spreadsheet holds the same projects as your history."
        )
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
            if (n.code, n.column) not in known or n.code.endswith("-cells")
        ]
        self._jobs = JobRunner(self)
        self._jobs.start(
            lambda job: _described(changes(old_history, imported.history)), self._show, self.summary.setText
        )
        self.finished.connect(self._jobs.cancel)

    def _show(self, described: tuple[Changes, str, list[tuple[str, ...]]]) -> None:
        found, summary, rows = described
        self.summary.setText(summary)
        self.banner.tell([*(Notice("setting-changed", sentence) for sentence in found.settings), *self._news])
        self.table.show_rows(_HEADERS, rows, stretch=len(_HEADERS) - 1)
        self.table.setVisible(bool(found))
        self._same.setVisible(not found)
        self.reload.setEnabled(True)
        self.reload.setFocus()


def _described(found: Changes) -> tuple[Changes, str, list[tuple[str, ...]]]:
    rows: list[tuple[str, ...]] = [("Column removed", "", name, "", "") for name in found.columns_removed]
    rows += [("Column added", "", name, "", "") for name in found.columns_added]
    rows += [("Removed", name, "", "", "") for name in found.removed]
    rows += [("Changed", c.project, c.column, c.old or "(blank)", c.new or "(blank)") for c in found.changed]
    rows += [("Added", name, "", "", "") for name in found.added]
    tallies = (
        (found.added, "project", "added"),
        (found.removed, "project", "removed"),
        (found.changed, "value", "changed"),
        (found.columns_added, "column", "added"),
        (found.columns_removed, "column", "removed"),
    )
    summary = listing(f"{count(len(items), noun)} {verb}" for items, noun, verb in tallies if items)
    if found.changed or found.removed:
        summary += (
            ". This includes any edits made here, which the spreadsheet replaces. You can undo a reload"
        )
    return found, f"{summary}." if summary else "", rows
