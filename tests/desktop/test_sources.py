import time
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from tests.desktop.windows import cells, words

UNTIDY = "Autumn picking,,\nField,Crop,Crates\nUpper,Pears,10\nLower,Plums,5\nMarsh,Pears,7\nTotal,,22\n"


def rows(person, sql):
    return person.workspace.sql(sql).rows


def test_an_import_says_what_it_did_and_the_rows_set_aside_can_be_seen(person, write):
    person.drop(write("picking.csv", UNTIDY))
    assert "1 total row" in words(person.window.page)

    person.click("picking")
    person.profile(2)
    assert "Lowest\n5\nHighest\n10" in words(person.window)
    person.click("Rows set aside")
    assert [row[:2] for row in cells(person.window)] == [["1", "title"], ["6", "total"]]
    person.click("Count the rows")
    assert rows(person, "SELECT count(*) FROM picking") == ((4,),)


def test_the_header_a_type_and_hiding_can_be_changed(person, harvest):
    person.drop(harvest)
    person.click("harvest")
    person.profile(2)
    person.pick("Type", "Text")
    person.click("Hide from the model")
    crates = person.workspace.tables()[0].column("Crates")
    assert (crates.type, crates.hidden) == ("VARCHAR", True)

    person.click("Header and encoding")
    person.pick("Header", "No header")
    assert "5 rows" in words(person.window.sidebar)


def test_the_encoding_can_be_changed(person, write):
    person.drop(write("towns.csv", "Town,Crates\nCafé,1\nBrè,2\n", "cp1252"))
    person.click("towns")
    person.click("Header and encoding")
    person.pick("Encoding", "cp1251")

    assert ["2", "Cafй", "1"] in cells(person.window)


def test_odd_cells_are_listed(person, write):
    person.drop(write("loads.csv", "Field,Crates\nUpper,lots\n" + "".join(f"Lower,{n}\n" for n in range(40))))
    person.click("loads")
    person.click("Odd cells")

    assert cells(person.window) == [["2", "Crates", "lots"]]


def test_a_link_can_be_added_and_removed(person, harvest, write):
    person.drop(harvest, write("plots.csv", "Acres,Label\n3,Hill\n4,Dale\n"))
    person.click("harvest")
    person.click("Links")
    person.pick("Its column", "Label")
    person.click("Add link")
    assert "harvest · Field   →   plots · Label" in words(person.window)

    person.click("Remove")
    assert not person.workspace.sources.catalog().links


def test_an_ambiguous_date_is_put_to_the_person_and_can_be_changed_later(person, write):
    person.drop(write("days.csv", "Day,Crates\n01/02/2024,1\n03/04/2024,2\n"))
    assert "A question about days.csv" in words(person.window.page)

    person.click("Day first")
    assert rows(person, "SELECT min(Day) FROM days") == ((date(2024, 2, 1),),)
    assert "A question about" not in words(person.window.page)
    person.click("days")
    person.profile(0)
    person.pick("Reading", "Month first")
    assert rows(person, "SELECT min(Day) FROM days") == ((date(2024, 1, 2),),)


def test_a_changed_file_is_noticed_and_refreshed_in_one_click(person, harvest):
    person.drop(harvest)
    harvest.write_text(harvest.read_text() + "Upper,Figs,1\n")
    person.window.session.look_for_changed_files()
    person.wait()
    person.click("Refresh")

    assert "5 rows" in words(person.window.sidebar)
    assert "has changed" not in words(person.window.sidebar)


def test_removing_a_source_asks_first_and_takes_its_answers_along(person, model, harvest):
    model.will_reply("SELECT sum(Crates) FROM harvest")
    person.drop(harvest)
    person.ask("What is the total of crates?")
    person.click("harvest")
    person.menu("Remove…")
    person.click("Cancel", person.dialog)
    assert person.workspace.tables()

    person.menu("Remove…")
    person.click("Remove", person.dialog)
    assert not person.workspace.tables()
    assert not person.window.page.cards
    assert harvest.exists()


def test_pasted_cells_become_a_table_and_pasted_words_a_question(person, qtbot):
    for text in ("Crop\tCrates\nFigs\t3\nPears\t4\n", "How many figs?"):
        QGuiApplication.clipboard().setText(text)
        qtbot.keyClick(person.box, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    person.wait()

    assert [table.row_count for table in person.workspace.tables()] == [2]
    assert person.box.toPlainText() == "How many figs?"


def test_a_folder_can_be_dropped_and_a_bad_file_is_named_without_harming_the_rest(person, write):
    write("months/may.csv", "Crop,Crates\nFigs,3\n")
    folder = write("months/june.csv", "Crop,Crates\nPears,4\n").parent
    person.drop(write("blank.csv", ""), folder)

    assert "blank.csv was not read" in words(person.window.page)
    assert [table.row_count for table in person.workspace.tables()] == [2]


def test_an_import_shows_progress_and_a_queued_one_stops_at_once(person, qtbot, harvest):
    def endless(job):
        while True:
            job.report("Reading rows", 0.5)
            time.sleep(0.01)

    person.window.importer.read("big.csv", endless)
    person.drop(harvest, wait=False)
    qtbot.waitUntil(lambda: "Reading rows" in words(person.window.sidebar), timeout=20_000)
    person.click("Stop", wait=False)
    qtbot.waitUntil(lambda: "harvest.csv" not in words(person.window.sidebar), timeout=20_000)
    person.click("Stop")

    assert not person.workspace.tables()
    assert "big.csv" not in words(person.window)
