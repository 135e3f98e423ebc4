"""Which column is the effort, which the estimator's own figure, and what they count."""

from collections.abc import Iterable, Mapping

import numpy as np

from seedesk.common.messages import Message, message, say
from seedesk.history.columns import Items
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, Cells
from seedesk.importing.layouts import Layout
from seedesk.importing.questions import Question
from seedesk.importing.roles.identifiers import guess_items, is_row_number, names_things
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
_FAR_OFF = 4
"""An estimate is typically within this factor of the effort."""
_NAMED, _HINTED, _POSSIBLE = 2, 1, 0.5
"""The scores of a heading that names the effort, hints at it, or only allows it. Fractions rank equals."""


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
        return _without_effort(table, usable, layout)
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
    scores |= {
        name: _NAMED + 0.5
        for name in numbers
        if scores[name] < _NAMED and _is_total_of_work(table, name, numbers)
    }
    if max(scores.values(), default=0) < _NAMED:
        scores |= dict.fromkeys(_answer_estimates(table, numbers), _NAMED)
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


def _without_effort(table: Table, numbers: Mapping[str, Floats], layout: Layout | None) -> Question:
    headings = table.headings
    amounts = [
        name
        for name, x in numbers.items()
        if not names_things(headings[name]) and not is_row_number(x, headings[name])
    ]
    free = [name for name in amounts if not headings[name].has(_NO_WORK)]
    free.sort(key=lambda name: not headings[name].only(Sense.DURATION | Sense.TOTAL | Sense.COST))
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
    said, cells = table.headings[name], table.cells[name]
    pure, spent = said.only(_PLAIN), said.has(Sense.ACTUAL | Sense.SPENT)
    of_period = said.has(Sense.PERIOD) and said.has(Sense.TOTAL) and not spent
    if said.has(_BEFOREHAND) or is_clock(said, cells) or of_period:
        return 0
    if same(name) == "pm":  # person-months, unless it is the project's manager or its management
        return (
            _POSSIBLE if sum(other.names_phase() for other in table.headings.values()) > 1 else _NAMED + 0.75
        )
    if said.about_effort:
        return _NAMED + 1.5 * pure + 2 * spent + said.has(Sense.TOTAL)
    if pure and spent:  # Actual, or Actual days
        return _NAMED + 1
    if pure and (said.unit == "days" or (said.unit and said.has(Sense.TIME | Sense.TOTAL))):
        return _HINTED + 0.5
    if said.unit in ("hours", "minutes") and said.only(_PLAIN | Sense.DURATION):
        return _HINTED + 0.25
    if cells.tally[QUANTITY] > cells.tally[NUMBER] and not said.has(Sense.SIZE | Sense.DATE | Sense.OUTCOME):
        hours = any(parts[-1].unit in ("hours", "minutes") for parts in cells.distinct.parts.values())
        return _HINTED + 0.5 if hours else 0
    return _POSSIBLE if (pure if said.unit else _is_diary_time(table, said)) else 0


def _is_diary_time(table: Table, said: Heading) -> bool:
    """A bare Time or Duration is work in a diary, and the calendar's beside an end date or a size."""
    if said.other_words or said.senses not in (Sense.TIME, Sense.DURATION):
        return False
    dates = [table.headings[name] for name, cells in table.cells.items() if cells.tally[DATE]]
    sized = any(other.has(Sense.SIZE | Sense.COST | Sense.COUNT) for other in table.headings.values())
    diary = len(table.columns) == 2 or not (sized or any(date.has(Sense.END) for date in dates))
    return diary and (said.has(Sense.TIME) or bool(dates))


def is_clock(said: Heading, cells: Cells) -> bool:
    """Whether it holds the time of day at which work began or ended."""
    at_an_end = said.has(Sense.START | Sense.END) and not said.has(Sense.EFFORT | Sense.SPENT | Sense.TOTAL)
    return at_an_end and cells.tally[QUANTITY] > 0


