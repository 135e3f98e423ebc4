"""What changed between two revisions of a plan, for internal use."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.estimates.changes import Amount, Change, LineChange, comparable
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Revision
from seedesk.plans.items import Item
from seedesk.wording.answers import input_words, sentences
from seedesk.wording.display import Display
from seedesk.wording.tables import Cell, Table, share


def lines_table(change: Change, display: Display, name: Callable[[str], str] = str) -> Table:
    """Old, new and difference for each line. `name` is given each text of the user's."""
    headers = [say("documents.item"), say("changes.what")]
    headers += [display.titled(say("changes.old")), say("changes.new"), say("changes.difference")]
    if change.has_money:
        headers += [
            say(f"changes.{'price' if change.is_price else 'cost'}.{each}") for each in ("old", "new")
        ]
        headers.append(say("changes.money-difference"))
    rows = [
        [
            name(line.item.name),
            name(edits_words(line, display)),
            *_figures(change, line.old, line.new, display),
        ]
        for line in sorted(change.lines, key=lambda line: not line.edited)
    ]
    if any(change.adjustments):
        old, new = (Amount(money=each) for each in change.adjustments)
        rows.append([say("changes.adjustment"), "", "", "", "", *_figures(change, old, new, display)[3:]])
    rows.append([say("changes.total"), "", *_figures(change, change.old, change.new, display)])
    return Table(say("changes.lines", number=change.since), headers, [row[: len(headers)] for row in rows])


def causes_table(change: Change, display: Display) -> Table:
    headers = [say("changes.cause"), display.titled(say("documents.median"))]
    causes = {"scope": change.by_scope, "history": change.by_history, "rates": change.by_rates}
    names = [say(f"changes.causes.{cause}") for cause in (*causes, "all")]
    columns = [
        display.adding_up([each.effort for each in causes.values()], signed=True, beside=change.new.effort)
    ]
    if change.has_money:
        headers.append(say("bids.bridge.price" if change.is_price else "changes.expected-cost"))
        columns.append(
            display.adding_up(
                [each.money for each in causes.values()], money=True, is_price=change.is_price, signed=True
            )
        )
    return Table(say("changes.causes.title"), headers, list(zip(names, *columns, strict=True)))


def edits_words(line: LineChange, display: Display) -> str:
    """Screens: 14 → 20; Chance: 30% → 50%"""
    if not (line.before and line.after):
        return say("changes.added" if line.after else "changes.removed")
    was, now = _inputs(line.before, display), _inputs(line.after, display)
    none = say("issuing.none")
    pairs = ((what, was.get(what, none), now.get(what, none)) for what in {**was, **now})
    return "; ".join(say("issuing.change", what=what, was=a, now=b) for what, a, b in pairs if a != b)


def _inputs(item: Item, display: Display) -> dict[str, str]:
    inputs = {name: input_words(item, name) for name in item.values}
    inputs[say("changes.chance")] = share(item.chance).text
    if item.effort:
        inputs[say("changes.own-effort")] = " / ".join(
            dict.fromkeys(display.actual(each).text for each in item.effort)
        )
    if item.money is not None:
        inputs[say("bids.bridge.money")] = display.price(item.money).text
    return inputs


def _figures(change: Change, old: Amount, new: Amount, display: Display) -> list[Cell]:
    efforts = display.adding_up([old.effort, new.effort - old.effort])
    money = display.price if change.is_price else display.money
    return [
        efforts[0],
        efforts[2],
        efforts[1].signed(),
        money(old.money),
        money(new.money),
        money(new.money - old.money).signed(),
    ]


def price_change(estimate: Estimate, earlier: Revision | None) -> str:
    """How the price compares with the revision before. Empty unless both have one."""
    if not (earlier and earlier.estimate.quote and estimate.quote and comparable(earlier.estimate, estimate)):
        return ""
    display, quote = Display.of(estimate), estimate.quote
    difference = display.price(round(quote.price - earlier.estimate.quote.price, 2)).signed()
    key = "changes.price-moves" if difference.value else "changes.price-stays"
    adjusted = say("changes.adjusted", adjustment=display.price(quote.adjustment).signed())
    return sentences(
        say(key, difference=difference, number=earlier.number), adjusted if quote.adjustment else ""
    )
