"""The list of methods. A new method is one file and one entry here."""

from importlib import import_module

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.learners import baselines
from seedesk.learners.protocol import Method

# Each module is loaded on first use, so that only the methods that need scikit-learn wait for it.
_MODULES = {
    "recommended": "recommended",
    "kernel-ridge": "kernel_ridge",
    "linear": "linear",
    "atlm": "atlm",
    "knn": "neighbours",
    "rvm": "relevance_vectors",
    "tree": "tree",
    "svr": "support_vectors",
}
METHOD_NAMES = tuple(_MODULES)
DEFAULT_METHOD = METHOD_NAMES[0]
_BASELINES = {method.name: method for method in baselines.METHODS}
BASELINE_NAMES = tuple(_BASELINES)


def method_named(name: str) -> Method:
    if name in BASELINE_NAMES:
        return _BASELINES[name]
    if name not in METHOD_NAMES:
        raise SeedeskError(say("methods.unknown", name=str(name), names=METHOD_NAMES))
    return import_module(f"seedesk.learners.{_MODULES[name]}").METHOD
