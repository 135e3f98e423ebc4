import argparse
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from seedesk.cli.opening import add_history_arguments, confidence_level, open_history
from seedesk.cli.reading import print_notices
from seedesk.common.errors import SeedeskError
from seedesk.common.files import is_project
from seedesk.common.messages import message, say
from seedesk.common.units import TIME_UNITS
from seedesk.estimates.estimate import Estimate, estimate_of
from seedesk.estimates.issued import Revision, Saved, named
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import read_new_projects
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item, items_of
from seedesk.plans.plan import Plan
from seedesk.project.project import Project
from seedesk.reports.content import Report
from seedesk.reports.documents import Documents
from seedesk.reports.options import PAPERS, READERS, DocumentOptions
from seedesk.reports.saving import report_ending, save_report

_MOST_NOTICES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_history_arguments(parser)
    parser.add_argument(
        "new", metavar="NEW", type=Path, nargs="?", help="one row for a project, or several for a plan"
    )
    parser.add_argument("--issued", metavar="NAME", help="instead of NEW: an estimate issued in the project")
    parser.add_argument("--revision", type=int, help="of that estimate; the latest by default")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.pdf|.html|.xlsx")
    report = parser.add_argument_group("the document")
    report.add_argument(
        "--for", dest="reader", choices=READERS, default=READERS[0], help="the client by default"
    )
    report.add_argument("--confidence", type=confidence_level, help="in percent; the project's, or 80")
    for option in ("--title", "--author", "--client"):
        report.add_argument(option, default="")
    report.add_argument("--scope", default="", help="the scope and assumptions, in your words")
    report.add_argument("--exclusions", default="", help="what is not included")
    report.add_argument("--paper", type=str.capitalize, choices=PAPERS, default=PAPERS[0])
    report.add_argument(
        "--with-range", action="store_true", help="show the client the range beside an override"
    )
    report.add_argument(
        "--with-method", action="store_true", help="tell the client how often past ranges held"
    )
    report.add_argument("--withhold-names", action="store_true", help="name no past project, even internally")
    report.add_argument(
        "--shared-error", type=_share, metavar="PERCENT", help="of a plan; measured by default"
    )
    cost = parser.add_argument_group("cost (by default the project's)")
    cost.add_argument("--rate", type=float, help="the cost of one unit of effort, such as 95.50")
    cost.add_argument("--per", choices=TIME_UNITS, help="that unit, if it is not the history's")
    cost.add_argument("--currency")
    cost.add_argument("--show", choices=TIME_UNITS, help="the unit to show efforts in")
    cost.add_argument(
        "--days-per-month", type=float, metavar="DAYS", help="20 by default; see --hours-per-day"
    )


def run(arguments: argparse.Namespace) -> None:
    report_ending(arguments.output)
    if (arguments.new is None) == (arguments.issued is None):
        raise SeedeskError(say("documents.what-to-report"))
    # A project refuses the options for reading a spreadsheet, but this one also converts units.
    reading = argparse.Namespace(**vars(arguments) | {"hours_per_day": None})
    project = open_history(
        reading if is_project(arguments.history) else arguments, arguments.output, arguments.new
    )
    model = cache(lambda: Model(project.history, project.model))
    if arguments.new:
        subject: Estimate | Revision = _estimate(model(), project, arguments)
    else:
        subject = _revision(project.saved, arguments.issued, arguments.revision)
    if arguments.reader == "client" and (arguments.rate or arguments.withhold_names):
        print_notices([Notice("client-document", message("documents.internal-only"))])
    options = DocumentOptions(**_given(DocumentOptions, arguments))
    save_report(arguments.output, Documents(subject, project.history, model).document(options), _as_pdf)


def _estimate(model: Model, project: Project, arguments: argparse.Namespace) -> Estimate:
    given = _given(Costing, arguments)
    if project.history.unit not in TIME_UNITS and given.keys() & {"per", "show"}:
        raise SeedeskError(say("documents.unit-unknown"))
    new = read_new_projects(arguments.new, project.history, project.recipe)
    items = items_of(new.names, new.table, project.history)
    shared = project.plan.shared_error if arguments.shared_error is None else arguments.shared_error
    work: Item | Plan = Plan("", items, shared)
    if len(items) == 1:
        # A row number stands in for a name in a table, but is no title.
        work = items[0] if new.given.eq(items[0].name).any(axis=None) else replace(items[0], name="")
    level, costing = arguments.confidence or project.confidence, replace(project.costing, **given)
    estimate = estimate_of(model, work, level, costing)
    # The client's document has no cautions, so the estimator must see them here.
    print_notices([*new.notices, *estimate.notices[:_MOST_NOTICES]])
    return estimate


def _revision(saved: Saved, name: str, number: int | None) -> Revision:
    if (found := named(saved, name)) is None:
        names = [each.name for each in saved]
        raise SeedeskError(
            say("issuing.not-issued" if saved else "issuing.none-issued", name=name, names=names)
        )
    if number is not None and not 1 <= number <= len(found.revisions):
        raise SeedeskError(
            say("issuing.no-revision", name=found.name, number=number, latest=len(found.revisions))
        )
    return found.revisions[(number or 0) - 1]


def _given(kind: type, arguments: argparse.Namespace) -> dict[str, Any]:
    """The options that were given for the fields of this dataclass."""
    values = {field.name: getattr(arguments, field.name, None) for field in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def _share(text: str) -> float:
    """For argparse: 20 or 20% as 0.2."""
    try:
        share = float(text.removesuffix("%")) / 100
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError(say("files.no-share", text=text))
    return share


def _as_pdf(report: Report) -> bytes:
    try:
        from seedesk.ui.pdf import as_pdf, start_without_window
    except ImportError as error:
        raise SeedeskError(say("documents.no-qt", cause=error)) from error
    start_without_window()
    return as_pdf(report)
