"""The answer for one item, and its words."""

import math
from dataclasses import dataclass

from seedesk.common.figures import figure, percent
from seedesk.common.progress import Progress, unwatched
from seedesk.common.words import amount, count, titled
from seedesk.forecast.duration import Duration, duration
from seedesk.forecast.outlook import Outlook, outlook_of
from seedesk.forecast.three_point import estimate_items
from seedesk.history.notices import Notice
from seedesk.models.levels import next_level, too_short, too_unlike, usable_level
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item

_NOTHING_GIVEN = Notice(
    "missing-driver", "No driver is given yet, so this stands for any project of yours. Type what you know."
)


@dataclass(frozen=True)
class Answer:
    model: Model
    item: Item
    costing: Costing
    level: float
    """The level asked for, or a lower one if the history is too short for that."""
    outlook: Outlook
    duration: Duration | None
    notices: list[Notice]

    @property
    def unit(self) -> str:
        """In which efforts are shown."""
        return self.costing.shown_unit(self.model.history.unit)

    @property
    def factor(self) -> float:
        """From the history's unit to `unit`."""
        return self.costing.factor(self.model.history.unit)

    @property
    def axis_title(self) -> str:
        return titled("Effort", self.unit)

    def words(self, effort: float) -> str:
        return self.costing.effort_words(effort, self.model.history.unit)

    def figure(self, effort: float) -> str:
        return figure(effort * self.factor)

    def cost(self, effort: float) -> str:
        return self.costing.cost_words(effort, self.model.history.unit)

    def median_sentence(self) -> str:
        return f"Median estimate {self.words(self.outlook.median)}."

    def range_sentence(self) -> str:
        low, high = self.outlook.interval(self.level)
        if math.isinf(high):
            return f"{percent(self.level)} range: unbounded."
        return f"{percent(self.level)} range: {self.figure(low)} to {self.figure(high)}."

    def promise(self) -> str:
        past = count(self.model.sample.distinct, "past project")
        ends = f"(P{50 * (1 - self.level):g} to P{50 * (1 + self.level):g})"
        if self.outlook.guaranteed:
            holds = f"holds for at least {percent(self.level)} of projects like your {past}, on average."
        else:
            holds = f"is tested on your {past}, not guaranteed."
        return f"This range {ends} {holds} {next_level(self.model)}".strip()

    def cost_and_time(self) -> str:
        """Empty where there is neither a rate nor a duration column."""
        parts = []
        low, high = self.outlook.interval(self.level)
        if cost := self.cost(self.outlook.median):
            parts.append(f"Cost {cost}" + f" ({self.cost(low)} to {self.cost(high)})" * math.isfinite(high))
        if self.duration:
            low, high = self.duration.outlook.interval(self.level)
            ends = f" ({figure(low)} to {figure(high)})" * math.isfinite(high)
            unit = "" if self.duration.unit else f", in the unit of “{self.duration.column}”"
            parts.append(f"Duration {amount(self.duration.outlook.median, self.duration.unit)}{ends}{unit}")
        return "  ·  ".join(parts)


def answer(
    model: Model, item: Item, wanted: float, costing: Costing, progress: Progress = unwatched
) -> Answer:
    level = usable_level(model, wanted)
    outlook = outlook_of(estimate_items(model, [item], progress))
    notices = [too_short(model, wanted)] if level != wanted else []
    if math.isinf(outlook.interval(level)[1]):
        notices.append(too_unlike(level))
    blank = model.history.inputs and not any(column.name in item.values for column in model.history.inputs)
    notices += [_NOTHING_GIVEN, *model.notices] if blank else [*outlook.cautions, *model.notices]
    return Answer(model, item, costing, level, outlook, duration(model, outlook), notices)
