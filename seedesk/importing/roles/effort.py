"""Which column is the effort."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from seedesk.common.messages import message, say
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.questions import Question
from seedesk.importing.roles.burn_downs import days_of_burn_down, is_of_burn_down
from seedesk.importing.roles.facts import Facts
from seedesk.importing.roles.identifiers import guess_items, is_row_number, names_things
from seedesk.importing.roles.leaks import parts_of, proportional
from seedesk.importing.roles.own_estimate import BEFOREHAND, PLAIN, answers_to_estimates, holds_points
from seedesk.importing.roles.units import PER_HOUR, currency_of
from seedesk.importing.tables.clock_times import clock_hours
from seedesk.importing.tables.subtotals import agree
from seedesk.importing.tables.surroundings import HEADER_AGAIN, OTHER_TABLE
from seedesk.importing.tables.table import Table
from seedesk.text.headings import Heading, has_word, heading
from seedesk.text.senses import SPENT, Sense
from seedesk.text.spelling import same

_NO_WORK = BEFOREHAND | Sense.OUTCOME | Sense.PERIOD | Sense.YEAR | Sense.RATING | Sense.STATUS | Sense.WHO
_NOT_PAID = BEFOREHAND | Sense.RATIO | Sense.OUTCOME
_FEW, _MOST_COMPARED, _ROWS_FOR_RUNS = 3, 30, 200
_NAMED, _HINTED, _POSSIBLE = 2, 1, 0.5
"""The scores of a heading that names the effort, hints at it, or only allows it. Fractions rank equals."""


def find_effort(facts: Facts) -> Question | None:
    """Gives a column the role, or else the question."""
    table, layout = facts.table, facts.layout
    if chosen := [*table.recipe.effort_choices]:  # another column never stands in for it unasked
        return _ask(table, say("roles.ask.gone", column=chosen[0]), facts.numbers)
    free = [name for name in facts.free() if facts.choices[name].kind in (None, Kind.NUMERIC)]
    numbers = {name: facts.numbers[name] for name in free if name in facts.numbers}
    filled = {name: count for name, values in numbers.items() if (count := int(np.sum(values > 0)))}
    if slipped := _slipped_cells(table):
        return _ask(table, say("roles.ask.slipped", program=layout.name, **slipped), [])
    if listed := layout.with_use("effort", filled):
        # A sum over subtasks counts them twice, unless the export lacks the subtasks themselves.
        first = next(name for name in listed if 2 * filled[name] >= max(map(filled.__getitem__, listed)))
        facts.judge(first, Role.EFFORT, message("roles.from-layout", program=layout.name))
        return None
    usable = {name: numbers[name] for name in filled if not layout.use(name)}
    for name in _lone_totals(usable, filled):
        del usable[name]
    if timed := _time_beside_points(facts, usable):
        facts.judge(timed, Role.EFFORT, message("roles.effort"))
        return None
    if not (scores := _scores(table, usable, filled)):
        return _ask_for_lower_table(table) or _ask(table, *_without_effort(table, usable))
    likely = [name for name in scores if filled[name] * 3 > max(filled[other] for other in scores)]
    tied = [name for name in likely if scores[name] == max(scores[other] for other in likely)]
    best, *rivals = sorted(tied, key=lambda name: table.headings[name].unit != "hours")
    if not all(proportional(usable[best], usable[other]) for other in rivals):
        return _ask(table, say("roles.ask.several", columns=[best, *rivals]), dict.fromkeys([*tied, *likely]))
    if not table.headings[best].unit:  # the same work may stand beside it under a heading with a unit
        stated = (name for name in likely if table.headings[name].unit == "hours")
        best = next((name for name in stated if _is_in_hours(usable[name], usable[best])), best)
    if is_of_burn_down(table, best, numbers):
        return _ask(table, say("roles.ask.burn-down"), [best])
    if (summed := say("time_logs.sum-of")) in usable and table.headings[best].may_be_spent:
        return _ask(table, say("roles.ask.not-the-sum", column=best), [summed, best])
    costs = [name for name in usable if table.headings[name].has(Sense.COST, but=_NOT_PAID)]
    if (cost := max(costs, key=filled.__getitem__, default=None)) and 2 * filled[best] < filled[cost]:
        counts = {"few": filled[best], "many": filled[cost], "rows": len(table.rows)}
        return _ask(table, say("roles.ask.cost", hours=best, cost=cost, **counts), [cost, best])
    facts.judge(best, Role.EFFORT, message("roles.effort"))
    return None


def _slipped_cells(table: Table) -> dict[str, str]:
    """One of several dates or percentages under an export's time spent, where no program puts them."""
    for name in table.layout.with_use("effort", table.columns):
        cells = table.cells[name]
        shares = [at for at in cells.present(NUMBER) if "%" in str(cells.distinct.values[at])]
        if cells.counts[strays := [*cells.present(DATE), *shares]].sum() >= _FEW:
            return table.example(name, strays[0])
    return {}


