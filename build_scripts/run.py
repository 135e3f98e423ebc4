"""Sets Seedesk up in .venv from a fresh clone, with nothing but Python, and runs it.

python3 build_scripts/run.py            the window, on the example
python3 build_scripts/run.py test       the tests; further words go to pytest
python3 build_scripts/run.py setup X    only the set-up, with the extras X (such as lint,benchmark)
python3 build_scripts/run.py WORDS      seedesk WORDS
"""

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSIONS = ("3.14", "3.13", "3.12", "3.11")
"""What `requires-python` in pyproject.toml allows."""

# What Qt loads on Linux, with the Debian and Ubuntu package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    **{
        f"libxcb-{part[:-1]}.so.{part[-1]}": f"libxcb-{part}"
        for part in (
            "cursor0", "icccm4", "image0", "keysyms1", "randr0", "render0", "render-util0",
            "shape0", "shm0", "sync1", "util1", "xfixes0", "xkb1",
        )
    },
}  # fmt: skip


def loads(library):
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages():
    missing = [library for library in QT_LIBRARIES if not loads(library)]
    packages = [QT_LIBRARIES[library] for library in missing]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        packages.append("fonts-dejavu-core")
    if not importlib.util.find_spec("ensurepip"):
        packages.append("python3-venv")
    if not packages:
        return
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    print("Installing the system packages that Qt needs.", flush=True)
    if shutil.which("apt-get"):
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], check=True)
    elif shutil.which("dnf"):
        provided = [f"{library}()(64bit)" for library in missing]
        subprocess.run([*as_root, "dnf", "install", "-y", "dejavu-sans-fonts", *provided], check=True)
    else:
        sys.exit(f"Install what Debian calls {' '.join(packages)}, then run this again.")


def is_suitable(*python):
    """Whether this command starts a Python that Seedesk runs on."""
    ask = [*map(str, python), "-c", "import sys; print('%d.%d' % sys.version_info[:2])"]
    try:
        return subprocess.check_output(ask, stderr=subprocess.DEVNULL).decode().strip() in VERSIONS
    except (OSError, subprocess.CalledProcessError):
        return False


def suitable_python():
    """The command for another Python on this machine. Stops with advice if there is none."""
    commands = [["py", f"-{each}"] if os.name == "nt" else [f"python{each}"] for each in VERSIONS]
    for command in ([PYTHON], *commands, ["python3"], ["python"]):
        if is_suitable(*command):
            return command
    sys.exit(
        f"Seedesk needs a Python from {VERSIONS[-1]} to {VERSIONS[0]}, not {platform.python_version()}.\n"
        f"Install Python {VERSIONS[0]} from python.org or your package manager, then run this again. "
        "The two can stay side by side."
    )


def set_up(extras):
    if sys.platform == "linux":
        install_system_packages()
    if not is_suitable(PYTHON):  # not there yet, or left by a Python that could not install Qt
        venv.create(ENVIRONMENT, clear=True, with_pip=True)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{wanted[:16]}"
    if not stamp.exists():
        print("Installing Seedesk into .venv. This takes a minute or two, once.", flush=True)
        target = f".[{extras}]" if extras else "."
        subprocess.run(
            [PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT, check=True
        )
        stamp.touch()


def main(words):
    if ".".join(map(str, sys.version_info[:2])) not in VERSIONS:
        return subprocess.run([*suitable_python(), __file__, *words]).returncode
    if words[:1] == ["setup"]:
        set_up("".join(words[1:]))
        return 0
    if words[:1] == ["test"]:
        set_up("test")
        return subprocess.run([PYTHON, "-m", "pytest", *words[1:]], cwd=ROOT).returncode
    set_up("")
    return subprocess.run([PYTHON, "-m", "seedesk", *(words or ["--example"])]).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed; the lines above say why.")
