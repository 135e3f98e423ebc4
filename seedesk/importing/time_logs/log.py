"""A table seen as the entries of a time log, with the groups that they form."""

import re

import numpy as np
import pandas as pd

from seedesk.history.columns import Kind
from seedesk.history.drivers import Integers
from seedesk.importing.columns.levels import in_one_spelling
from seedesk.importing.draft import Draft
from seedesk.importing.grids.cells import TEXT
from seedesk.importing.roles.identifiers import NAMING
from seedesk.text.headings import has_word
from seedesk.text.senses import Sense

MOST_PARTS = 20
_NAMING = NAMING | Sense.TITLE
_KEY = re.compile(r"[A-Z]+-[-0-9]{3,}")
Keys = tuple[str, ...]
"""The columns that entries are added up by."""


class Log:
    """A draft's columns as codes, so that half a million entries are quick to compare."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.headings = draft, draft.table.headings
        self._groups, self._counts = dict[Keys, tuple[Integers, list[str]]](), dict[str, Integers]()
        self._headed: dict[str, list[str]] = {}
        self._kinds = {column.name: column.kind for column in draft.columns}
        dates = [name for name, kind in self._kinds.items() if kind == Kind.DATE]
        late = Sense.END | Sense.REVISED | Sense.ESTIMATE
        dates.sort(key=lambda name: (self.headings[name].has(late), not self.headings[name].has(Sense.DATE)))
        self.day = next(iter(dates), None)
        """The column with the day on which the work was done, rather than that on which it was typed in."""
        headed = (name for name, said in self.headings.items() if said.just(Sense.DATE))
        self.when = self.day or next(headed, None)
        """Days that are typed without their year are no dates, but their heading tells."""
        self.is_sized = any(said.has(Sense.SIZE | Sense.THING) for said in self.headings.values())
        self.says_so = draft.table.layout.rows == "entries" or bool(self.headed("log"))
        """Whether the headings alone show that it is a log."""
        named = [name for name, said in self.headings.items() if said.just(Sense.NAME, Sense.COUNT)]
        shared = [its.name for its in draft.columns if its.name in named and _are_names(its.levels)]
        owned = any(said.has(Sense.WHO) for said in self.headings.values())
        tasks = self.headed("task")
        self.people = self.headed("person") or (shared if (self.when or tasks) and not owned else [])
        """Beside a day or a task, a bare Name that many rows share is that of whoever did the work."""
        remarks = (name for name, said in self.headings.items() if said.has(Sense.REMARK))
        repeated = any(draft.table.cells[name].counts.max(initial=0) > 1 for name in tasks)
        self.comments = [name for name in remarks if repeated and name not in tasks]
        """Beside a task that comes again, a comment tells of one entry and is no name."""

    def headed(self, subject: str) -> list[str]:
        if subject not in self._headed:
            layout = self.draft.table.layout
            found = [name for name in self._kinds if has_word(name, subject) or layout.use(name) == subject]
            if not found and subject == "project":
                found = [name for name in self._kinds if self.keys_projects(name)]
            self._headed[subject] = found
        return self._headed[subject]

    def keys_projects(self, name: str) -> bool:
        """Whether rows share its codes, and it is headed as Projectcode or Ref is, or they look like P-17."""
        said, cells = self.headings[name], self.draft.table.cells[name]
        if said.has(Sense.TASK | Sense.WHO | Sense.PERIOD):
            return False
        if not 0 < 2 * (codes := len(cells.distinct_texts)) <= cells.tally[TEXT]:
            return False
        # Beside many tasks, a bare code may as well be an invoice's or an activity's.
        tasks = (len(self.draft.table.cells[task].distinct_texts) for task in self.headed("task"))
        if not said.has(Sense.PROJECT) and max(tasks, default=0) > codes:
            return False
        return said.just(Sense.CODE | Sense.ID, Sense.PROJECT) or bool(_KEY.fullmatch(cells.text(0)))

    def codes(self, name: str) -> Integers:
        """Equal for equal cells, and -1 for a blank."""
        if self._kinds[name] == Kind.CATEGORICAL or self._is_written_once(name):
            return self.groups((name,))[0]
        if self._kinds[name] == Kind.NUMERIC:
            return pd.factorize(self.draft.records[name])[0]
        cells = self.draft.table.cells[name]
        return np.where(cells.forms >= TEXT, cells.codes, -1)

    def is_constant(self, name: str, groups: Integers, exactly: bool = False) -> bool:
        """Whether it is a fact of the groups: hardly any of them has two values."""
        pairs = self.pairs(name, groups)
        return len(pairs) <= (1 if exactly else 1.05) * len(np.unique(pairs[:, 0]))

    def pairs(self, name: str, groups: Integers) -> Integers:
        """(pairs, 2): each group and value that some entry has."""
        codes = self.codes(name)
        known, width = (codes >= 0) & (groups >= 0), codes.max(initial=0) + 1
        return np.column_stack(np.divmod(pd.unique(groups[known] * width + codes[known]), width))

    def counts(self, name: str) -> Integers:
        """How many entries have each value. Empty for a column that most entries leave blank."""
        if name not in self._counts:
            worked = self.draft.records[self.draft.effort].notna().to_numpy()
            counts = np.bincount(self.codes(name)[worked] + 1, minlength=1)
            self._counts[name] = counts[1:][counts[1:] > 0] if counts[0] <= counts.sum() / 2 else counts[:0]
        return self._counts[name]

    def groups(self, keys: Keys) -> tuple[Integers, list[str]]:
        """For each entry the number of its group, or -1 where it has no name; and each group's name."""
        if keys in self._groups:
            return self._groups[keys]
        codes, names = in_one_spelling(self.draft.table.cells[keys[-1]])
        if self._is_written_once(keys[-1]):
            codes = codes[np.maximum.accumulate(np.arange(len(codes)) * (codes >= 0))]
        outer, prefixes = np.zeros_like(codes), [""]
        if keys[1:]:
            outer, outer_names = self.groups(keys[:-1])
            prefixes = [f"{name} / " for name in outer_names]
        named = (codes >= 0) & (outer >= 0)
        codes[named], found = pd.factorize((outer * len(names) + codes)[named])
        full_names = [prefixes[each // len(names)] + names[each % len(names)] for each in found.tolist()]
        return self._groups.setdefault(keys, (np.where(named, codes, -1), full_names))

    def naming(self, names: list[str]) -> list[str]:
        """The columns that are headed as a project or a task. A record number is neither."""
        keys = [name for name in self.headed("project") if self.keys_projects(name)]
        found = [name for name in names if self.headings[name].just(Sense.PROJECT, _NAMING) or name in keys]
        return [
            name
            for name in found
            if self.draft.table.cells[name].tally[TEXT] or (self.counts(name) > 1).any()
        ]

    def is_shared(self, name: str, groups: Integers) -> bool:
        """Whether it has a few values that come again in other groups, as phases do."""
        if not 2 <= len(self.counts(name)) <= MOST_PARTS or self.is_constant(name, groups):
            return False
        groups_of_value = np.unique(self.pairs(name, groups)[:, 1], return_counts=True)[1]
        return bool((groups_of_value > 1).mean() >= 0.5)

    def _is_written_once(self, name: str) -> bool:
        """Whether it names each project on the first of its rows only, as a pivot table does."""
        cells = self.draft.table.cells[name]
        once = (
            has_word(name, "project") and 1 < len(cells.present(TEXT)) == cells.tally[TEXT] <= len(cells) / 2
        )
        return bool(once and cells.forms[0] == TEXT)


def _are_names(levels: list[str]) -> bool:
    """Of people, and not of tasks: single words, or words that each begin with a capital."""
    return 2 * sum(" " not in level or not level.split()[-1].islower() for level in levels) > len(levels)
