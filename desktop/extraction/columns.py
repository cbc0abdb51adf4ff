"""The list of columns that the person adjusts."""

import re

from PySide6.QtWidgets import QLineEdit, QWidget

from tallyroom.desktop.look.parts import icon_button
from tallyroom.desktop.look.widgets import STRETCH, button, choice_box, column, discard, label, row, scrolling
from tallyroom.engine.extraction.plan import Field

_TYPE_WIDTH, _CROSS_WIDTH = 130, 30
_SHARES = (3, 5, 0, 4)


def named_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=hint)
    made.setAccessibleName(name)
    made.setCursorPosition(0)
    return made


class _Line(QWidget):
    def __init__(self, field: Field) -> None:
        super().__init__()
        self.first, self._choices_at_first = field, "; ".join(field.choices)
        self.name = named_field(self.tr("Column name"), field.name)
        self._description = named_field(self.tr("What it holds"), field.description)
        types = {self.tr("Text"): "text", self.tr("Number"): "number", self.tr("Date"): "date"}
        self._type = choice_box(self.tr("Type"), types | {self.tr("Yes or no"): "yes/no"}, field.type)
        self._type.setFixedWidth(_TYPE_WIDTH)
        self._choices = named_field(self.tr("Choices"), self._choices_at_first)
        self.cross = icon_button(self.tr("Remove this column"), "close")
        self.cross.setFixedWidth(_CROSS_WIDTH)
        self.setLayout(layout := row(self.name, self._description, self._type, self._choices, self.cross))
        for position, share in enumerate(_SHARES):
            layout.setStretch(position, share)
        self._type.currentIndexChanged.connect(self._follow_type)
        self._follow_type()

    @property
    def field(self) -> Field:
        typed = self._choices.text() if self._choices.isEnabled() else ""
        # A comma separates only where nothing else does, and never inside a number.
        parts = re.split(r"[;；]" if re.search(r"[;；]", typed) else r"[，、]|,(?!\d)", typed)
        choices = self.first.choices if typed == self._choices_at_first else tuple(filter(str.strip, parts))
        return Field(self.name.text(), self._description.text(), self._type.currentData(), choices)

    def _follow_type(self) -> None:
        self._choices.setEnabled(is_text := self._type.currentData() == "text")
        self._choices.setPlaceholderText(self.tr("Any text") if is_text else "")
        policy = self._choices.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._choices.setSizePolicy(policy)
        self._choices.setHidden(not is_text)


class Columns(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[_Line] = []
        self._list = column(gap=6)
        titles = (self.tr("Column"), self.tr("What it holds"), self.tr("Type"), self.tr("Choices, separated by ;"))
        headings = [label(title, "section") for title in titles]
        headings[2].setFixedWidth(_TYPE_WIDTH)
        heading = row(*headings, margins=(0, 0, _CROSS_WIDTH + 8, 0))
        for position, share in enumerate(_SHARES):
            heading.setStretch(position, share)
        more = button(self.tr("Add a column"), lambda: self._add(Field("")).name.setFocus(), "quiet", "plus")
        self.setLayout(column(scrolling(column(heading, self._list, row(more, STRETCH), STRETCH, gap=6))))

    @property
    def fields(self) -> tuple[Field, ...]:
        return tuple(line.field for line in self._lines if (line.field.name + line.field.description).strip())

    @property
    def renamed(self) -> dict[str, str]:
        """From the names that the columns were shown with to those that they have now."""
        return {line.first.name: line.field.name for line in self._lines if line.first.name}

    def show_fields(self, fields: tuple[Field, ...]) -> None:
        for line in list(self._lines):
            self._remove(line)
        for field in fields or (Field(""),):
            self._add(field)

    def _add(self, field: Field) -> _Line:
        line = _Line(field)
        line.cross.clicked.connect(lambda: self._remove(line))
        self._lines.append(line)
        self._list.addWidget(line)
        return line

    def _remove(self, line: _Line) -> None:
        self._lines.remove(line)
        discard(line)
