"""One column's profile, and the ways to correct how it was read."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tallyroom.desktop.look.widgets import STRETCH, OneLine, choice_box, clear, column, label, row
from tallyroom.engine.tables.catalog import Column
from tallyroom.engine.tables.records import READINGS, ColumnChoice, Preview
from tallyroom.engine.tables.sources import Sources

_RIVALS = (
    ("day-first", "month-first", "year-first"),
    ("excel-1900", "excel-1904"),
    ("decimal-point", "decimal-comma"),
    ("merge-spellings", "keep-spellings"),
)


class ColumnPanel(QWidget):
    edited = Signal(object)
    """Carries the change, as work for the bridge."""

    def __init__(self, sources: Sources, preview: Preview) -> None:
        super().__init__()
        self._sources, self._preview = sources, preview
        self._layout = column(gap=6, margins=(16, 14, 16, 14))
        self.setLayout(self._layout)

    def show_column(self, shown: Column) -> None:
        clear(self._layout)
        self._layout.addWidget(OneLine(shown.name, "strong"))
        self._add_profile(shown)
        self._layout.addSpacing(6)
        self._add_controls(shown)
        self._layout.addStretch(1)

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
            self.tr("Lowest"): None if shown.is_text else shown.minimum,
            self.tr("Highest"): None if shown.is_text else shown.maximum,
            self.tr("Empty cells"): f"{shown.nulls:,}",
            self.tr("Different values"): self.tr("All") if shown.unique else f"{shown.distinct:,}",
        }
        for name, value in facts.items():
            if value:
                heading = label(name, "muted")
                heading.setFixedWidth(116)
                self._layout.addLayout(row(heading, OneLine(value)))
        if shown.frequent and not shown.unique:
            commonest = ", ".join(value[:40] for value in shown.frequent[:5])
            self._layout.addWidget(label(self.tr("Commonest: {}").format(commonest), "small"))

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
            reading = choice_box(self.tr("Reading"), {READINGS[key]: key for key in rivals}, in_force)
            reading.view().setMinimumWidth(reading.view().sizeHintForColumn(0) + 30)
            reading.activated.connect(
                lambda: self.edited.emit(partial(sources.set_reading, table, shown.name, reading.currentData()))
            )
            self._layout.addWidget(label(self.tr("Read as"), "section"))
            self._layout.addWidget(reading)
        for question in self._preview.questions:
            if question.column == shown.name:
                self._layout.addWidget(label(question.text, "note"))

        hidden = QCheckBox(self.tr("Hide from the model"))
        hidden.setChecked(shown.hidden)
        hidden.clicked.connect(lambda on: self.edited.emit(lambda job: sources.set_hidden(table, shown.name, on)))
        self._layout.addLayout(row(hidden, STRETCH, margins=(0, 8, 0, 0)))
