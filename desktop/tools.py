"""The list of tools with their switches."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.parts import badge
from tallyroom.desktop.look.widgets import STRETCH, OneLine, Tabs, button, clear, column, label, panel, row, scrolling
from tallyroom.desktop.session import Session
from tallyroom.engine.tools.own import KEYWORDS, OwnTool, Tools
from tallyroom.models.job import Job

Listing = tuple[tuple[OwnTool, ...], tuple[tuple[str, str], ...]]


class ToolsDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Tools"))
        self.resize(680, 620)
        self._session, self._tools = session, Tools()
        self._own, self._built_in = column(margins=(0, 0, 4, 0)), column(margins=(0, 0, 4, 0))
        tabs = Tabs()
        tabs.add("own", self.tr("Yours, and examples"), partial(scrolling, self._own))
        tabs.add("built in", self.tr("Built in"), partial(scrolling, self._built_in))
        # Both are built now, since each is filled before it is seen.
        tabs.open("built in")
        tabs.open("own")
        about = self.tr("Tallyroom picks a tool when a question needs one. To choose it yourself, type / and its name.")
        top = column(label(self.tr("Tools"), "title"), label(about, "muted"), gap=6)
        footer = row(
            button(self.tr("Open my tools folder"), self._open_folder, image="folder"),
            button(self.tr("Look again"), self._load, image="refresh"),
            STRETCH,
            button(self.tr("Close"), self.reject),
        )
        self.setLayout(column(top, tabs, footer, gap=16, margins=(24, 20, 24, 18), grow=1))
        self.setFocus()
        self._load()

    def done(self, result: int) -> None:
        self.setFocus()  # a setting that is being typed is saved as it loses the focus
        super().done(result)

    def _load(self) -> None:
        tools = self._tools
        self._session.bridge.run(self, lambda job: (tools.all(), tools.commands()), self._show, lane="records")

    def _show(self, listing: Listing) -> None:
        own, commands = listing
        clear(self._own)
        clear(self._built_in)
        for tool in own:
            self._own.addWidget(_Card(tool, self._tools, self._session))
        names = {f"/{tool.name}" for tool in own if tool.enabled}
        for name, purpose in commands:
            if name not in names:
                words = column(label(name, "strong"), label(translated(purpose), "small"), gap=2, margins=(2, 3, 2, 3))
                self._built_in.addLayout(words)
        self._own.addStretch(1)
        self._built_in.addStretch(1)

    def _open_folder(self) -> None:
        folder = self._tools.folder
        self._session.bridge.run(
            self,
            lambda job: folder.mkdir(mode=0o700, parents=True, exist_ok=True),
            lambda _: QDesktopServices.openUrl(QUrl.fromLocalFile(str(folder))),
            lane="records",
        )


class _Card(QWidget):
    def __init__(self, tool: OwnTool, tools: Tools, session: Session) -> None:
        super().__init__()
        self._name, self._tools, self._session = tool.name, tools, session
        self._switch = QCheckBox(self.tr("On"))
        self._switch.setAccessibleName(self.tr("Use {}").format(tool.name))
        self._switch.setChecked(tool.enabled)
        self._switch.setEnabled(not tool.problem)
        self._switch.clicked.connect(self._turn)
        self._problem = label(translated(tool.problem), "bad", selectable=True)
        self._fields: dict[str, QLineEdit] = {}
        body = column(row(OneLine(f"/{tool.name}", "strong"), self._switch, grow=0), gap=6, margins=(14, 12, 14, 14))
        if tool.description:
            body.addWidget(label(translated(tool.description) if tool.is_example else tool.description, "muted"))
        if tool.uses_network:
            body.addLayout(badge(self.tr("Uses the network. You approve each request first"), "globe", "warning"))
        for setting in () if tool.problem else tool.settings:
            field = self._fields[setting.name] = QLineEdit(setting.value)
            title = translated(setting.label) if tool.is_example or setting.name == KEYWORDS else setting.label
            field.setAccessibleName(f"{tool.name}: {title}")
            field.editingFinished.connect(self._save)
            body.addLayout(column(label(title, "small"), field, gap=3, margins=(0, 4, 0, 0)))
        body.addWidget(self._problem)
        self.setLayout(column(panel(body, "source")))
        self._problem.setVisible(bool(tool.problem))

    def _save(self) -> None:
        self._change(lambda: None)

    def _turn(self, on: bool) -> None:
        self._change(partial(self._tools.enable, self._name, on))

    def _change(self, then: Callable[[], None]) -> None:
        tools, name, values = self._tools, self._name, {name: field.text() for name, field in self._fields.items()}

        def work(job: Job) -> OwnTool:
            tools.configure(name, values)
            then()
            return tools.get(name)

        self._session.bridge.run(self, work, self._changed, failed=self._refused, lane="records")

    def _changed(self, tool: OwnTool) -> None:
        self._switch.setChecked(tool.enabled)
        self._problem.hide()

    def _refused(self, failure: Failure) -> None:
        self._switch.setChecked(False)
        self._problem.setText(failure.message)
        self._problem.show()
