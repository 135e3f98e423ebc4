"""What the headings of a table's sections, or the names of its sheets, say about the rows under them."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.messages import say
from seedesk.history.columns import Stage
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import MARK, TEXT
from seedesk.importing.status_words import stage_named
from seedesk.importing.tables.surroundings import NOTE, SUMMARY
from seedesk.importing.tables.table import TITLE, Table
from seedesk.text.headings import has_word, heading
from seedesk.text.senses import Sense

FEWEST_SECTIONS, MOST_PHASES = 3, 20
_MOST_TITLES = 2000


def with_projects(table: Table, titles: Sequence[str], section_of_row: Integers) -> Table:
    """Where each section lists the same phases with their estimates. A person's activities have none."""
    names, listed = [title.strip() for title in titles], next(iter(table.cells.values()))
    phases, column = listed.counts[listed.present(TEXT)], say("tables.project")
    if len(names) < FEWEST_SECTIONS or not 1 < len(phases) <= MOST_PHASES or not name_projects(names):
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
    forms, titles = table.grid.forms, dict[int, str]()
    apart = [row for row, why in table.left_out.items() if why in (TITLE, NOTE, SUMMARY)]
    # Among numbers, In progress marks a gap, so a row that says only that is no note.
    apart += [row for row in np.flatnonzero(forms[:, 0] == MARK)[:_MOST_TITLES] if forms[row].max() == MARK]
    for row in sorted(apart)[:_MOST_TITLES]:
        texts = [table.grid.columns[j].text(row) for j in np.flatnonzero(forms[row] == TEXT)]
        texts = texts or [text for text in table.grid.texts(row) if _stage(text)]
        if len(texts) == 1 and not heading(texts[0]).has(Sense.TOTAL):
            titles[row] = texts[0]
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


def name_projects(names: list[str]) -> bool:
    """Whether they differ, and none is a sprint, a week or a total."""
    others = (
        heading(name).has(Sense.PERIOD) or heading(name).just(Sense.TOTAL) or not any(map(str.isalpha, name))
        for name in names
    )
    return len({*names}) >= 0.9 * len(names) and sum(others) <= len(names) / 10
