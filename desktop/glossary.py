"""The editor for what the workspace has been taught: terms, column notes and saved examples."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.look.parts import centred_label
from tallyroom.desktop.look.widgets import STRETCH, Tabs, button, column, label, row
from tallyroom.desktop.results.sql_box import SqlBox
from tallyroom.desktop.session import Session
from tallyroom.engine.knowledge import ColumnNote, Example, Term
from tallyroom.engine.tools.description import split_keywords

Field = QLineEdit | QPlainTextEdit


class _Page(QWidget):
    """A list of entries beside a form. An edit is saved on leaving it too, so none is lost."""

    can_add = True

    def __init__(self, session: Session) -> None:
        super().__init__()
        about, fields = self.form()
        self._session, self._workspace = session, session.workspace
        self._fields = list(fields.values())
        self.setFocusProxy(self._fields[0])
        self._entries: list[Any] = []
        self._entry: Any = None
        self._list = QListWidget()
        self._list.setAccessibleName(self.tr("Entries"))
        self._list.setFixedWidth(290)
        self._list.ensurePolished()
        self._list.setUniformItemSizes(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._select)
        self._message = label("", "bad", selectable=True)
        self._delete = button(self.tr("Delete"), self._forget, "quiet")
        self._undo = button(self.tr("Discard my changes"), lambda: self._fill(self._entry), "quiet")
        form = column(gap=6)
        for name, field in fields.items():
            field.setAccessibleName(name)
            form.addLayout(column(label(name, "section"), field, gap=5, margins=(0, 0, 0, 8)))
            if isinstance(field, QLineEdit):
                field.returnPressed.connect(self.save)
        form.addLayout(row(button(self.tr("Save"), self.save, "primary"), self._undo, self._delete, STRETCH))
        form.addWidget(self._message)
        form.addStretch(1)
        self._none = centred_label(self.tr("Nothing here yet"), "muted")
        self._list.viewport().setLayout(column(STRETCH, self._none, STRETCH))
        side = column(self._list)
        if self.can_add:
            side.addWidget(button(self.tr("New"), lambda: self.save(lambda: self._fill(None)), image="plus"))
        self.setLayout(column(label(about, "muted"), row(side, form, gap=20, grow=1), gap=14, grow=1))
        self._fill(None if self.can_add else next(iter(self.entries()), None))

    def form(self) -> tuple[str, dict[str, Field]]:
        """What the page is for, and its two fields by name."""
        raise NotImplementedError

    def entries(self) -> list[Any]:
        raise NotImplementedError

    def title(self, entry: Any) -> str:
        raise NotImplementedError

    def texts(self, entry: Any) -> tuple[str, str]:
        raise NotImplementedError

    def store(self, entry: Any, first: str, second: str) -> None:
        """Runs off the UI thread, as does `forget`. `entry` is None for a new one."""
        raise NotImplementedError

    def forget(self, entry: Any) -> None:
        raise NotImplementedError

    def save(self, then: Callable[[], object] | None = None) -> None:
        entry = self._entry
        first, second = (each.text() if isinstance(each, QLineEdit) else each.toPlainText() for each in self._fields)
        if (first, second) == (self.texts(entry) if entry else ("", "")):
            if then:
                then()
            return

        def saved() -> None:
            self._fill(None if self.can_add else self.entries()[self._entries.index(entry)])
            if then:
                then()

        self._session.teach(lambda: self.store(entry, first, second), saved, self._show_failure, self)

    def _select(self, position: int) -> None:
        if position >= 0:
            wanted = self._entries[position]
            self.save(lambda: self._fill(wanted))

    def _forget(self) -> None:
        entry = self._entry
        self._session.teach(lambda: self.forget(entry), lambda: self._fill(None), self._show_failure, self)

    def _show_failure(self, failure: Failure) -> None:
        self._message.setText(failure.message)
        self._undo.show()

    def _fill(self, entry: Any) -> None:
        self._entry, self._entries = entry, self.entries()
        place = self._list.verticalScrollBar().value()
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItems([" ".join(self.title(each).split()) for each in self._entries])
            self._list.doItemsLayout()
            self._list.verticalScrollBar().setValue(place)
            self._list.setCurrentRow(self._entries.index(entry) if entry in self._entries else -1)
        for field, text in zip(self._fields, self.texts(entry) if entry else ("", ""), strict=True):
            field.setText(text) if isinstance(field, QLineEdit) else field.setPlainText(text)
            field.setEnabled(self.can_add or entry is not None)
        self._none.setHidden(bool(self._entries))
        self._undo.hide()
        self._delete.setVisible(self.can_add and entry is not None)
        self._message.clear()


class _Terms(_Page):
    def form(self) -> tuple[str, dict[str, Field]]:
        name = QLineEdit(placeholderText=self.tr("profit"))
        meaning = QLineEdit(placeholderText=self.tr("revenue minus cost"))
        about = self.tr("Say what the words of your trade mean in terms of your columns.")
        return about, {self.tr("Word"): name, self.tr("What it means"): meaning}

    def entries(self) -> list[Term]:
        return list(self._session.knowledge.terms)

    def title(self, entry: Term) -> str:
        return entry.name

    def texts(self, entry: Term) -> tuple[str, str]:
        return entry.name, entry.meaning

    def store(self, entry: Term | None, first: str, second: str) -> None:
        self._workspace.define(first, second)
        if entry and entry.name.casefold() != first.strip().casefold() and entry in self._workspace.knowledge().terms:
            self.forget(entry)

    def forget(self, entry: Term) -> None:
        self._workspace.forget_term(entry.name)


class _Columns(_Page):
    can_add = False

    def form(self) -> tuple[str, dict[str, Field]]:
        about = self.tr("Describe a column whose name doesn't say what it holds, or that you call otherwise.")
        fields: dict[str, Field] = {
            self.tr("Description"): QLineEdit(),
            self.tr("Other names, with commas between them"): QLineEdit(),
        }
        return about, fields

    def entries(self) -> list[ColumnNote]:
        notes = {(note.table, note.column): note for note in self._session.knowledge.column_notes}
        places = ((table.name, each.name) for table in self._session.catalog.tables for each in table.columns)
        return [notes.get(place) or ColumnNote(*place) for place in places]

    def title(self, entry: ColumnNote) -> str:
        return f"{entry.table} · {entry.column}" + (" ✓" if entry.description or entry.synonyms else "")

    def texts(self, entry: ColumnNote) -> tuple[str, str]:
        return entry.description, ", ".join(entry.synonyms)

    def store(self, entry: ColumnNote, first: str, second: str) -> None:
        self._workspace.describe_column(entry.table, entry.column, first, split_keywords(second))


class _Examples(_Page):
    def form(self) -> tuple[str, dict[str, Field]]:
        sql = SqlBox()
        sql.setFixedHeight(190)
        about = self.tr("Answers that you marked as right or fixed. Each also serves other values and periods.")
        return about, {self.tr("Question"): QLineEdit(), self.tr("SQL"): sql}

    def entries(self) -> list[Example]:
        return list(self._session.knowledge.examples)

    def title(self, entry: Example) -> str:
        return entry.question

    def texts(self, entry: Example) -> tuple[str, str]:
        return entry.question, entry.sql

    def store(self, entry: Example | None, first: str, second: str) -> None:
        before = entry or Example("", "", date.today().isoformat())
        self._workspace.save_example(replace(before, question=first.strip(), sql=second.strip()))

    def forget(self, entry: Example) -> None:
        self._workspace.forget_example(entry)


class GlossaryDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Glossary and examples"))
        self.resize(860, 580)
        tabs = Tabs(gap=14)
        tabs.add("terms", self.tr("Glossary"), lambda: _Terms(session))
        tabs.add("columns", self.tr("Columns"), lambda: _Columns(session))
        tabs.add("examples", self.tr("Saved examples"), lambda: _Examples(session))
        self._tabs = tabs
        heading = label(self.tr("Teach Tallyroom your words"), "title")
        footer = row(STRETCH, button(self.tr("Done"), self.accept))
        self.setLayout(column(heading, tabs, footer, gap=12, margins=(24, 20, 24, 18), grow=1))
        tabs.open("terms").setFocus()

    def done(self, result: int) -> None:
        """Closes once every page is saved. A page that can't be is brought forward, with the reason."""
        pages = self._tabs.built()

        def save_next() -> None:
            if not pages:
                QDialog.done(self, result)
                return
            page = self._tabs.open(pages.pop())
            assert isinstance(page, _Page)
            page.save(save_next)

        save_next()
