"""The choice of synthetic projects, as plain data that a project file can keep."""

from dataclasses import dataclass
from numbers import Real

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say

GENERATORS = ("displace", "smote")
LIMITS = {"rate": (0.01, 10.0), "tau": (0.0, 1.0), "variance": (0.0, 4.0), "neighbours": (1, 50)}


@dataclass(frozen=True)
class Augmentation:
    """How synthetic projects are made (Song, Minku and Yao 2018)."""

    rate: float = 1.0
    """γ: synthetic projects for each real one."""
    tau: float = 0.2
    """τ: the chance that a category changes."""
    variance: float = 0.1
    """σ²: of the shift of standardised numeric drivers and of log effort."""
    generator: str = "displace"
    """`displace` is the paper's, and reads the three settings above. `smote` reads only `neighbours`."""
    neighbours: int = 3
    """k: SMOTE blends a project with one of this many nearest."""
    automatic: bool = False
    """Use them only if a test on the training projects shows that they help."""

    def __post_init__(self) -> None:
        if self.generator not in GENERATORS:
            raise SeedeskError(say("methods.synthetic.unknown-generator", value=repr(self.generator)))
        if self.automatic not in (True, False):
            raise SeedeskError(say("methods.synthetic.wrong-automatic", value=repr(self.automatic)))
        object.__setattr__(self, "automatic", bool(self.automatic))
        for name, (low, high) in LIMITS.items():
            value, kind = getattr(self, name), type(low)
            if not isinstance(value, Real) or not low <= float(value) <= high or kind(float(value)) != value:
                allowed = say(
                    "methods.whole-number" if kind is int else "methods.any-number", low=low, high=high
                )
                raise SeedeskError(
                    say("methods.synthetic.wrong-setting", name=name, allowed=allowed, value=repr(value))
                )
            object.__setattr__(self, name, kind(float(value)))  # a numpy number would not save as JSON
