"""Says what the latest imports did, and what could be asked of them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout

from tallyroom.desktop.conversation.suggestions import Suggestions
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.parts import Glyph, icon_button
from tallyroom.desktop.look.widgets import OneLine, button, clear, column, label, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.summary import size_of
from tallyroom.engine.tables.records import Source

SOURCES_LISTED = 3
NOTES_LISTED = 4


class Arrivals(QFrame):
    chosen = Signal(object)
    source_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._suggest = session, False
        self._names: list[str] = []
        self.setProperty("look", "aside")
        self._layout = column(gap=10, margins=(18, 10, 10, 14))
        self.setLayout(self._layout)
        session.sources_changed.connect(self._fill)
        self.hide()

    def add(self, source: Source, *, suggest: bool) -> None:
        self._names, self._suggest = [*(each for each in self._names if each != source.name), source.name], suggest
        self._fill()

    def dismiss(self) -> None:
        self._names = []
        self._fill()

    def _fill(self) -> None:
        clear(self._layout)
        known = {each.name: each for each in self._session.sources}
        sources = [known[name] for name in self._names if name in known]
        # Beside the welcome, which has the suggestions, a file that needed no tidying leaves nothing to say.
        told = [each for each in sources if each.notes or self._suggest][-SOURCES_LISTED:]
        for number, source in enumerate(told):
            self._layout.addLayout(self._lines(source, first=not number))
        if told and self._suggest:
            suggestions = Suggestions(self._session, sources)
            suggestions.chosen.connect(self.chosen)
            self._layout.addLayout(column(suggestions, margins=(0, 0, 8, 0)))
        self.setVisible(bool(told))

    def _lines(self, source: Source, *, first: bool) -> QLayout:
        title = OneLine(self.tr("Read {name}: {size}").format(name=source.name, size=size_of(source)), "caption")
        check = button(self.tr("Check how it was read"), partial(self.source_wanted.emit, source.name), "hint")
        heading = row(Glyph("check", 16, "good"), title, check, gap=6, grow=1)
        if first:
            heading.addWidget(icon_button(self.tr("Dismiss"), "close", self.dismiss))
        else:
            heading.addSpacing(37)
        doubts = {each.text for each in source.questions}
        notes = [translated(each) for each in source.notes if each not in doubts]
        if len(notes) > NOTES_LISTED + 1:
            notes[NOTES_LISTED:] = [self.tr("…and {:,} more.").format(len(notes) - NOTES_LISTED)]
        return column(heading, column(*(label(each, "small") for each in notes), gap=2, margins=(22, 0, 8, 0)), gap=0)
