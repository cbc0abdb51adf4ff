"""The big grid with its search, filters, count and export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.data.big_grid import BigGrid
from tallyroom.desktop.data.paging import MOST_ROWS
from tallyroom.desktop.data.spread import Spread
from tallyroom.desktop.data.view import Condition, Test, View, typed_condition
from tallyroom.desktop.look.notices import Problem, thin_bar
from tallyroom.desktop.look.parts import Flow, chip, search_field
from tallyroom.desktop.look.widgets import STRETCH, button, choice_box, clear, column, label, panel, row
from tallyroom.desktop.results.cells import rows_in_words
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer
from tallyroom.engine.tables.catalog import Column


class FilterForm(QFrame):
    added = Signal(object)

    def __init__(self, columns: tuple[Column, ...]) -> None:
        super().__init__()
        self._columns = columns
        self._column = choice_box(self.tr("Column"), {each.name: at for at, each in enumerate(columns)})
        self._test = choice_box(self.tr("Test"), {})
        self._test.setMinimumContentsLength(12)
        self._value = QLineEdit()
        self._value.setAccessibleName(self.tr("Value"))
        self._problem = label("", "bad")
        add = button(self.tr("Apply"), self._add, "primary")
        self.setLayout(column(row(self._column, self._test, self._value, add, grow=2), self._problem, gap=4))
        self._column.currentIndexChanged.connect(self._list_tests)
        self._test.currentIndexChanged.connect(lambda: self._value.setEnabled(self._needs_value()))
        self._value.returnPressed.connect(self._add)
        self._list_tests()

    def begin(self, position: int) -> None:
        self._column.setCurrentIndex(position)
        self.show()
        self._value.setFocus()

    def _needs_value(self) -> bool:
        return self._test.currentData() not in ("empty", "not empty")

    def _list_tests(self) -> None:
        about = self._columns[self._column.currentIndex()]
        tests: dict[Test, str] = {"contains": self.tr("contains")}
        if about.is_date:
            tests = {"at least": self.tr("is on or after"), "at most": self.tr("is on or before")}
        elif about.is_number:
            tests = {"at least": self.tr("is at least"), "at most": self.tr("is at most")}
        tests |= {"is": self.tr("is"), "is not": self.tr("is not")}
        tests |= {"empty": self.tr("is empty"), "not empty": self.tr("is not empty")}
        self._test.clear()
        for test, words in tests.items():
            self._test.addItem(words, test)
        self._value.setPlaceholderText(self.tr("YYYY-MM-DD") if about.is_date else "")
        self._problem.hide()

    def _add(self) -> None:
        about = self._columns[self._column.currentIndex()]
        text = self._value.text().strip() if self._needs_value() else ""
        try:
            sql = typed_condition(about, self._test.currentData(), text)
        except ValueError:
            self._problem.setText(
                self.tr("Type a date, such as 2025-03-31.")
                if about.is_date
                else self.tr("Type a number, such as 1250.5.")
            )
            self._problem.show()
            return
        self._value.clear()
        self._problem.hide()
        self.hide()
        self.added.emit(Condition(f"{about.name} {self._test.currentText()} {text}".strip(), sql))


class Browser(QWidget):
    def __init__(
        self,
        session: Session,
        name: str,
        view: View,
        total: int | None = None,
        spread: Callable[[int], Spread | None] | None = None,
    ) -> None:
        super().__init__()
        self._session, self._name, self._view, self._whole = session, name, view, total
        self._picked, self._interrupted = 0, True
        self.grid = BigGrid(session, view, spread)
        self.search = search_field(self.tr("Search these rows"))
        self.search.setMinimumWidth(90)
        self.search.setMaximumWidth(220)
        self._typed = QTimer(self, singleShot=True, interval=300)
        self._form = FilterForm(view.columns)
        self._chips = Flow()
        self._chip_row = panel(self._chips)
        self._problem = column()
        self._count = label("", "small", wrap=False)
        self._busy = thin_bar(self.tr("Reading rows"))
        self._busy.setFixedWidth(60)
        self.tools = row(
            self.search,
            button(self.tr("Filter"), self._toggle_form, "quiet", "filter"),
            STRETCH,
            self._busy,
            self._count,
            button(self.tr("Export"), self._export, "quiet", "export"),
        )
        self.tools.setStretch(0, 100)
        self.setLayout(column(self.tools, self._form, self._chip_row, self._problem, self.grid, grow=4))
        self._form.hide()
        self._chip_row.hide()
        self.search.textChanged.connect(lambda: self._typed.start())
        self.search.returnPressed.connect(self._search)
        self._typed.timeout.connect(self._search)
        self._form.added.connect(self.add_condition)
        self.grid.condition_added.connect(self.add_condition)
        self.grid.sort_asked.connect(self._sort)
        self.grid.column_picked.connect(self._pick)
        self.grid.rows.counted.connect(self._show_count)
        self.grid.rows.busy_changed.connect(self._busy.setVisible)
        self.grid.rows.failed.connect(self._show_failure)

    def add_condition(self, condition: Condition) -> None:
        if condition not in self._view.conditions:
            self._show(replace(self._view, conditions=(*self._view.conditions, condition)))

    def showEvent(self, event: QShowEvent) -> None:
        if self._interrupted:
            self._interrupted = False
            self._show(self._view)

    def hideEvent(self, event: QHideEvent) -> None:
        # A long sort must not keep the next table waiting.
        self._interrupted = not self._busy.isHidden()
        self.grid.rows.stop()

    def _pick(self, position: int) -> None:
        self._picked = position

    def _toggle_form(self) -> None:
        if self._form.isHidden():
            self._form.begin(self._picked)
        else:
            self._form.hide()

    def _search(self) -> None:
        self._typed.stop()
        if (text := self.search.text().strip()) != self._view.search:
            self._show(replace(self._view, search=text))

    def _sort(self, position: int | None, descending: bool) -> None:
        self._show(replace(self._view, sorted_by=position, descending=descending))

    def _remove(self, condition: Condition) -> None:
        self._show(replace(self._view, conditions=tuple(each for each in self._view.conditions if each != condition)))

    def _show(self, view: View) -> None:
        self._view = view
        clear(self._problem)
        clear(self._chips)
        for each in view.conditions:
            self._chips.addWidget(chip(each.label, partial(self._remove, each)))
        self._chip_row.setVisible(bool(view.conditions))
        self.grid.rows.show(view, None if view.narrowed else self._whole)

    def _show_count(self) -> None:
        rows = self.grid.rows
        if not rows.view.narrowed:
            self._whole = rows.total
        text = rows_in_words(rows.total)
        if rows.total > MOST_ROWS:
            text = self.tr("The first {:,} of {:,} rows").format(MOST_ROWS, rows.total)
        elif rows.view.narrowed and self._whole is not None:
            text = self.tr("{:,} of {:,} rows").format(rows.total, self._whole)
        self._count.setText(text)

    def _show_failure(self, failure: Failure) -> None:
        self._problem.addWidget(Problem(failure, button(self.tr("Try again"), lambda: self._show(self._view))))

    def _export(self) -> None:
        from tallyroom.desktop.export.actions import export_rows

        view = self.grid.rows.view
        names, units = tuple(each.name for each in view.columns), tuple(each.unit for each in view.columns)
        whole = Answer("table", "", self._name, sql=view.whole_sql(), columns=names, units=units, truncated=True)
        export_rows(self._session, whole, self)
