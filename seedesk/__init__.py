"""Software effort estimates from your own history, with ranges that hold as often as they say."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from seedesk.common.errors import SeedeskError

if TYPE_CHECKING:
    from seedesk.augmentation.settings import Augmentation
    from seedesk.evaluation.comparison import backtest
    from seedesk.importing.reading import read_history
    from seedesk.models.training import train

__version__ = "0.1.0"
__all__ = ["Augmentation", "SeedeskError", "backtest", "read_history", "train"]

# Loaded on first use, so that the window and `--help` do not wait for pandas and scipy.
_HOMES = {
    "Augmentation": "seedesk.augmentation.settings",
    "backtest": "seedesk.evaluation.comparison",
    "read_history": "seedesk.importing.reading",
    "train": "seedesk.models.training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'seedesk' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
