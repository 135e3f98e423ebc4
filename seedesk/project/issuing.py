"""Issuing a plan into a project, as Python and the command line do."""

from dataclasses import replace
from datetime import date

from seedesk.estimates.changes import Change
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import with_issued
from seedesk.project.plan_list import taking_up
from seedesk.project.project import Project


def with_plan_issued(
    project: Project, estimate: Estimate, change: Change | None, day: date, author: str
) -> Project:
    """The plan is kept too, in place of one of its name."""
    plan = estimate.plan
    saved = with_issued(
        project.saved, estimate, plan.name, day, author, plan.scope, change=change, logo=project.logo
    )
    return replace(project, saved=saved, from_command=False, **taking_up(project, plan, replacing=True))
