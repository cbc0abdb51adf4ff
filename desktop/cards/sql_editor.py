"""An answer's query, which can be edited and run again."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.notices import Details
from tallyroom.desktop.look.widgets import STRETCH, button, clear, column, label, panel, row
from tallyroom.desktop.results.sql_box import SqlBox


class SqlEditor(QWidget):
    run_asked = Signal(str, bool)
    """The query, and whether to keep it as the way to answer the question."""

    def __init__(self, sql: str, *, can_save: bool) -> None:
        super().__init__()
        self._sql = sql
        self.box = SqlBox(sql)
        self._problem = column()
        cancel = button(self.tr("Cancel"), self.rest, "quiet")
        once = button(self.tr("Run once"), lambda: self._run(save=False), "" if can_save else "primary")
        actions = row(STRETCH, cancel, once)
        if can_save:
            hint = label(self.tr("A saved query becomes the way to answer this question."), "small")
            actions = row(hint, cancel, once, grow=0)
            actions.addWidget(button(self.tr("Run and save"), lambda: self._run(save=True), "primary"))
        self._actions = panel(actions)
        self._edit = button(self.tr("Edit and run again"), self.edit, "link")
        self.setLayout(column(self.box, self._problem, self._actions, row(self._edit, STRETCH)))
        for keys, action in (("Ctrl+Return", lambda: self._run(save=can_save)), ("Return", self.edit)):
            shortcut = QShortcut(QKeySequence(keys), self.box, action)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.rest()

    def edit(self) -> None:
        self.box.setReadOnly(False)
        self.box.setFixedHeight(max(self.box.height(), 130))
        self.box.setFocus()
        self._actions.show()
        self._edit.hide()

    def rest(self) -> None:
        """Back to showing the query that gave this answer."""
        self.box.setPlainText(self._sql)
        self.box.setReadOnly(True)
        self._actions.hide()
        self._edit.show()
        clear(self._problem)

    def show_failure(self, failure: Failure) -> None:
        self._problem.addWidget(label(failure.message, "bad", selectable=True))
        if failure.details:
            self._problem.addWidget(Details(failure.details))

    def _run(self, *, save: bool) -> None:
        if not self.box.isReadOnly():
            clear(self._problem)
            self.run_asked.emit(self.box.toPlainText(), save)
