"""What goes into the app and what must not."""

import re
from pathlib import Path, PurePath

from .product import CONTENTS, DATA, ROOT

# Each is under the LGPL. Qt's wheel also holds GPL-only modules, so none is let in unnamed.
QT_MODULES = {
    "Core", "Gui", "Widgets", "Svg", "Test",
    "OpenGL", "OpenGLWidgets",  # pyqtgraph imports them
    "DBus", "XcbQpa", "WaylandClient",
}  # fmt: skip
_QT_MODULE = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w*)")
_QT_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/[^/]+/(?:lib)?([\w-]+)")
_QT_PLUGINS = {
    "qwindows", "qcocoa", "qxcb", "qoffscreen", "qjpeg", "qsvg", "qsvgicon",
    "qwayland", "xdg-shell", "adwaita", "bradient", "qxdgdesktopportal",
    "composeplatforminputcontextplugin", "ibusplatforminputcontextplugin",
}  # fmt: skip

UNUSED_MODULES = [
    # With these gone, nothing in the app can make an encrypted connection, or any through Qt.
    "ssl", "_ssl", "_hashlib", "PySide6.QtNetwork",
    "readline",  # under the GPL
    "tkinter", "curses", "sqlite3", "pydoc_data", "setuptools", "pkg_resources", "pip", "PIL",
    "PySide6.QtDBus", "pyqtgraph.opengl", "pyqtgraph.examples",
]  # fmt: skip
_UNUSED_FILES = re.compile(
    r"opengl32sw|pyside6qml|PySide6/(Qt/)?(translations|qml)/"
    r"|sklearn/datasets/|/tests/|\.(pyi|pyx|pxd|pxi|tp|lib|h|cpp)$"
    # Parts of Windows itself, for which wine is given stand-ins.
    r"|(^|/)(ucrtbase|api-ms-win-.*|icu\w*|bcryptprimitives)\.dll$",
    re.IGNORECASE,
)
# What a Linux desktop can lack. The rest, such as fontconfig and glib, has to match the user's own system.
_RARE_ON_LINUX = re.compile(
    r"lib(python|ffi|bz2|lzma|mpdec|xcb-(cursor|icccm|image|keysyms|render-util|util))[\d.]*\.so"
)
_WINE_MARK = re.compile(rb"Wine (builtin|placeholder) DLL")


def own_modules() -> list[str]:
    """All of them, since commands, pages and methods are imported by name."""
    files = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "seedesk").rglob("*.py"))
    return sorted(".".join(file.parts) for file in files if not file.name.startswith("__"))


def is_from_linux(source: str) -> bool:
    return source.startswith(("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"))


def is_wanted(name: str, source: str = "") -> bool:
    """`name` is the file's path in the app, and `source` where it is taken from."""
    name = name.replace("\\", "/")
    if plugin := _QT_PLUGIN.search(name):
        return plugin[1] in _QT_PLUGINS
    if is_from_linux(source) and PurePath(name).name.startswith("lib"):
        return bool(_RARE_ON_LINUX.match(name))
    return set(_QT_MODULE.findall(name)) <= QT_MODULES and not _UNUSED_FILES.search(name)


def faults_in(app: Path) -> list[str]:
    """Looks at the finished folder, whatever put the files there."""
    faults = []
    for path in sorted(path for path in app.rglob("*") if path.is_file()):
        name = path.relative_to(app).as_posix()
        with path.open("rb") as file:
            if _WINE_MARK.search(file.read(256)):
                faults.append(f"{name} is part of wine.")
        if not is_wanted(name):
            faults.append(f"{name} must not ship: see bundling/contents.py.")
    return faults


def missing_from(app: Path) -> list[str]:
    """The resources and pages of the manual that the finished folder lacks."""
    names = (
        path.relative_to(ROOT) for folder in ("resources", "docs") for path in (ROOT / folder).rglob("*.*")
    )
    return [f"{name.as_posix()} is missing." for name in names if not (app / CONTENTS / DATA / name).exists()]
