"""The menu bar, which holds every shortcut."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QGridLayout, QLabel, QLayout, QMenu, QMenuBar

from tallyroom.desktop.look.language import LANGUAGES
from tallyroom.desktop.look.parts import fresh_menu
from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import STRETCH, button, column, label, picture, row
from tallyroom.desktop.shell.preferences import prefer, preference

if TYPE_CHECKING:
    from tallyroom.desktop.window import Window

Key = QKeySequence.StandardKey


class Menus(QMenuBar):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._with_keys: list[QAction] = []
        self._file(self.addMenu(self.tr("&File")))
        self._edit(self.addMenu(self.tr("&Edit")))
        self._view(self.addMenu(self.tr("&View")))
        self._tools(self.addMenu(self.tr("&Tools")))
        helping = self.addMenu(self.tr("&Help"))
        self._add(helping, self.tr("Keyboard shortcuts"), self._show_keys, "Ctrl+/")
        self._add(helping, self.tr("About Tallyroom"), self._show_about).setMenuRole(QAction.MenuRole.AboutRole)

    def _add(self, menu: QMenu, text: str, action: Callable[[], object], keys: str | Key = "") -> QAction:
        added = menu.addAction(text, lambda: action())
        if keys:
            added.setShortcut(QKeySequence(keys))
            self._with_keys.append(added)
        return added

    def _file(self, menu: QMenu) -> None:
        window, importer = self._window, self._window.importer
        self._add(menu, self.tr("New conversation"), window.start_afresh, Key.New)
        menu.addSeparator()
        self._add(menu, self.tr("Add files…"), importer.choose_files, Key.Open)
        self._add(menu, self.tr("Add a folder…"), importer.choose_folder, "Ctrl+Shift+O")
        self._add(menu, self.tr("Add cells from the clipboard"), importer.paste, "Ctrl+Shift+V")
        self._add(menu, self.tr("Connect a database…"), importer.connect_database)
        menu.addSeparator()
        page = window.page
        self._add(menu, self.tr("Export the conversation…"), lambda: page.managing.export(page.conversation), "Ctrl+E")
        menu.addSeparator()
        menu.addMenu(fresh_menu(self, window.workspaces.fill, self.tr("Workspace")))
        menu.addSeparator()
        self._add(menu, self.tr("Quit"), lambda: window.window().close(), "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _edit(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, self.tr("Copy"), self._copy, Key.Copy)
        self._add(menu, self.tr("Paste"), self._paste, Key.Paste)
        menu.addSeparator()
        self._add(menu, self.tr("Type a question"), window.focus_question, "Ctrl+L")
        self._add(menu, self.tr("Find"), window.focus_search, Key.Find)
        self._add(menu, self.tr("Stop the answer"), window.page.stop, "Esc")

    def _view(self, menu: QMenu) -> None:
        window = self._window
        pages = {
            "conversation": self.tr("Conversation"),
            "data": self.tr("Data"),
            "dashboards": self.tr("Dashboards"),
            "privacy": self.tr("Privacy"),
        }
        for number, (name, title) in enumerate(pages.items(), 1):
            self._add(menu, title, partial(window.show_page, name), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, self.tr("Show or hide the sidebar"), window.toggle_sidebar, "Ctrl+B")
        looks = {"": self.tr("As the system"), "light": self.tr("Light"), "dark": self.tr("Dark")}
        self._choices(menu.addMenu(self.tr("Appearance")), "appearance", looks, theme().prefer)
        languages = {"": self.tr("As the system"), **LANGUAGES}
        self._choices(menu.addMenu(self.tr("Language")), "language", languages, lambda _: window.reopen())

    def _tools(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, self.tr("Glossary and examples…"), window.show_glossary, "Ctrl+G")
        self._add(menu, self.tr("Make a table from documents…"), window.importer.extract)
        menu.addSeparator()
        self._add(menu, self.tr("Your own tools…"), window.show_tools)
        self._add(menu, self.tr("Choose a model…"), window.models.show_dialog)

    def _choices(self, menu: QMenu, name: str, options: dict[str, str], apply: Callable[[str], object]) -> None:
        def choose(value: str) -> None:
            if value != preference(name):
                prefer(name, value)
                apply(value)

        group, current = QActionGroup(menu), preference(name)
        for value, text in options.items():
            action = group.addAction(self._add(menu, text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == current)

    def _copy(self) -> None:
        focused = QApplication.focusWidget()
        if isinstance(focused, QLabel) and focused.hasSelectedText():
            QApplication.clipboard().setText(focused.selectedText().replace("\u2029", "\n"))
        else:
            getattr(focused, "copy", lambda: None)()

    def _paste(self) -> None:
        getattr(QApplication.focusWidget(), "paste", self._window.page.composer.box.paste)()

    def _show_keys(self) -> None:
        native = QKeySequence.SequenceFormat.NativeText
        keys = [(each.text().rstrip("…"), each.shortcut().toString(native)) for each in self._with_keys]
        keys += [
            (text, QKeySequence(key).toString(native))
            for text, key in (
                (self.tr("Start a new line in a question"), "Shift+Return"),
                (self.tr("Recall an earlier question"), "Up"),
                (self.tr("Take a completion"), "Tab"),
                (self.tr("Run the SQL being edited"), "Ctrl+Return"),
                (self.tr("Rename a listed conversation"), "F2"),
            )
        ]
        grid, height = QGridLayout(), (len(keys) + 1) // 2
        grid.setHorizontalSpacing(28)
        grid.setColumnMinimumWidth(1, 130)
        grid.setVerticalSpacing(9)
        for number, (text, key) in enumerate(keys):
            grid.addWidget(label(text, wrap=False), number % height, number // height * 2)
            grid.addWidget(label(key, "muted", wrap=False), number % height, number // height * 2 + 1)
        self._tell(self.tr("Keyboard shortcuts"), grid)

    def _show_about(self) -> None:
        from importlib.metadata import version

        words = column(
            label(self.tr("Version {}").format(version("tallyroom")), "strong"),
            label(self.tr("Ask your data questions, on a model that runs on this computer."), "muted", wrap=False),
            label(self.tr("Built with Qt for Python (LGPL), DuckDB and llama.cpp."), "small"),
        )
        self._tell("Tallyroom", row(picture("tallyroom", 64), words, gap=18))

    def _tell(self, title: str, content: QLayout) -> None:
        dialog = QDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(title)
        close = row(STRETCH, button(self.tr("Close"), dialog.accept))
        dialog.setLayout(column(label(title, "title"), content, close, gap=16, margins=(24, 20, 24, 18)))
        dialog.setFocus()
        dialog.open()
