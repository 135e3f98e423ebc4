"""A project's several plans: one is in hand, and the others are put aside under their names."""

from dataclasses import replace
from itertools import count
from typing import Any

from seedesk.common.messages import say
from seedesk.history.columns import Items
from seedesk.history.history import History
from seedesk.plans.items import modelled_lines
from seedesk.plans.plan import Plan
from seedesk.project.project import Project


def all_plans(project: Project) -> list[Plan]:
    return [plan for plan in (project.plan, *project.other_plans) if plan != Plan()]


def plan_named(project: Project, name: str) -> Plan | None:
    return next((plan for plan in all_plans(project) if _key(plan.name) == _key(name)), None)


def may_be_parts(plan: Plan, history: History) -> bool:
    """Whether the user has yet to say so. Parts give quite another total than separate projects do."""
    is_open = plan.one_project is None and history.items == Items.PROJECTS
    return is_open and int(modelled_lines(plan.items, history).sum()) > 1


def taking_up(project: Project, plan: Plan, *, replacing: bool = False) -> dict[str, Any]:
    """The project's fields with this plan in hand. With `replacing`, one of its name is dropped."""
    rest = [each for each in all_plans(project) if each is not plan]
    if replacing:
        rest = [each for each in rest if _key(each.name) != _key(plan.name)]
    aside: list[Plan] = []
    for each in reversed(rest):
        aside.append(replace(each, name=free_name(each.name or say("plans.untitled"), [plan, *aside])))
    return {"plan": plan, "other_plans": tuple(sorted(aside, key=lambda each: _key(each.name)))}


def free_name(wanted: str, plans: list[Plan]) -> str:
    taken = {_key(plan.name) for plan in plans}
    names = (say("plans.numbered", name=wanted, number=i) if i > 1 else wanted for i in count(1))
    return next(name for name in names if _key(name) not in taken)


def _key(name: str) -> str:
    return name.strip().casefold()
