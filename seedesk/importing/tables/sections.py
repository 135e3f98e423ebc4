"""What the headings of a table's sections, or the names of its sheets, say about the rows under them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seedesk.common.messages import say
from seedesk.history.columns import Stage
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, NUMBER, TEXT, Cells
from seedesk.importing.status_words import stage_named
from seedesk.importing.tables.surroundings import NOTE, SUMMARY
from seedesk.importing.tables.table import PART, TITLE, Table
from seedesk.text.headings import has_word, heading
from seedesk.text.senses import Sense

_FEWEST_SECTIONS, _MANY_SECTIONS, _MOST_PHASES = 3, 8, 20
_MOST_TITLES = 2000
_MOSTLY = 0.7


def with_heads_as_projects(table: Table) -> Table:
    """In an outline whose groups all list the same phases or people, the groups are the work."""
    totals = np.array(sorted(row for row, why in table.left_out.items() if why == SUMMARY), np.intp)
    heads = totals[np.isin(totals + 1, table.rows)].tolist()
    if len(heads) < _FEWEST_SECTIONS or heads[0] > table.rows[0] or table.recipe.roll_up is not None:
        return table
    rows, columns = table.rows.tolist(), [table.grid.columns[j] for j in table.columns.values()]
    sizes = [its.forms for its in columns if (its.forms[heads] == NUMBER).all()]
    sizes = [forms for forms in sizes if np.mean(forms[table.rows] == BLANK) > _MOSTLY]
    if not (sizes or len(heads) >= _MANY_SECTIONS) or not any(
        _is_outline(table, its, heads) for its in columns
    ):
        return table
    # A row with a size of its own is a project that has no parts.
    kept = {*heads, *(row for row in rows if sizes and sizes[0][row] == NUMBER)}
    left_out = {
        row: why for row, why in (table.left_out | dict.fromkeys(rows, PART)).items() if row not in kept
    }
    return replace(table, rows=np.array(sorted(kept), np.intp), left_out=left_out)


def _is_outline(table: Table, cells: Cells, heads: list[int]) -> bool:
    """Whether a column names projects in the `heads`, and parts that they share in the other rows."""
    parts = np.unique(cells.codes[table.rows], return_counts=True)[1]
    shared = len(parts) > 1 and np.median(parts) >= _FEWEST_SECTIONS
    return bool(shared and (cells.forms[heads] == TEXT).all() and _name_projects([*map(cells.text, heads)]))


def with_projects(table: Table, titles: Sequence[str], section_of_row: Integers) -> Table:
    """Where each section lists the same phases with their estimates. A person's activities have none."""
    names, listed = [title.strip() for title in titles], next(iter(table.cells.values()))
    phases, column = listed.counts[listed.present(TEXT)], say("tables.project")
    if len(names) < _FEWEST_SECTIONS or not 1 < len(phases) <= _MOST_PHASES or not _name_projects(names):
        return table
    pairs = np.unique([section_of_row, listed.codes], axis=1).shape[1]
    once_each = pairs == len(listed) == phases.sum() and np.median(phases) > len(names) / 2
    estimated = any(said.has(Sense.ESTIMATE) for said in table.headings.values())
    has_projects = table.named(column) or any(has_word(name, "project") for name in [*table.columns][1:])
    if not once_each or not estimated or has_projects:
        return table
    return table.with_column(column, np.array(names, object)[section_of_row])


def with_titles_as_columns(table: Table) -> Table:
    """Where the sections' titles are statuses, such as Finished, or the names of projects."""
    apart = sorted(row for row, why in table.left_out.items() if why in (TITLE, NOTE, SUMMARY))
    forms, titles = table.grid.forms, dict[int, str]()
    for row in (row for row in apart[:_MOST_TITLES] if np.count_nonzero(forms[row] == TEXT) == 1):
        text = table.grid.columns[int(np.argmax(forms[row] == TEXT))].text(row)
        titles |= {} if heading(text).has(Sense.TOTAL) else {row: text}
    statuses = {row: text for row, text in titles.items() if _stage(text) or heading(text).names_phase()}
    for found, with_them in ((statuses, with_statuses), (titles, with_projects)):
        if len(found) > 1 and len(table.rows) and min(found) < table.rows[0]:
            used, sections = np.unique(np.searchsorted([*found], table.rows) - 1, return_inverse=True)
            table = with_them(table, np.array([*found.values()])[used].tolist(), sections)
    return table


def with_statuses(table: Table, titles: Sequence[str], section_of_row: Integers) -> Table:
    """Where some titles say that the work is finished, and others that it is not."""
    stages = [*map(_stage, titles)]
    has_own = any(said.has(Sense.STATUS) for said in table.headings.values())
    are_phases = any(heading(title).names_phase() for title in titles)  # as Go live is beside Build
    differ = Stage.FINISHED in stages and {*stages} - {Stage.FINISHED, None}
    if has_own or are_phases or table.all_ended or not differ:
        return table
    words = [say(f"tables.stage.{stage or Stage.FINISHED}") for stage in stages]
    return table.with_column(say("tables.status"), np.array(words, object)[section_of_row])


def _stage(title: str) -> Stage | None:
    """Of a title that says nothing else, as Active projects does."""
    words = " ".join(word for word in title.split()[:9] if not heading(word).just(Sense.PROJECT))
    if words.lower() == "live":  # as a status it means delivered
        return Stage.UNDER_WAY
    return stage_named(words, whole=True)


def _name_projects(names: list[str]) -> bool:
    """Whether they differ, and none is a sprint, a week or a total."""
    others = (
        heading(name).has(Sense.PERIOD) or heading(name).just(Sense.TOTAL) or not any(map(str.isalpha, name))
        for name in names
    )
    return len({*names}) >= 0.9 * len(names) and sum(others) <= len(names) / 10
