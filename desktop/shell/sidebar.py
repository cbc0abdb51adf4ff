"""The side of the window: the workspace, the pages, the sources, the conversations and the work in progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from tallyroom.desktop.conversation.managing import ConversationActions
from tallyroom.desktop.look.parts import Glyph, icon_button, with_menu
from tallyroom.desktop.look.theme import SIDEBAR_WIDTH
from tallyroom.desktop.look.widgets import STRETCH, OneLine, Option, button, clear, column, label, panel, picture, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.shell.history import History
from tallyroom.desktop.shell.workspaces import name_of
from tallyroom.desktop.sources.importer import Importer
from tallyroom.desktop.sources.summary import emblem_of, size_of
from tallyroom.engine.tables.records import Source

SOURCES_LISTED = 4
TALLEST_ACTIVITY = 150


class _Fitted(QScrollArea):
    """As tall as what it holds, and scrolls where there is less room than that."""

    def __init__(self, layout: QLayout, tallest: int = 10_000) -> None:
        super().__init__()
        self._tallest, self._content = tallest, panel(column(layout, STRETCH, gap=0))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(self._content)
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().eventFilter(watched, event)

    def _fit(self) -> None:
        height = min(self._tallest, self._content.sizeHint().height())
        self.setMaximumHeight(height)
        self.setMinimumHeight(min(height, 70))


class Sidebar(QFrame):
    page_wanted = Signal(str)
    source_wanted = Signal(str)
    new_wanted = Signal()
    glossary_wanted = Signal()
    model_wanted = Signal()

    def __init__(self, session: Session, importer: Importer, managing: ConversationActions) -> None:
        super().__init__()
        self._session, self._importer = session, importer
        self.setProperty("look", "sidebar")
        self.setFixedWidth(SIDEBAR_WIDTH)
        self._places: dict[str, Option] = {}
        self._marked = ""
        self._sources, self._activity = column(gap=0), column(gap=4)
        self.history = History(session, managing)
        self.model_name = OneLine()
        name = OneLine(name_of(session.workspace.folder), "subtitle")
        brand = row(picture("tallyroom", 24), name, Glyph("down"), margins=(6, 6, 6, 6), grow=1)
        self.workspaces = Option(self.tr("Workspaces"), brand, lambda: None, "item")
        add = with_menu(icon_button(self.tr("Add data"), "plus"), importer.fill_menu)
        places = column(
            self._item(self.tr("New conversation"), "new", self.new_wanted.emit),
            self._place("dashboards", self.tr("Dashboards"), "dashboard"),
            self._item(self.tr("Glossary and examples"), "book", self.glossary_wanted.emit),
            row(self._place("data", self.tr("Data"), "database"), add, gap=2, grow=0),
            self._sources,
            gap=0,
        )
        model = Option(self.tr("Model"), self._line("model", self.model_name), self.model_wanted.emit, "item")
        foot = column(self._place("privacy", self.tr("Privacy"), "shield"), model, gap=0)
        layout = column(self.workspaces, gap=6, margins=(10, 10, 11, 10))
        layout.addWidget(_Fitted(places), 1000)
        layout.addSpacing(6)
        layout.addWidget(self.history, 1)
        layout.addWidget(_Fitted(self._activity, TALLEST_ACTIVITY), 1000)
        layout.addLayout(foot)
        self.setLayout(layout)
        session.activity_started.connect(self._activity.addWidget)
        session.sources_changed.connect(self._list_sources)
        self._list_sources()

    def mark(self, place: str) -> None:
        """`place` is a page's name, or "source:" and a source's."""
        self._marked = place
        if place.startswith("source:") and place not in self._places:
            place = "data"
        for name, item in self._places.items():
            item.setChecked(name == place)

    def _line(self, image: str, *parts: QWidget) -> QLayout:
        return row(Glyph(image), *parts, gap=10, margins=(9, 7, 8, 7), grow=1)

    def _item(self, title: str, image: str, on_click: Callable[[], object]) -> Option:
        return Option(title, self._line(image, OneLine(title, keep_end=False)), on_click, "item")

    def _place(self, name: str, title: str, image: str) -> Option:
        item = self._places[name] = self._item(title, image, partial(self.page_wanted.emit, name))
        item.setCheckable(True)
        return item

    def _list_sources(self) -> None:
        clear(self._sources)
        self._places = {name: item for name, item in self._places.items() if not name.startswith("source:")}
        stale = self._session.stale
        sources = sorted(self._session.sources, key=lambda each: each.name in stale)[::-1]
        listed = sources if len(sources) <= SOURCES_LISTED + 1 else sources[:SOURCES_LISTED]
        for source in listed:
            self._sources.addWidget(self._source(source))
            if source.name in stale:
                refresh = button(self.tr("Refresh"), partial(self._importer.refresh, source.name), "hint")
                changed = label(self.tr("The file has changed"), "warning", wrap=False)
                self._sources.addLayout(row(changed, STRETCH, refresh, gap=0, margins=(45, 0, 2, 0)))
        if len(listed) < len(sources):
            rest = button(
                self.tr("All {:,} sources").format(len(sources)), partial(self.page_wanted.emit, "data"), "hint"
            )
            self._sources.addLayout(row(rest, STRETCH, margins=(38, 0, 0, 0)))
        self.mark(self._marked)

    def _source(self, source: Source) -> QWidget:
        size = label(size_of(source), "small", wrap=False)
        line = row(Glyph(emblem_of(source), 16), OneLine(source.name, "entry"), size, margins=(21, 5, 8, 5), grow=1)
        item = Option(source.name, line, partial(self.source_wanted.emit, source.name), "item")
        item.setCheckable(True)
        self._places[f"source:{source.name}"] = item
        return item
