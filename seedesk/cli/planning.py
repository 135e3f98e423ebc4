"""The work that `bid` and `report` are about: a spreadsheet or a saved plan, with its rates and dates."""

import argparse
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from seedesk.api.bid_options import BidOptions
from seedesk.cli.opening import add_history_arguments, open_history
from seedesk.cli.reading import print_notices
from seedesk.common.errors import SeedeskError
from seedesk.common.files import is_project
from seedesk.common.messages import message, say
from seedesk.common.units import TIME_UNITS
from seedesk.history.history import row_name
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.plan import Plan
from seedesk.project.issuing import revised_lines
from seedesk.project.plan_list import all_plans, may_be_parts, plan_named
from seedesk.project.project import Project


def add_plan_arguments(parser: argparse.ArgumentParser) -> None:
    work = parser.add_argument_group("the plan")
    work.add_argument(
        "--plan", metavar="NAME", help="a plan of the project; with NEW, its lines are replaced"
    )
    work.add_argument("--open-work", action="store_true", help="instead of NEW: the history's open rows")
    work.add_argument(
        "--one-project",
        action=argparse.BooleanOptionalAction,
        help="the lines are parts of one project, or else separate projects",
    )
    work.add_argument(
        "--shared-error", type=_share, metavar="PERCENT", help="how much of their error the lines share"
    )
    work.add_argument("--budget", type=float, metavar="EFFORT", help="say how many lines fit in it")
    for option in ("--phases", "--roles"):
        work.add_argument(option, type=_shares, metavar="NAME=SHARE,...", help="by default the history's")
    money = parser.add_argument_group("rates and price (by default the project's)")
    money.add_argument("--rate", type=float, help="the cost of one unit of effort, such as 95.50")
    money.add_argument("--sell-rate", type=float, metavar="RATE", help="what you charge for one")
    money.add_argument("--rates", type=Path, metavar="FILE", help="a rate card, with a row for each role")
    money.add_argument("--per", choices=TIME_UNITS, help="what a rate buys, if not the history's unit")
    money.add_argument("--currency", metavar="SIGN", help="such as € or CHF")
    money.add_argument("--show", choices=TIME_UNITS, help="the unit to show efforts in")
    money.add_argument(
        "--days-per-month", type=float, metavar="DAYS", help="20 by default; a day has --hours-per-day"
    )
    money.add_argument("--price", type=float, help="give this, --margin or --loss-chance: the others follow")
    money.add_argument("--margin", type=_share, metavar="PERCENT", help="expected, of the price")
    money.add_argument("--loss-chance", type=_share, metavar="PERCENT", help="that cost passes the price")
    money.add_argument(
        "--reprice", action="store_true", default=None, help="price an issued plan afresh, by today's history"
    )
    dates = parser.add_argument_group("dates, such as 2027-03-01")
    dates.add_argument("--start", metavar="DATE", help="give it to get finish dates")
    dates.add_argument("--people", type=float, help="by default, the pace that the history shows")
    dates.add_argument("--hours-per-week", type=float, metavar="HOURS", help="of one person")
    dates.add_argument("--working-days", type=lambda text: text.split(","), metavar="mon,tue,...")
    dates.add_argument("--days-off", type=lambda text: text.split(","), metavar="DATE,...")
    dates.add_argument("--deadline", metavar="DATE", help="say the chance of meeting it")
    add_history_arguments(parser)
    parser.add_argument("new", metavar="NEW", type=Path, nargs="?", help="a spreadsheet of the lines")


def open_with_rates(arguments: argparse.Namespace) -> Project:
    # A project refuses the options for reading a spreadsheet, but this one also converts units.
    reading = argparse.Namespace(**vars(arguments) | {"hours_per_day": None})
    own = reading if is_project(arguments.history) else arguments
    project = open_history(own, arguments.output, arguments.new, arguments.rates)
    costing = BidOptions(**given(BidOptions, arguments)).costing(project.costing, project.history.unit)
    return replace(project, costing=costing)


def chosen_plan(project: Project, model: Model, arguments: argparse.Namespace) -> Plan:
    history, saved = project.history, plan_named(project, arguments.plan) if arguments.plan else None
    plan = saved or Plan(arguments.plan or "", shared_error=project.plan.shared_error)
    if arguments.new or arguments.open_work:
        items, notices = revised_lines(project, model, plan.name, arguments.new or history.backlog)
        print_notices(notices)
        plan = replace(plan, items=tuple(items))
        # A row number stands in for a name in a table, but is no title.
        if len(items) == 1 and not (plan.name or _is_row_number(items[0].name)):
            plan = replace(plan, name=items[0].name)
    elif saved is None:
        names = [each.name for each in all_plans(project) if each.name]
        raise SeedeskError(say("plans.which-saved" if names else "plans.which", names=names))
    plan = BidOptions(**given(BidOptions, arguments)).plan(plan)
    if may_be_parts(plan, history):
        print_notices([Notice("separate", message("files.taken-as-separate"))])
    return plan


def given(kind: type, arguments: argparse.Namespace) -> dict[str, Any]:
    """The options that were given for the fields of this dataclass."""
    values = {field.name: getattr(arguments, field.name, None) for field in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def _is_row_number(name: str) -> bool:
    return any(name == row_name(int(word)) for word in name.split() if word.isdecimal())


def _share(text: str) -> float:
    """For argparse: 20 or 20% as 0.2. A bare 0.2 was probably meant as that too, so it is refused."""
    try:
        percent = float(text.removesuffix("%"))
    except ValueError:
        percent = float("nan")
    if not -100 <= percent <= 100 or (0 < percent < 1 and not text.endswith("%")):
        raise argparse.ArgumentTypeError(say("files.no-share", text=text))
    return percent / 100


def _shares(text: str) -> dict[str, float]:
    pairs = (pair.rpartition("=") for pair in text.split(","))
    try:
        return {name.strip(): float(share.removesuffix("%")) for name, _, share in pairs}
    except ValueError as error:
        raise argparse.ArgumentTypeError(say("files.no-shares", text=text)) from error
