"""Which column holds the status, and what stage of the work each row is at."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.messages import message, say
from seedesk.history.columns import Items, Kind, Role, Stage
from seedesk.history.history import row_stages
from seedesk.history.notices import Notice
from seedesk.importing.columns.levels import Labels
from seedesk.importing.grids.cells import BLANK, DATE, TEXT
from seedesk.importing.questions import Question
from seedesk.importing.roles.facts import Facts
from seedesk.importing.status_words import letters_only, stage_named
from seedesk.text.headings import has_word
from seedesk.text.numerals import numeral
from seedesk.text.ratings import answer
from seedesk.text.senses import Sense
from seedesk.text.spelling import same

_MOST_STATUSES, _MOST_MARKS, _FEWEST_WAITING = 100, 4, 3
_KNOWN_EARLY = Sense.ESTIMATE | Sense.COUNT | Sense.START
"""In the heading of a due date, a deadline or a start."""
_NEARLY_ALL, _SIZEABLE, _MISSPELT, _BY_CHANCE = 0.8, 0.2, 0.75, 0.05


def are_statuses(labels: Labels) -> bool:
    """Whether most values are, or a third of the rows, as in a second column of states under any heading."""
    counts = labels.counts.most_common(_MOST_STATUSES)
    stages = [stage_named(value, whole=True) for value, _ in counts]
    rows = sum(count for (_, count), stage in zip(counts, stages, strict=True) if stage)
    are_many = 2 * stages.count(None) < len(stages) or 3 * rows > labels.counts.total()
    return Stage.FINISHED in stages and are_many


def guess_status(facts: Facts, free: Iterable[str]) -> str | None:
    """By its heading and its values, or by its values alone."""
    ranks = {}
    for name in free:
        said, cells = facts.headings[name], facts.table.cells[name]
        named, worded = said.has(Sense.STATUS), cells.distinct.values.dtype == object
        headed = named or _asks_if_done(facts, name)
        possible = worded and cells.tally[TEXT] and not said.has(Sense.RATING)
        if not (headed or possible) or (worded and np.count_nonzero(cells.counts) > _MOST_STATUSES):
            continue
        counts = Labels.of(cells).counts
        stages = _known_stages(facts, name, list(counts), whole=not headed) if counts else {}
        known = sum(counts[value] for value in stages) >= _NEARLY_ALL * counts.total() > 0
        finishes = Stage.FINISHED in stages.values()
        dated = (named or finishes) and _tells_ends(facts, name)
        # Beside Active, a word that is not known may well mean finished.
        is_active = Stage.UNDER_WAY in stages.values() and said.just(Sense.STATUS, Sense.PROJECT)
        signs = named + known + finishes + dated + is_active
        if signs >= 2 and (headed or dated or _is_no_kind(facts, name, stages)):
            ranks[name] = finishes, named, not said.has(Sense.OUTCOME), counts.total(), not said.other_words
    return max(ranks, key=ranks.__getitem__, default=None)


def _tells_ends(facts: Facts, name: str) -> bool:
    """Whether some of its values always have a date beside them, and the others never."""
    codes = facts.table.cells[name].codes
    for other, cells in facts.table.cells.items():
        if len(cells) / 2 < cells.tally[DATE] and not facts.headings[other].has(_KNOWN_EARLY):
            has, lacks = codes[cells.forms == DATE], codes[cells.forms == BLANK]
            if len(lacks) >= _FEWEST_WAITING and not np.isin(lacks, has).any():
                return True
    return False


def _is_no_kind(facts: Facts, name: str, stages: Mapping[str, Stage]) -> bool:
    """Among projects, Open and Closed may be a kind of source code, and Partial and Complete a rating."""
    said, cells = facts.headings[name], facts.table.cells[name]
    if facts.items == Items.TASKS or (
        not (said.senses or cells.tally[BLANK]) and np.isnan(facts.effort).any()
    ):
        return True
    is_kind = said.has(Sense.CATEGORY | Sense.COST) and not has_word(name, "activity")
    rates = any(has_word(value, "partly") for value in stages)
    return bool({*stages.values()} - {Stage.OPEN, Stage.FINISHED}) and not (
        is_kind or rates or facts.table.all_ended
    )


class Stages:
    """How far each row has come, by its status, its resolution, a note or a missing end."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._status, self.notices = facts, facts.with_role(Role.STATUS), list[Notice]()
        self._chosen = {same(value): stage for value, stage in facts.table.recipe.statuses.items()}
        self._unknown: list[str] = []
        end, ended, found = facts.with_role(Role.DATE), np.zeros(len(facts.effort), bool), {}
        if end and facts.typed[end].kind == Kind.DATE and facts.is_end(end):
            ended = ~np.isnat(facts.data[end])
        if self._status:
            over = ended if ended.any() else _resolved(facts)
            # An end that every row has is a planned one, and proves nothing.
            found[self._status] = self._of_statuses(self._status, over & ~over.all())
        elif end and ended.any() and _still_running(facts, ended):
            found[end] = {"": Stage.UNDER_WAY}
        for name, said in facts.headings.items():
            if name in found or name in facts.numbers or facts.verdicts.get(name) == (Role.IGNORED, None):
                continue
            if facts.layout.use(name) == "resolution" or said.just(Sense.STATUS, Sense.OUTCOME):
                values = facts.typed[name].levels
                found[name] = {one: Stage.CANCELLED for one in values if stage_named(one) == Stage.CANCELLED}
            elif said.has(Sense.REMARK) and facts.items == Items.PROJECTS:
                notes = filter(_cancels, pd.unique(facts.data[name][~ended]))
                found[name] = dict.fromkeys(notes, Stage.CANCELLED)
        self.by_column = {
            name: {value: self._chosen.get(same(value), stage) for value, stage in its.items()}
            for name, its in found.items()
        }
        """`Column.stages`, as the user has remapped them."""
        cells = {name: pd.Series(facts.data[name], copy=False) for name, its in found.items() if its}
        marks = [(its, self.by_column[name], name == self._status) for name, its in cells.items()]
        self.of_rows = row_stages(facts.effort, marks, facts.items)

    def question(self) -> Question | None:
        """Where the status leaves little to learn from, or shows that the effort may be an estimate."""
        facts, status, effort = self._facts, self._status, self._facts.with_role(Role.EFFORT)
        if not effort or not status or not (worked := facts.effort > 0).any():
            return None
        cells, its = pd.Series(facts.data[status]), self.by_column[status]
        guessed = facts.verdicts[effort].reason == message("roles.effort") and not facts.choices[effort].role
        if guessed and not facts.headings[effort].has(Sense.ACTUAL | Sense.SPENT):
            waiting = worked[cells.isin([one for one in its if stage_named(one) == its[one] == Stage.OPEN])]
            if len(waiting) >= _FEWEST_WAITING and waiting.mean() >= _NEARLY_ALL:
                return Question("effort", say("roles.ask.not-begun", column=effort), ((effort, ""),))
        doubted = cells[worked & cells.isin([one for one in self._unknown if its[one] == Stage.OPEN])]
        if 0 < (finished := np.sum(self.of_rows[worked] == Stage.FINISHED)) < len(doubted):
            values = doubted.unique().tolist()
            cause = say("roles.ask.unknown-status", values=values, count=len(values), rows=len(doubted))
            stages = (Stage.FINISHED, Stage.UNDER_WAY)
            answers = [(dict.fromkeys(values, str(one)), say(f"roles.ask.{one}")) for one in stages]
            return Question("statuses", cause, tuple(answers))
        if finished:
            return None
        every = dict.fromkeys(cells[worked].dropna().unique().tolist(), str(Stage.FINISHED))
        answer = every, say("roles.ask.count-all")
        return Question("statuses", say("roles.ask.none-finished", column=status), (answer,))

    def _of_statuses(self, name: str, ended: NDArray[np.bool_]) -> dict[str, Stage]:
        """An unknown one is finished if its rows have ended, or else are many and took the usual work."""
        facts, cells, levels = self._facts, pd.Series(self._facts.data[name]), self._facts.typed[name].levels
        stages = _known_stages(facts, name, levels, whole=bool(ended.any()))
        known = [value for value in stages if stage_named(value, whole=True)]
        done = [value for value in stages if stages[value] == Stage.FINISHED]
        finished = facts.effort[cells.isin(done) & (facts.effort > 0)]
        for value in [value for value in levels if value not in stages][:_MOST_STATUSES]:
            rows, meant = (cells == value).to_numpy(), get_close_matches(value, known, 1, _MISSPELT)
            named = stage_named(value) or (stages[meant[0]] if meant and rows.sum() <= 2 else None)
            worked = facts.effort[rows & (facts.effort > 0)]
            if named != Stage.CANCELLED and ended[rows].mean() >= _NEARLY_ALL:
                named = Stage.FINISHED
            many = len(worked) >= max(_NEARLY_ALL * rows.sum(), _SIZEABLE * len(finished)) and not ended.any()
            in_full = many and (not len(finished) or np.median(worked) >= _NEARLY_ALL * np.median(finished))
            stages[value] = named or (Stage.FINISHED if in_full else Stage.OPEN)
            self._unknown += [] if named or same(value) in self._chosen else [value]
        for stage, key in ((Stage.FINISHED, "finished"), (Stage.OPEN, "unfinished")):
            if values := [value for value in self._unknown if stages[value] == stage]:
                text = message(f"roles.notice.status-{key}", values=values, count=len(values))
                self.notices.append(Notice("status-assumed", text, name))
        return stages


