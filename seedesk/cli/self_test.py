import argparse
from functools import partial
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It works on made-up projects in a temporary folder, and leaves your settings alone."
    parser.add_argument("--screenshot", type=Path, metavar="OUT.png", help="save the window as it ends")


def run(arguments: argparse.Namespace) -> None:
    from seedesk.ui.self_test.running import self_test

    self_test(arguments.screenshot, partial(print, flush=True))
    print("The self-test passed, and no network connection was opened.")
