from PySide6.QtWidgets import QDialog, QListWidget

from tallyroom.engine.knowledge import ColumnNote, Term
from tests.desktop.windows import shown


def select(person, position):
    shown(person.dialog, QListWidget)[0].setCurrentRow(position)
    person.wait()


def test_a_term_can_be_added_renamed_and_deleted(person):
    person.click("Glossary and examples")
    person.field("Word").setText("bumper")
    person.field("What it means").setText("Crates above 8")
    person.click("Save", person.dialog.findChildren(QListWidget)[0].parentWidget())
    select(person, 0)
    person.field("Word").setText("heavy")
    person.click("New", person.dialog)
    assert person.workspace.knowledge().terms == (Term("heavy", "Crates above 8"),)

    select(person, 0)
    person.click("Delete")
    assert not person.workspace.knowledge().terms


def test_an_edit_is_saved_on_moving_on_and_on_closing(person, harvest):
    person.drop(harvest)
    person.click("Glossary and examples")
    person.click("Columns")
    person.field("Description").setText("Where it grew")
    select(person, 2)
    person.field("Other names, with commas between them").setText("boxes，箱数")
    person.click("Done")

    assert set(person.workspace.knowledge().column_notes) == {
        ColumnNote("harvest", "Field", "Where it grew"),
        ColumnNote("harvest", "Crates", "", ("boxes", "箱数")),
    }
    assert not shown(person.window, QDialog)


def test_an_example_that_cannot_run_keeps_the_editor_open_until_it_is_mended(person, harvest):
    person.drop(harvest)
    person.click("Glossary and examples")
    person.click("Saved examples")
    person.field("Question").setText("How many loads?")
    person.field("SQL").setPlainText("SELECT count(*) FROM loads")
    person.click("Done")
    assert not person.workspace.knowledge().examples

    person.field("SQL").setPlainText("SELECT count(*) FROM harvest")
    person.click("Done")
    assert [each.question for each in person.workspace.knowledge().examples] == ["How many loads?"]
