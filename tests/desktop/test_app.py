import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QHeaderView, QLineEdit

from tallyroom.desktop import app
from tallyroom.desktop.look.theme import DARK, LIGHT, theme
from tallyroom.desktop.shell.workspaces import folder_for
from tallyroom.engine.workspace import Workspace
from tallyroom.models.connection_log import note_connection
from tallyroom.models.errors import TallyroomError
from tests.desktop.windows import Person, cells, shown, words

TOTAL = "SELECT sum(Crates) FROM harvest"


def user_of(frame, qtbot, other_than=None):
    qtbot.waitUntil(lambda: frame.content not in (None, other_than and other_than.window), timeout=20_000)
    person = Person(qtbot, frame.content)
    person.wait()
    return person


def test_a_workspace_that_is_open_elsewhere_is_explained_and_can_be_tried_again(launch, qtbot, tmp_path):
    with Workspace(tmp_path / "workspace"):
        frame = launch(tmp_path / "workspace")
        assert "open in another copy" in words(frame)
    shown(frame, QAbstractButton)[0].click()
    assert "Add your files" in [each.text() for each in shown(user_of(frame, qtbot).window, QAbstractButton)]


def test_workspaces_keep_their_data_apart_and_the_last_one_opens_again(launch, qtbot, harvest):
    frame = launch()
    person = user_of(frame, qtbot)
    person.drop(harvest)
    person.menu("New workspace")
    person.field("Name").setText("Clinic: 2025/26")
    person.click("Create", wait=False)
    assert not user_of(frame, qtbot, person).workspace.tables()
    frame.close()

    frame = launch()
    person = user_of(frame, qtbot)
    assert frame.windowTitle().startswith("Clinic")
    person.menu("My workspace", wait=False)
    assert "harvest.csv" in words(user_of(frame, qtbot, person).window.sidebar)


@pytest.mark.parametrize("name", ["../../out", "..", "NUL", "a\\b"])
def test_a_workspaces_name_cannot_lead_out_of_its_place(home, name):
    assert folder_for(name).resolve().parent == (home / "workspaces").resolve()
    assert folder_for(name).name != "NUL"


def test_the_page_the_draft_and_the_scope_are_as_they_were_left(open_window, harvest, write):
    person = open_window(data=[harvest, write("plots.csv", "Acres\n3\n")])
    person.box.setPlainText("How many acr")
    person.menu("plots.csv", person.window.page.composer)
    person.click("harvest.csv", person.window.sidebar)
    person.window.close()

    person = open_window()
    assert cells(person.window)[0] == ["Upper", "Pears", "10"]
    assert person.box.toPlainText() == "How many acr"
    assert person.window.page.composer.scope == {"plots.csv"}


def test_the_privacy_page_shows_places_connections_and_prompts_and_deletes_everything(launch, qtbot, model, harvest):
    frame = launch()
    person = user_of(frame, qtbot)
    model.will_reply(TOTAL)
    person.drop(harvest)
    person.ask("What is the total of crates?")
    note_connection("A test", "127.0.0.1:1")
    person.click("Privacy")
    assert str(person.workspace.folder) in words(person.window)
    assert cells(person.window)[0][1:] == ["A test", "127.0.0.1:1"]
    person.click("Show the text")
    assert "total of crates" in person.field("What the model was sent").toPlainText()
    person.click("Close", person.dialog)

    person.click("Delete everything")
    person.click("Delete everything", person.dialog, wait=False)
    person = user_of(frame, qtbot, person)
    assert not person.workspace.conversations()
    frame.close()
    stored = [path.read_bytes().lower() for path in person.workspace.folder.rglob("*") if path.is_file()]
    assert stored
    assert not any(word in content for content in stored for word in (b"pears", b"crates", b"harvest"))
    assert harvest.exists()


def test_the_look_follows_the_system_unless_one_is_chosen(launch, qtbot):
    person = user_of(launch(), qtbot)
    changed = QGuiApplication.styleHints().colorSchemeChanged
    changed.emit(Qt.ColorScheme.Dark)
    assert theme().colours is DARK
    person.menu("Light")
    changed.emit(Qt.ColorScheme.Dark)
    assert theme().colours is LIGHT


def test_tab_goes_through_the_cards_in_order_and_every_control_has_a_name(person, qtbot, harvest):
    person.drop(harvest)
    conversation = person.workspace.new_conversation()
    for field in ("Upper", "Lower"):
        person.workspace.sql(f"{TOTAL} WHERE Field = '{field}'", conversation)
    person.window.page.open(conversation.id)
    person.wait()
    visited = []
    for _ in range(60):
        qtbot.keyClick(person.window.focusWidget(), Qt.Key.Key_Tab)
        visited.append(person.window.focusWidget().accessibleName())
    assert visited.index("Privacy") < visited.index("Field is Upper") < visited.index("Field is Lower")
    assert visited.index("Field is Lower") < visited.index("Your question")

    for go in (lambda: None, lambda: (person.click("harvest"), person.profile(1)), lambda: person.click("Privacy")):
        go()
        for kind in (QAbstractButton, QLineEdit, QComboBox, QAbstractItemView):
            for each in shown(person.window, kind):
                inner = isinstance(each, QHeaderView) or each.focusPolicy() == Qt.FocusPolicy.NoFocus
                assert inner or each.accessibleName() or each.text(), each


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a screen")
def test_with_no_screen_the_command_line_is_pointed_out(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(TallyroomError, match="--help"):
        app.main(None, [], None)
