"""Guessing what each column is for. What is known only afterwards never becomes a driver by a guess."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seedesk.history.columns import Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.columns.kinds import Typed
from seedesk.importing.roles.effort import guess_own_estimate, is_estimate_of_effort, is_phase
from seedesk.importing.roles.hindsight import is_duration, late_date, late_label, late_number
from seedesk.importing.roles.identifiers import is_row_number, names_things
from seedesk.importing.roles.leaks import bands_of, computed_from, proportional, transforms
from seedesk.importing.roles.trackers import holds_story_points
from seedesk.importing.tables.table import Table
from seedesk.importing.text.vocabulary import Sense

Verdict = tuple[Role, str]
EMPTY = "It is empty."
CONSTANT = "It is the same for every project."
SPARSE = "Few projects have a value here."
FOR_NOW = (EMPTY, CONSTANT, SPARSE)
"""Reasons that may no longer hold when the file has grown."""
_WHEN = Sense.START | Sense.END | Sense.DATE | Sense.YEAR
_PHASE = "It looks like the part of the effort that went into one phase."
_IN_PROPORTION = "It is exactly in proportion to the effort, so one may be computed from the other."


@dataclass
class Roles:
    table: Table
    typed: Mapping[str, Typed]
    data: Mapping[str, NDArray[Any]]
    numbers: Mapping[str, Floats]
    """Of every column that holds numbers, whatever kind it was given."""
    given: dict[str, Verdict]
    """The roles that are chosen or settled. `guess` adds the rest."""
    doubts: dict[str, str] = field(default_factory=dict)
    """The drivers that may be known only afterwards all the same, with the reason."""

    def guess(self, unit: str) -> None:
        headings, only_named = self.table.headings, self.table.recipe.only_named
        effort = next(
            (self.numbers[name] for name, (role, _) in self.given.items() if role == Role.EFFORT), None
        )
        late = {name: reason for name in self.typed if (reason := self._late_by_heading(name))}
        if effort is not None and not only_named:
            suspects = {
                name: values
                for name, values in self.numbers.items()
                if self.given.get(name, (Role.DRIVER,))[0] not in (Role.EFFORT, Role.NAME)
                and not names_things(headings[name])
            }
            late = computed_from(effort, suspects, headings, late) | late
            late = self._bands(effort) | late
        self.doubts = {
            name: late[name] for name, (role, _) in self.given.items() if role == Role.DRIVER and name in late
        }
        self._give(Role.DATE, self._date(), "It puts the projects in order of time, and drives no estimate.")
        self._give(
            Role.DURATION, self._duration(), "Known only afterwards. It is used to estimate the duration."
        )
        for name in self._open():
            if reason := self._no_driver(name):
                self.given[name] = (Role.IGNORED, reason)
            elif name in late:
                self.given[name] = (Role.AFTERWARDS, late[name])
            elif only_named:
                self.given[name] = (Role.IGNORED, "It is not among the drivers that were named.")
        if not only_named:
            self._guess_inputs(effort, unit)

    def _guess_inputs(self, effort: Floats | None, unit: str) -> None:
        free = {name: self.numbers[name] for name in self._open() if self.typed[name].kind == Kind.NUMERIC}
        if effort is not None:
            reason = "An estimate made beforehand, which the model learns to correct."
            self._give(Role.OWN_ESTIMATE, guess_own_estimate(self.table, free, effort, unit), reason)
            for name, values in free.items():
                said = self.table.headings[name]
                if name not in self.given and is_phase(name, said, values, effort, unit):
                    self.given[name] = (Role.AFTERWARDS, _PHASE)
                elif said.has(Sense.SIZE) and len(effort) >= 20 and proportional(values, effort):
                    self.doubts[name] = _IN_PROPORTION
        self._leave_out_transforms()
        for name in self._open():
            self.given[name] = (Role.DRIVER, self.typed[name].guess)

    def _open(self) -> list[str]:
        return [name for name in self.typed if name not in self.given]

    def _give(self, role: Role, name: str | None, reason: str) -> None:
        if name and all(taken != role for taken, _ in self.given.values()):
            self.given[name] = (role, reason)

    def _leave_out_transforms(self) -> None:
        kept = [
            name
            for name, (role, _) in self.given.items()
            if role in (Role.DRIVER, Role.OWN_ESTIMATE, Role.DATE)
        ]
        free = self._open()
        numbers = {name: self.numbers[name] for name in (*kept, *free) if name in self.numbers}
        for name, source in transforms(numbers, self.table.headings).items():
            if name in free and (
                self.given.get(source, (None,))[0] != Role.DATE
                or not self.table.headings[name].has(Sense.SIZE)
            ):
                self.given[name] = (Role.IGNORED, f"It only repeats {source} on another scale.")

    def _date(self) -> str | None:
        """When the work started, or else when it ended."""
        ranked = []
        for name in self._open():
            said, is_date = self.table.headings[name], self.typed[name].kind == Kind.DATE
            if (is_date and not np.isnat(self.data[name]).all()) or (
                self.typed[name].kind == Kind.NUMERIC and self._is_year(name)
            ):
                late, planned = said.has(Sense.END | Sense.REVISED), said.has(Sense.ESTIMATE)
                ranked.append((late, planned, not is_date, not said.has(Sense.START), name))
        return min(ranked, key=lambda entry: entry[:-1])[-1] if ranked else None

    def _duration(self) -> str | None:
        names = [
            name
            for name in self._open()
            if self.typed[name].kind == Kind.NUMERIC
            and is_duration(self.table.headings[name])
            and (self.data[name] > 0).any()
        ]
        return min(names, key=lambda name: not self.table.headings[name].has(Sense.DURATION), default=None)

    def _is_year(self, name: str) -> bool:
        said, values = self.table.headings[name], self.numbers.get(name)
        if (
            values is None
            or said.has(Sense.SIZE | Sense.COUNT | Sense.DURATION | Sense.COST | Sense.RATIO)
            or said.about_effort
        ):
            return False
        if not said.has(_WHEN) and (values[:10] < 1950).any():  # spares looking at a long column
            return False
        known = values[~np.isnan(values)]
        if not len(known) or (known != known.round()).any():
            return False
        full = known.min() >= 1950 and known.max() <= 2060
        if said.has(Sense.YEAR | Sense.START | Sense.END | Sense.DATE):
            return bool(full or (said.has(Sense.YEAR) and known.max() <= 99 and known.max() > 4))
        return bool(full and len(known) >= 5 and not said.has(Sense.ESTIMATE))

    def _no_driver(self, name: str) -> str:
        said, typed, values = self.table.headings[name], self.typed[name], self.data[name]
        if typed.kind == Kind.DATE:
            if np.isnat(values).all():
                return EMPTY
            return "" if self._late_by_heading(name) else "A date drives no estimate."
        if typed.kind == Kind.TEXT:
            return (
                "Free text and identifiers drive no estimate." if any(values[:1000]) or any(values) else EMPTY
            )
        if typed.labels:
            filled, distinct = typed.labels.counts.total(), len(typed.labels.counts)
        else:
            known = values[~np.isnan(values)]
            filled, distinct = len(known), 1 + bool(len(known) and known.min() < known.max())
        if not filled:
            return EMPTY
        if distinct == 1 and len(values) > 1:
            return CONSTANT
        if filled < min(0.15 * len(values), 50):
            return SPARSE
        if typed.labels and said.has(_WHEN) and said.only(_WHEN | Sense.PROJECT):
            return "A date drives no estimate."
        if name in self.numbers:
            if self._is_year(name) or (said.has(Sense.YEAR) and said.has(Sense.START | Sense.END)):
                return "" if said.has(Sense.END) else "A year is no measure of a project."
            if is_row_number(self.numbers[name], said):
                return "It only numbers the rows."
            if names_things(said) and not (typed.labels and said.has(Sense.CATEGORY)):
                return "An identifier drives no estimate."
        elif (
            typed.kind == Kind.CATEGORICAL
            and distinct == filled > 2
            and not typed.multi_valued
            and not said.has(Sense.CATEGORY)
        ):
            return "It is different for every project, like an identifier."
        return ""

    def _late_by_heading(self, name: str) -> str:
        said, typed = self.table.headings[name], self.typed[name]
        if typed.kind == Kind.DATE or self._is_year(name) or said.has(Sense.YEAR):
            return late_date(said)
        if name not in self.numbers:
            return late_label(said)
        if holds_story_points(said, self.numbers[name]):
            return ""
        return late_number(said, self.table.headings.values())

    def _bands(self, effort: Floats) -> dict[str, str]:
        """The categories that were made from the effort, or from how far it ran over an estimate."""
        headings = self.table.headings
        labelled = {name: self.data[name] for name, typed in self.typed.items() if typed.labels}
        honest = Sense.SIZE | Sense.ESTIMATE | Sense.RATING
        labelled = {name: cells for name, cells in labelled.items() if not headings[name].has(honest)}
        found: dict[str, str] = {}
        for name in [name for name in self.numbers if is_estimate_of_effort(headings[name])][:3]:
            overrun = effort / np.where(self.numbers[name] > 0, self.numbers[name], np.nan)
            found |= dict.fromkeys(
                bands_of(overrun, labelled), f"It tells how far the effort ran over {name}."
            )
        return found | dict.fromkeys(bands_of(effort, labelled), "Its levels are bands of the effort.")