def _lone_totals(numbers: Mapping[str, Floats], filled: Mapping[str, int]) -> list[str]:
    """The columns that hold only another column's total, written once beside it."""
    if not (lone := [name for name in numbers if filled[name] == 1]):
        return []
    sums = np.array([np.nansum(numbers[name]) for name in numbers if filled[name] > _FEW])
    return [name for name in lone if agree(numbers[name][numbers[name] > 0], sums).any()]


def _time_beside_points(facts: Facts, names: Collection[str]) -> str | None:
    """Beside a time, a Scrum board's Effort is in story points."""
    timed = [name for name in names if facts.headings[name].just(Sense.TIME)]
    worked = [name for name in names if facts.headings[name].about_effort]
    points = len(timed) == len(worked) == 1 and holds_points(facts, worked[0])
    return timed[0] if points and guess_items(facts.table) == Items.TASKS else None


def _ask(table: Table, cause: str, names: Iterable[str]) -> Question:
    """Which of these columns is to be estimated. A cost is offered with its currency."""
    answers = dict.fromkeys(names, "")
    for name in (name for name in answers if table.headings[name].has(Sense.COST)):
        sign = currency_of(table, name)
        answers[name] = say("roles.ask.cost-in", currency=sign) if sign else say("roles.ask.cost-plain")
    return Question("effort", cause, tuple(answers.items()))


def _ask_for_lower_table(table: Table) -> Question | None:
    """Where the work that was spent has a table of its own, under the plan."""
    for row in sorted(row for row, why in table.left_out.items() if why in (HEADER_AGAIN, OTHER_TABLE)):
        names = [text for text in table.grid.texts(row) if text and heading(text).may_be_spent]
        if names and not table.named(names[0]) and (table.grid.forms[row] <= TEXT).all():
            number = int(table.grid.rows[row])
            cause = say("roles.ask.lower-table", column=names[0], row=number)
            return Question("header_row", cause, ((number, say("roles.ask.that-table")),))
    return None


