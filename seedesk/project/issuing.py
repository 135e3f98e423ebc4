"""Revising and issuing the work of a project: the steps that the window, Python and the commands share."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Saved, change_since, latest_revision, with_issued
from seedesk.estimates.known_work import known_work
from seedesk.estimates.own_figure_in_step import after_reading
from seedesk.evaluation.track_record import share_held
from seedesk.history.notices import Notice
from seedesk.importing.sources import Source
from seedesk.models.model import Model
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Pricing
from seedesk.plans.reading import read_lines
from seedesk.project.plan_list import taking_up
from seedesk.project.project import Project


def revised_lines(
    project: Project, model: Model, name: str, source: Source
) -> tuple[Sequence[Item], list[Notice]]:
    """The lines of a sheet, to take the place of those of the plan of this name."""
    earlier = latest_revision(project.saved, name)
    issued = earlier.estimate.plan.items if earlier else ()
    read, notices = read_lines(source, project.history, project.recipe, issued)
    items, in_step = after_reading(model, project.saved, name, read)
    return items, [*notices, *in_step]


def issue(
    project: Project,
    model: Model,
    estimate: Estimate,
    day: date,
    author: str = "",
    assumptions: str = "",
    override: float | None = None,
    reason: str = "",
    progress: Progress = unwatched,
) -> tuple[Saved, Item | Plan]:
    """The jobs with the estimate as the next revision of its name, and the work as it is to be kept."""
    name, plan = estimate.plan.name, estimate.plan
    change = change_since(model, project.saved, name, estimate, part_of(progress, 0, 2))
    quote = None if plan.pricing.price is None else estimate.quote
    pricing = Pricing(quote.price, issued=True) if quote else plan.pricing
    estimate = replace(estimate, plan=replace(plan, pricing=pricing, reprice=False, new_rates=False))
    held = share_held(model, estimate.level, part_of(progress, 1, 2))
    logo, known = project.logo, known_work(project.history)
    saved = with_issued(
        project.saved, estimate, name, day, author, assumptions, override, reason, change, logo, held, known
    )
    return saved, estimate.work


def with_plan_issued(
    project: Project,
    model: Model,
    estimate: Estimate,
    day: date,
    author: str = "",
    client: str | None = None,
    scope: str | None = None,
    exclusions: str | None = None,
) -> Project:
    """The plan is kept too, in place of one of its name. Words that are None stay as the plan has them."""
    words = {"client": client, "scope": scope, "exclusions": exclusions}
    given: dict[str, Any] = {name: str(text).strip() for name, text in words.items() if text is not None}
    estimate = replace(estimate, plan=replace(estimate.plan, **given))
    saved, plan = issue(project, model, estimate, day, author, estimate.plan.scope)
    assert isinstance(plan, Plan)
    return replace(project, saved=saved, from_command=False, **taking_up(project, plan, replacing=True))
