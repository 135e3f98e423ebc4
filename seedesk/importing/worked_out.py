"""The columns that a table implies and does not have: hours from clock times, and sums."""

from seedesk.common.messages import message
from seedesk.history.notices import Notice
from seedesk.importing.part_sums import with_sum_of_parts
from seedesk.importing.questions import Question
from seedesk.importing.tables.clock_times import with_hours
from seedesk.importing.tables.grids_of_hours import with_row_sums
from seedesk.importing.tables.paired_rows import with_pairs_joined
from seedesk.importing.tables.table import Table


def with_worked_out_columns(found: Table) -> tuple[Table, list[Notice], Question | None]:
    """With a notice on where the effort comes from, if it is one of them."""
    found = with_pairs_joined(found)
    if (table := with_hours(found)) is not found:
        return table, [_on_last_column(table, "hours-from-clock", "time_logs.from-clock")], None
    if (table := with_row_sums(found)) is not found:
        return table, [_on_last_column(table, "hours-from-grid", "time_logs.from-grid")], None
    table, question = with_sum_of_parts(found)
    if table is not found:
        return table, [_on_last_column(table, "sum-of-parts", "roles.added-up-note")], question
    return found, [], None


def _on_last_column(table: Table, code: str, key: str) -> Notice:
    return Notice(code, message(key, column=[*table.columns][-1]))
