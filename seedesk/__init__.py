"""Software effort estimates from your own history, with ranges that hold as often as they say."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from seedesk.common.errors import SeedeskError
from seedesk.common.version import __version__

if TYPE_CHECKING:
    from seedesk.api.projects import new_project, open_project
    from seedesk.api.regressor import Regressor
    from seedesk.api.training import train
    from seedesk.augmentation.parameters import Augmentation
    from seedesk.evaluation.comparison import backtest
    from seedesk.importing.reading import read_history

__all__ = [
    "Augmentation",
    "Regressor",
    "SeedeskError",
    "__version__",
    "backtest",
    "new_project",
    "open_project",
    "read_history",
    "train",
]

# Loaded on first use, so that the window and `--help` do not wait for pandas and scipy.
_HOMES = {
    "Augmentation": "seedesk.augmentation.parameters",
    "Regressor": "seedesk.api.regressor",
    "backtest": "seedesk.evaluation.comparison",
    "new_project": "seedesk.api.projects",
    "open_project": "seedesk.api.projects",
    "read_history": "seedesk.importing.reading",
    "train": "seedesk.api.training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'seedesk' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
