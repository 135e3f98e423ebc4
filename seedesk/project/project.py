"""Everything that the user has made: one value, which an edit replaces and a file stores."""

from dataclasses import dataclass, field, replace
from typing import Self

from seedesk.conformal.ranks import checked_level, supports
from seedesk.estimates.issued import Saved
from seedesk.history.empty import empty_history
from seedesk.history.history import History
from seedesk.importing.reading import Imported
from seedesk.importing.recipe import Recipe
from seedesk.models.choice import ModelChoice
from seedesk.models.levels import BAND_LEVELS
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan


@dataclass(frozen=True, eq=False, kw_only=True)
class Work:
    """All of a project but its history: plain data, which the file holds as it is."""

    source: str = ""
    """The spreadsheet that the history came from, for reloading. The project does not need it."""
    recipe: Recipe = field(default_factory=Recipe)
    model: ModelChoice = field(default_factory=ModelChoice)
    item: Item = field(default_factory=Item)
    """The project in hand on the Estimate page."""
    confidence: float = 0.8
    scenarios: tuple[Item, ...] = ()
    plan: Plan = field(default_factory=Plan)
    """The plan in hand on the Plan page."""
    other_plans: tuple[Plan, ...] = ()
    logo: bytes = b""
    """The firm's, as a PNG picture."""
    costing: Costing = field(default_factory=Costing)
    saved: Saved = ()
    from_command: bool = False
    """`seedesk train` made it from a spreadsheet, and it has not been edited since."""

    def __post_init__(self) -> None:
        checked_level(self.confidence)


@dataclass(frozen=True, eq=False)
class Project(Work):
    history: History

    @classmethod
    def of(cls, imported: Imported, source: str = "") -> Self:
        return cls(imported.history, source=source, recipe=imported.recipe)

    @classmethod
    def without_history(cls, unit: str = "hours", size: str | None = None) -> Self:
        return cls(empty_history(unit, size), model=ModelChoice(reference=True))

    def with_reference_if_short(self) -> Self:
        """As the window has it: reference figures stand in where the history cannot support every band."""
        if self.model.reference or supports(max(BAND_LEVELS), int(self.history.used.sum())):
            return self
        return replace(self, model=replace(self.model, reference=True))
