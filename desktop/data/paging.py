"""A model that holds only the stretches of rows that are being looked at."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.data.view import View
from tallyroom.desktop.results.cells import looks_like_years
from tallyroom.desktop.results.grid import SAMPLE, Rows
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Row
from tallyroom.engine.workspace import Workspace
from tallyroom.models.job import Job

T = TypeVar("T")
CELLS_IN_A_BLOCK = 20_000
BLOCKS_KEPT = 24
MOST_ROWS = 60_000_000
"""Qt counts a view's height in pixels with 32 bits."""


def fetch(workspace: Workspace, sql: str, job: Job) -> list[Row]:
    return [row for batch in workspace.stream(sql, job) for row in batch.rows]


class PagedRows(Rows):
    """A row that has not arrived is blank, so scrolling never waits for a query."""

    counted = Signal()
    busy_changed = Signal(bool)
    failed = Signal(object)

    def __init__(self, session: Session, view: View, parent: QObject) -> None:
        super().__init__([each.name for each in view.columns], (), [each.unit for each in view.columns], parent)
        self._session, self.view = session, view
        self.total = 0
        self.numeric = [each.is_number for each in view.columns]
        self.grouped = [each.role not in ("identifier", "category") for each in view.columns]
        self._size = max(100, min(2000, CELLS_IN_A_BLOCK // len(view.columns)))
        self._blocks: OrderedDict[int, list[Row]] = OrderedDict()
        self._in_sight = range(0)
        self._job: Job | None = None
        self._fetching: int | None = None
        self._broken = False
        # While the scroll bar is dragged, only the place where it rests is worth a query.
        self._rested = QTimer(self, singleShot=True, interval=40)
        self._rested.timeout.connect(self._fetch_next)

    def value(self, row: int, column: int) -> Any:
        block, at = self._blocks.get(row // self._size, ()), row % self._size
        return block[at][column] if at < len(block) else None

    def has(self, row: int) -> bool:
        return row // self._size in self._blocks

    def show(self, view: View, total: int | None = None) -> None:
        """The old rows stay until the first of the new ones are here. `total` saves counting them."""
        workspace, size = self._session.workspace, self._size

        def work(job: Job) -> tuple[int, list[Row]]:
            count = workspace.run(view.count_sql(), job).rows[0][0] if total is None else total
            return count, fetch(workspace, view.rows_sql(0, size, count), job)

        def arrived(found: tuple[int, list[Row]]) -> None:
            self.beginResetModel()
            self.view, (self.total, first), self._broken = view, found, False
            self.count, self._blocks = min(self.total, MOST_ROWS), OrderedDict({0: first})
            for at, each in enumerate(view.columns):
                if each.role == "text" and first and looks_like_years(row[at] for row in first[:SAMPLE]):
                    self.grouped[at] = False
            self.endResetModel()
            self.counted.emit()

        self._start(None, work, arrived)

    def look_at(self, rows: range) -> None:
        self._in_sight = rows
        self._rested.start()

    def stop(self) -> None:
        if self._job:
            self._session.bridge.stop(self._job)
            self._job = None

    def _fetch_next(self) -> None:
        first, last, margin = self._in_sight.start, self._in_sight.stop, self._size // 3
        near = [at // self._size for at in (first, last, last + margin, first - margin) if 0 <= at < self.count]
        for number in near:
            if number in self._blocks:
                self._blocks.move_to_end(number)
        missing = [number for number in near if number not in self._blocks]
        if not missing or self._broken or (self._job and (self._fetching is None or self._fetching in missing)):
            return
        number, workspace = missing[0], self._session.workspace
        sql = self.view.rows_sql(number * self._size, self._size, self.total)

        def arrived(rows: list[Row]) -> None:
            self._blocks[number] = rows
            while len(self._blocks) > BLOCKS_KEPT:
                self._blocks.popitem(last=False)
            top = number * self._size
            self.dataChanged.emit(self.index(top, 0), self.index(top + len(rows) - 1, len(self.columns) - 1))

        self._start(number, lambda job: fetch(workspace, sql, job), arrived)

    def _start(self, block: int | None, work: Callable[[Job], T], arrived: Callable[[T], None]) -> None:
        def ended(outcome: T | Failure) -> None:
            if job is not self._job:
                return
            self._job = None
            self.busy_changed.emit(False)
            if isinstance(outcome, Failure):
                self._broken = True
                self.failed.emit(outcome)
            else:
                arrived(outcome)
                self._fetch_next()

        self.stop()
        job = self._session.bridge.run(self, work, ended, failed=ended, lane="browsing")
        self._job, self._fetching = job, block
        self.busy_changed.emit(block is None or not (self.has(self._in_sight.start) and self.has(self._in_sight.stop)))
