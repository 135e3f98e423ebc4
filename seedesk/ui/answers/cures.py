"""The button that deals with a notice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from seedesk.common.messages import Message, say
from seedesk.estimates.estimate import Estimate, Line
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.plans.items import Item, item_name, with_own_figure
from seedesk.ui.answers.costing_dialog import ask_for_costing
from seedesk.ui.answers.cross_check_dialog import CrossCheckDialog
from seedesk.ui.session import Session
from seedesk.ui.widgets.dialogs import open_dialog
from seedesk.ui.widgets.inline_messages import Action
from seedesk.wording.charts.chart import shortened

_LONGEST_NAME = 18
_ON_A_TAB = {
    "no-cost": ("Set the rates", "Price"),
    "no-currency": ("Set the currency", "Price"),
    "too-fast": ("Change the team", "Dates"),
    "no-pace": ("Set the team", "Dates"),
}


def history_cure(session: Session, notice: Notice) -> Action | None:
    """For a notice from training."""
    match notice.code:
        case "suspect-effort" | "stray-value":
            names = notice.text.arguments.get("subjects")
            name = str(names[0]) if isinstance(names, list) else ""
            return "Show the row", partial(session.go_to, "History", name)
        case "shared-names" | "drift" | "copied-effort":
            return "Open the history", partial(session.go_to, "History")
        case "unstable-fit":
            return "Choose a method", partial(session.go_to, "Models", "Method")
    return None


def estimate_cure(
    session: Session, parent: QWidget, estimate: Estimate, notice: Notice, tab: str = ""
) -> Action | None:
    """`tab` is the one on show, to which no button need lead."""
    match notice.code:
        case "stale-own-estimate":
            return "Scale it", partial(_change_lines, session, estimate, "scale it", _scaled)
        case "only-a-name" if session.project.history.used.any():
            return "Count as typical", partial(_change_lines, session, estimate, "count as typical", _typical)
        case "history-too-short":
            use = partial(session.edit, "change confidence", confidence=estimate.level)
            return say("answers.use-level", level=estimate.level), use
        case "outside-history" | "too-unlike":
            check = partial(_cross_check, session, parent, estimate, notice)
            return None if tab == "Cross-check" else ("Cross-check", check)
        case "no-pace" if estimate.plan.schedule.people:
            return "Set the unit…", partial(ask_for_costing, session, parent)
        case code if code in _ON_A_TAB:
            text, place = _ON_A_TAB[code]
            return None if tab == place else (text, partial(session.go_to, "Plan", place))
    if cure := history_cure(session, notice):
        return cure
    if not estimate.is_plan:
        return _item_cure(session, notice)
    if (i := _line_of(estimate, notice)) is None:
        return None
    return "Show the line", partial(session.go_to, "Plan", item_name(estimate.plan.items[i], i))


def leaving(dialog: QDialog, action: Action | None) -> Action | None:
    """For a notice in a dialog, which must make way for what its button does."""
    if action is None:
        return None

    def leave() -> None:
        dialog.reject()
        action[1]()

    return action[0], leave


def _item_cure(session: Session, notice: Notice) -> Action | None:
    if notice.column:
        text = say("answers.go-to", column=shortened(notice.column, _LONGEST_NAME))
        return text, partial(session.go_to, "Estimate", notice.column)
    remedy = notice.text.arguments.get("remedy")
    if not isinstance(remedy, Message):
        return None
    if remedy.key == "estimates.too-wide.total":
        return "Make a plan", partial(session.go_to, "Plan")
    return "Open the history", partial(session.go_to, "History")


def _line_of(estimate: Estimate, notice: Notice) -> int | None:
    """The first line of a plan that the notice is about."""
    items, lines = estimate.plan.items, estimate.lines
    if notice.code == "too-wide":
        return max(range(len(lines)), key=lambda i: lines[i].risk_share)
    if notice.code == "only-a-name":
        return next((i for i, item in enumerate(items) if _is_bare(item, lines[i])), None)
    if estimate.whole and (value := estimate.whole.values.get(notice.column)):
        return next((i for i, item in enumerate(items) if item.values.get(notice.column) == value), None)
    return next(
        (i for i, line in enumerate(lines) if any(its.code == notice.code for its in line.cautions)), None
    )


def _cross_check(session: Session, parent: QWidget, estimate: Estimate, notice: Notice) -> None:
    if not estimate.is_plan:
        session.go_to("Estimate", "Cross-check")
    elif session.model:
        i = _line_of(estimate, notice) or 0
        line = estimate.whole or estimate.plan.items[i]
        name = say("estimates.whole") if estimate.whole else item_name(line, i)
        open_dialog(CrossCheckDialog(session, parent, session.model, Item(name, line.values, line.spreads)))


def _scaled(item: Item, line: Line, history: History) -> Item:
    return with_own_figure(item, history, line.rescaled) if line.rescaled else item


def _typical(item: Item, line: Line, history: History) -> Item:
    return replace(item, typical=True) if _is_bare(item, line) else item


def _is_bare(item: Item, line: Line) -> bool:
    return not line.median and item.effort is None and item.money is None


def _change_lines(
    session: Session, estimate: Estimate, label: str, cured: Callable[[Item, Line, History], Item]
) -> None:
    project, field = session.project, "plan" if estimate.is_plan else "item"
    if getattr(project, field) == estimate.work:  # and not edited again since
        items = [
            cured(*pair, project.history) for pair in zip(estimate.plan.items, estimate.lines, strict=True)
        ]
        session.edit(
            label, merge=False, **{field: project.plan.with_items(items) if estimate.is_plan else items[0]}
        )
