"""The recommended model in an estimator's words: what size and each driver do to effort, and how surely.

Each effect is the change in the model's own median estimate when one thing changes in a typical project.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from seedesk.common.messages import say
from seedesk.history.drivers import MISSING, Drivers, Floats, Integers
from seedesk.learners import recommended
from seedesk.learners.recommended.routes import explainable
from seedesk.learners.recommended.term_kinds import Term
from seedesk.models.model import Model

LEVEL = 0.8
_REACH = 1.2816
"""Standard deviations either way that hold `LEVEL` of a normal distribution."""
_SLIGHT = np.log(1.05)
_SEEN = np.log(1.02)
_MOST_LEVELS = 12
"""Of one category, the commonest first."""
_MOST_ROWS = 5000
_STILL_ASSUMED = 0.85
"""An effect whose uncertainty is still this share of what it was before any project is not yet learnt."""


class Certainty(StrEnum):
    CLEAR = "Clear"
    LIKELY = "Likely"
    ASSUMED = "Mostly assumed"
    UNCLEAR = "Could go either way"
    NONE = "Little or no effect"

    @property
    def label(self) -> str:
        """What to show. The value is for programs, and is never translated."""
        return say(f"explanation.certainty.{self.name.lower()}")


@dataclass(frozen=True)
class Effect:
    driver: str
    change: str
    factor: float
    """What the change multiplies the estimate by."""
    low: float
    high: float
    """The model's 80% range for that factor. It carries no guarantee."""
    certainty: Certainty

    @property
    def matters(self) -> bool:
        """Whether it is told from no effect at all, and is large enough to see in an estimate."""
        return self.certainty not in (Certainty.NONE, Certainty.UNCLEAR) and abs(np.log(self.factor)) > _SEEN

    @property
    def sentence(self) -> str:
        return say("explanation.effect", **{**vars(self), "certainty": self.certainty.label})


@dataclass(frozen=True)
class Explanation:
    growth: Effect | None
    """Of doubling every size at once, and the own estimate with them. None where no driver is a size."""
    effects: list[Effect]
    """The strongest first."""
    own_factor: float | None
    """The typical ratio of the model's estimate to the estimator's own figure, where there is one."""
    headline: str
    details: list[str]
    sizes: tuple[str, ...] = ()
    """The drivers that measure size. They count together, even where none tells much on its own."""

    @property
    def without_effect(self) -> str:
        """Names the drivers of which no effect `matters`. Empty where there are none."""
        mattering = {effect.driver for effect in self.effects if effect.matters} | {*self.sizes}
        names = list(dict.fromkeys(each.driver for each in self.effects if each.driver not in mattering))
        return say("explanation.without-effect", names=names) if names else ""

    def __str__(self) -> str:
        effects = [effect.sentence for effect in self.effects if effect.matters]
        return "\n".join(filter(None, [self.headline, *self.details, *effects, self.without_effect]))


def explain(model: Model) -> Explanation | None:
    """None for any method but the recommended one."""
    if model.on_reference:
        return Explanation(
            None, [], None, say("reference.learnt"), [say("reference.how"), say("reference.credit")]
        )
    if model.choice.method != recommended.METHOD.name:
        return None
    prober = _Prober(model)
    effects = [*prober.of_numbers(), *prober.of_ratings(), *prober.of_categories()]
    effects.sort(key=lambda effect: -abs(np.log(effect.factor)))
    sizes = [prober.past.layout.numeric[j].name for j in np.flatnonzero(prober.kinds == Term.SIZE)]
    growth = None
    if sizes:
        strongest_first = [effect.driver for effect in effects if effect.driver in sizes] or sizes
        names = say("explanation.sizes", names=strongest_first)
        growth = prober.doubling(names, np.flatnonzero(prober.sizes))
    own_factor, seen = prober.own_factors()
    headline, *details = _sentences(growth, len(sizes), own_factor, seen, bool(model.copies))
    return Explanation(growth, effects, own_factor, headline, details, tuple(sizes))


