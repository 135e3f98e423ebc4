import argparse

from seedesk.api.projects import open_project
from seedesk.cli.update import add_job_arguments
from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_arguments(
        parser,
        "each line's final effort, in any file that `seedesk update` reads; by default the last update",
    )
    parser.add_argument(
        "--actual", type=float, metavar="EFFORT", help="instead of ROWS, the final effort in all"
    )
    parser.add_argument("--day", metavar="DATE", help="when the work finished")
    parser.add_argument("--cost", type=float, metavar="SUM", help="by default the effort at the issued rate")
    parser.add_argument("--invoiced", type=float, metavar="SUM", help="by default the price")
    parser.add_argument("--reopen", action="store_true", help="take a closed job out of the history again")


def run(arguments: argparse.Namespace) -> None:
    project, name = open_project(arguments.project), arguments.name
    options = {key: getattr(arguments, key) for key in ("day", "cost", "invoiced")}
    if arguments.rows and arguments.actual is not None:
        raise SeedeskError(say("closing.rows-or-actual"))
    actual = arguments.rows or arguments.actual
    if not arguments.reopen:
        lines = [
            say("closing.done", name=name),
            *(each.message for each in project.close(name, actual, **options)),
        ]
    elif any(each is not None for each in (actual, *options.values())):
        raise SeedeskError(say("closing.reopen-alone"))
    else:
        project.reopen(name)
        lines = [say("closing.reopened")]
    project.save()
    print("\n".join(lines))
