"""Makes the Windows installer from a folder."""

import os
import shutil
from pathlib import Path

from .product import COPYRIGHT, PUBLISHER, SCRIPTS, VERSION, WINDOWED, four_numbers
from .steps import require, run


def makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    require(found, "it needs NSIS 3: winget install NSIS.NSIS")
    return str(found)


def make_installer(app: Path, pictures: Path, output: Path) -> Path:
    """`pictures` is the folder in which the spec drew them."""
    script = pictures / "removals.nsh"
    script.write_text(removals(app), encoding="utf-8-sig")
    defined = {
        # NSIS for Windows has only the 32-bit kind, which a 64-bit wine cannot run.
        "TARGET": "x86-unicode" if os.name == "nt" else "amd64-unicode",
        "FILES": app / "*",
        "KILOBYTES": sum(path.stat().st_size for path in app.rglob("*")) // 1024,
        "REMOVALS": script,
        "ICON": pictures / "seedesk.ico",
        "PICTURE": pictures / "side.bmp",
        "OUTPUT": output,
        "VERSION": VERSION,
        "FOUR_NUMBERS": ".".join(map(str, four_numbers(VERSION))),
        "WINDOWED": WINDOWED,
        "PUBLISHER": PUBLISHER,
        "COPYRIGHT": COPYRIGHT,
    }
    definitions = [f"-D{name}={value}" for name, value in defined.items()]
    run(makensis(), "-V2", "-WX", *definitions, SCRIPTS / "windows/installer.nsi")
    return output


def removals(app: Path) -> str:
    """The uninstaller's lines: what is in a folder comes before the folder."""
    lines = []
    for path in sorted(app.rglob("*"), reverse=True):
        name = "\\".join(path.relative_to(app).parts).replace("$", "$$")
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(lines)
