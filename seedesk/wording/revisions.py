"""Issued revisions in words: what was promised, what changed, and how it turned out."""

import math

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.issued import Revision, SavedEstimate
from seedesk.evaluation.outcomes import bounded, held
from seedesk.plans.items import item_names
from seedesk.wording.answers import input_words, inputs_words, median_sentence, range_sentence, sentences
from seedesk.wording.bids import dates_line, price_line
from seedesk.wording.display import Display


def figure_words(revision: Revision) -> str:
    """An override keeps the digits that its author gave it."""
    display = Display.of(revision.estimate)
    return (display.words if revision.override is None else display.actual_words)(revision.figure)


def issued_words(revision: Revision) -> str:
    """The issued figure with its kind: the median of 4,300 hours."""
    kind = "median" if revision.override is None else "override"
    return say(f"issuing.figure.{kind}", effort=figure_words(revision))


def bid_words(revision: Revision) -> str:
    """The effort to stay within, with its kind: the bid of 5,200 hours (P80)."""
    if revision.bid == revision.figure:
        return issued_words(revision)
    return say("issuing.figure.bid", effort=Display.of(revision.estimate).words(revision.bid))


def issued_sentence(revision: Revision) -> str:
    key = "closing.issued-at" if revision.bid == revision.figure else "closing.issued-with-bid"
    return say(key, figure=issued_words(revision), bid=bid_words(revision))


def heading(revision: Revision) -> str:
    key = "issuing.heading-by" if revision.author else "issuing.heading"
    return say(key, number=revision.number, day=revision.issued, author=revision.author)


def promised(revision: Revision) -> list[str]:
    """What was issued beyond the model's figures: an override, the price or the cost, and dates."""
    display, lines = Display.of(revision.estimate), []
    if revision.override is not None:
        lines.append(
            say("issuing.overridden", figure=figure_words(revision), reason=revision.override_reason)
        )
    if revision.estimate.quote:
        lines.append(price_line(revision.estimate))
    elif revision.cost is not None:
        key = "issuing.cost.median" if revision.override is None else "issuing.cost.override"
        lines.append(say(key, cost=display.money(revision.cost), rate=display.rate_words()))
    return [*lines, *filter(None, [dates_line(revision.estimate)])]


def described(revision: Revision, before: Revision | None) -> list[str]:
    estimate = revision.estimate
    p80 = estimate.effort.percentile(80)
    budget = say("issuing.p80", effort=Display.of(estimate).words(p80)) if math.isfinite(p80) else ""
    lines = [sentences(median_sentence(estimate), range_sentence(estimate), budget), *promised(revision)]
    if before:
        changes = what_changed(before, revision)
        lines.append(
            say("issuing.changed", changes="; ".join(changes)) if changes else say("issuing.unchanged")
        )
    if estimate.is_plan:
        lines.append(say("issuing.items", names=item_names(estimate.plan.items)))
    else:
        lines.append(say("issuing.drivers", inputs=inputs_words(estimate.item)))
    if revision.assumptions:
        lines.append(say("issuing.assumptions", text=revision.assumptions))
    return lines


def how_made(revision: Revision) -> str:
    estimate = revision.estimate
    made, basis = estimate.provenance, say(f"issuing.basis.{estimate.effort.basis_at(estimate.level)}")
    key = f"issuing.made.{made.items}"
    return say(key, method=made.method, basis=basis, count=made.past, version=made.version)


def outcome(saved: SavedEstimate) -> str:
    if saved.actual is None:
        spent = Display.of(saved.latest.estimate).actual_words(saved.update.spent)
        return say(
            "issuing.outcome.under-way" if saved.update.spent else "issuing.outcome.waiting", spent=spent
        )
    if part := saved.part_done:
        miss = region().number(part.actual / part.figure - 1, "+,.0%") if part.judged else ""
        key = "closing.outcome.part" if miss else "closing.outcome.none"
        return say(key, unfinished=part.unfinished, lines=len(saved.update.items), miss=miss)
    if not saved.latest.figure:
        return say("issuing.outcome.no-effort")
    low, high = saved.latest.estimate.ends
    side = "held" if held(saved.actual, low, high) else "above" if saved.actual > high else "below"
    miss = region().number(saved.actual / saved.latest.figure - 1, "+,.0%")
    return say(f"issuing.outcome.{side if bounded(low, high) else 'unbounded'}", miss=miss)


def closed_words(job: SavedEstimate) -> str:
    display, closing = Display.of(job.latest.estimate), job.closing
    took = sentences(
        say("closing.took", actual=display.actual_words(job.actual or 0)), issued_sentence(job.latest)
    )
    if closing is None:
        return took
    if part := closing.part:
        figures = {"actual": display.actual_words(part.actual), "figure": display.words(part.figure)}
        left = say("closing.left", count=part.unfinished, lines=len(job.update.items))
        took = sentences(left, say("closing.part-took", count=part.judged, **figures) if part.judged else "")
    sums = {"cost": closing.cost, "invoiced": closing.invoiced}
    money = [say(f"closing.{key}", sum=display.price(sum)) for key, sum in sums.items() if sum is not None]
    return sentences(say("closing.finished", day=closing.day), took, *money)


def what_changed(before: Revision, after: Revision) -> list[str]:
    pairs = [(say("issuing.facts.estimate"), figure_words(before), figure_words(after))]
    if not (before.estimate.is_plan or after.estimate.is_plan):
        old, new = before.estimate.item, after.estimate.item
        pairs += [
            (name, input_words(old, name), input_words(new, name)) for name in {**old.values, **new.values}
        ]
    was, now = _facts(before), _facts(after)
    pairs += [(say(f"issuing.facts.{fact}"), was[fact], now[fact]) for fact in was]
    changes = [say("issuing.change", what=what, was=a, now=b) for what, a, b in pairs if a != b]
    if before.assumptions != after.assumptions:
        changes.append(say("issuing.assumptions-changed"))
    return changes


def _facts(revision: Revision) -> dict[str, str]:
    estimate, none = revision.estimate, say("issuing.none")
    return {
        "items": region().number(len(estimate.plan.items)),
        "confidence": percent(estimate.level),
        "method": estimate.provenance.method,
        "history": region().number(estimate.provenance.past),
        "override": none if revision.override is None else figure_words(revision),
        "price": Display.of(estimate).price(estimate.quote.price).text if estimate.quote else none,
        "rate": Display.of(estimate).rate_words() or none,
    }
