"""The sections on assumptions, the method, its limits, and how to get the same numbers again."""

import hashlib
from collections.abc import Mapping

from seedesk.common.messages import say
from seedesk.common.units import DAYS_PER_WEEK
from seedesk.common.version import __version__
from seedesk.forecast.forecast import Basis
from seedesk.learners.registry import method_named
from seedesk.models.levels import BAND_LEVELS
from seedesk.models.model import Model
from seedesk.reports.content import Paragraph, Section
from seedesk.reports.internal.context import Context, modelled_positions
from seedesk.reports.options import DocumentOptions
from seedesk.wording.answers import sentences

_SHORT_HISTORY = 30


def scope_sections(context: Context, options: DocumentOptions) -> list[Section]:
    display, costing = context.display, context.estimate.costing
    points = []
    if modelled_positions(context.estimate) and context.estimate.provenance.past:
        points += [say("documents.same-activities"), say("documents.same-way")]
    if display.priced:
        key = "cost-and-money" if any(item.money for item in context.estimate.plan.items) else "cost-basis"
        points.append(say(f"documents.{key}", rate=display.rate_words()))
    if {costing.show, costing.per} - {"", context.estimate.unit}:
        day, month = costing.hours_per_day, costing.days_per_month
        points.append(say("documents.calendar", day=day, week=DAYS_PER_WEEK, month=month))
    own = [options.scope, options.exclusions and say("documents.excluded", text=options.exclusions)]
    blocks = [Paragraph(context.names.clear(text)) for text in own if text]
    blocks += [Paragraph(point, "point") for point in points]
    return [Section(say("client.scope"), blocks)] if blocks else []


def method_section(context: Context, model: Model) -> Section:
    method, items = method_named(model.choice.method), context.estimate.plan.items
    texts = [
        say("documents.method-used", method=method.title, summary=method.summary),
        say("documents.conformal"),
    ]
    if context.estimate.effort.basis == Basis.REFERENCE:
        texts = [sentences(say("reference.how"), say("reference.credit"))]
    elif model.own_level < max(*BAND_LEVELS, context.estimate.level):
        texts.append(sentences(say("reference.above", level=model.own_level), say("reference.credit")))
    if model.choice.augmentation and not model.on_reference:
        texts.append(say("documents.synthetic"))
    if any(item.spreads for item in items):
        texts.append(say("documents.three-points"))
    if context.estimate.whole:
        texts.append(say("documents.one-project"))
    elif len(items) > 1:
        texts.append(say("documents.total"))
    return Section(say("documents.method"), [Paragraph(text) for text in (*texts, say("documents.tails"))])


def limits_section(context: Context, model: Model) -> Section:
    level = context.estimate.level
    points = [say("documents.limits.one", outside=1 - level, level=level)]
    if context.estimate.effort.basis == Basis.REFERENCE:
        points += [say("reference.limit"), say("documents.limits.percentile")]
    else:
        points += [say(f"documents.limits.{limit}") for limit in ("alike", "percentile", "cause")]
        if model.predictor.scores < _SHORT_HISTORY:
            points.append(say("documents.limits.short", count=model.predictor.scores))
    return Section(say("documents.limits.title"), [Paragraph(point, "point") for point in points])


def reproducing_section(model: Model) -> Section:
    choice, history = model.choice, model.history
    used = history.table[[history.effort, *(column.name for column in history.inputs)]]
    data = used.to_csv(index=False, lineterminator="\n").encode()
    words = sentences(
        say("documents.reproducing.made", version=__version__, method=choice.method, seed=str(choice.seed)),
        say("documents.reproducing.settings", values=_listed(choice.settings)) if choice.settings else "",
        say("documents.reproducing.synthetic", values=_listed(vars(choice.augmentation)))
        if choice.augmentation
        else "",
        say("documents.reproducing.reference") if choice.reference else "",
        say("documents.reproducing.same", fingerprint=hashlib.sha256(data).hexdigest()[:16]),
    )
    return Section(say("documents.reproducing.title"), [Paragraph(words)])


def _listed(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in settings.items())
