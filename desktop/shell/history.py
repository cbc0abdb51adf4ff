"""The sidebar's list of conversations, with a search through their questions and answers."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from tallyroom.desktop.conversation.managing import ConversationActions
from tallyroom.desktop.look.parts import pop_up, search_field
from tallyroom.desktop.look.widgets import column, label, tooltip
from tallyroom.desktop.session import Session
from tallyroom.engine.workspace import Conversation

ID = Qt.ItemDataRole.UserRole


class History(QWidget):
    open_wanted = Signal(int)

    def __init__(self, session: Session, managing: ConversationActions) -> None:
        super().__init__()
        self._session, self._managing = session, managing
        self._marked: int | None = None
        self.search = search_field(self.tr("Search conversations"))
        self._typed = QTimer(self, singleShot=True, interval=150)
        self._none = label("", "small")
        self._none.setContentsMargins(8, 4, 8, 0)
        self.list = QListWidget()
        self.list.setProperty("look", "side")
        self.list.setAccessibleName(self.tr("Conversations"))
        self.list.setUniformItemSizes(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.setMinimumHeight(64)
        self.list.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        heading = label(self.tr("Conversations"), "section")
        heading.setContentsMargins(8, 0, 0, 0)
        self.setLayout(column(heading, self.search, self._none, self.list, gap=6, grow=3))
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.search.textChanged.connect(lambda: self._typed.start())
        self.search.returnPressed.connect(lambda: self._open(self.list.item(0)) if self.list.count() else None)
        self._typed.timeout.connect(self.refresh)
        session.conversations_changed.connect(self.refresh)
        self._list(())

    def mark(self, conversation: int | None) -> None:
        self._marked = conversation
        ids = [self.list.item(at).data(ID) for at in range(self.list.count())]
        self.list.setCurrentRow(ids.index(conversation) if conversation in ids else -1)

    def refresh(self) -> None:
        self._typed.stop()
        text, search = self.search.text().strip(), self._session.workspace.search_conversations
        if text:
            self._session.bridge.run(
                self,
                lambda job: search(text),
                lambda found: self._list(found) if self.search.text().strip() == text else None,
                lane="records",
            )
        else:
            self._list(self._session.conversations)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item = self.list.currentItem() if self.list.hasFocus() else None
        if item and event.matches(QKeySequence.StandardKey.Delete):
            self._managing.delete(item.data(ID))
        elif item and event.key() == Qt.Key.Key_F2:
            self._managing.rename(item.data(ID))
        elif self.search.hasFocus() and event.key() == Qt.Key.Key_Down:
            self.list.setFocus()
            self.list.setCurrentRow(0)
        else:
            super().keyPressEvent(event)

    def _list(self, conversations: Sequence[Conversation]) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            for each in conversations:
                item = QListWidgetItem(" ".join(each.title[:200].split()))
                item.setData(ID, each.id)
                item.setToolTip(tooltip(f"{each.title}\n{each.updated.astimezone():%Y-%m-%d %H:%M}"))
                self.list.addItem(item)
        searching = bool(self.search.text().strip())
        self.search.setHidden(not (searching or self._session.conversations))
        self._none.setText(self.tr("Nothing matches.") if searching else self.tr("Your questions will be kept here."))
        self._none.setHidden(bool(conversations))
        self.mark(self._marked)

    def _open(self, item: QListWidgetItem) -> None:
        self.open_wanted.emit(item.data(ID))

    def _show_menu(self, at: QPoint) -> None:
        if item := self.list.itemAt(at) or self.list.currentItem():
            pop_up(self, lambda menu: self._managing.fill(menu, item.data(ID)), self.list.mapToGlobal(at))
            self.mark(self._marked)
