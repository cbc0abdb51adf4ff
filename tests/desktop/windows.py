"""Drives the window as a person would: by the names on its buttons and the text on its screen."""

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLabel, QMenu, QTableView, QWidget


def shown(parent, kind=QWidget):
    QCoreApplication.processEvents()
    return [widget for widget in parent.findChildren(kind) if widget.isVisible()]


def words(parent):
    return "\n".join(each.text() for each in shown(parent, QLabel))


def cells(parent):
    model = shown(parent, QTableView)[0].model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


class Person:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.workspace = qtbot, window, window.session.workspace

    @property
    def card(self):
        return self.window.page.cards[-1]

    @property
    def dialog(self):
        return shown(self.window.window(), QDialog)[-1]

    @property
    def box(self):
        return self.window.page.composer.box

    def wait(self):
        self.qtbot.waitUntil(self._is_idle, timeout=60_000)

    def _is_idle(self):
        # Painting may itself start work, such as counting a column for its histogram.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QCoreApplication.processEvents()
        return not self.window.session.bridge.busy

    def drop(self, *paths, wait=True):
        data = QMimeData()
        data.setUrls([QUrl(path) if isinstance(path, str) else QUrl.fromLocalFile(str(path)) for path in paths])
        how = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.NoModifier)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(500, 300), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(500, 300), *how))
        if wait:
            self.wait()

    def ask(self, question, wait=True):
        self.box.setPlainText(question)
        self.qtbot.keyClick(self.box, Qt.Key.Key_Return)
        if wait:
            self.wait()

    def click(self, name, within=None, wait=True):
        buttons = shown(within or self.window, QAbstractButton)
        found = [each for each in buttons if (each.accessibleName() or each.text()).startswith(name)]
        assert found, f"No {name!r} among {[each.accessibleName() for each in buttons]}"
        assert found[-1].isEnabled()
        found[-1].click()
        if wait:
            self.wait()

    def pick(self, name, text):
        (box,) = (each for each in shown(self.window, QComboBox) if each.accessibleName() == name)
        position = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert position >= 0
        box.setCurrentIndex(position)
        box.activated.emit(position)
        self.wait()

    def menu(self, text, within=None, wait=True):
        root = within or self.window
        for menu in root.findChildren(QMenu):
            if shiboken6.isValid(menu):
                menu.aboutToShow.emit()
        actions = [action for menu in root.findChildren(QMenu) for action in menu.actions()]
        found = [action for action in actions if action.text().startswith(text)]
        assert found, f"No {text!r} among {[action.text() for action in actions]}"
        found[0].trigger()
        if wait:
            self.wait()

    def open_conversation(self, title):
        listed = self.window.sidebar.history.list
        listed.itemClicked.emit(listed.findItems(title, Qt.MatchFlag.MatchStartsWith)[0])
        self.wait()

    def profile(self, position):
        grid = self.field("Rows")
        grid.pick(position)
        grid.profile_asked.emit()
        self.wait()

    def field(self, name):
        return next(
            each
            for each in shown(self.window.window())
            if each.accessibleName() == name and not isinstance(each, QAbstractButton)
        )
