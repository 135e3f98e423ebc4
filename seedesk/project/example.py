"""The example: made-up projects and a bid, read like any user's spreadsheets."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from seedesk.common.messages import say
from seedesk.common.resources import shipped
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.issued import with_issued
from seedesk.importing.reading import import_history
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.plan import Plan, Pricing, Schedule
from seedesk.plans.rate_card import with_rate_card
from seedesk.plans.reading import read_lines
from seedesk.project.project import Project

EXAMPLE_NAME = say("example.name")


def example_project() -> Project:
    project = Project.of(import_history(_file("history")))
    history, today = project.history, date.today()
    item = read_lines(_file("new-projects"), history)[0][0]
    costing = with_rate_card(Costing(currency="€"), _file("rates"), history.unit)
    start = today + timedelta(28 - today.weekday())
    plan = Plan(
        say("example.plan"),
        read_lines(_file("packages"), history)[0],
        one_project=True,
        client=say("example.client"),
        scope=say("example.scope"),
        exclusions=say("example.exclusions"),
        pricing=Pricing(margin=0.28),
        schedule=Schedule(start, people=3.5, deadline=start + timedelta(weeks=38, days=4)),
    )
    # It was issued without its reports, so that there is a change to see.
    first = plan.with_items(plan.items[:3] + plan.items[4:])
    estimate = estimate_of(Model(history, project.model), first, project.confidence, costing)
    saved = with_issued((), estimate, plan.name, today - timedelta(7), assumptions=plan.scope)
    return replace(project, item=item, plan=plan, costing=costing, saved=saved)


def _file(name: str) -> Path:
    return shipped(f"resources/example/{name}.csv")
