import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidget

from tallyroom.desktop.databases.copying import CopyDialog
from tallyroom.desktop.databases.dialog import ConnectionDialog
from tests.desktop.windows import shown, words
from tests.servers import PASSWORD


@pytest.fixture(scope="module")
def farm(postgres):
    return postgres.database(
        "CREATE TABLE crops AS SELECT 5 AS crates; CREATE TABLE fields AS SELECT 1 AS acres",
        'CREATE SCHEMA old; CREATE TABLE old."<b>barns</b>" AS SELECT 2 AS doors',
    )


def connecting(person, url):
    ConnectionDialog(person.window.session, person.window).open()
    person.field("Host").setText(url)


def test_a_server_is_tested_and_its_chosen_tables_are_added(person, postgres, farm):
    connecting(person, postgres.url(farm, password="wrong"))
    assert person.field("Host").text() == "127.0.0.1"
    person.click("Test")
    assert "refused the user name or the password" in words(person.dialog)

    person.field("Password").setText(PASSWORD)
    person.click("Test")
    assert "Connected to PostgreSQL" in words(person.dialog) and "2 of 3 chosen" in words(person.dialog)
    assert not person.workspace.tables()
    (tree,) = shown(person.dialog, QTreeWidget)
    tree.topLevelItem(0).setCheckState(0, Qt.CheckState.Checked)
    tree.topLevelItem(1).child(1).setCheckState(0, Qt.CheckState.Unchecked)
    person.click("Connect", person.dialog)

    assert [table.name for table in person.window.session.catalog.tables] == ["<b>barns</b>", "crops"]
    assert not shown(person.window, QDialog)


def test_encryption_follows_the_host_until_it_is_chosen(person):
    connecting(person, "localhost")
    assert person.field("Encryption").currentData() == "off"
    person.field("Host").setText("db.example.com")
    assert person.field("Encryption").currentData() == "verify"

    person.pick("Encryption", "None")

    assert "could read the queries" in words(person.dialog)
    person.click("Cancel", person.dialog)


def test_tables_are_copied_and_made_live_again(person, postgres, farm):
    source = person.workspace.add(postgres.url(farm))
    CopyDialog(person.window.session, person.window, source).open()
    person.field("Tables").topLevelItem(0).child(1).setCheckState(0, Qt.CheckState.Unchecked)
    person.click("Copy", person.dialog)
    assert [table.live for table in person.window.session.catalog.tables] == [False, True]

    CopyDialog(person.window.session, person.window, person.window.session.sources[0]).open()
    person.click("Ask the server again")

    assert all(table.live for table in person.window.session.catalog.tables)


def test_without_a_keyring_a_question_waits_for_the_password(open_window, qtbot, model, postgres, farm):
    first = open_window()
    first.workspace.add(postgres.url(farm))
    first.window.close()
    person = open_window()
    model.will_reply("SELECT sum(crates) FROM crops")

    person.ask("What is the total of crates?", wait=False)
    qtbot.waitUntil(lambda: bool(shown(person.window, QDialog)), timeout=60_000)
    person.field("Password").setText(PASSWORD)
    person.click("Connect", person.dialog)

    assert "is 5" in words(person.card)
