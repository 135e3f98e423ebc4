"""What all sections of the internal document share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from seedesk.estimates.estimate import Estimate
from seedesk.plans.items import item_names
from seedesk.reports.internal.names import Names
from seedesk.wording.display import Display


@dataclass(frozen=True)
class Context:
    estimate: Estimate
    names: Names

    @cached_property
    def display(self) -> Display:
        return Display.of(self.estimate)

    @cached_property
    def of_effort(self) -> Estimate:
        """With no rate where there are money lines, since the effort's cost would pass for the whole cost."""
        estimate = self.estimate
        has_money = any(item.money for item in estimate.plan.items)
        return replace(estimate, costing=replace(estimate.costing, rate=None)) if has_money else estimate

    @cached_property
    def item_names(self) -> list[str]:
        return [self.names.of_item(name, i) for i, name in enumerate(item_names(self.estimate.plan.items))]

    @cached_property
    def groups(self) -> list[str]:
        return [self.names.clear(item.group) for item in self.estimate.plan.items]

    def riskiest(self, most: int, among: Sequence[int] | None = None) -> list[int]:
        """The positions of the riskiest items, from the riskiest down. By default among all with effort."""
        lines = self.estimate.lines
        among = [i for i, line in enumerate(lines) if line.median] if among is None else among
        return sorted(among, key=lambda i: -lines[i].risk_share)[:most]


def modelled_positions(estimate: Estimate) -> list[int]:
    """Of the items that the model estimated. A revision of format 1 has no lines, and no other items."""
    items, lines = estimate.plan.items, estimate.lines
    return [i for i, item in enumerate(items) if not item.effort and (not lines or lines[i].median)]
