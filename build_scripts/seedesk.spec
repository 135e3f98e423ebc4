# The app as a folder, for all three systems. The build_*.py commands run it.
import os
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
from bundling.contents import UNUSED_MODULES, is_wanted, own_modules
from bundling.descriptions import BUNDLE_IDENTIFIER, info_plist, version_resource
from bundling.icons import write_icon, write_side_picture
from bundling.notices import write_notices
from bundling.product import CONTENTS, DATA, ROOT, SCRIPTS, WINDOWED

work = Path(workpath)

found = Analysis(
    [str(ROOT / "seedesk/__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=own_modules(),
    excludes=UNUSED_MODULES,
    datas=[
        (str(ROOT / "resources"), f"{DATA}/resources"),
        (str(ROOT / "docs"), f"{DATA}/docs"),
        (str(ROOT / "LICENSE"), DATA),
    ],
)
files = [entry for entry in found.binaries + found.datas if is_wanted(entry[0], entry[1])]
sources = [source for _, source, _ in files + found.pure + found.scripts]
for notice in write_notices(sources, work / "licences"):
    files.append((f"{DATA}/resources/licences/{notice.name}", str(notice), "DATA"))
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(
        modules, found.scripts, name=name, exclude_binaries=True, contents_directory=CONTENTS, upx=False, **options
    )


if sys.platform == "win32":
    icon = str(write_icon(work / "seedesk.ico"))
    write_side_picture(work / "side.bmp")
    programs = [
        program(name, console=console, icon=icon, version=version_resource(name))
        for name, console in (("seedesk", True), (WINDOWED, False))
    ]
elif sys.platform == "darwin":
    identity = os.environ.get("SEEDESK_SIGNING_IDENTITY") or None
    entitlements = str(SCRIPTS / "macos/entitlements.plist")
    programs = [program("seedesk", console=False, codesign_identity=identity, entitlements_file=entitlements)]
else:
    programs = [program("seedesk")]

folder = COLLECT(*programs, files, name="seedesk", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Seedesk.app",
        icon=str(write_icon(work / "seedesk.icns")),
        bundle_identifier=BUNDLE_IDENTIFIER,
        info_plist=info_plist(),
    )
