"""A dashboard's tiles in two columns, and moving them about."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QGridLayout, QScrollArea

from tallyroom.desktop.dashboards.tile import Tile
from tallyroom.desktop.look.notices import announce
from tallyroom.desktop.look.widgets import STRETCH, column, discard, panel
from tallyroom.desktop.session import Session
from tallyroom.engine.reports.dashboards import Pin

_NARROWEST_FOR_TWO = 720


class Board(QScrollArea):
    arranged = Signal(list)
    """With the pins' ids in their new order."""
    widened = Signal(int, bool)
    removal_asked = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tiles: list[Tile] = []
        self._waiting: list[tuple[Pin, str]] = []
        self._order: list[int] = []
        self._target: Tile | None = None
        self._grid = QGridLayout()
        self._grid.setSpacing(16)
        self._columns = 2
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(panel(column(self._grid, STRETCH, margins=(28, 0, 28, 24))))

    def show_pins(self, pins: tuple[Pin, ...], failures: dict[int, str]) -> None:
        """A tile whose answer has not changed stays. Each of the others is built in a turn of its own."""
        wanted = {pin.id: pin for pin in pins}
        for tile in [tile for tile in self.tiles if tile.id not in wanted]:
            self.tiles.remove(tile)
            discard(tile)
        self._order = list(wanted)
        self._waiting = [(pin, failures.get(pin.id, "")) for pin in pins]
        self._build_next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (columns := 2 if self.width() >= _NARROWEST_FOR_TWO else 1) != self._columns:
            self._columns = columns
            self._lay_out()

    def _build_next(self) -> None:
        built = False
        while self._waiting and not built:
            pin, failure = self._waiting.pop(0)
            tile = next((tile for tile in self.tiles if tile.id == pin.id), None)
            if built := tile is None or tile.answer != pin.answer:
                if tile:
                    self.tiles.remove(tile)
                    discard(tile)
                self.tiles.append(tile := self._tile(pin))
            assert tile
            tile.wide = pin.wide
            tile.show_failure(failure)
        self.tiles.sort(key=lambda tile: self._order.index(tile.id))
        self._lay_out()
        if self._waiting:
            self._session.bridge.later(self, self._build_next)

    def _tile(self, pin: Pin) -> Tile:
        tile = Tile(pin, self._session)
        tile.move_asked.connect(lambda step: self._move(tile, self.tiles.index(tile) + step))
        tile.width_asked.connect(partial(self._toggle_width, tile))
        tile.removal_asked.connect(partial(self.removal_asked.emit, tile))
        tile.dragged.connect(partial(self._drag, tile))
        tile.dropped.connect(partial(self._drop, tile))
        return tile

    def _lay_out(self) -> None:
        while self._grid.count():
            self._grid.takeAt(0)
        cell = 0
        for tile in self.tiles:
            span = self._columns if tile.wide else 1
            cell += -cell % span
            self._grid.addWidget(tile, *divmod(cell, self._columns), 1, span)
            cell += span
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, self._columns - 1)
        # At once, or the tiles are painted squeezed for a moment before the page grows.
        for tile in self.tiles:
            tile.show()
        for _ in range(3):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _move(self, tile: Tile, place: int) -> None:
        if not 0 <= place < len(self.tiles) or self._waiting:
            return
        self.tiles.remove(tile)
        self.tiles.insert(place, tile)
        self._order = [each.id for each in self.tiles]
        self._lay_out()
        self.arranged.emit(self._order)
        announce(tile, self.tr("Moved to place {} of {}").format(place + 1, len(self.tiles)))
        self._session.bridge.later(tile, partial(self.ensureWidgetVisible, tile))

    def _toggle_width(self, tile: Tile) -> None:
        tile.wide = not tile.wide
        self._lay_out()
        self.widened.emit(tile.id, tile.wide)

    def _drag(self, tile: Tile, to: QPoint) -> None:
        if not tile.graphicsEffect():
            tile.setGraphicsEffect(QGraphicsOpacityEffect(tile, opacity=0.45))
        others = (each for each in self.tiles if each is not tile)
        self._aim_at(next((each for each in others if each.rect().contains(each.mapFromGlobal(to))), None))
        inside = tile.mapToParent(tile.mapFromGlobal(to))
        self.ensureVisible(inside.x(), inside.y(), 0, 48)

    def _drop(self, tile: Tile) -> None:
        tile.setGraphicsEffect(None)  # type: ignore[arg-type]
        if self._target in self.tiles:
            self._move(tile, self.tiles.index(self._target))
        self._aim_at(None)

    def _aim_at(self, target: Tile | None) -> None:
        self._target = target
        for tile in self.tiles:
            tile.mark_as_target(tile is target)
