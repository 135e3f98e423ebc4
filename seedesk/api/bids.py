"""A plan's estimate as Python sees it: effort, price, dates and lines."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.readable import Parts, Readable, as_html
from seedesk.estimates.changes import Change, change_between
from seedesk.estimates.estimate import Estimate, Line, Subtotal
from seedesk.forecast.forecast import Basis
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.items import item_names
from seedesk.wording import answers, bids
from seedesk.wording.changes import edits_words
from seedesk.wording.display import Display


@dataclass(frozen=True, eq=False)
class Changes:
    lines: pd.DataFrame
    """A row for each line: what changed, and its old and new median and money."""
    causes: pd.DataFrame
    """`effort` and `money` due to the `scope`, the `history` and the `rates`. They add up to the change."""


class Bid(Readable):
    """Efforts are in the history's unit. A figure is None where the bid lacks what it needs."""

    def __init__(self, estimate: Estimate, model: Model | None, change: Change | None = None) -> None:
        self.estimate, self._model = estimate, model
        quote, dates = estimate.quote, estimate.dates
        self.effort = estimate.effort
        self.bridge = estimate.bridge
        self.expected_cost = estimate.expected_cost
        self.price, self.margin = quote and quote.price, quote and quote.margin
        self.loss_chance = quote and quote.loss_chance
        self.finish_p50, self.finish_p80 = dates and dates.p50, dates and dates.p80
        self.deadline_chance = dates and dates.deadline_chance
        self.people_needed = dates and dates.people_needed
        self.fit_in_budget, self.fit_by_deadline = estimate.cut.in_budget, estimate.cut.by_deadline
        self.changes = change and _changes(change, estimate)
        """Of an issued revision, since the one before."""

    @property
    def notices(self) -> list[Notice]:
        return list(self.estimate.notices)

    @property
    def lines(self) -> pd.DataFrame:
        items = self.estimate.plan.items[: len(self.estimate.lines)]  # format 1 kept no lines
        groups, chances = [item.group for item in items], [item.chance for item in items]
        return _frame(self.estimate.lines, name=item_names(items), group=groups, chance=chances)

    @property
    def groups(self) -> pd.DataFrame:
        return _frame(self.estimate.subtotals, group=[each.group for each in self.estimate.subtotals])

    def changes_since(self, earlier: "Bid") -> Changes:
        change = self._model and change_between(self._model, earlier.estimate, 1, self.estimate)
        if not change:
            raise SeedeskError(say("changes.not-comparable"))
        return _changes(change, self.estimate)

    def _parts(self) -> Parts:
        estimate = self.estimate
        answer = answers.sentences(answers.median_sentence(estimate), answers.range_sentence(estimate))
        words = (
            bids.whole_sentence,
            answers.summary,
            bids.price_line,
            bids.dates_line,
            bids.pace_sentences,
            bids.cut_sentences,
            *([answers.promise] if estimate.effort.basis_at(estimate.level) == Basis.REFERENCE else []),
        )
        return [answer, *(sentence(estimate) for sentence in words)]

    def _repr_html_(self) -> str:
        return as_html(
            [*self._parts(), self.lines.drop(columns=["chance", "risk_share"]).dropna(axis=1, how="all")]
        )


def _frame(figures: Sequence[Line | Subtotal], **first: Sequence[object]) -> pd.DataFrame:
    rows = [
        (each.median, *answers.line_ends(each), each.risk_share, each.cost, each.price) for each in figures
    ]
    columns = ["median", "low", "high", "risk_share", "cost", "price"]
    return pd.DataFrame(first).join(pd.DataFrame(rows, columns=columns, dtype=float))


def _changes(change: Change, estimate: Estimate) -> Changes:
    words = [(each.item.name, edits_words(each, Display.of(estimate))) for each in change.lines]
    figures = [(each.old.effort, each.new.effort, each.old.money, each.new.money) for each in change.lines]
    columns = ["old_effort", "new_effort", "old_money", "new_money"]
    lines = pd.DataFrame(words, columns=["name", "changed"]).join(pd.DataFrame(figures, columns=columns))
    causes = {"scope": change.by_scope, "history": change.by_history, "rates": change.by_rates}
    return Changes(lines, pd.DataFrame(map(asdict, causes.values()), index=list(causes)))
