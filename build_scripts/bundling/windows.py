"""Running Windows programs, on Windows itself or under wine."""

import os
import subprocess
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from . import wine
from .product import ROOT
from .steps import Word, locked_python

NATIVE = os.name == "nt"


def started() -> AbstractContextManager[None]:
    return nullcontext() if NATIVE else wine.started()


def python() -> Path:
    return locked_python() if NATIVE else wine.PYTHON


def path_of(path: Path) -> str:
    return str(path) if NATIVE else wine.windows_path(path)


def call(*words: Word) -> subprocess.CompletedProcess[str]:
    if NATIVE:
        return subprocess.run(
            words,
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    return wine.call(*words)


def run(*words: Word) -> None:
    done = call(*words)
    print(done.stdout, end="", flush=True)
    if done.returncode:
        raise subprocess.CalledProcessError(done.returncode, words)
