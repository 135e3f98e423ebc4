"""How the app describes itself to Windows and to macOS."""

from typing import Any

from .product import COPYRIGHT, OLDEST_MACOS, PUBLISHER, VERSION, four_numbers

BUNDLE_IDENTIFIER = "org.seedesk.Seedesk"
_PROJECT_TYPE = "org.seedesk.project"
_SPREADSHEET_TYPES = ["public.spreadsheet", "public.delimited-values-text"]


def version_resource(name: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info  # needs packages that only Windows has

    facts = {
        "ProductName": "Seedesk",
        "FileDescription": "Seedesk",
        "CompanyName": PUBLISHER,
        "LegalCopyright": COPYRIGHT,
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
    }
    english_in_unicode = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(four_numbers(VERSION), four_numbers(VERSION)),
        [
            info.StringFileInfo([english_in_unicode]),
            info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])]),
        ],
    )


def info_plist() -> dict[str, Any]:
    release = ".".join(map(str, four_numbers(VERSION)[:3]))
    return {
        "CFBundleShortVersionString": release,
        "CFBundleVersion": release,
        "NSHumanReadableCopyright": COPYRIGHT,
        "NSPrincipalClass": "NSApplication",
        "NSHighResolutionCapable": True,
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "LSApplicationCategoryType": "public.app-category.business",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Seedesk project",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [_PROJECT_TYPE],
            },
            {
                "CFBundleTypeName": "Spreadsheet",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
                "LSItemContentTypes": _SPREADSHEET_TYPES,
            },
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": _PROJECT_TYPE,
                "UTTypeDescription": "Seedesk project",
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeIconFile": "seedesk.icns",
                "UTTypeTagSpecification": {"public.filename-extension": ["seedesk"]},
            }
        ],
    }
