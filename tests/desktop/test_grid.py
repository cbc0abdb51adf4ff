import random
from dataclasses import replace
from decimal import Decimal

import duckdb
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from tallyroom.desktop.data.spread import spread_of
from tallyroom.desktop.data.view import View, typed_condition
from tallyroom.engine.knowledge import ColumnNote
from tallyroom.engine.tables.catalog import Column
from tallyroom.models.job import Job
from tests.desktop.windows import cells, words


@pytest.mark.parametrize("stored_order", [True, False])
@pytest.mark.parametrize("descending", [True, False])
def test_stretches_of_a_sorted_view_join_up_whatever_the_ties_and_gaps(stored_order, descending):
    chance = random.Random(3)
    rows = [(chance.choice([None, 1, 2, 3]), number) for number in range(103)]
    database = duckdb.connect()
    database.execute(
        'CREATE TABLE t AS SELECT unnest($1) AS "k""#", unnest($2) AS n', list(map(list, zip(*rows, strict=True)))
    )
    view = View("t", (Column('k"#', "BIGINT"), Column("n", "BIGINT")), stored_order, sorted_by=0, descending=descending)

    found = [row for start in range(0, 103, 10) for row in database.sql(view.rows_sql(start, 10, 103)).fetchall()]
    assert found == sorted(rows, key=lambda row: (row[0] is None, (row[0] or 0) * (-1 if descending else 1)))
    narrowed = replace(view, search="10")
    assert database.sql(narrowed.count_sql()).fetchall() == [(4,)]


@pytest.mark.parametrize(
    ("kind", "unit", "value", "test", "text", "kept"),
    [
        ("DECIMAL(9,2)", "$", "1204.50", "at least", "$1,204.50", True),
        ("BIGINT", "", "2", "is", "1.5", False),
        ("DOUBLE", "%", "0.57", "at most", "56%", False),
        ("TIMESTAMP", "", "'2025-03-31 18:00'", "at most", "2025-03-31", True),
        ("DATE", "", "NULL", "is not", "2025-03-31", True),
        ("VARCHAR", "", "'O''Neil 50%'", "contains", "o'neil 50%", True),
        ("VARCHAR", "", "'x'", "is", "y' OR 'a' = 'a", False),
    ],
)
def test_a_typed_filter_means_what_the_grid_shows(kind, unit, value, test, text, kept):
    condition = typed_condition(Column("c", kind, unit=unit), test, text)
    assert bool(duckdb.sql(f"FROM (SELECT CAST({value} AS {kind}) AS c) WHERE {condition}").fetchall()) == kept


@pytest.mark.parametrize("text", ["", "many", "1,5", "nan", "1e9999", "1; DROP TABLE t"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(ValueError):
        typed_condition(Column("c", "BIGINT"), "is", text)


def test_a_table_is_sorted_searched_filtered_and_copied(person, qtbot, harvest):
    person.drop(harvest)
    person.click("harvest")
    grid = person.field("Rows")
    header = grid.horizontalHeader()
    for expected in (["2", "5", "7", "10"], ["10", "7", "5", "2"], ["10", "5", "7", "2"]):
        qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionPosition(2) + 40, 12))
        person.wait()
        assert [row[2] for row in cells(person.window)] == expected

    qtbot.keyClicks(person.field("Search these rows"), "pear\r")
    person.click("Filter")
    person.field("Value").setText("lots")
    person.click("Apply")
    assert "Type a number" in words(person.window)
    person.field("Value").setText("8")
    person.click("Apply")
    assert cells(person.window) == [["Upper", "Pears", "10"]]
    assert "1 of 4 rows" in words(person.window)
    person.click("Remove the filter Crates is at least 8")
    grid.setFocus()
    grid.selectAll()
    qtbot.keyClick(grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == "Field\tCrop\tCrates\nUpper\tPears\t10\nLower\tPears\t7\n"

    grid.fill_menu(QMenu(grid), 0, 0)
    person.menu("Only rows where Field is not Upper")
    assert cells(person.window) == [["Lower", "Pears", "7"]]


def test_far_rows_arrive_when_looked_at_and_can_be_copied_unseen(person, qtbot, write):
    person.drop(write("loads.csv", "Load,Weight\n" + "".join(f"L{n},{n}.5\n" for n in range(9000))))
    person.click("loads")
    grid = person.field("Rows")
    assert (grid.model().rowCount(), grid.rows.has(8999)) == (9000, False)
    grid.scrollToBottom()
    qtbot.waitUntil(lambda: grid.rows.value(8999, 1) == Decimal("8999.5"), timeout=20_000)

    grid.selectColumn(0)
    grid.copy()
    person.wait()
    assert QGuiApplication.clipboard().text().split() == ["Load", *(f"L{n}" for n in range(9000))]
    table = person.workspace.tables()[0]
    assert spread_of(person.workspace, table, table.columns[1], Job()).counts == (450,) * 20


def test_a_profile_counts_the_values_and_takes_a_description(person, qtbot, harvest):
    person.drop(harvest)
    person.click("harvest")
    person.profile(0)
    assert "Upper\n2\nLower\n1\nMarsh\n1" in words(person.window)
    qtbot.keyClicks(person.field("Description"), "Where it grew\r")
    person.wait()
    assert person.workspace.knowledge().column_notes == (ColumnNote("harvest", "Field", "Where it grew"),)
