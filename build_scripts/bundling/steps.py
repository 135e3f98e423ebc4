"""The steps of a build that are the same on every system. Standard library only."""

import os
import shutil
import subprocess
import sys
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .contents import faults_in, missing_from
from .product import BUILD, DIST, LOCK, ROOT, SCRIPTS

Word = str | Path
Runner = Callable[..., object]

AWKWARD_NAME = "Zoë Müller é façade"
"""Every built app is tried from a folder with spaces and accents in its name."""
_LOCKED = ("--quiet", "--require-hashes", "--only-binary=:all:", "--requirement", LOCK)
_STARTED = time.monotonic()


def say(step: str) -> None:
    print(f"[{time.monotonic() - _STARTED:4.0f} s] {step}", flush=True)


def run(*words: Word, env: dict[str, str] | None = None) -> None:
    subprocess.run(words, check=True, cwd=ROOT, env=env)


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"The build failed: {fault}")


def build(main: Callable[[], list[Path]]) -> None:
    """Run a whole build, and name the files that it made."""
    DIST.mkdir(exist_ok=True)
    try:
        made = main()
    except subprocess.CalledProcessError as error:
        # Not the whole command, which can hold a password.
        sys.exit(f"The build failed: {Path(error.cmd[0]).name} ended with status {error.returncode}.")
    for path in made:
        say(f"Made {path.relative_to(ROOT)}, {path.stat().st_size / 2**20:.1f} MiB")


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def kept(folder: Path, recipe: str) -> Iterator[bool]:
    """Gives whether the folder has to be filled: not if that has once been done by the same recipe."""
    stamp = folder / "recipe.txt"
    outdated = not stamp.exists() or stamp.read_text(encoding="utf-8") != recipe
    if outdated:
        emptied(folder)
    yield outdated
    stamp.write_text(recipe, encoding="utf-8")


def install_debian_packages(*packages: str) -> None:
    require(shutil.which("apt-get"), "on Linux it needs Debian or Ubuntu.")
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}"]
    missing = [p for p in packages if subprocess.run([*query, p], capture_output=True).stdout != b"installed"]
    if missing:
        say(f"Installing {' '.join(missing)}")
        apt = [*["sudo"] * (os.geteuid() != 0), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *missing)


@contextmanager
def virtual_screen() -> Iterator[None]:
    """Windows that open meanwhile do so on a screen that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            os.environ["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            yield
        finally:
            screen.terminate()


def locked_python() -> Path:
    """A Python for this machine that has the lock file's packages and no others."""
    folder = BUILD / "python"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    with kept(folder, sys.version + LOCK.read_text(encoding="utf-8")) as outdated:
        if outdated:
            say("Installing the locked packages")
            venv.create(folder, with_pip=True)
            run(python, "-m", "pip", "install", "--no-compile", *_LOCKED)
    return python


def install_for(platform: str, target: Path, **variables: str) -> None:
    """Unpack the lock file's wheels for another system."""
    system = [f"--python-platform={platform}", "--python-version=3.11"]
    command = [locked_python(), "-m", "uv", "pip", "install", *_LOCKED, *system, "--target", target]
    run(*command, env={**os.environ, **variables})


def freeze(python: Path, work: Path, runner: Runner = run) -> Path:
    """Make the app's folder in `work`, and check what went into it."""
    say("Freezing")
    places = ["--distpath", emptied(work / "frozen"), "--workpath", emptied(work / "work")]
    runner(python, "-m", "PyInstaller", "--log-level=WARN", *places, SCRIPTS / "seedesk.spec")
    folder = work / "frozen/seedesk"
    faults = faults_in(folder) + missing_from(folder)
    require(not faults, "\n".join(faults))
    return folder


def self_test(program: Path, system: str, runner: Runner = run) -> None:
    say(f"Testing {program}")
    runner(program, "self-test", "--screenshot", BUILD / f"self-test-{system}.png")
