"""The sections on assumptions, the method, its limits, and how to get the same numbers again."""

import hashlib

from seedesk import __version__
from seedesk.common.figures import exact, percent
from seedesk.common.words import count
from seedesk.learners.registry import method_named
from seedesk.plans.costing import DAYS_PER_WEEK
from seedesk.reports.basis.context import Context
from seedesk.reports.content import Paragraph, Section, Table


def scope_section(context: Context, scope: str) -> Section:
    units, costing = context.units, context.units.costing
    points = [
        "The estimate covers the same activities as the effort recorded for the past projects.",
        "The work will be run much as they were, with as much change of scope as they had.",
    ]
    if units.price:
        points.append(f"Cost is effort at {costing.rate_words(units.of_history)}, with nothing else added.")
    if units.factor != 1 or (units.price and costing.per not in ("", units.of_history)):
        points.append(
            f"A day has {exact(costing.hours_per_day)} working hours, a week {DAYS_PER_WEEK:g} working days "
            f"and a month {exact(costing.days_per_month)}."
        )
    own = [Paragraph(context.names.clear(scope.strip()))] if scope.strip() else []
    return Section("Scope and assumptions", [*own, *(Paragraph(point, "point") for point in points)])


def method_section(context: Context, is_total: bool, has_spreads: bool) -> Section:
    model, level = context.model, percent(context.level)
    method = method_named(model.choice.method)
    ranges = (
        "The ranges come from how far the method misses past projects that it has not seen (conformal "
        f"prediction). The {level} range is meant to hold {level} of projects like the past ones. "
    )
    ranges += (
        "For one project with known inputs that is guaranteed, on average over such projects."
        if model.guaranteed
        else "For this method that is tested, not guaranteed."
    )
    texts = [f"Seedesk's method “{method.title}” was used. {context.retold(method.summary)}", ranges]
    if model.choice.augmentation:
        texts.append("Any synthetic projects only help to fit the method. They never count as evidence.")
    if has_spreads:
        texts.append(
            "An input given as low, likely and high is drawn from a triangular distribution, "
            "independently of the other inputs, and the range is widened by the effect."
        )
    if is_total:
        texts.append(
            "The total adds up thousands of simulated outcomes of the items, each drawn from the item's own "
            "ranges, with a part of the error shared between them."
        )
    texts.append(
        "Simulated figures and the expected value carry no guarantee. They assume a log-normal tail beyond "
        "the 90% range, or beyond the widest that the history supports."
    )
    return Section("Method", [Paragraph(text) for text in texts])


def limits_section(context: Context) -> Section:
    scores = context.model.predictor.scores
    points = [
        f"A range is no promise about one project: about {percent(1 - context.level)} of projects fall "
        f"outside their {percent(context.level)} range, and some fall far outside.",
        "The ranges hold for work like the past projects. A new kind of work, team or technology, or a size "
        "outside the history, can miss more often.",
        "A percentile reads one end of a range, and assumes that as many projects miss above it as below.",
        "A driver's effect is what went with it in the past. It need not be a cause.",
    ]
    if scores < 30:
        points.append(f"With {count(scores, 'past project')}, a few more could move the ranges noticeably.")
    points += [context.retold(notice.message) for notice in context.model.notices]
    return Section("Limits", [Paragraph(point, "point") for point in points])


def reproducing_section(context: Context) -> Section:
    choice, history = context.model.choice, context.model.history
    used = history.table[[history.effort, *(column.name for column in history.inputs)]]
    fingerprint = hashlib.sha256(used.to_csv(index=False, lineterminator="\n").encode()).hexdigest()[:16]
    rows = [("Software", f"Seedesk {__version__}"), ("Method", choice.method)]
    rows += [("Settings", _listed(dict(choice.settings)))] if choice.settings else []
    rows += [("Synthetic projects", _listed(vars(choice.augmentation)))] if choice.augmentation else []
    rows += [("Seed", str(choice.seed)), ("Fingerprint of the data", fingerprint)]
    words = "The same history, inputs, version, method and seed give the same numbers."
    table = Table("Reproducing", ("What", "Value"), rows, titled=False)
    return Section("Reproducing this estimate", [Paragraph(words), table])


def _listed(settings: dict[str, object]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in settings.items())