class _Prober:
    """Changes a typical project and sees what the estimate does."""

    def __init__(self, model: Model) -> None:
        self.past = past = model.sample.drivers
        self._predict, self._actual = model.predictor.predict, model.sample.log_effort
        self._fit = explainable(model.sample)
        self.kinds = self._fit.terms.numeric_kinds
        self.sizes = np.isin(self.kinds, (Term.SIZE, Term.OWN))
        # A size of zero cannot be doubled.
        numeric = np.where(self.sizes & (past.numeric <= 0), np.nan, past.numeric)
        self._pair = Drivers(
            past.layout,
            np.tile(np.array([_quantile(column, 0.5) for column in numeric.T], dtype=float), (2, 1)),
            np.tile(np.array([_quantile(column, 0.5) for column in past.ordinal.T], dtype=float), (2, 1)),
            np.tile(np.array([_commonest_first(c)[0] for c in past.categorical.T], dtype=np.intp), (2, 1)),
        )

    def doubling(self, name: str, columns: Integers) -> Effect:
        either_side = self._pair.numeric[:, columns] * np.array([[0.5], [2]]) ** 0.5
        return self._effect(name, say("explanation.change.doubled"), "numeric", columns, either_side)

    def of_numbers(self) -> Iterator[Effect]:
        sizes = self.sizes
        for j, column in enumerate(self.past.layout.numeric):
            values = self.past.numeric[:, j]
            if sizes[j] and (sizes.sum() > 1 or self.kinds[j] == Term.OWN):
                effect = self.doubling(column.name, np.array([j]))
                alone = replace(effect, change=say("explanation.change.doubled-alone"))
                yield alone if sizes.sum() > 1 else effect
            elif not sizes[j] and _varies(values):
                ends = _quantile(values, 0.1), _quantile(values, 0.9)
                low, high = ends if ends[0] < ends[1] else (np.nanmin(values), np.nanmax(values))
                change = say("explanation.change.instead", new=float(high), old=float(low))
                yield self._effect(column.name, change, "numeric", j, [low, high])

    def of_ratings(self) -> Iterator[Effect]:
        for j, column in enumerate(self.past.layout.ordinal):
            if _varies(self.past.ordinal[:, j]):
                middle = self._pair.ordinal[0, j]
                yield self._effect(
                    column.name,
                    say("explanation.change.one-level"),
                    "ordinal",
                    j,
                    [middle - 0.5, middle + 0.5],
                )

    def of_categories(self) -> Iterator[Effect]:
        for j, column in enumerate(self.past.layout.categorical):
            usual, *others = _commonest_first(self.past.categorical[:, j])[:_MOST_LEVELS]
            for level in others:
                change = say("explanation.change.instead", new=column.levels[level], old=column.levels[usual])
                yield self._effect(column.name, change, "categorical", j, [usual, level])

    def own_factors(self) -> tuple[float | None, float | None]:
        """The typical ratios to the own estimate: of the model's estimate, and of the effort that it took."""
        if Term.OWN not in self.kinds:
            return None, None
        own = self.past.numeric[:, self.past.layout.own_estimate]
        rows = np.flatnonzero(own > 0)[-_MOST_ROWS:]
        logs = np.array([self._predict(self.past.take(rows)), self._actual[rows]]) - np.log(own[rows])
        learnt, seen = np.exp(np.median(logs, axis=1)).tolist()
        return learnt, seen

    def _effect(
        self, name: str, change: str, block: str, columns: Integers | int, values: ArrayLike
    ) -> Effect:
        """Of going from the first of two values to the second, in these columns of one block of drivers."""
        changed = getattr(self._pair, block).copy()
        changed[:, columns] = values
        pair = replace(self._pair, **{block: changed})
        size = np.diff(self._predict(pair)).item()
        doubt, before = np.sqrt(np.maximum(self._fit.contrast_variances(pair), 0))
        factor, low, high = np.exp(size + _REACH * doubt * np.array([0, -1, 1])).tolist()
        return Effect(name, change, factor, low, high, _certainty(abs(size), doubt, before))


def _certainty(size: float, doubt: float, doubt_before: float) -> Certainty:
    if size + _REACH * doubt < _SLIGHT:
        return Certainty.NONE
    if size < _REACH * doubt:
        return Certainty.UNCLEAR
    if doubt > _STILL_ASSUMED * doubt_before:
        return Certainty.ASSUMED
    return Certainty.CLEAR if size > 2 * doubt else Certainty.LIKELY


def _sentences(
    growth: Effect | None, sizes: int, own_factor: float | None, seen: float | None, copied: bool
) -> Iterator[str]:
    if growth:
        yield say("explanation.growth", factor=growth.factor)
        key = "explanation.size-is" if own_factor is None else "explanation.size-and-own-is"
        yield say(key, count=sizes, sizes=growth.driver)
        if not copied:  # copies would make both look sure
            yield say("explanation.growth-range", low=growth.low, high=growth.high)
            yield _pace(growth)
    if own_factor is not None and seen is not None:
        yield from [say("explanation.own.copied")] if copied else about_own(own_factor, seen)
    elif not growth:
        yield say("explanation.no-size")
        yield say("explanation.add-a-size")


def _pace(growth: Effect) -> str:
    if growth.low <= 1:
        return say("explanation.pace.flat")
    if growth.high < 2:
        return say("explanation.pace.slower")
    return say("explanation.pace.faster" if growth.low > 2 else "explanation.pace.in-step")


def about_own(learnt: float, seen: float) -> list[str]:
    """Sentences on effort ÷ own estimate: `learnt` is the model's ratio, and `seen` that of past work."""
    held_back = abs(np.log(seen)) - abs(np.log(learnt)) > _SLIGHT
    if not held_back:
        return [_correction(learnt)]
    way, share = "more" if seen > 1 else "less", round(abs(seen - 1), 2)
    if abs(np.log(learnt)) < _SLIGHT or (learnt > 1) != (seen > 1):
        return [say("explanation.own.start"), say(f"explanation.own.unheeded-{way}", share=share)]
    return [_correction(learnt), say(f"explanation.own.took-{way}", share=share)]


def _correction(factor: float) -> str:
    if abs(np.log(factor)) < _SLIGHT:
        return say("explanation.own.fair")
    if not 1 / 3 < factor < 3:
        return say("explanation.own.far-off", factor=factor)
    return say(
        "explanation.own.low" if factor > 1 else "explanation.own.high", share=round(abs(factor - 1), 2)
    )


def _quantile(values: Floats, share: float) -> float:
    """A value that occurs, or NaN where there is none."""
    known = values[~np.isnan(values)]
    return float(np.quantile(known, share, method="nearest")) if len(known) else np.nan


def _varies(values: Floats) -> bool:
    return _quantile(values, 0) < _quantile(values, 1)


def _commonest_first(codes: Integers) -> list[int]:
    levels, times = np.unique(codes[codes != MISSING], return_counts=True)
    return levels[np.argsort(-times, kind="stable")].tolist() or [MISSING]
