import json

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView

from tallyroom.desktop.cli.main import main
from tallyroom.desktop.extraction.dialog import ExtractionDialog
from tests.desktop.windows import cells, shown, words

COLUMNS = [{"name": name, "description": "", "type": "text"} for name in ("supplier", "total")]


def test_proposed_columns_are_adjusted_read_and_corrected(person, model, write):
    write("post/a.txt", "Supplier: Quillfeather. Total: $12")
    person.drop(write("post/b.txt", "Supplier: <b>Marrowgate</b>").parent)
    model.will_reply(json.dumps({"table": "bills", "columns": COLUMNS}))
    dialog, asked = ExtractionDialog(person.window.session, person.window, "Who charged most?"), []
    dialog.ask_wanted.connect(asked.append)
    dialog.open()
    person.wait()
    types = [box for box in shown(dialog) if box.accessibleName() == "Type"]
    types[1].setCurrentText("Number")
    model.will_reply('{"supplier": "Quillfeather", "total": "12"}', '{"supplier": "Marrowgate", "total": "40"}')

    person.click("Read the documents")

    assert cells(dialog) == [["a.txt", "Quillfeather", "$12.00"], ["b.txt", "Marrowgate", ""]]
    (grid,) = shown(dialog, QTableView)
    grid.setCurrentIndex(grid.model().index(1, 2))
    assert "Nothing was found" in words(dialog)
    for typed in ("plenty", "30"):
        person.field("Value").setText(typed)
        person.qtbot.keyClick(person.field("Value"), Qt.Key.Key_Return)
        person.wait()
        assert ("does not fit" in words(dialog)) == (typed == "plenty")
    assert person.workspace.sql("SELECT sum(total) FROM bills").rows == ((42,),)
    person.click("Ask the question")
    assert asked == ["Who charged most?"]


def test_the_command_reads_with_a_real_model_and_takes_corrections(tiny_gguf, write, tmp_path, capsys):
    letter = write("a.txt", "The parcel went by air.")
    common = ["extract", "--workspace", str(tmp_path / "workspace"), "--table", "parcels", "--json"]
    columns = ["--column", "route:air|sea", "--column", "weight:number:in kg"]

    assert main([*common, "--data", str(letter), "--model", str(tiny_gguf), *columns]) == 0
    (read,) = json.loads(capsys.readouterr().out)["rows"]
    assert main([*common, "--correct", "a.txt", "weight", "2.5 kg"]) == 0
    (corrected,) = json.loads(capsys.readouterr().out)["rows"]

    assert read["cells"]["route"]["citation"]["marked"] == ["air"]
    assert (read["cells"]["weight"]["value"], corrected["cells"]["weight"]["value"]) == (None, 2.5)
