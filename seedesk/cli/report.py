import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path

from seedesk.api.bid_options import BidOptions
from seedesk.cli.opening import print_saved
from seedesk.cli.planning import add_plan_arguments, chosen_plan, given, open_with_rates
from seedesk.cli.reading import print_notices
from seedesk.common.errors import SeedeskError
from seedesk.common.files import checked_ending
from seedesk.common.messages import message, say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import Revision, job_named, revision_named
from seedesk.estimates.repricing import estimate_work
from seedesk.estimates.updating import updated
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.overwriting import check_target
from seedesk.reports.content import Report
from seedesk.reports.documents import Documents
from seedesk.reports.options import PAPERS, READERS, DocumentOptions
from seedesk.reports.saving import FORMATS, save_report
from seedesk.wording.answers import first_notices
from seedesk.wording.bids import currency_notices

_MOST_NOTICES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--issued", metavar="NAME", help="instead of NEW: an estimate issued in the project")
    parser.add_argument("--revision", type=int, help="of that estimate; the latest by default")
    parser.add_argument("--progress", action="store_true", help="its status report, as of the last update")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help=".pdf, .html or .xlsx"
    )
    report = parser.add_argument_group("the document")
    report.add_argument(
        "--for", dest="reader", choices=READERS, default=READERS[0], help="the client by default"
    )
    for option in ("--title", "--author", "--client"):
        report.add_argument(option, default="")
    report.add_argument("--scope", default="", help="the scope and assumptions, in your words")
    report.add_argument("--exclusions", default="", help="what is not included")
    report.add_argument(
        "--logo", dest="logo_file", type=Path, metavar="PICTURE", help="the project's by default"
    )
    report.add_argument("--paper", type=str.capitalize, choices=PAPERS, default=PAPERS[0])
    report.add_argument(
        "--with-range",
        action="store_true",
        help="show the client the range of effort beside a price or an override",
    )
    report.add_argument(
        "--with-method", action="store_true", help="tell the client how often past ranges held"
    )
    report.add_argument("--withhold-names", action="store_true", help="name no past project, even internally")
    report.add_argument(
        "--changes", action="store_true", help="the change request, since the revision before"
    )
    add_plan_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    checked_ending(arguments.output, FORMATS)
    if (arguments.new or arguments.plan) if arguments.issued else arguments.progress:
        raise SeedeskError(say("documents.what-to-report"))
    terms = given(BidOptions, arguments).keys() - {"hours_per_day"}
    if arguments.issued and (terms or (arguments.progress and arguments.revision)):
        raise SeedeskError(say("documents.as-issued"))
    project = open_with_rates(arguments)
    model = cache(lambda: Model(project.history, project.model))
    status = None
    if arguments.progress:
        job = updated(job_named(project.saved, arguments.issued))
        status = job, job.standings[-1]
        subject: Estimate | Revision = job.revisions[status[1].revision - 1]
    elif arguments.issued:
        subject = revision_named(project.saved, arguments.issued, arguments.revision)
    else:
        plan = chosen_plan(project, model(), arguments)
        work = plan if project.costing.sell or project.costing.roles or arguments.plan else _work(plan)
        subject = estimate_work(model(), project.saved, work, project.confidence, project.costing)
        print_notices(first_notices(subject.notices, _MOST_NOTICES))  # the client's document has none
        meant_internal = (arguments.rate or arguments.withhold_names) and not subject.quote
        if meant_internal and arguments.reader == "client":
            print_notices([Notice("client-document", message("documents.internal-only"))])
        print_notices(currency_notices(subject))
    options = DocumentOptions(**given(DocumentOptions, arguments), logo=project.logo)
    if arguments.logo_file:
        check_target(arguments.output, [arguments.logo_file])
        _start_qt("documents.no-qt-logo")
        from seedesk.ui.logo import read_logo

        options = replace(options, logo=read_logo(arguments.logo_file))
        subject = replace(subject, logo=options.logo) if isinstance(subject, Revision) else subject
    documents = Documents(subject, project.history, model, project.saved, status)
    save_report(arguments.output, documents.document(options), _as_pdf)
    print_saved(arguments.output)


def _work(plan: Plan) -> Item | Plan:
    """One row of drivers, with nothing else asked, is a project on its own, as on the Estimate page."""
    item = next(iter(plan.items), Item())
    alone = Plan(
        plan.name, (Item(item.name, item.values, item.spreads, group=item.group),), plan.shared_error
    )
    return replace(item, name=plan.name) if plan == alone else plan


def _as_pdf(report: Report) -> bytes:
    _start_qt("documents.no-qt")
    from seedesk.ui.pdf import as_pdf

    return as_pdf(report)


def _start_qt(refusal: str) -> None:
    try:
        from seedesk.ui.pdf import start_without_window
    except ImportError as error:
        raise SeedeskError(say(refusal, cause=error)) from error
    start_without_window()
