"""The menus: every command of the window, with its shortcut, in one list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from seedesk.ui import preferences
from seedesk.ui.imports import Imports
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.project_files import ProjectFiles
from seedesk.ui.session import Session
from seedesk.ui.theme import theme
from seedesk.ui.widgets.basics import literal

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    shortcut: Key | str = ""
    needs_project: bool = False


class Actions:
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        files: ProjectFiles,
        imports: Imports,
        show_help: Callable[[], object],
    ) -> None:
        self._window, self._session, self._files = window, session, files
        self._by_name: dict[str, QAction] = {}
        self._for_project: list[QAction] = []
        self._recent = QMenu("Open &recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        pages = [
            Command(
                title, title, partial(session.page_wanted.emit, title), f"Ctrl+{i + 1}", needs_project=i > 0
            )
            for i, title in enumerate(["Welcome", *PAGES])
        ]
        menus: dict[str, list[Command | QMenu | None]] = {
            "&File": [
                Command("import", "&Import a spreadsheet…", imports.choose_spreadsheet, "Ctrl+I"),
                Command("paste", "Import &pasted cells…", imports.paste, "Ctrl+Shift+V"),
                Command("new", "Start &without a history…", self._ask_to_start, Key.New),
                Command("open", "&Open a project…", files.choose_project, Key.Open),
                self._recent,
                Command("example", "Open the &example", files.open_example),
                Command("template", "Save a blank &template…", imports.save_template),
                None,
                Command("save", "&Save", files.save, Key.Save, True),
                Command("save_as", "Save &as…", files.save_as, "Ctrl+Shift+S", True),
                None,
                Command("quit", "&Quit", window.close, "Ctrl+Q"),
            ],
            "&Edit": [
                Command("undo", "&Undo", session.undo, Key.Undo),
                Command("redo", "&Redo", session.redo, Key.Redo),
                None,
                Command("columns", "Change &columns…", imports.change_columns, "", True),
                Command(
                    "review",
                    "Re&view the history…",
                    partial(imports.change_columns, True),
                    "",
                    True,
                ),
                Command("reload", "Re&load the spreadsheet", imports.reload, "Ctrl+R", True),
                Command("reload_from", "Reload from &another file…", imports.choose_reload, "", True),
            ],
            "&View": [*pages, None, self._appearance_menu()],
            "&Help": [
                Command("help", "&Manual", show_help, Key.HelpContents),
                Command("about", "&About Seedesk", self._show_about),
            ],
        }
        for title, entries in menus.items():
            menu = window.menuBar().addMenu(title)
            for entry in entries:
                if entry is None:
                    menu.addSeparator()
                elif isinstance(entry, QMenu):
                    menu.addMenu(entry)
                else:
                    menu.addAction(self._action(entry))
        self["quit"].setMenuRole(QAction.MenuRole.QuitRole)
        self["about"].setMenuRole(QAction.MenuRole.AboutRole)

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    def refresh(self) -> None:
        document = self._session.document
        for action in self._for_project:
            action.setEnabled(document is not None)
        steps = (document.undo_label, document.redo_label) if document else ("", "")
        for name, step in zip(("undo", "redo"), steps, strict=True):
            self[name].setText(f"&{name.capitalize()} {literal(step)}".strip())
            self[name].setEnabled(bool(step))

    def _action(self, command: Command) -> QAction:
        action = self._by_name[command.name] = QAction(command.text, self._window)
        if isinstance(command.shortcut, str):
            action.setShortcut(QKeySequence(command.shortcut))
        else:
            action.setShortcuts(command.shortcut)
        action.triggered.connect(lambda: command.run())
        if command.needs_project:
            self._for_project.append(action)
        return action

    def _ask_to_start(self) -> None:
        from seedesk.ui.starting import ask_to_start  # its fields load numpy

        ask_to_start(self._window, self._files)

    def _show_about(self) -> None:
        from seedesk.ui.about import show_about

        show_about(self._window)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(literal(path.name), partial(self._files.open_project, path))
        if self._recent.isEmpty():
            self._recent.addAction("No recent projects").setEnabled(False)

    def _appearance_menu(self) -> QMenu:
        def use(appearance: str) -> None:
            preferences.store("appearance", appearance)
            theme().use(appearance)

        menu = QMenu("&Appearance", self._window)
        group = QActionGroup(menu)
        for appearance, text in (("system", "Follow the &system"), ("light", "&Light"), ("dark", "&Dark")):
            action = self._by_name[appearance] = menu.addAction(text, partial(use, appearance))
            action.setCheckable(True)
            action.setChecked(appearance == theme().appearance)
            group.addAction(action)
        return menu