def _scores(table: Table, numbers: Mapping[str, Floats], filled: Mapping[str, int]) -> dict[str, float]:
    """Of the columns that could be the effort: the higher, the likelier."""
    headings = table.headings
    scores = {name: _score(table, name) for name in numbers}
    weak = [name for name in numbers if scores[name] < _NAMED]
    scores |= {name: _NAMED + 0.5 for name in weak if _is_total_of_work(table, name, numbers)}
    scores |= {name: 0 for name in weak if scores[name] and _is_timetable(numbers[name])}
    kept = [name for name in scores if scores[name] and not _is_running(numbers[name], numbers)]
    # A column that few rows fill in may hold a total, written beside the table.
    most = max((filled[name] for name in kept if scores[name] >= _HINTED), default=0)
    scores = {name: scores[name] for name in kept if 3 * filled[name] > most or headings[name].has(SPENT)}
    if max(scores.values(), default=0) < _NAMED:
        scores |= dict.fromkeys(answers_to_estimates(table, numbers), _NAMED)
    # Beside several unknown columns, Months may be a duration, and the effort one of those.
    unknown = sum(not (headings[name].senses or headings[name].unit) for name in numbers)
    least = _NAMED if max(scores.values(), default=0) >= _NAMED else _HINTED if unknown > 1 else 0
    likely = {name: score for name, score in scores.items() if score >= least}
    if not 1 < len(likely) <= _MOST_COMPARED:
        return likely
    if any(said.has(Sense.PARENT) or has_word(name, "subtasks") for name, said in headings.items()):
        rolled_up = {one for one in likely for own in likely if _rolls_up(numbers[one], numbers[own])}
        likely = {name: score for name, score in likely.items() if name not in rolled_up}
    work = {name: numbers[name] for name in likely}
    largest = sorted(likely, key=lambda name: -np.nansum(numbers[name]))[:2]
    sums = [name for name in largest if parts_of(numbers[name], work)]
    return likely | {name: likely[name] + 3 for name in sums}


def _is_running(values: Floats, numbers: Mapping[str, Floats]) -> bool:
    """Whether it is a running total or remainder: it moves one way, mostly by what another column has."""
    rows = np.flatnonzero(~np.isnan(values[:_ROWS_FOR_RUNS]))
    steps = np.diff(values[rows])
    if np.count_nonzero(steps) < 4 or abs(np.sign(steps).sum()) < 0.8 * np.count_nonzero(steps):
        return False
    others = (x[at] for x in numbers.values() if x is not values for at in (rows[1:], rows[:-1]))
    return steps.min() < steps.max() and any(np.mean(abs(abs(steps) - x) < 0.011) > 0.7 for x in others)


def _is_timetable(values: Floats) -> bool:
    """Whether it goes on by equal fractions of an hour, as the times of a day's slots do."""
    if len(steps := np.diff(values[~np.isnan(values)][:_ROWS_FOR_RUNS])) <= 2 * _FEW:
        return False
    step = np.median(steps)
    return bool(0 < step < 1 and np.isclose(steps, step).mean() > 0.8)


def _is_in_hours(hours: Floats, work: Floats) -> bool:
    """Whether `hours` is `work`, turned from minutes or seconds and rounded."""
    return any(np.allclose(hours, work / per, atol=0.051, equal_nan=True) for per in PER_HOUR.values())


def _rolls_up(total: Floats, own: Floats) -> bool:
    """Whether `total` is `own` for most rows, and more for the parents among them."""
    extra = np.nan_to_num(total) - np.nan_to_num(own)
    return bool(extra.min() >= 0 and extra.any() and np.median(extra[total > 0]) == 0)


def _without_effort(table: Table, numbers: Mapping[str, Floats]) -> tuple[str, list[str]]:
    """The cause, and the columns that are worth offering all the same."""
    said, layout = table.headings, table.layout
    amounts = [name for name, x in numbers.items() if not is_row_number(x, said[name])]
    amounts = [name for name in amounts if not names_things(said[name])]
    free = [name for name in amounts if not said[name].has(_NO_WORK)]
    free.sort(key=lambda name: not said[name].has(Sense.DURATION | Sense.TOTAL | Sense.COST))
    timed = [name for name in free if said[name].may_be_spent]
    if not len(table.rows):
        return say("roles.ask.no-rows"), []
    if empty := layout.with_use("effort", table.columns):
        return say("roles.ask.none-logged", column=empty[0], program=layout.name), timed
    if layout:
        return say("roles.ask.not-exported", column=layout.columns["effort"][0], program=layout.name), timed
    if days_of_burn_down(table, numbers):
        return say("roles.ask.burn-down"), []
    if not numbers:
        return say("roles.ask.no-numbers"), []
    if not all(said[name].has(Sense.SIZE) for name in free):
        return say("roles.ask.no-heading"), free
    planned = [name for name in amounts if said[name].has(Sense.ESTIMATE)]
    return say("roles.ask.only-estimates", columns=planned) if planned else say("roles.ask.no-effort"), []