def _resolved(facts: Facts) -> NDArray[np.bool_]:
    """The rows that have a resolution, which a tracker gives to what it closes, in whatever language."""
    for name, said in facts.headings.items():
        headed = said.senses == Sense.STATUS | Sense.OUTCOME and not said.other_words
        if facts.role(name) != Role.STATUS and (headed or facts.layout.use(name) == "resolution"):
            given = [one for one in facts.typed[name].levels if stage_named(one) != Stage.OPEN]
            return pd.Series(facts.data[name]).isin(given).to_numpy()
    return np.zeros(len(facts.effort), bool)


def _still_running(facts: Facts, ended: NDArray[np.bool_]) -> bool:
    """A tracker dates all that it closes. By hand, only the latest rows to start are taken to run still."""
    start, running = facts.with_role(Role.START), ~ended & (facts.effort > 0)
    created = facts.items == Items.TASKS and any(said.has(Sense.CREATED) for said in facts.headings.values())
    if facts.layout or created or not running.any():
        return bool(running.any())
    if not start:  # a list of projects grows at its end
        days = facts.data[facts.with_role(Role.DATE) or ""][ended].astype(float)
        grows = len(days) > 1 and np.median(days[: len(days) // 2]) < np.median(days[len(days) // 2 :])
        is_tail = running[running.argmax() :].mean() > 0.5 and 3 * running.sum() <= len(running)
        return facts.items == Items.PROJECTS and bool(grows and is_tail)
    starts = pd.Series(facts.data[start])
    return bool(starts[running].median() > starts[ended].median())


def _cancels(note: object) -> bool:
    """A note does so only by its first or its last word."""
    words = letters_only(note).split() if isinstance(note, str) else []
    ends = [word for word in words[:1] + words[-1:] if len(words) == 1 or not has_word(word, "lost")]
    return Stage.CANCELLED in map(stage_named, ends)


def _asks_if_done(facts: Facts, name: str) -> bool:
    """As Done?, % complete, Progress and Cancelled do, and ticks that only work with hours has."""
    said = facts.headings[name]
    ends = said.just(Sense.END, Sense.RATIO | Sense.STATUS | Sense.PROJECT | Sense.OUTCOME)
    progress = said.just(Sense.PROGRESS, Sense.RATIO | Sense.OUTCOME | Sense.PROJECT)
    if ends or progress or stage_named(name, whole=True) == Stage.CANCELLED or _asks_if_active(facts, name):
        return True
    return facts.items == Items.TASKS and said.within(Sense.END) and _ticks_off(facts, name)


def _asks_if_active(facts: Facts, name: str) -> bool:
    return (
        has_word(name, "active") and stage_named(name, whole=True) is not None and not facts.table.all_ended
    )


def _ticks_off(facts: Facts, name: str) -> bool:
    """Whether most work with hours is ticked and no other is, by no chance or under a word for done."""
    cells, worked = facts.table.cells[name], facts.effort > 0
    if len(words := cells.present(TEXT)) > _MOST_MARKS or not worked.any():
        return False
    ticked = np.isin(cells.codes, [at for at in words if answer(str(cells.distinct.values[at]).strip())])
    share, waiting = ticked[worked].mean(), ticked[~worked]
    headed = facts.headings[name].has(Sense.END) or stage_named(name) == Stage.FINISHED
    return bool(share > 0.5 and not waiting.any() and (headed or (1 - share) ** len(waiting) < _BY_CHANCE))


def _known_stages(facts: Facts, name: str, values: list[str], whole: bool) -> dict[str, Stage]:
    named = {value: stage for value in values if (stage := stage_named(value, whole=whole))}
    if not (_asks_if_done(facts, name) and (shares := _shares_done(values))):
        return named
    if stage_named(name, whole=True) == Stage.CANCELLED:
        return {value: Stage.CANCELLED if share else Stage.FINISHED for value, share in shares.items()}
    if _asks_if_active(facts, name):
        return {value: Stage.UNDER_WAY if share else Stage.FINISHED for value, share in shares.items()}
    blank = {} if min(shares.values()) < 1 else {"": Stage.OPEN}
    ends: dict[float, Stage] = {0: Stage.OPEN, 1: Stage.FINISHED}
    return blank | named | {value: ends.get(share, Stage.UNDER_WAY) for value, share in shares.items()}


def _shares_done(values: list[str]) -> Mapping[str, float]:
    """From figures that reach 1, 100% or 100, or else of those values that say yes or no."""
    numbers = {value: np.fmin(*number[:2]) for value in values if (number := numeral(value))}
    if len(numbers) > len(values) / 2 and not {*numbers.values()} <= {0, 1}:
        top = max(numbers.values())
        return {value: number / top for value, number in numbers.items() if top in (1, 100)}
    return numbers | {value: float(said) for value in values if (said := answer(value)) is not None}
