"""The builds' rules. Each build also tests what it made."""

import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
import python_calamine
import sklearn
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import seedesk
from build_scripts.bundling import contents, product
from build_scripts.bundling.descriptions import info_plist
from build_scripts.bundling.installer import removals
from build_scripts.bundling.notices import rust_parts, write_notices
from build_scripts.bundling.steps import kept
from seedesk.common.files import PROJECT_ENDING


def write(folder, name, content=b""):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


def test_the_lock_satisfies_the_project_with_hashes_and_no_address():
    project = tomllib.loads((product.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lock = product.LOCK.read_text(encoding="utf-8")
    pins = re.findall(r"^([\w-]+)==(\S+).*\n +--hash=sha256:", lock, re.MULTILINE)
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["bundle"]):
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions, f"lock again, by the command at the top of {product.LOCK.name}"
        assert all(version in wanted.specifier for version in versions)
    assert "://" not in lock


def test_a_packages_notice_covers_the_code_that_it_took_over(tmp_path):
    written = write_notices([python_calamine.__file__, sklearn.__file__], tmp_path)
    notices = {path.name.split()[0]: path.read_text(encoding="utf-8") for path in written}
    assert "The LIBLINEAR Project" in notices["scikit-learn"]
    assert re.search(r"^quick-xml [\d.]+, by .+: MIT$", notices["python-calamine"], re.MULTILINE)


def test_a_build_fails_on_a_rust_library_whose_licence_does_not_ship(tmp_path):
    part = {"name": "odd", "version": "1", "purl": "pkg:cargo/odd@1"}
    part["licenses"] = [{"expression": "(MIT OR Apache-2.0) AND MPL-2.0"}]
    write(tmp_path, "bill.json", json.dumps({"components": [part]}).encode())
    with pytest.raises(SystemExit, match=r"MPL-2\.0"):
        rust_parts(tmp_path / "bill.json")


def test_qts_notices_are_whole_and_point_only_to_what_ships():
    texts = {path.stem: path.read_text("utf-8") for path in (product.ROOT / "resources/licences").iterdir()}
    pinned = re.findall(r"^pyside6-essentials==(\S+)", product.LOCK.read_text("utf-8"), re.MULTILINE)[0]
    assert f"version {pinned}" in texts["Qt"] and "pyproject" not in texts["Qt"]
    assert all(holder in texts["Qt-parts"] for holder in ("Behdad Esfahbod", "University of Cambridge"))
    named = re.findall(r"^.+: .+\. (\S+)$", texts["Qt-parts"].split("-" * 79)[0], re.MULTILINE)
    assert {"Zlib", "MIT"} <= set(named) <= set(texts)


def test_the_version_has_one_source():
    assert seedesk.__version__ == product.VERSION
    assert [product.four_numbers(each) for each in ("1.2.3", "2.0rc1", "1.4.0.dev2")] == [
        (1, 2, 3, 0),
        (2, 0, 0, 0),
        (1, 4, 0, 0),
    ]


def test_modules_that_are_imported_by_name_are_collected():
    by_name = {"seedesk.cli.self_test", "seedesk.learners.tree", "seedesk.ui.pages.plan.page"}
    assert by_name <= set(contents.own_modules())


@pytest.mark.parametrize(
    "name",
    [
        "PySide6/Qt6VirtualKeyboard.dll",
        "PySide6/Qt/lib/libQt6WaylandCompositor.so.6",
        "PySide6/Qt/lib/QtQuickTimeline.framework/Versions/A/QtQuickTimeline",
        "PySide6/QtNetwork.pyd",
        "PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so",
        "ICUUC.dll",
    ],
)
def test_a_build_fails_on_what_must_not_ship(tmp_path, name):
    for each in (
        name,
        "PySide6/Qt6Core.dll",
        "PySide6/Qt/lib/libicuuc.so.73",
        "PySide6/plugins/platforms/qwindows.dll",
    ):
        write(tmp_path, each)
    assert [fault.split()[0] for fault in contents.faults_in(tmp_path)] == [name]


def test_a_build_fails_without_a_resource_or_a_page_of_the_manual(tmp_path):
    data = tmp_path / product.CONTENTS / product.DATA
    for folder in ("resources", "docs"):
        shutil.copytree(product.ROOT / folder, data / folder)
    (data / "resources/layouts/jira.toml").unlink()
    assert contents.missing_from(tmp_path) == ["resources/layouts/jira.toml is missing."]


def test_a_part_of_wine_is_known_by_its_content(tmp_path):
    write(tmp_path, "msvcp140.dll", b"MZ".ljust(64, b"\0") + b"Wine builtin DLL")
    assert contents.faults_in(tmp_path) == ["msvcp140.dll is part of wine."]


def test_of_linuxs_libraries_only_those_that_a_desktop_can_lack_ship():
    names = ["libxcb-cursor.so.0", "libfontconfig.so.1", "libstdc++.so.6", "libpython3.11.so.1.0"]
    assert [contents.is_wanted(name, f"/usr/lib/{name}") for name in names] == [True, False, False, True]


def test_the_uninstaller_names_each_file_and_then_its_folder(tmp_path):
    write(tmp_path, "files/a$b.dll")
    assert removals(tmp_path).splitlines() == [r'Delete "$INSTDIR\files\a$$b.dll"', r'RMDir "$INSTDIR\files"']


def test_a_set_up_is_kept_only_if_it_finished_by_the_same_recipe(tmp_path):
    def outdated(recipe):
        with kept(tmp_path / "tools", recipe) as answer:
            return answer

    with pytest.raises(KeyboardInterrupt), kept(tmp_path / "tools", "a"):
        raise KeyboardInterrupt
    assert [outdated(recipe) for recipe in "aab"] == [True, False, True]


def test_macos_is_told_that_projects_are_ours():
    described = plistlib.loads(plistlib.dumps(info_plist()))
    (kind,) = described["UTExportedTypeDeclarations"]
    assert kind["UTTypeTagSpecification"]["public.filename-extension"] == [PROJECT_ENDING[1:]]
    assert described["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [kind["UTTypeIdentifier"]]
    assert plistlib.loads((product.SCRIPTS / "macos/entitlements.plist").read_bytes())


@pytest.mark.skipif(sys.platform != "linux", reason="a Linux desktop's files")
@pytest.mark.parametrize("other_seedesk", [False, True])
def test_the_desktop_entry_is_added_and_removed(tmp_path, other_seedesk):
    app, home = shutil.copytree(product.SCRIPTS / "linux", tmp_path / "Zoë $100%"), tmp_path / "home"
    write(app, "seedesk", b"ours")
    write(app, "seedesk.svg")
    if other_seedesk:
        write(home, ".local/bin/seedesk", b"pip's")
    entry, command = home / ".local/share/applications/seedesk.desktop", home / ".local/bin/seedesk"
    variables = {"HOME": str(home), "PATH": os.environ["PATH"]}

    subprocess.run([app / "add-to-desktop.sh"], env=variables, check=True)
    assert rf'Exec="{tmp_path}/Zoë \\$100%%/seedesk" %f' in entry.read_text(encoding="utf-8").splitlines()
    assert command.read_bytes() == (b"pip's" if other_seedesk else b"ours")
    subprocess.run([app / "add-to-desktop.sh", "--remove"], env=variables, check=True)
    assert (entry.exists(), command.exists()) == (False, other_seedesk)
