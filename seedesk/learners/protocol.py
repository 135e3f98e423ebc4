"""What every method offers. All efforts here are natural logarithms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from seedesk.common.messages import say
from seedesk.common.progress import Progress
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.method_settings import Setting

Settings = Mapping[str, Any]
"""Checked values by name. A setting that is absent is the method's to choose."""


class Fitted(Protocol):
    def predict(self, new: Drivers) -> Floats:
        """The median log effort of each project: always finite."""
        ...


class Predictor(Fitted, Protocol):
    """A fitted method with calibrated ranges."""

    residuals: Floats
    """Actual minus predicted, each project predicted without itself. Of all, in order, unless it is long."""
    notices: Sequence[Notice]
    guaranteed: bool
    """True for full and split conformal. Other ranges are called tested, never guaranteed."""
    scores: int
    """How many real projects calibrate the ranges; they support levels up to scores / (scores + 1)."""

    def ranges(self, new: Drivers) -> Ranges: ...


@dataclass(frozen=True)
class Method:
    name: str
    """As given to `train(method=...)`."""
    title: str
    settings: tuple[Setting, ...]
    fit: Callable[[Sample, Settings], Fitted]
    """Scaling, filling gaps and tuning all happen in here, so that they stay inside any fold."""
    calibrate: Callable[[Sample, Settings, Progress], Predictor | None] | None = None
    """The method's own route to ranges on real projects. Where it has none, they come from folds of `fit`."""
    tune: Callable[[Sample, Settings], Settings] | None = None
    """Fills in what `fit` would choose, so that several draws of synthetic projects can share one choice."""
    most_projects: Callable[[Drivers], int] | None = None
    """How many rows with such drivers it can take, synthetic ones included. None for any number."""
    jumpy: bool = False
    """Whether small changes to the rows move its fit much, as a tree's, so that it needs every draw."""
    follows_change: bool = True
    """False for a baseline, which stands for what people do with no tool."""
    quick_errors: Callable[[Sample], Floats | None] = lambda sample: None
    """Held-out errors to look for a change of level in, NaN for a row left out. None: use `residuals`."""
    allows_for_gaps: bool = False
    """Whether its own ranges widen for a blank driver. If not, it is trained again without the driver."""
    warnings: Callable[[Sample], Sequence[Notice]] = lambda sample: ()
    """What to tell the user about this method on these real projects."""

    @property
    def summary(self) -> str:
        """One or two plain sentences, for the Models page and the report."""
        return say(f"methods.summary.{self.name}")
