"""A table's rows, with the chosen column's profile beside them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.data.browser import Browser
from tallyroom.desktop.data.spread import Spread, spread_of
from tallyroom.desktop.data.view import View
from tallyroom.desktop.look.parts import icon_button
from tallyroom.desktop.look.widgets import column, panel, row, scrolling
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.column_panel import ColumnPanel
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tables.records import Preview


class RowsPage(QWidget):
    edited = Signal(object)
    column_shown = Signal(object)
    """The position of the column whose profile is open, or None."""

    def __init__(self, session: Session, preview: Preview, profiled: int | None) -> None:
        super().__init__()
        self._session, self._table = session, preview.table
        table, self._picked = preview.table, -1
        self._spreads: dict[int, Spread | None] = {}
        view = View(quoted(table.name), table.columns, stored_order=not table.live)
        # Histograms of a live table would each be a scan of somebody's server.
        self.browser = Browser(
            session, table.name, view, *((None, None) if table.live else (table.row_count, self._spread))
        )
        self._profile = ColumnPanel(session, preview)
        self._side = panel(column(scrolling(column(self._profile))), "source")
        self._side.setFixedWidth(280)
        self._toggle = icon_button(self.tr("Column profile"), "inspector", lambda: self._open(self._side.isHidden()))
        self._toggle.setCheckable(True)
        self.browser.tools.addWidget(self._toggle)
        self.setLayout(row(self.browser, self._side, gap=14, grow=0))
        self._profile.edited.connect(self.edited)
        self._profile.condition_added.connect(self.browser.add_condition)
        self.browser.grid.column_picked.connect(self._pick)
        self.browser.grid.profile_asked.connect(lambda: self._open(True))
        self._side.hide()
        if profiled is not None and profiled < len(table.columns):
            self.browser.grid.pick(profiled)
            self._open(True)

    def _open(self, opened: bool) -> None:
        self._side.setVisible(opened)
        self._toggle.setChecked(opened)
        if self._picked < 0:
            self.browser.grid.pick(0)
        else:
            self._show_profile()
            self._session.bridge.later(self, self._keep_column_in_sight)

    def _keep_column_in_sight(self) -> None:
        """The profile may have taken its place."""
        grid = self.browser.grid
        grid.scrollTo(grid.rows.index(max(0, grid.rowAt(0)), self._picked))

    def _pick(self, position: int) -> None:
        if position != self._picked:
            self._picked = position
            self._show_profile()

    def _show_profile(self) -> None:
        self.column_shown.emit(None if self._side.isHidden() else self._picked)
        if not self._side.isHidden():
            self._profile.show_column(self._table.columns[self._picked])
            self._profile.show_spread(None if self._table.live else self._spread(self._picked))

    def _spread(self, position: int) -> Spread | None:
        """A column is counted when it first comes into sight."""
        if position not in self._spreads:
            self._spreads[position] = None
            work = partial(spread_of, self._session.workspace, self._table, self._table.columns[position])
            job = self._session.bridge.run(
                self, work, partial(self._counted, position), failed=lambda _: None, lane="profiles"
            )
            self.destroyed.connect(job.stop)
        return self._spreads[position]

    def _counted(self, position: int, spread: Spread) -> None:
        self._spreads[position] = spread
        self.browser.grid.horizontalHeader().viewport().update()
        if position == self._picked and not self._side.isHidden():
            self._profile.show_spread(spread)
