"""The box in which a question is typed."""

from functools import partial

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QMenu, QPlainTextEdit

from tallyroom.desktop.conversation.completion import Completions
from tallyroom.desktop.look.parts import add_choice, icon_button, shortened, with_menu
from tallyroom.desktop.look.theme import icon
from tallyroom.desktop.look.widgets import STRETCH, button, caption, column, row, tooltip
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.importer import paths_in

MOST_LINES = 5


class QuestionBox(QPlainTextEdit):
    entered = Signal()
    files_pasted = Signal(object)
    cells_pasted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._composing = False
        self.earlier: list[str] = []
        """The questions that Up recalls, the latest last."""
        self.completions = Completions(session, self)
        self.setProperty("look", "question")
        self.setAccessibleName(self.tr("Your question"))
        self.setPlaceholderText(self.tr("Ask about your data, in English or 中文"))
        self.setTabChangesFocus(True)
        # A file dropped here is meant for the window, not to be typed out as its address.
        self.setAcceptDrops(False)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.ensurePolished()
        self._fit()

    def _fit(self) -> None:
        lines = min(max(1, int(self.document().size().height())), MOST_LINES)
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 3) + 12)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """This box nearly always has the focus, so it passes on a paste that is data and not a question."""
        lines = source.text().strip("\r\n").splitlines()
        if paths := paths_in(source):
            self.files_pasted.emit(paths)
        elif len(lines) > 1 and "\t" in lines[0] and "\t" in lines[-1]:
            self.cells_pasted.emit(source.text())
        else:
            super().insertFromMimeData(source)

    def put(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.completions.dismiss()

    def remember(self, questions: list[str]) -> None:
        self.earlier = list(dict.fromkeys(filter(None, reversed([*self.earlier, *questions]))))[::-1]

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)
        if self._composing:
            self.completions.dismiss()
        elif event.commitString():
            self.completions.typed()

    def event(self, event: QEvent) -> bool:
        # Here, because Tab and Esc would not reach keyPressEvent.
        if isinstance(event, QKeyEvent) and not self.completions.isHidden():
            if event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress and self.completions.handles(event):
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.completions.underMouse():
            self.completions.dismiss()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = self.toPlainText()
        recalling = not self._composing and (not text or text in self.earlier)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._composing:
                return  # This Enter belongs to the input method.
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.insertPlainText("\n")
            else:
                self.entered.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and recalling:
            texts = [*self.earlier, ""]
            wanted = texts.index(text) + (1 if event.key() == Qt.Key.Key_Down else -1)
            self.put(texts[min(max(wanted, 0), len(texts) - 1)])
        else:
            super().keyPressEvent(event)
            if self.toPlainText() != text:
                self.completions.typed()
            elif not event.modifiers():
                self.completions.dismiss()


class Composer(QFrame):
    asked = Signal(str)
    stop_asked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("look", "composer")
        self._session, self._busy = session, False
        self._chosen: frozenset[str] = frozenset()
        self.box = QuestionBox(session)
        self.box.entered.connect(self.send)
        self.box.textChanged.connect(self._update)
        self.add = icon_button(self.tr("Add data"), "plus")
        self._scope = with_menu(button("", None, "tab", "filter"), self._offer_scopes)
        self._scope.setAccessibleName(self.tr("Sources to ask"))
        self._scope.setToolTip(tooltip(self.tr("Choose which sources the question is about")))
        self._button = button("", lambda: self.stop_asked.emit() if self._busy else self.send(), "send", "send")
        before = column(STRETCH, self.add, margins=(0, 0, 0, 3))
        after = column(STRETCH, row(self._scope, self._button, gap=4))
        self.setLayout(row(before, self.box, after, gap=4, margins=(10, 9, 9, 9), grow=1))
        self.setFocusProxy(self.box)
        session.sources_changed.connect(self._show_scope)
        self._show_scope()
        self.set_busy(False)

    @property
    def scope(self) -> frozenset[str] | None:
        """The sources to ask, or None for all."""
        return self._chosen & {each.name for each in self._session.sources} or None

    def set_scope(self, names: frozenset[str]) -> None:
        self._chosen = names
        self._show_scope()

    def set_busy(self, busy: bool) -> None:
        """While an answer is on its way the next question can be typed, but not sent."""
        self._busy = busy
        self._button.setIcon(icon("stop" if busy else "send"))
        self._button.setAccessibleName(self.tr("Stop") if busy else self.tr("Ask"))
        self._button.setToolTip(self._button.accessibleName())
        self._update()

    def offer(self, question: str) -> None:
        """Give back a question that went unanswered, unless another is being typed."""
        if not self.box.toPlainText():
            self.box.put(question)
        self.box.setFocus()

    def send(self) -> None:
        if not self._busy and (question := self.box.toPlainText().strip()):
            self.box.remember([question])
            self.box.put("")
            self.asked.emit(question)

    def _update(self) -> None:
        self._button.setEnabled(self._busy or bool(self.box.toPlainText().strip()))

    def _show_scope(self) -> None:
        scope = self.scope or frozenset()
        text = self.tr("{} sources").format(len(scope)) if len(scope) > 1 else min(scope, default=self.tr("All data"))
        self._scope.setText(" " + caption(shortened(text, self, 140)))
        self._scope.setCheckable(True)
        self._scope.setChecked(bool(scope))
        self._scope.setHidden(len(self._session.sources) < 2)

    def _offer_scopes(self, menu: QMenu) -> None:
        scope = self.scope or frozenset()
        add_choice(menu, self.tr("All data"), partial(self.set_scope, frozenset()), not scope)
        menu.addSeparator()
        for name in (each.name for each in self._session.sources):
            add_choice(menu, shortened(name, self, 360), partial(self.set_scope, scope ^ {name}), name in scope)