def _answer_estimates(table: Table, numbers: Mapping[str, Floats]) -> list[str]:
    """The columns that are headed like the outcome of an estimate beside them, and are of its size.

    So Time is the effort beside Estimate, and so is a task's Actual duration beside its Planned duration.
    """
    headings = table.headings
    tasks = guess_items(table, None, None) == Items.TASKS
    plain = _PLAIN | Sense.END | (Sense.DURATION if tasks else Sense.END)
    free = [name for name in numbers if not headings[name].has(~(plain | Sense.FILLER | TAGS))]
    return [
        name
        for plan in numbers
        if headings[plan].has(Sense.ESTIMATE)
        and not headings[plan].has(~(plain | _BEFOREHAND | Sense.FILLER))
        for name in free
        if headings[name].senses and _apart(numbers[plan], numbers[name]) < _FAR_OFF
    ]


def _apart(one: Floats, other: Floats) -> float:
    """The factor between two columns in a typical row."""
    both = (one > 0) & (other > 0)
    return float(np.exp(abs(np.median(np.log(one[both]) - np.log(other[both]))))) if both.any() else np.inf


def _is_total_of_work(table: Table, name: str, numbers: Mapping[str, Floats]) -> bool:
    """A column headed just Total is an effort if it adds up phases, days, or unnamed fractions of hours."""
    if not table.headings[name].has(Sense.TOTAL) or not table.headings[name].only(_PLAIN):
        return False
    parts = [table.headings[part] for part in parts_of(numbers[name], numbers)]
    if any(said.about_effort or said.names_phase() or said.has(Sense.PERIOD) for said in parts):
        return True
    sized = any(said.has(Sense.SIZE | Sense.ESTIMATE) for said in table.headings.values())
    unnamed = bool(parts) and not any(said.senses for said in parts)
    return unnamed and sized and bool(np.any(numbers[name] % 1 > 0))


def is_estimate_of_effort(said: Heading) -> bool:
    if said.has(Sense.FIRST) and said.about_effort:
        return True
    plain = said.only(_BEFOREHAND | _PLAIN)
    unclaimed = not said.has(~(_BEFOREHAND | _PLAIN | Sense.FILLER | Sense.CATEGORY | TAGS))
    return said.has(Sense.ESTIMATE) and (said.about_effort or plain or unclaimed)


def guess_own_estimate(
    table: Table, numbers: Mapping[str, Floats], effort: str, efforts: Floats
) -> str | None:
    """An earlier figure for the same work, which is therefore of about the effort's size."""
    ranked, actual = [], table.headings[effort]
    alike = actual.senses & (Sense.COST | Sense.DURATION)
    for name, values in numbers.items():
        said = table.headings[name]
        plain = said.only(_BEFOREHAND | _PLAIN | alike)
        named = is_estimate_of_effort(said) or (said.has(Sense.ESTIMATE) and plain)
        # Hours, beside Actual hours, is the estimate if the work ran both over and under it.
        bare = (
            plain
            and said.about_effort
            and not said.has(Sense.TOTAL)
            and actual.has(Sense.ACTUAL | Sense.SPENT)
        )
        implied = bare and (values > efforts).any() and (values < efforts).any()
        later = said.has(Sense.REVISED | Sense.ACTUAL | Sense.SPENT)
        if not (named or implied) or later or (said.unit and actual.unit and said.unit != actual.unit):
            continue
        if _apart(values, efforts) < (_FAR_OFF if plain else _FAR_OFF / 2):
            ranked.append((not named, not plain, not said.has(Sense.FIRST), -int(np.sum(values > 0)), name))
    return min(ranked, key=lambda entry: entry[:-1])[-1] if ranked else None


def unit_of_estimate(table: Table, numbers: Mapping[str, Floats], effort: str) -> str:
    """An effort that names no unit has that of its estimate."""
    own = guess_own_estimate(
        table, {name: x for name, x in numbers.items() if name != effort}, effort, numbers[effort]
    )
    return table.headings[own].unit if own else ""
