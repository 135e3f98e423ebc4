"""Everything that the user has made: one value, which an edit replaces and a file stores."""

from dataclasses import dataclass, field
from typing import Self

from seedesk.history.history import History
from seedesk.importing.reading import Imported
from seedesk.importing.recipe import Recipe
from seedesk.models.choice import ModelChoice
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.saved import SavedEstimate


@dataclass(frozen=True, eq=False)
class Project:
    history: History
    source: str = ""
    """The spreadsheet that the history came from, for reloading. The project does not need it."""
    recipe: Recipe = field(default_factory=Recipe)
    model: ModelChoice = field(default_factory=ModelChoice)
    item: Item = field(default_factory=Item)
    """The project in hand on the Estimate page."""
    confidence: float = 0.8
    scenarios: tuple[Item, ...] = ()
    plan: Plan = field(default_factory=Plan)
    costing: Costing = field(default_factory=Costing)
    saved: tuple[SavedEstimate, ...] = ()

    @classmethod
    def of(cls, imported: Imported, source: str = "") -> Self:
        return cls(imported.history, source, imported.recipe)
