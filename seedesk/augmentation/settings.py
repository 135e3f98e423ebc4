from dataclasses import dataclass


@dataclass(frozen=True)
class Augmentation:
    """How synthetic projects are made (Song, Minku and Yao 2018)."""

    rate: float = 1.0
    """γ: synthetic projects for each real one."""
    tau: float = 0.2
    """τ: the chance that a category changes."""
    variance: float = 0.1
    """σ²: of the shift of standardised numeric drivers and of log effort."""
