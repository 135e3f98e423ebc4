"""Running Windows programs, on Windows itself or under wine."""

import os
import subprocess
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from . import wine
from .product import ROOT
from .steps import Word, locked_python

NATIVE = os.name == "nt"
_LONGEST_STEP_SECONDS = 1800


def started() -> AbstractContextManager[None]:
    return nullcontext() if NATIVE else wine.started()


def python() -> Path:
    return locked_python() if NATIVE else wine.PYTHON


def path_of(path: Path) -> str:
    return str(path) if NATIVE else wine.windows_path(path)


def output(*words: Word) -> str:
    """What the program prints, on either stream. If it fails, that is shown and the build stops."""
    command, variables = (words, None) if NATIVE else wine.command(*words)
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,  # Python under wine cannot write to a redirected file
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=_LONGEST_STEP_SECONDS,
    )
    if done.returncode:
        print(done.stdout, flush=True)
        raise subprocess.CalledProcessError(done.returncode, words)
    return done.stdout


def run(*words: Word) -> None:
    print(output(*words), end="", flush=True)
