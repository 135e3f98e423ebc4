"""Which column is the effort, which the estimator's own figure, and what they count."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from seedesk.common.messages import Message, message, say
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import NUMBER, QUANTITY
from seedesk.importing.layouts import Layout
from seedesk.importing.questions import Question
from seedesk.importing.roles.identifiers import is_row_number, names_things
from seedesk.importing.roles.leaks import parts_of, proportional
from seedesk.importing.roles.units import currency_of
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Heading, heading
from seedesk.importing.text.spelling import same
from seedesk.importing.text.vocabulary import TAGS, Sense

_PLAIN = Sense.EFFORT | Sense.PERSON | Sense.TIME | Sense.SPENT | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
_BEFOREHAND = Sense.ESTIMATE | Sense.FIRST | Sense.REVISED
_NO_WORK = _BEFOREHAND | Sense.OUTCOME | Sense.PERIOD | Sense.YEAR | Sense.RATING | Sense.STATUS | Sense.WHO
_MOST_COMPARED = 30
_NAMED, _HINTED = 2, 1
"""The scores from which a heading names the effort, and hints at it."""


def guess_effort(
    table: Table, numbers: Mapping[str, Floats], layout: Layout | None
) -> tuple[str, Message] | Question:
    """The column and the reason, among those that are free to be it; or else the question."""
    filled = {name: count for name, values in numbers.items() if (count := np.count_nonzero(values > 0))}
    if layout and (listed := layout.with_use("effort", filled)):
        # A sum over subtasks counts them twice, unless the export lacks the subtasks themselves.
        first = next(name for name in listed if 2 * filled[name] >= max(map(filled.__getitem__, listed)))
        return first, message("roles.from-layout", program=layout.name)
    usable = {name: numbers[name] for name in filled if not (layout and layout.use(name))}
    scores = _scores(table, usable)
    if not scores:
        return _without_heading(table, usable, layout)
    # A column that few rows fill in is not what the table is about.
    likely = [name for name in scores if filled[name] * 3 > max(filled[other] for other in scores)]
    best = [name for name in likely if scores[name] == max(scores[other] for other in likely)]
    best.sort(key=lambda name: table.headings[name].unit != "hours")
    if not all(proportional(usable[best[0]], usable[other]) for other in best[1:]):
        return ask(table, say("roles.ask.several", columns=best), dict.fromkeys([*best, *likely]))
    if not table.headings[best[0]].has(Sense.ACTUAL | Sense.SPENT) and _is_burn_down(table, numbers):
        return ask(table, say("roles.ask.burn-down"), [])
    costs = [name for name in usable if _is_actual_cost(table.headings[name])]
    if (cost := max(costs, key=filled.__getitem__, default=None)) and 2 * filled[best[0]] < filled[cost]:
        counts = {"few": filled[best[0]], "many": filled[cost], "rows": len(table.rows)}
        return ask(table, say("roles.ask.cost", hours=best[0], cost=cost, **counts), [cost, best[0]])
    return best[0], message("roles.effort")


def ask(table: Table, cause: str, names: Iterable[str]) -> Question:
    """Which of these columns is to be estimated. A cost is offered with its currency."""

    def reading(name: str) -> str:
        if not table.headings[name].has(Sense.COST):
            return ""
        currency = currency_of(table, name)
        return say("roles.ask.cost-in", currency=currency) if currency else say("roles.ask.cost-plain")

    return Question("effort", cause, tuple((name, reading(name)) for name in names))


def _scores(table: Table, numbers: Mapping[str, Floats]) -> dict[str, float]:
    """Of the columns that could be the effort: the higher, the likelier."""
    headings = table.headings
    scores = {name: _score(table, name) for name in numbers}
    scores |= dict.fromkeys(_totals_of_work(table, numbers, scores), _NAMED + 0.5)
    # Beside several unknown columns, Months may be a duration, and the effort one of those.
    unknown = sum(not (headings[name].senses or headings[name].unit) for name in numbers)
    least = _NAMED if max(scores.values(), default=0) >= _NAMED else _HINTED if unknown > 1 else 0
    likely = {name: score for name, score in scores.items() if score >= least and score}
    if not 1 < len(likely) <= _MOST_COMPARED:
        return likely
    if any(said.has(Sense.PARENT) for said in headings.values()):
        rolled_up = {one for one in likely for own in likely if _rolls_up(numbers[one], numbers[own])}
        likely = {name: score for name, score in likely.items() if name not in rolled_up}
    work = {name: x for name, x in numbers.items() if name in likely or headings[name].names_phase()}
    largest = sorted(likely, key=lambda name: -np.nansum(numbers[name]))[:2]
    sums = [name for name in largest if likely.keys() & parts_of(numbers[name], work)]
    return likely | {name: likely[name] + 3 for name in sums}


def _rolls_up(total: Floats, own: Floats) -> bool:
    """Whether `total` is `own` for most rows, and more for the parents among them."""
    extra = np.nan_to_num(total) - np.nan_to_num(own)
    return bool(extra.min() >= 0 and extra.any() and np.median(extra[total > 0]) == 0)


def _is_burn_down(table: Table, numbers: Mapping[str, Floats]) -> bool:
    """A column for each day, in which the figures of a row fall and hardly ever rise."""
    days = [x for name, x in numbers.items() if table.headings[name].only(Sense.PERIOD | Sense.DATE)]
    if len(days) < 3:
        return False
    steps = np.diff(days, axis=0)
    return bool(np.sum(steps < 0) > 5 * np.sum(steps > 0) and np.sum(steps < 0) >= len(table.rows) / 2)


def _is_actual_cost(said: Heading) -> bool:
    return said.has(Sense.COST) and not said.has(_BEFOREHAND | Sense.RATIO | Sense.OUTCOME)


def _without_heading(
    table: Table, numbers: Mapping[str, Floats], layout: Layout | None
) -> tuple[str, Message] | Question:
    headings = table.headings
    amounts = [
        name
        for name, x in numbers.items()
        if not names_things(headings[name]) and not is_row_number(x, headings[name])
    ]
    free = [name for name in amounts if not headings[name].has(_NO_WORK)]
    free.sort(key=lambda name: not headings[name].only(Sense.TIME | Sense.TOTAL | Sense.COST))
    if len(numbers) == len(free) == 2 and headings[free[1]].has(Sense.SIZE):
        said = headings[free[0]]
        if said.senses and said.only(Sense.TIME | Sense.TOTAL):
            return free[0], message("roles.effort-beside-size")
    planned = [name for name in amounts if headings[name].has(Sense.ESTIMATE)]
    first = next(iter(table.cells.values()), None)
    labels = (
        [heading(first.text(row)) for row in range(len(first))]
        if first and len(first) <= _MOST_COMPARED
        else []
    )
    if not len(table.rows):
        cause = say("roles.ask.no-rows")
    elif layout and (empty := layout.with_use("effort", table.columns)):
        cause, free = say("roles.ask.none-logged", column=empty[0], program=layout.name), []
    elif layout:
        cause = say("roles.ask.not-exported", column=layout.columns["effort"][0], program=layout.name)
        free = [name for name in free if headings[name].has(Sense.TIME | Sense.COST) or headings[name].unit]
    elif _is_burn_down(table, numbers):
        cause, free = say("roles.ask.burn-down"), []
    elif not numbers:
        cause = say("roles.ask.no-numbers")
    elif any(said.about_effort and said.only(_PLAIN) for said in labels):
        cause = say("roles.ask.transposed")
    elif all(headings[name].has(Sense.SIZE) for name in free):
        cause = say("roles.ask.only-estimates", columns=planned) if planned else say("roles.ask.no-effort")
        free = []
    else:
        cause = say("roles.ask.no-heading")
    return ask(table, cause, free)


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
        if (
            table.headings[name].has(Sense.TOTAL)
            and table.headings[name].only(_PLAIN)
            and scores[name] < _NAMED
        ):
            parts = parts_of(values, {other: part for other, part in numbers.items() if other != name})
            if any(scores[part] >= _NAMED or table.headings[part].names_phase() for part in parts):
                totals.append(name)
    return totals


def is_estimate_of_effort(said: Heading) -> bool:
    if said.has(Sense.FIRST) and said.about_effort:
        return True
    plain = said.only(_BEFOREHAND | _PLAIN)
    unclaimed = not said.has(~(_BEFOREHAND | _PLAIN | Sense.FILLER | Sense.CATEGORY | TAGS))
    return said.has(Sense.ESTIMATE) and (said.about_effort or plain or unclaimed)


def guess_own_estimate(
    table: Table, numbers: Mapping[str, Floats], effort: Floats, unit: str, money: bool
) -> str | None:
    """An earlier figure for the same work, which is therefore of about the effort's size."""
    ranked = []
    for name, values in numbers.items():
        said, both = table.headings[name], (values > 0) & (effort > 0)
        earlier = said.has(Sense.ESTIMATE) if money and said.has(Sense.COST) else is_estimate_of_effort(said)
        if not earlier or said.has(Sense.REVISED | Sense.ACTUAL) or not both.any():
            continue
        plain = said.only(_BEFOREHAND | _PLAIN)
        off = abs(float(np.median(np.log(values[both]) - np.log(effort[both]))))
        other_unit = said.unit and (money or unit) and said.unit != unit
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
