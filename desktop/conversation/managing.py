"""Renaming, exporting and deleting a conversation."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from tallyroom.desktop.look.notices import Confirm, NameDialog
from tallyroom.desktop.look.theme import icon
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer


class ConversationActions(QObject):
    deleting = Signal(int)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._workspace, self._parent = session, session.workspace, parent

    def fill(self, menu: QMenu, conversation: int | None) -> None:
        if conversation is not None:
            menu.addAction(icon("edit"), self.tr("Rename…"), partial(self.rename, conversation))
            menu.addAction(icon("export"), self.tr("Export the conversation…"), partial(self.export, conversation))
            menu.addSeparator()
            menu.addAction(icon("trash"), self.tr("Delete this conversation…"), partial(self.delete, conversation))

    def rename(self, conversation: int) -> None:
        def rename(title: str) -> None:
            self._session.edit_conversations(partial(self._workspace.rename_conversation, conversation, title))

        title = self.tr("Rename the conversation")
        NameDialog(self._parent.window(), title, self._title(conversation), self.tr("Rename"), rename).open()

    def export(self, conversation: int | None) -> None:
        def export(answers: tuple[Answer, ...]) -> None:
            from tallyroom.desktop.export.actions import export_answers

            export_answers(self._session, self._title(conversation), answers, self._parent.window())

        if conversation is None:
            self._session.notify(self.tr("This conversation has no answers yet"))
        else:
            self._session.bridge.run(self, lambda job: self._workspace.answers(conversation), export, lane="records")

    def delete(self, conversation: int) -> None:
        def delete() -> None:
            self.deleting.emit(conversation)
            self._session.edit_conversations(partial(self._workspace.delete_conversation, conversation))

        text = self.tr("The questions and answers of “{}” are deleted. Your data and saved examples stay.")
        title, text = self.tr("Delete this conversation?"), text.format(self._title(conversation)[:80])
        Confirm(self._parent.window(), title, text, self.tr("Delete"), delete).open()

    def _title(self, conversation: int | None) -> str:
        return next((each.title for each in self._session.conversations if each.id == conversation), "")
