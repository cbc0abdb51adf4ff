import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QPushButton

from tallyroom.desktop.dashboards.pinning import PinMenu
from tests.desktop.windows import shown, words

QUERIES = ("SELECT sum(Crates) FROM harvest", "SELECT Crop, sum(Crates) FROM harvest GROUP BY 1", "FROM harvest")


@pytest.fixture
def page(person, harvest):
    person.drop(harvest)
    dashboards = person.workspace.dashboards
    farm = dashboards.create("<b>Farm</b>")
    for sql in QUERIES:
        dashboards.pin(farm.id, person.workspace.sql(sql))
    page = person.window.show_page("dashboards")
    person.wait()
    return page


def stored(person):
    return [(QUERIES.index(pin.answer.sql), pin.wide) for pin in person.workspace.dashboards.all()[0].pins]


def test_pins_are_arranged_by_keyboard_and_by_dragging(person, page, qtbot):
    figure, bars, table = page.board.tiles
    qtbot.keyClick(figure, Qt.Key.Key_Right, Qt.KeyboardModifier.AltModifier)
    qtbot.keyClick(table, Qt.Key.Key_W)
    person.wait()
    assert stored(person) == [(1, False), (0, False), (2, True)]
    target = table.mapFromGlobal(bars.mapToGlobal(QPoint(40, 40)))
    qtbot.mousePress(table, Qt.MouseButton.LeftButton, pos=QPoint(40, 15))
    qtbot.mouseMove(table, target)
    qtbot.mouseRelease(table, Qt.MouseButton.LeftButton, pos=target)
    person.wait()
    assert stored(person) == [(2, True), (1, False), (0, False)]
    assert page.board.tiles == [table, bars, figure]
    assert table.y() < bars.y() <= figure.y()


def test_a_refresh_reads_current_data_with_no_model_and_keeps_what_fails(person, page, harvest, model):
    harvest.write_text("Field,Crates\nUpper,100\nLower,11\n")
    person.workspace.refresh(person.workspace.sources.all()[0].name)
    person.click("Refresh", page)
    figure, bars, _ = page.board.tiles
    assert (figure.answer.rows, len(bars.answer.rows), model.prompts) == (((111,),), 2, [])
    assert "Not refreshed" in words(bars)
    assert "Not refreshed" not in words(figure)


def test_a_dashboard_is_renamed_exported_emptied_and_deleted(person, page, tmp_path):
    assert "<b>Farm</b>" in words(page)
    choose(person, page, "Rename")
    person.field("Name").setText("Orchard")
    person.click("Rename", person.dialog)
    assert "Orchard" in words(page)
    person.click("Export", page)
    (dialog,) = shown(person.window, QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "farm.xlsx"))
    dialog.reject()
    person.wait()
    assert (tmp_path / "farm.xlsx").exists()
    page.board.tiles[0].removal_asked.emit()
    person.click("Remove", person.dialog)
    assert stored(person) == [(1, False), (2, False)]
    choose(person, page, "Delete this dashboard")
    person.click("Delete", person.dialog)
    assert person.workspace.dashboards.all() == ()
    assert "Nothing is pinned here yet" in words(page)


def test_the_pin_menu_pins_to_an_old_dashboard_or_a_new_one(person, page):
    answer = person.workspace.sql(QUERIES[0])
    menu = PinMenu(person.window.session, answer, person.window)
    person.wait()
    old, _, new = menu.actions()
    old.trigger()
    new.trigger()
    person.click("Pin", person.dialog)
    assert [(each.title, len(each.pins)) for each in person.workspace.dashboards.all()] == [
        ("<b>Farm</b>", 4),
        ("My dashboard", 1),
    ]


def choose(person, page, text):
    (menu,) = (b.menu() for b in shown(page, QPushButton) if b.accessibleName() == "Options for this dashboard")
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()
    person.wait()