def _score(table: Table, name: str) -> float:
    said, cells = table.headings[name], table.cells[name]
    pure, spent = said.only(PLAIN), said.has(SPENT)
    of_period = said.has(Sense.PERIOD) and said.has(Sense.TOTAL) and not spent
    # A tracker's custom field may time anything, such as an outage.
    of_other = table.layout and said.other_words and not said.has(SPENT | Sense.EFFORT)
    if said.has(BEFOREHAND) or is_clock(said, cells) or of_period or of_other:
        return 0
    if same(name) == "pm":  # person-months, unless it is the project's manager or its management
        return _POSSIBLE if sum(its.names_phase() for its in table.headings.values()) > 1 else _NAMED + 0.75
    if said.about_effort:
        return _NAMED + 1.5 * pure + 2 * spent + said.has(Sense.TOTAL)
    if pure and spent:  # with no estimate beside it, Actual answers a plain Effort
        return _NAMED + 1 + (not any(its.has(Sense.ESTIMATE) for its in table.headings.values()))
    if pure and (said.unit == "days" or (said.unit and said.has(Sense.TIME | Sense.TOTAL))):
        return _HINTED + 0.5
    if said.unit in ("hours", "minutes") and said.only(PLAIN | Sense.DURATION):
        return _HINTED + 0.25
    if cells.tally[QUANTITY] > cells.tally[NUMBER] and not said.has(Sense.SIZE | Sense.DATE | Sense.OUTCOME):
        return _HINTED + 0.5 + spent if holds_hours(cells) else 0
    return _POSSIBLE if (pure if said.unit else _is_diary_time(table, said)) else 0


def _is_diary_time(table: Table, said: Heading) -> bool:
    """A bare Time, Duration or Total is work in a diary, and the calendar's beside an end date or a size."""
    if not any(said.just(sense) for sense in (Sense.TIME, Sense.DURATION, Sense.TOTAL)):
        return False
    dates = [table.headings[name] for name, cells in table.cells.items() if cells.tally[DATE]]
    sized = any(
        other.has(Sense.SIZE | Sense.COST | Sense.COUNT, but=Sense.RATIO) for other in table.headings.values()
    )
    diary = len(table.columns) == 2 or not (sized or any(date.has(Sense.END) for date in dates))
    return (diary and (said.has(Sense.TIME) or bool(dates))) or clock_hours(table) is not None


def holds_hours(cells: Cells) -> bool:
    """Whether its cells are written as working time, as 1:30 and 45 min are."""
    return any(parts[-1].unit in ("hours", "minutes") for parts in cells.distinct.parts.values())


def is_clock(said: Heading, cells: Cells) -> bool:
    """Whether it holds the time of day at which work began or ended."""
    at_an_end = said.has(Sense.START | Sense.END, but=Sense.EFFORT | Sense.SPENT | Sense.TOTAL)
    return at_an_end and cells.tally[QUANTITY] > 0


def _is_total_of_work(table: Table, name: str, numbers: Mapping[str, Floats]) -> bool:
    """A column headed just Total is an effort if it adds up phases, days, or unnamed fractions of hours."""
    if not table.headings[name].just(Sense.TOTAL, PLAIN):
        return False
    parts = [table.headings[part] for part in parts_of(numbers[name], numbers)]
    if any(said.about_effort or said.names_phase() or said.has(Sense.PERIOD) for said in parts):
        return True
    sized = any(said.has(Sense.SIZE | Sense.ESTIMATE) for said in table.headings.values())
    unnamed = bool(parts) and not any(said.senses for said in parts)
    return unnamed and sized and bool(np.any(numbers[name] % 1 > 0))
