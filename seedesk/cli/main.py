"""The `seedesk` command: picks a subcommand or opens the window, and turns refusals into one message."""

import argparse
import errno
import io
import multiprocessing
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from seedesk.common.errors import SeedeskError
from seedesk.common.region import set_region, system_region
from seedesk.common.version import __version__

COMMANDS = {
    "inspect": ("FILE", "show how a spreadsheet is read"),
    "new": ("NAME.seedesk", "make a project file with no history yet"),
    "train": ("HISTORY -o NAME.seedesk", "make a project file from a spreadsheet"),
    "estimate": ("HISTORY NEW", "estimate new projects from a history"),
    "bid": ("HISTORY (NEW | --plan NAME | --open-work)", "add up a plan, with its price and dates"),
    "report": ("HISTORY (NEW | --plan NAME | --issued NAME) -o OUT", "write a client's or internal document"),
    "update": ("PROJECT NAME [ROWS]", "record how far an issued job has come, and say where it stands"),
    "close": ("PROJECT NAME [ROWS]", "record what an issued job took, and add it to the history"),
    "track-record": ("HISTORY", "show how estimates, totals, your own figures and your bids held"),
    "backtest": ("HISTORY", "compare the methods on a history"),
    "self-test": ("", "drive the real window through the main job and check its numbers"),
}
"""What each takes and does. Each is a module here with `add_arguments` and `run`, loaded when called."""


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a redirect on Windows would otherwise use a code page
    try:
        status = _run_command(words[0], words[1:]) if words and words[0] in COMMANDS else _open_window(words)
        print(end="", flush=True)  # so that a closed pipe shows here, and not as Python exits
        return status
    except SeedeskError as error:
        print(f"seedesk: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # The reader, such as `head`, has enough. Windows reports that as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails too
            return 0
        print(f"seedesk: {error.strerror}: {error.filename or 'the output'}", file=sys.stderr)
        return 1


def _run_command(name: str, words: list[str]) -> int:
    command = import_module(f"seedesk.cli.{name.replace('-', '_')}")
    takes, purpose = COMMANDS[name]
    usage = f"seedesk {name} {takes}".strip() + " [options]"
    parser = argparse.ArgumentParser(f"seedesk {name}", usage, f"{purpose.capitalize()}.")
    command.add_arguments(parser)
    set_region(system_region())
    return command.run(parser.parse_intermixed_args(words)) or 0


def _open_window(words: list[str]) -> int:
    commands = "\n".join(f"  seedesk {name:<14}{purpose}" for name, (_, purpose) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="seedesk",
        description="Estimate software effort from your own history. With no command, opens the window.",
        epilog=f"commands (each has its own --help):\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a project or a spreadsheet to open")
    parser.add_argument("--example", action="store_true", help="open the example, with an estimate showing")
    parser.add_argument("--version", action="version", version=f"Seedesk {__version__}")
    options, rest = parser.parse_known_args(words)
    if rest and (not options.file or Path(options.file).exists()):  # else a command was mistyped
        parser.parse_args(words)

    from seedesk.ui.launch import launch

    return launch(options.file, options.example, without_window=f"These commands need no window:\n{commands}")
