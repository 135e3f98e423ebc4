"""What changed between two revisions of a plan, for internal use."""

from collections.abc import Callable, Sequence

from seedesk.common.figures import exact, recorded, rounded
from seedesk.common.messages import say
from seedesk.estimates.changes import Change, LineChange, comparable
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Revision
from seedesk.plans.items import Item
from seedesk.wording.answers import input_words, sentences
from seedesk.wording.display import Display, with_unit
from seedesk.wording.tables import Cell, Number, Table, share


def lines_table(change: Change, display: Display, name: Callable[[str], str] = str) -> Table:
    """Old, new and difference for each line that was edited. `name` is given each text of the user's."""
    headers = [say("updates.titles.line"), say("changes.what")]
    headers += [display.titled(say("changes.old")), say("changes.new"), say("changes.difference")]
    if change.has_money:
        kind = "price" if change.is_price else "cost"
        headers += [say(f"changes.{each}") for each in (f"{kind}.old", f"{kind}.new", "money-difference")]
    money, edited = _money(change, display), [line for line in change.lines if line.edited]
    efforts = [
        _beside(_effort(display, line.old.effort, line.before), _effort(display, line.new.effort, line.after))
        for line in edited
    ]
    sums = [_beside(money(line.old.money), money(line.new.money), display) for line in edited]
    rows: list[list[Cell]] = [
        [name(line.item.name), name(edits_words(line, display)), *effort, *its]
        for line, effort, its in zip(edited, efforts, sums, strict=True)
    ]
    adjustment = _beside(money(change.adjustments[0]), money(change.adjustments[1]), display)
    total = _beside(_effort(display, change.old.effort), _effort(display, change.new.effort))
    in_all = _beside(money(change.old.money), money(change.new.money), display)
    # Only the difference in effort has a rest, since medians do not add up.
    rest = _less(total[2], [effort[2] for effort in efforts]).signed()
    old, new = (_less(in_all[j], [its[j] for its in (*sums, adjustment)], display) for j in (0, 1))
    if rest.shown or old.shown or new.shown:
        why = say("changes.rest") if rest.shown else ""
        rows.append([say("client.others"), why, "", "", rest, *_beside(old, new, display)])
    if any(change.adjustments):
        rows.append([say("changes.adjustment"), "", "", "", "", *adjustment])
    rows.append([say("changes.total"), "", *total, *in_all])
    return Table(say("changes.lines", number=change.since), headers, [row[: len(headers)] for row in rows])


def causes_table(change: Change, display: Display) -> Table:
    headers = [say("changes.cause"), display.titled(say("documents.median"))]
    headers.append(say("bids.bridge.price" if change.is_price else "changes.expected-cost"))
    rows: list[list[Cell]] = [
        [say(f"changes.causes.{cause}"), *its] for cause, its in _causes(change, display).items()
    ]
    width = 3 if change.has_money else 2
    return Table(say("changes.causes.title"), headers[:width], [row[:width] for row in rows])


def causes_sentence(change: Change, display: Display) -> str:
    """Since revision 1: +240 hours (+£21,500) from the scope and -30 hours from a longer history."""
    causes = []
    for cause, (effort, money) in _causes(change, display).items():
        amount = with_unit(effort, display.unit) if effort.shown else money.text
        if effort.shown and money.shown:
            amount = say("answers.with-cost", effort=amount, cost=money)
        if cause != "all" and (effort.shown or money.shown):
            causes.append(say(f"changes.due-to.{cause}", amount=amount))
    return say("changes.since" if causes else "changes.nothing", number=change.since, causes=causes)


def _causes(change: Change, display: Display) -> dict[str, tuple[Number, Number]]:
    """Each is a step between two totals as they would be shown, so that they add up as shown."""
    rated, money = change.new - change.by_scope, _money(change, display)
    today = rated - change.by_rates
    steps = {
        "scope": (rated, change.new),
        "history": (change.old, today),
        "rates": (today, rated),
        "all": (change.old, change.new),
    }
    return {
        cause: (
            _less(_effort(display, after.effort), [_effort(display, before.effort)]).signed(),
            _less(money(after.money), [money(before.money)], display).signed(),
        )
        for cause, (before, after) in steps.items()
    }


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


def _effort(display: Display, effort: float, item: Item | None = None) -> Number:
    """As the plan's table shows it, where fixed hours keep their digits."""
    is_fixed = item and item.effort and item.effort[0] == item.effort[2]
    shown = (recorded if is_fixed else rounded)(display.shown(effort))
    return Number(display.shown(effort), exact(shown), shown)


def _money(change: Change, display: Display) -> Callable[[float], Number]:
    return display.price if change.is_price else display.money


def _less(whole: Number, parts: Sequence[Number], money: Display | None = None) -> Number:
    """The difference that a reader finds from the figures on show: an effort, unless `money` writes it."""
    value, shown = (
        whole.value - sum(part.value for part in parts),
        round(whole.shown - sum(part.shown for part in parts), 6),
    )
    return money.price(shown, value) if money else Number(value, exact(shown), shown)


def _beside(old: Number, new: Number, money: Display | None = None) -> list[Number]:
    return [old, new, _less(new, [old], money).signed()]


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
