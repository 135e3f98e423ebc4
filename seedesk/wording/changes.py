"""What changed between two revisions of a plan, for internal use."""

from collections.abc import Callable

from seedesk.common.messages import say
from seedesk.estimates.changes import Amount, Change, LineChange, comparable
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Revision
from seedesk.plans.items import Item
from seedesk.wording.answers import input_words, sentences
from seedesk.wording.display import Display, with_unit
from seedesk.wording.tables import Cell, Number, Table, share

_CAUSES = "scope", "history", "rates"


def lines_table(change: Change, display: Display, name: Callable[[str], str] = str) -> Table:
    """Old, new and difference for each line that was edited. `name` is given each text of the user's."""
    headers = [say("documents.item"), say("changes.what")]
    headers += [display.titled(say("changes.old")), say("changes.new"), say("changes.difference")]
    if change.has_money:
        kind = "price" if change.is_price else "cost"
        headers += [say(f"changes.{each}") for each in (f"{kind}.old", f"{kind}.new", "money-difference")]
    rows: list[list[Cell]] = []
    for line in (line for line in change.lines if line.edited):
        words = map(name, (line.item.name, edits_words(line, display)))
        rows.append([*words, *_figures(change, line.old, line.new, display)])
    rest = [(line.old.money, line.new.money) for line in change.lines if not line.edited]
    sums = {"client.others": (*map(sum, zip(*rest, strict=True)),), "changes.adjustment": change.adjustments}
    for key, amounts in sums.items():
        if any(amounts):  # in money only, since medians do not add up
            old, new = (Amount(money=each) for each in amounts)
            rows.append([say(key), "", "", "", "", *_figures(change, old, new, display)[3:]])
    rows.append([say("changes.total"), "", *_figures(change, change.old, change.new, display)])
    return Table(say("changes.lines", number=change.since), headers, [row[: len(headers)] for row in rows])


def causes_table(change: Change, display: Display) -> Table:
    headers = [say("changes.cause"), display.titled(say("documents.median"))]
    causes = change.by_scope, change.by_history, change.by_rates
    names = [say(f"changes.causes.{cause}") for cause in (*_CAUSES, "all")]
    columns = [display.adding_up([each.effort for each in causes], signed=True, beside=change.new.effort)]
    if change.has_money:
        headers.append(say("bids.bridge.price" if change.is_price else "changes.expected-cost"))
        sums = [each.money for each in causes]
        columns.append(display.adding_up(sums, money=True, is_price=change.is_price, signed=True))
    return Table(say("changes.causes.title"), headers, list(zip(names, *columns, strict=True)))


def causes_sentence(change: Change, display: Display) -> str:
    """Since revision 1: the scope +240 hours (+£21,500) and a longer history -30 hours (-£2,000)."""
    causes = []
    for cause, (_, effort, *money) in zip(_CAUSES, causes_table(change, display).rows, strict=False):
        if any(isinstance(each, Number) and each.shown for each in (effort, *money)):
            words = with_unit(effort, display.unit) if isinstance(effort, Number) else effort
            has_money = money and isinstance(money[0], Number) and money[0].shown
            amount = say("answers.with-cost", effort=words, cost=money[0]) if has_money else words
            causes.append(say(f"changes.due-to.{cause}", amount=amount))
    return say("changes.since" if causes else "changes.nothing", number=change.since, causes=causes)


def edits_words(line: LineChange, display: Display) -> str:
    """Screens: 14 → 20; Chance: 30% → 50%"""
    if not (line.before and line.after):
        return say("changes.added" if line.after else "changes.removed")
    was, now = (
        line_inputs(item, display) | {say("changes.chance"): share(item.chance).text}
        for item in (line.before, line.after)
    )
    none = say("issuing.none")
    pairs = ((what, was.get(what, none), now.get(what, none)) for what in {**was, **now})
    return "; ".join(say("issuing.change", what=what, was=a, now=b) for what, a, b in pairs if a != b)


def line_inputs(item: Item, display: Display) -> dict[str, str]:
    """What describes a line, in words, by its title. Own hours stand in place of the drivers."""
    inputs = {name: input_words(item, name) for name in item.values if not item.effort}
    if item.effort:
        points = dict.fromkeys(display.actual(each).text for each in item.effort)
        inputs[display.titled(say("documents.own-effort"))] = " / ".join(points)
    if item.money is not None:
        inputs[say("bids.bridge.money")] = display.price(item.money).text
    return inputs


def _figures(change: Change, old: Amount, new: Amount, display: Display) -> list[Cell]:
    was, more, now = display.adding_up([old.effort, new.effort - old.effort])
    money = display.price if change.is_price else display.money
    return [
        was,
        now,
        more.signed(),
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
