"""The dashboards: one at a time, with what can be done to it."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from tallyroom.desktop.dashboards.board import Board
from tallyroom.desktop.dashboards.tile import Tile
from tallyroom.desktop.export.actions import export_answers
from tallyroom.desktop.look.notices import Confirm, NameDialog, Working
from tallyroom.desktop.look.parts import Flow, empty_state, icon_button, shortened, with_menu
from tallyroom.desktop.look.theme import icon
from tallyroom.desktop.look.widgets import OneLine, button, clear, column, panel, row
from tallyroom.desktop.session import Session
from tallyroom.engine.reports.dashboards import Dashboard
from tallyroom.models.job import Job

_SETTING = "dashboard"


class DashboardPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._store = session, session.workspace.dashboards
        self._dashboards: tuple[Dashboard, ...] = ()
        self.current: Dashboard | None = None
        self._failures: dict[int, str] = {}
        """By pin, why its last refresh failed."""
        self._refreshed: dict[int, datetime] = {}
        self._is_refreshing = False
        self._title, self._about = OneLine(self.tr("Dashboards"), "heading"), OneLine("", "muted", keep_end=False)
        self._refresh = button(self.tr("Refresh"), self.refresh, "", "refresh")
        self._export = button(self.tr("Export…"), self._save, "", "export")
        options = with_menu(icon_button(self.tr("Options for this dashboard"), "more"), self._fill_menu)
        words = column(self._title, self._about, gap=3)
        self._tabs, self._progress = Flow(gap=2), column()
        top = column(
            row(words, self._refresh, self._export, options, gap=6, grow=0), self._tabs, self._progress, gap=10
        )
        top.setContentsMargins(28, 20, 28, 4)
        self.board = Board(session)
        self.board.arranged.connect(self._arrange)
        self.board.widened.connect(lambda pin, wide: self._edit(partial(self._store.set_wide, pin, wide)))
        self.board.removal_asked.connect(self._ask_to_unpin)
        how = self.tr(
            "Ask a question, then click the pin under its answer. Pinned answers can be refreshed at any time."
        )
        self._empty = panel(column(empty_state("pin", self.tr("Nothing is pinned here yet"), how)))
        self._body = QStackedLayout()
        self._body.addWidget(self.board)
        self._body.addWidget(self._empty)
        self.setLayout(column(top, self._body, gap=8, grow=1))
        QShortcut(QKeySequence(QKeySequence.StandardKey.Refresh), self, self.refresh)
        session.answers_changed.connect(self._edit)
        session.sources_changed.connect(self._edit)

    def open(self, dashboard: int) -> None:
        self._edit(partial(self._session.workspace.set_setting, _SETTING, dashboard))

    def refresh(self) -> None:
        """Run every pin again on the data as it now is. No model is called."""
        if not self.current or not self.current.pins or self._is_refreshing:
            return

        def ended(fresh: Dashboard | None = None) -> None:
            self._is_refreshing = False
            if fresh:
                self._refreshed[fresh.id] = datetime.now()
                self._failures |= {pin.id: pin.answer.text if pin.answer.kind == "error" else "" for pin in fresh.pins}
            self._edit()

        def failed(failure: object) -> None:
            ended()
            self._session.bridge.failed.emit(failure)

        self._is_refreshing = True
        self._refresh.setEnabled(False)
        self._progress.addWidget(working := Working(self.tr("Refreshing the dashboard")))
        self._session.watch(working, partial(self._store.refresh, self.current.id), ended, failed, ended)

    def showEvent(self, event: QShowEvent) -> None:
        self._edit()

    def _edit(self, change: Callable[[], object] = lambda: None) -> None:
        """Make the change, then show what is stored."""

        def work(job: Job) -> tuple[tuple[Dashboard, ...], int | None]:
            change()
            return self._store.all(), self._session.workspace.setting(_SETTING)

        self._session.bridge.run(self, work, lambda found: self._show(*found), lane="records")

    def _show(self, dashboards: tuple[Dashboard, ...], wanted: int | None) -> None:
        current = next((each for each in dashboards if each.id == wanted), dashboards[0] if dashboards else None)
        listing = [(each.id, each.title, each is current) for each in dashboards]
        if listing != [(each.id, each.title, each is self.current) for each in self._dashboards]:
            self._show_tabs(listing if len(listing) > 1 else [])
        self._dashboards, self.current = dashboards, current
        pins = current.pins if current else ()
        self._title.setText(current.title if current else self.tr("Dashboards"))
        self._about.setText(
            self._freshness(current) if current and pins else self.tr("Answers that you keep an eye on")
        )
        self._refresh.setEnabled(bool(pins) and not self._is_refreshing)
        self._export.setEnabled(bool(pins))
        self._body.setCurrentWidget(self.board if pins else self._empty)
        self.board.show_pins(pins, self._failures)

    def _show_tabs(self, listing: list[tuple[int, str, bool]]) -> None:
        had_focus = any(tab.hasFocus() for tab in self.findChildren(QWidget) if tab.property("look") == "tab")
        clear(self._tabs)
        for dashboard, title, is_current in listing:
            tab = button(shortened(title, self, 220), partial(self.open, dashboard), "tab")
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
            tab.setChecked(is_current)
            self._tabs.addWidget(tab)
            if had_focus and is_current:
                tab.setFocus()

    def _freshness(self, dashboard: Dashboard) -> str:
        if moment := self._refreshed.get(dashboard.id):
            failed = sum(bool(self._failures.get(pin.id)) for pin in dashboard.pins)
            text = self.tr("Refreshed at {}").format(
                f"{moment:%H:%M}" if moment.date() == date.today() else f"{moment:%Y-%m-%d %H:%M}"
            )
            return text + (self.tr(", except for {}").format(failed) if failed else "")
        days = [pin.answer.asked_on for pin in dashboard.pins if pin.answer.asked_on]
        return self.tr("Results from {}. Drag a card to move it.").format(min(days, default=date.today()))

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(icon("plus"), self.tr("New dashboard…"), self._ask_new)
        if self.current:
            menu.addAction(icon("edit"), self.tr("Rename…"), partial(self._ask_name, self.current))
            menu.addAction(icon("trash"), self.tr("Delete this dashboard…"), partial(self._ask_to_delete, self.current))

    def _ask_new(self) -> None:
        def create(title: str) -> None:
            self._edit(lambda: self._session.workspace.set_setting(_SETTING, self._store.create(title).id))

        NameDialog(self, self.tr("New dashboard"), "", self.tr("Create"), create).open()

    def _ask_name(self, dashboard: Dashboard) -> None:
        def rename(title: str) -> None:
            self._edit(partial(self._store.rename, dashboard.id, title))

        NameDialog(self, self.tr("Rename the dashboard"), dashboard.title, self.tr("Rename"), rename).open()

    def _ask_to_delete(self, dashboard: Dashboard) -> None:
        title = self.tr("Delete “{}”?").format(dashboard.title)
        text = self.tr("Its pins go with it. Your data and conversations stay.")
        delete = partial(self._edit, partial(self._store.delete, dashboard.id))
        Confirm(self, title, text, self.tr("Delete"), delete, danger=True).open()

    def _ask_to_unpin(self, tile: Tile) -> None:
        unpin = partial(self._edit, partial(self._store.unpin, tile.id))
        Confirm(self, self.tr("Remove this from the dashboard?"), tile.title[:300], self.tr("Remove"), unpin).open()

    def _arrange(self, pins: list[int]) -> None:
        if self.current:
            self._edit(partial(self._store.arrange, self.current.id, pins))

    def _save(self) -> None:
        if self.current:
            export_answers(self._session, self.current.title, [pin.answer for pin in self.current.pins], self)
