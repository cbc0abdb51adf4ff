"""One column's profile, and the ways to correct how it was read."""

import re
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from tallyroom.desktop.data.spread import Spread, draw_spread
from tallyroom.desktop.data.view import Condition, value_condition
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.widgets import STRETCH, OneLine, Option, choice_box, clear, column, label, row
from tallyroom.desktop.results.cells import cell_text
from tallyroom.desktop.session import Session
from tallyroom.engine.knowledge import ColumnNote
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.records import READINGS, ColumnChoice, Preview
from tallyroom.engine.tools.description import split_keywords

VALUES_LISTED = 5
_RIVALS = (
    ("day-first", "month-first", "year-first"),
    ("excel-1900", "excel-1904"),
    ("decimal-point", "decimal-comma"),
    ("merge-spellings", "keep-spellings"),
)


class _Histogram(QWidget):
    def __init__(self, spread: Spread) -> None:
        super().__init__()
        self._spread = spread
        self.setFixedHeight(56)
        self.setAccessibleName(self.tr("How the values are spread"))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_spread(painter, QRectF(self.rect()), self._spread)


class ColumnPanel(QWidget):
    condition_added = Signal(object)
    edited = Signal(object)
    """Carries the change, as work for the bridge."""

    def __init__(self, session: Session, preview: Preview) -> None:
        super().__init__()
        self._session, self._sources, self._preview = session, session.workspace.sources, preview
        self._layout = column(gap=6, margins=(16, 14, 16, 14))
        self.setLayout(self._layout)

    def show_column(self, shown: Column) -> None:
        clear(self._layout)
        self._shown, self._spread = shown, column(gap=0)
        self._layout.addWidget(OneLine(shown.name, "subtitle"))
        self._layout.addLayout(self._spread)
        self._add_profile(shown)
        self._layout.addSpacing(6)
        self._add_note(shown)
        self._add_controls(shown)
        self._layout.addStretch(1)

    def show_spread(self, spread: Spread | None) -> None:
        clear(self._spread)
        if spread and spread.counts and not spread.values:
            self._spread.addWidget(_Histogram(spread))
        for value, count in zip(spread.values[:VALUES_LISTED], spread.counts, strict=False) if spread else ():
            only = Condition(
                self.tr("{} is {}").format(self._shown.name, value), value_condition(self._shown, value, equal=True)
            )
            line = row(OneLine(value, "entry"), label(f"{count:,}", "small", wrap=False), margins=(8, 3, 8, 3), grow=0)
            name = self.tr("Only rows where {}").format(only.label)
            self._spread.addWidget(Option(name, line, partial(self.condition_added.emit, only), "tile"))
            self._spread.addSpacing(2)

    def _add_note(self, shown: Column) -> None:
        table, notes = self._preview.table.name, self._session.knowledge.column_notes
        note = next((each for each in notes if (each.table, each.column) == (table, shown.name)), ColumnNote("", ""))
        description = QLineEdit(note.description, placeholderText=shown.description or self.tr("What it holds"))
        names = QLineEdit(", ".join(note.synonyms), placeholderText=self.tr("With commas between them"))

        def save() -> None:
            describe = self._session.workspace.describe_column
            self._session.teach(partial(describe, table, shown.name, description.text(), split_keywords(names.text())))

        for title, field in ((self.tr("Description"), description), (self.tr("Other names"), names)):
            field.setAccessibleName(title)
            field.setCursorPosition(0)
            field.editingFinished.connect(save)
            self._layout.addWidget(label(title, "section"))
            self._layout.addWidget(field)

    def _add_profile(self, shown: Column) -> None:
        roles = {
            "measure": self.tr("An amount"),
            "category": self.tr("A category"),
            "date": self.tr("A date"),
            "identifier": self.tr("An identifier"),
            "text": self.tr("Free text"),
        }
        facts = {
            self.tr("Holds"): roles[shown.role],
            self.tr("Unit"): shown.unit,
            self.tr("Lowest"): _written(shown.minimum, shown),
            self.tr("Highest"): _written(shown.maximum, shown),
            self.tr("Empty cells"): f"{shown.nulls:,}",
            self.tr("Different values"): self.tr("All") if shown.unique else f"{shown.distinct:,}",
        }
        for name, value in facts.items():
            if value:
                heading = label(name, "small")
                heading.setFixedWidth(104)
                self._layout.addLayout(row(heading, OneLine(value, "entry")))
        if self._preview.table.sampled:
            self._layout.addWidget(label(self.tr("These are estimates from a sample."), "small"))

    def _add_controls(self, shown: Column) -> None:
        table, sources = self._preview.table.name, self._sources
        choice = self._preview.choice.columns.get(shown.name, ColumnChoice())
        names = {"text": self.tr("Text"), "number": self.tr("Number"), "date": self.tr("Date")}
        found = names["number" if shown.is_number else "date" if shown.is_date else "text"]
        automatic = self.tr("Automatic") if choice.kind else self.tr("Automatic ({})").format(found)
        kind = choice_box(self.tr("Type"), {automatic: None, **{text: key for key, text in names.items()}}, choice.kind)
        kind.activated.connect(
            lambda: self.edited.emit(partial(sources.set_type, table, shown.name, kind.currentData()))
        )
        self._layout.addWidget(label(self.tr("Type"), "section"))
        self._layout.addWidget(kind)

        if in_force := self._preview.readings.get(shown.name):
            rivals = next((group for group in _RIVALS if in_force in group), tuple(READINGS))
            wordings = {key: re.split("[:：]", translated(READINGS[key]), maxsplit=1) for key in rivals}
            reading = choice_box(self.tr("Reading"), {words[0]: key for key, words in wordings.items()}, in_force)
            reading.view().setMinimumWidth(reading.view().sizeHintForColumn(0) + 30)
            reading.activated.connect(
                lambda: self.edited.emit(partial(sources.set_reading, table, shown.name, reading.currentData()))
            )
            self._layout.addWidget(label(self.tr("Read as"), "section"))
            self._layout.addWidget(reading)
            for example in wordings[in_force][1:]:
                self._layout.addWidget(label(example.strip(), "small"))
        for question in self._preview.questions:
            if question.column == shown.name:
                self._layout.addWidget(label(translated(question.text), "note"))

        hidden = QCheckBox(self.tr("Hide from the model"))
        hidden.setChecked(shown.hidden)
        hidden.clicked.connect(lambda on: self.edited.emit(lambda job: sources.set_hidden(table, shown.name, on)))
        self._layout.addLayout(row(hidden, STRETCH, margins=(0, 8, 0, 0)))


def _written(limit: str | None, shown: Column) -> str | None:
    if limit is None or shown.is_text:
        return None
    if shown.role != "measure":
        return limit
    kind = int if limit.lstrip("-").isdigit() else float if shown.type in ("DOUBLE", "FLOAT") else Decimal
    return cell_text(kind(limit), shown.unit)
