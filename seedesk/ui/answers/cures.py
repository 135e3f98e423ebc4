"""The button that deals with a notice."""

from collections.abc import Callable
from functools import partial

from seedesk.common.messages import Message, say
from seedesk.estimates.cautions import with_typical
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.own_figure import rescaled_work
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.ui.session import Session
from seedesk.ui.widgets.inline_messages import Action
from seedesk.wording.charts.chart import shortened

_LONGEST_NAME = 18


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


def estimate_cure(session: Session, estimate: Estimate, notice: Notice) -> Action | None:
    match notice.code:
        case "stale-own-estimate":
            return "Scale it", partial(_change, session, estimate, "scale it", rescaled_work)
        case "only-a-name":
            return "Count as typical", partial(_change, session, estimate, "count as typical", with_typical)
        case "history-too-short":
            use = partial(session.edit, "change confidence", confidence=estimate.level)
            return say("answers.use-level", level=estimate.level), use
        case "no-cost":
            return "Set the rates", partial(session.go_to, "Plan", "Price")
        case "too-fast":
            return "Change the team", partial(session.go_to, "Plan", "Dates")
        case "no-pace":
            return "Set the team", partial(session.go_to, "Plan", "Dates")
    return history_cure(session, notice) or (None if estimate.is_plan else _item_cure(session, notice))


def _item_cure(session: Session, notice: Notice) -> Action | None:
    if notice.code in ("outside-history", "too-unlike"):
        return "Cross-check", partial(session.go_to, "Estimate", "Cross-check")
    if notice.column:
        text = say("answers.go-to", column=shortened(notice.column, _LONGEST_NAME))
        return text, partial(session.go_to, "Estimate", notice.column)
    remedy = notice.text.arguments.get("remedy")
    if not isinstance(remedy, Message):
        return None
    if remedy.key == "estimates.too-wide.total":
        return "Make a plan", partial(session.go_to, "Plan")
    return "Open the history", partial(session.go_to, "History")


def _change(
    session: Session, estimate: Estimate, label: str, cured: Callable[[Estimate, History], Item | Plan]
) -> None:
    project, field = session.project, "plan" if estimate.is_plan else "item"
    if getattr(project, field) == estimate.work:  # and not edited again since
        session.edit(label, merge=False, **{field: cured(estimate, project.history)})
