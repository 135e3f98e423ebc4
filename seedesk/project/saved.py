"""Estimates as they were issued. Their numbers are frozen: nothing here needs a model."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, Self

from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan


@dataclass(frozen=True)
class Revision:
    issued: date
    author: str
    assumptions: str
    item: Item
    unit: str
    """Of every effort here: the history's at the time."""
    median: float
    confidence: float
    low: float
    high: float
    """Infinite where the range was unbounded."""
    percentiles: Mapping[int, float]
    """Those that the history supported."""
    costing: Costing
    """As it was then, so that a new rate or unit does not change what was issued."""
    guaranteed: bool
    method: str
    past_projects: int
    seed: int
    version: str
    plan: Plan | None = None
    """Where a total was issued; `item` is then blank."""
    override: float | None = None
    override_reason: str = ""

    @property
    def figure(self) -> float:
        """What was promised, as it was worded."""
        return self.costing.as_shown(self.median, self.unit) if self.override is None else self.override

    def words(self, effort: float) -> str:
        return self.costing.effort_words(effort, self.unit)

    def figure_words(self) -> str:
        """An override keeps the digits that its author gave it."""
        return (
            self.words(self.median)
            if self.override is None
            else self.costing.given_words(self.override, self.unit)
        )

    def range_words(self) -> str:
        if math.isinf(self.high):
            return "unbounded"
        return f"{self.costing.effort_figure(self.low, self.unit)} to {self.words(self.high)}"

    def held(self, actual: float) -> bool:
        return self.low <= actual <= self.high

    def sentence(self, subject: Item | Plan) -> str:
        """For a report on work of the same name."""
        same = replace(self.plan or self.item, name=subject.name) == subject
        what = "this" if same else "an earlier version of this work, with other inputs,"
        words = f"On {self.issued} {what} was issued at {self.figure_words()}"
        if self.override is not None:
            words += (
                f", instead of the median of {self.words(self.median)}. The reason: {self.override_reason}"
            )
        return words if words.endswith(".") else f"{words}."

    def to_data(self) -> dict[str, Any]:
        high = None if math.isinf(self.high) else self.high
        return {**asdict(self), "issued": self.issued.isoformat(), "item": self.item.to_data(), "high": high}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        typed: dict[str, Any] = {
            "issued": date.fromisoformat(data["issued"]),
            "item": Item.from_data(data["item"]),
            "plan": data["plan"] and Plan.from_data(data["plan"]),
            "costing": Costing.from_data(data["costing"]),
            "high": math.inf if data["high"] is None else data["high"],
            "percentiles": {int(percent): value for percent, value in data["percentiles"].items()},
        }
        return cls(**{**data, **typed})


@dataclass(frozen=True)
class SavedEstimate:
    name: str
    revisions: tuple[Revision, ...]
    """From the first to the latest."""
    actual: float | None = None
    """In the unit of the latest revision."""

    @property
    def latest(self) -> Revision:
        return self.revisions[-1]

    def to_data(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "revisions": [each.to_data() for each in self.revisions],
            "actual": self.actual,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["name"], tuple(map(Revision.from_data, data["revisions"])), data["actual"])
