"""A Windows to build and test on, made of Debian's wine and conda-forge's Python for Windows."""

import os
import re
import shutil
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .product import BUILD, LOCK
from .steps import Word, install_debian_packages, install_for, kept, require, run, say, virtual_screen

_HOME = BUILD / "wine"
PYTHON = _HOME / "python/python.exe"
_PREFIX = _HOME / "prefix"
_WINE, _SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"
_MINGW = "x86_64-w64-mingw32"
_PYTHON_VERSION = "3.11"  # later ones need a newer wine than Debian 12's
_ICU_VERSION = "78"
_VARIABLES = {
    "WINEPREFIX": str(_PREFIX),
    "WINEARCH": "win64",
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",
    # No prompts to download Mono or Gecko, no entries in the host's menu, and no debugger to hang in.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
}


@contextmanager
def started() -> Iterator[None]:
    """Sets wine up if need be, on a screen of its own, and stops both at the end."""
    require(shutil.which("micromamba"), "it needs micromamba, to fetch Python for Windows from conda-forge.")
    install_debian_packages(
        "wine", "wine64", "nsis", "binutils-mingw-w64-x86-64", "xvfb", "fonts-dejavu-core"
    )
    os.environ.update(_VARIABLES)
    with virtual_screen():
        try:
            recipe = "".join(file.read_text(encoding="utf-8") for file in (Path(__file__), LOCK))
            with kept(_HOME, recipe) as outdated:
                if outdated:
                    _set_up()
            yield
        finally:
            subprocess.run([_SERVER, "--kill"])  # only the programs of this prefix


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def command(program: Word, *words: Word) -> tuple[list[str], dict[str, str]]:
    """The words and the variables with which wine runs a Windows program."""
    # Only the build's Python may see its libraries: the built app has to bring its own.
    libraries = {"WINEPATH": windows_path(PYTHON.parent / "Library/bin")} if program == PYTHON else {}
    translated = [windows_path(word) if isinstance(word, Path) else word for word in (program, *words)]
    return [_WINE, *translated], {**os.environ, **libraries}


def _set_up() -> None:
    say("Setting up wine and Python for Windows")
    _from_conda_forge(f"python={_PYTHON_VERSION}", PYTHON.parent)
    for misplaced in ("lib", "bin"):  # laid out for Linux, and to wine lib is the same folder as Lib
        shutil.rmtree(PYTHON.parent / misplaced, ignore_errors=True)
    install_for("x86_64-pc-windows-msvc", PYTHON.parent / "Lib/site-packages")
    run(_WINE, "wineboot", "--init")
    run(_WINE, "winecfg", "-v", "win10")
    # As every Windows user has: a PATH of their own, which the installer must keep, and a font for windows.
    _register("Environment", "Path", "REG_EXPAND_SZ", r"%USERPROFILE%\AppData\Local\Microsoft\WindowsApps;")
    font = struct.pack("<5l8x64s", -12, 0, 0, 0, 400, "DejaVu Sans".encode("utf-16-le"))  # a LOGFONTW
    for use in ("MessageFont", "MenuFont"):
        _register(r"Control Panel\Desktop\WindowMetrics", use, "REG_BINARY", font.hex())
    run(_SERVER, "--wait")
    _add_what_windows_has()


def _register(key: str, name: str, kind: str, value: str) -> None:
    run(_WINE, "reg", "add", rf"HKCU\{key}", "/v", name, "/t", kind, "/d", value, "/f")


def _add_what_windows_has() -> None:
    """Three libraries that wine 8 lacks, or has only in part. They stay in the prefix and never ship."""
    system = _PREFIX / "drive_c/windows/system32"
    _from_conda_forge(f"icu={_ICU_VERSION}", _HOME / "icu")
    icu = [_HOME / f"icu/Library/bin/icu{part}{_ICU_VERSION}.dll" for part in ("uc", "dt")]
    for library in (PYTHON.parent / "ucrtbase.dll", *icu):
        (system / library.name).unlink(missing_ok=True)
        shutil.copy(library, system)
    # Windows's ICU has no version in the names of its functions.
    qt = (PYTHON.parent / "Lib/site-packages/PySide6/Qt6Core.dll").read_bytes()
    names = {name.decode() for name in re.findall(rb"(?:ucnv|UCNV)_\w+(?=\0)", qt)}
    _forward(system / "icuuc.dll", {name: f"icuuc{_ICU_VERSION}.{name}_{_ICU_VERSION}" for name in names})
    _forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})


def _forward(library: Path, functions: dict[str, str]) -> None:
    """Write a DLL with no code, whose functions are other libraries'."""
    exports, nothing = _HOME / "exports.def", _HOME / "nothing.o"
    lines = [f"LIBRARY {library.name}", "EXPORTS", *(f"{name} = {to}" for name, to in functions.items())]
    exports.write_text("\n".join(lines) + "\n")
    run(f"{_MINGW}-as", os.devnull, "-o", nothing)
    run(f"{_MINGW}-ld", "--shared", "--entry=0", "-o", library, nothing, exports)


def _from_conda_forge(package: str, folder: Path) -> None:
    channel = ["--override-channels", "--channel=conda-forge", "--platform=win-64"]
    run("micromamba", "create", "--quiet", "--yes", *channel, "--prefix", folder, package)
