"""What all sections of the internal document share."""

from dataclasses import dataclass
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
    def item_names(self) -> list[str]:
        return [self.names.of_item(name, i) for i, name in enumerate(item_names(self.estimate.plan.items))]

    def riskiest(self, most: int) -> list[int]:
        """The positions of the items that carry most risk, the riskiest first."""
        lines = self.estimate.lines
        return sorted(range(len(lines)), key=lambda i: -lines[i].risk_share)[:most]
