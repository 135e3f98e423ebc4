"""Builds and tests the disk image for this Mac's processor: python3 build_scripts/build_macos.py

On any other system it checks the locked Mac libraries, for both processors, and builds nothing.
docs/development/building.md names the variables that turn on signing and notarisation.
"""

import json
import os
import platform
import subprocess
import sys
from pathlib import Path

from bundling.product import BUILD, DIST, OLDEST_MACOS, SCRIPTS, VERSION
from bundling.steps import (
    AWKWARD_NAME,
    build,
    emptied,
    freeze,
    install_for,
    locked_python,
    require,
    run,
    say,
    self_test,
)

WORK = BUILD / "macos"
PLATFORMS = {"arm64": "aarch64-apple-darwin", "x86_64": "x86_64-apple-darwin"}
NOTARY_OPTIONS = {
    "--apple-id": "SEEDESK_APPLE_ID",
    "--team-id": "SEEDESK_APPLE_TEAM",
    "--password": "SEEDESK_APPLE_PASSWORD",
}


def main() -> list[Path]:
    identity = os.environ.get("SEEDESK_SIGNING_IDENTITY")
    notary = {option: os.environ.get(variable, "") for option, variable in NOTARY_OPTIONS.items()}
    require(
        not any(notary.values()) or (identity and all(notary.values())),
        f"notarising needs SEEDESK_SIGNING_IDENTITY and all of {', '.join(NOTARY_OPTIONS.values())}.",
    )
    app = freeze(locked_python(), WORK).with_name("Seedesk.app")
    check_binaries(app, platform.machine())

    say("Making the disk image")
    image = DIST / f"Seedesk-{VERSION}-macos-{platform.machine()}.dmg"
    image.unlink(missing_ok=True)
    settings = ["-s", SCRIPTS / "macos/disk_image.py", "-D", f"app={app}"]
    run(locked_python(), "-m", "dmgbuild", *settings, "Seedesk", image)
    if identity:
        run("codesign", "--sign", identity, "--timestamp", image)
    if all(notary.values()):
        notarise(image, [word for pair in notary.items() for word in pair])

    installed = drag_out(image)
    run("codesign", "--verify", "--deep", "--strict", installed)
    self_test(installed / "Contents/MacOS/seedesk", "macos")
    return [image]


def notarise(image: Path, credentials: list[str]) -> None:
    say("Waiting for Apple's notary")
    submit = ["xcrun", "notarytool", "submit", image, *credentials, "--wait", "--output-format", "json"]
    verdict = json.loads(subprocess.check_output(submit))
    require(verdict["status"] == "Accepted", f"Apple refused it: see xcrun notarytool log {verdict['id']}")
    run("xcrun", "stapler", "staple", image)


def drag_out(image: Path) -> Path:
    volume, installed = emptied(WORK / "volume"), emptied(WORK / AWKWARD_NAME) / "Seedesk.app"
    run("hdiutil", "attach", "-quiet", "-readonly", "-nobrowse", "-mountpoint", volume, image)
    try:
        run("ditto", volume / installed.name, installed)
    finally:
        run("hdiutil", "detach", "-quiet", "-force", volume)
    return installed


def check_binaries(folder: Path, architecture: str) -> None:
    command = [locked_python(), "-m", "bundling.mac_binaries", folder, architecture]
    subprocess.run(command, cwd=SCRIPTS, check=True)


def check_from_elsewhere() -> list[Path]:
    for architecture, name in PLATFORMS.items():
        install_for(name, emptied(WORK / architecture), MACOSX_DEPLOYMENT_TARGET=OLDEST_MACOS)
        check_binaries(WORK / architecture, architecture)
    say(f"The locked libraries suit macOS {OLDEST_MACOS}. The app itself can be built only on a Mac.")
    return []


if __name__ == "__main__":
    build(main if sys.platform == "darwin" else check_from_elsewhere)
