"""The menus: every command of the window, with its shortcut, in one list."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from seedesk.ui import preferences
from seedesk.ui.about import About
from seedesk.ui.imports import Imports
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.project_files import ProjectFiles
from seedesk.ui.session import Session
from seedesk.ui.theme import theme
from seedesk.ui.widgets.basics import literal
from seedesk.ui.widgets.dialogs import open_dialog

Key = QKeySequence.StandardKey
_NEED_A_PROJECT = ("save", "save_as", "columns", "review", "reload", "reload_from", *PAGES)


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
        add, bar = self._add, window.menuBar()

        menu = bar.addMenu("&File")
        add(menu, "import", "&Import a spreadsheet…", imports.choose_spreadsheet, "Ctrl+I")
        add(menu, "paste", "Import &pasted cells…", imports.paste, "Ctrl+Shift+V")
        add(menu, "new", "Start &without a history…", self._ask_to_start, Key.New)
        add(menu, "open", "&Open a project…", files.choose_project, Key.Open)
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        add(menu, "example", "Open the &example", files.open_example)
        add(menu, "template", "Save a blank &template…", imports.save_template)
        menu.addSeparator()
        add(menu, "save", "&Save", files.save, Key.Save)
        add(menu, "save_as", "Save &as…", files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add(menu, "quit", "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

        menu = bar.addMenu("&Edit")
        add(menu, "undo", "&Undo", session.undo, Key.Undo)
        add(menu, "redo", "&Redo", session.redo, Key.Redo)
        menu.addSeparator()
        add(menu, "columns", "Change &columns…", imports.change_columns)
        add(menu, "review", "Re&view the history…", partial(imports.change_columns, True))
        add(menu, "reload", "Re&load the spreadsheet", imports.reload, "Ctrl+R")
        add(menu, "reload_from", "Reload from &another file…", imports.choose_reload)

        menu = bar.addMenu("&View")
        for number, title in enumerate(["Welcome", *PAGES], 1):
            add(menu, title, title, partial(session.go_to, title), f"Ctrl+{number}")
        menu.addSeparator()
        menu, group = menu.addMenu("&Appearance"), QActionGroup(window)
        for name, text in (("system", "Follow the &system"), ("light", "&Light"), ("dark", "&Dark")):
            action = group.addAction(add(menu, name, text, partial(_use_appearance, name)))
            action.setCheckable(True)
            action.setChecked(name == theme().appearance)

        menu = bar.addMenu("&Help")
        add(menu, "help", "&Manual", show_help, Key.HelpContents)
        add(menu, "about", "&About Seedesk", lambda: open_dialog(About(window)))
        self["about"].setMenuRole(QAction.MenuRole.AboutRole)

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    def refresh(self) -> None:
        document = self._session.document
        for name in _NEED_A_PROJECT:
            self[name].setEnabled(document is not None)
        steps = (document.undo_label, document.redo_label) if document else ("", "")
        for name, step in zip(("undo", "redo"), steps, strict=True):
            self[name].setText(f"&{name.capitalize()} {literal(step)}".strip())
            self[name].setEnabled(bool(step))

    def _add(
        self, menu: QMenu, name: str, text: str, run: Callable[[], object], keys: Key | str = ""
    ) -> QAction:
        action = self._by_name[name] = QAction(text, self._window)
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
        action.triggered.connect(lambda: run())
        menu.addAction(action)
        return action

    def _ask_to_start(self) -> None:
        from seedesk.ui.starting import ask_to_start  # its fields load numpy

        ask_to_start(self._window, self._files)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(literal(path.name), partial(self._files.open_project, path))
        if self._recent.isEmpty():
            self._recent.addAction("No recent projects").setEnabled(False)


def _use_appearance(appearance: str) -> None:
    preferences.store("appearance", appearance)
    theme().use(appearance)
