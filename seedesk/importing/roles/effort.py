"""Which column is the effort, which the estimator's own figure, and what they count."""

import re
from collections.abc import Mapping

import numpy as np

from seedesk.common.words import listing
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import NUMBER, QUANTITY
from seedesk.importing.questions import Question
from seedesk.importing.roles.leaks import parts_of, proportional
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Heading, heading
from seedesk.importing.text.spelling import same
from seedesk.importing.text.vocabulary import Sense

_PLAIN = Sense.EFFORT | Sense.PERSON | Sense.TIME | Sense.SPENT | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
_BEFOREHAND = Sense.ESTIMATE | Sense.FIRST | Sense.REVISED
_MOST_COMPARED = 30


def guess_effort(table: Table, numbers: Mapping[str, Floats]) -> tuple[str, str] | Question:
    """The column and the reason, among those that are free to be it; or else the question."""
    usable = {name: values for name, values in numbers.items() if (values > 0).any()}
    scores = {name: _score(table, name) for name in usable}
    scores |= dict.fromkeys(_totals_of_work(table, usable, scores), 2.5)
    likely = [name for name, score in scores.items() if score > 0]
    if any(scores[name] >= 2 for name in likely):
        likely = [name for name in likely if scores[name] >= 2]
    unknown = [name for name in usable if not (table.headings[name].senses or table.headings[name].unit)]
    if len(unknown) > 1:  # Months may be a duration, and the effort one of these
        likely = [name for name in likely if scores[name] >= 1]
    if not likely:
        rest = [
            name
            for name in usable
            if table.headings[name].only(Sense.TIME | Sense.TOTAL) or not table.headings[name].senses
        ]
        others = [name for name in usable if name not in rest]
        if (
            len(rest) == 1
            and len(usable) == 2
            and table.headings[others[0]].has(Sense.SIZE)
            and table.headings[rest[0]].senses
        ):
            return rest[0], "It is the only amount beside the size."
        return _question(table, rest + others, "No column is headed like an effort.")
    if 1 < len(likely) <= _MOST_COMPARED:
        work = [name for name in usable if name in likely or table.headings[name].names_phase()]
        for name in sorted(likely, key=lambda name: -np.nansum(usable[name]))[:2]:
            if set(parts_of(usable[name], {part: usable[part] for part in work if part != name})) & {*likely}:
                scores[name] += 3
    # A column that few projects fill in is not what the table is about.
    filled = {name: np.count_nonzero(usable[name] > 0) for name in likely}
    likely = [name for name in likely if filled[name] * 3 > max(filled.values())]
    best = [name for name in likely if scores[name] == max(scores[other] for other in likely)]
    best.sort(key=lambda name: table.headings[name].unit != "hours")
    if all(proportional(usable[best[0]], usable[other]) for other in best[1:]):
        return best[0], "Its heading names the work that was done."
    return _question(
        table,
        best + [name for name in likely if name not in best],
        f"{listing(best)} could each be the effort.",
    )


def ask_again(gone: str, numbers: Mapping[str, Floats]) -> Question:
    """Another column never stands in for the chosen one unasked."""
    cause = f"{gone} is no longer among the columns, and it was the effort."
    return Question("effort", cause, tuple((name, "") for name in numbers))


def _score(table: Table, name: str) -> float:
    said, tally = table.headings[name], table.cells[name].tally
    if said.has(_BEFOREHAND):
        return 0
    pure = said.only(_PLAIN)
    if same(name) == "pm":  # person-months, unless it is the project's manager or its management
        return 0.5 if sum(other.names_phase() for other in table.headings.values()) > 1 else 2.75
    if said.about_effort:
        return 2 + 1.5 * pure + 2 * said.has(Sense.ACTUAL | Sense.SPENT) + said.has(Sense.TOTAL)
    if pure and said.has(Sense.ACTUAL | Sense.SPENT):  # Actual, or Actual days
        return 3
    if pure and (said.unit == "days" or (said.unit and said.has(Sense.TIME | Sense.TOTAL))):
        return 1.5
    if said.unit == "hours" and said.only(_PLAIN | Sense.DURATION):
        return 1.25
    if tally[QUANTITY] > tally[NUMBER] and not said.has(Sense.START | Sense.END | Sense.SIZE | Sense.DATE):
        hours = any(
            parts[-1].unit in ("hours", "minutes") for parts in table.cells[name].distinct.parts.values()
        )
        return 1.5 * hours
    return 0.5 if pure and said.unit else 0


def _totals_of_work(table: Table, numbers: Mapping[str, Floats], scores: Mapping[str, float]) -> list[str]:
    """A column headed just Total is an effort if it adds up phases or hours."""
    totals = []
    for name, values in numbers.items():
        if table.headings[name].has(Sense.TOTAL) and table.headings[name].only(_PLAIN) and scores[name] < 2:
            parts = parts_of(values, {other: part for other, part in numbers.items() if other != name})
            if any(scores[part] >= 2 or table.headings[part].names_phase() for part in parts):
                totals.append(name)
    return totals


def _question(table: Table, names: list[str], cause: str) -> Question:
    if not names:
        cause = (
            "No column holds positive numbers, so none can be the effort. Check the sheet and the header row."
        )
        if not len(table.rows):
            cause = "The table has a header but no rows under it. Add your finished projects."
    first = next(iter(table.cells.values()), None)
    if first is not None and len(first) <= _MOST_COMPARED and cause.startswith("No column"):
        labels = (heading(first.text(row)) for row in range(len(first)))
        if any(said.about_effort and said.only(_PLAIN) for said in labels):
            cause += " If the projects are in columns, paste them transposed into a new sheet."
    return Question("effort", cause, tuple((name, "") for name in names))


def is_estimate_of_effort(said: Heading) -> bool:
    if said.has(Sense.FIRST) and said.about_effort:
        return True
    plain = said.only(_BEFOREHAND | _PLAIN)
    unclaimed = not said.has(~(_BEFOREHAND | _PLAIN | Sense.FILLER | Sense.CATEGORY))
    return said.has(Sense.ESTIMATE) and (said.about_effort or plain or unclaimed)


def guess_own_estimate(table: Table, numbers: Mapping[str, Floats], effort: Floats, unit: str) -> str | None:
    """An earlier figure for the same work, which is therefore of about the effort's size."""
    ranked = []
    for name, values in numbers.items():
        said, both = table.headings[name], (values > 0) & (effort > 0)
        if not is_estimate_of_effort(said) or said.has(Sense.REVISED | Sense.ACTUAL) or not both.any():
            continue
        plain = said.only(_BEFOREHAND | _PLAIN)
        off = abs(float(np.median(np.log(values[both]) - np.log(effort[both]))))
        other_unit = said.unit and unit and said.unit != unit
        if off < np.log(4 if plain else 2) and not other_unit:
            ranked.append((not plain, not said.has(Sense.FIRST), -both.sum(), name))
    return min(ranked, key=lambda entry: entry[:3])[3] if ranked else None


def is_phase(name: str, said: Heading, values: Floats, effort: Floats, unit: str) -> bool:
    """Whether it is the work of one phase, though the heading does not say so."""
    planning = re.search(r"plan(?:ning|ung)?\b", name, re.I) and said.about_effort and said.unit in ("", unit)
    if not (planning or said.names_phase()) or not (both := (values > 0) & (effort > 0)).any():
        return False
    shares = values[both] / effort[both]
    if planning:  # Effort Plan, at a tenth of the effort, is no planned effort
        return bool(np.median(shares) < 0.2)
    return bool(np.mean(shares <= 1) >= 0.95 and np.median(shares) > 0.02 and values[both].max() > 10)
