"""Uses every feature that needs no server, and checks that each worked. test_offline.py runs it under a trace."""

import sys
import time
from contextlib import closing
from pathlib import Path

from tallyroom.desktop.cli.main import main as command
from tallyroom.desktop.export.files import DOCUMENTS, IMAGES, ROWS, export
from tallyroom.engine import Job, Workspace
from tallyroom.engine.extraction.plan import Field, Plan
from tallyroom.models.choose import open_model
from tests.promises.samples import WORD
from tests.scripted import ScriptedModel

BY_STALL = "SELECT Stall, sum(Takings) FROM takings GROUP BY 1 ORDER BY 1"


def use_the_engine(workspace, given, exports):
    assert len(workspace.add(given / "tables").tables) == 8
    documents = workspace.add(given / "documents").documents
    assert len(documents) == 7 and any(document.scanned for document in documents)
    workspace.add_text("pasted", f"Name\tSize\n{WORD}\t1\n")
    workspace.library.embed(Job())
    assert workspace.library.by_meaning and not workspace.library.pending
    assert workspace.library.search("Who repairs wagons?", Job()).note == ""

    talk = workspace.new_conversation()
    with closing(open_model("smollm2-135m")) as model:
        workspace.use_model(model)
        assert workspace.ask("How many hives are there?", talk, scope=["tables"]).kind != "error"
        assert workspace.ask("What is the stall fee?", talk, route="documents").citations
        workspace.extractions.create(Plan("fees", (Field("fee", type="number"),), ("rules.pdf",)), Job())
        assert not workspace.extractions.run("fees", Job()).waiting
        workspace.use_model(scripted := ScriptedModel())

    # The test model is too small to write a program that works.
    scripted.will_reply('visitors = column("SELECT Visitors FROM takings")\nmax(visitors) - min(visitors)')
    assert workspace.ask("/python the span of the visitors", talk).rows == ((16,),)
    for request in ("/forecast takings for the next 3 months", "/regression predict takings from visitors"):
        assert workspace.ask(request, talk).kind == "statistics"
    assert workspace.ask("Write a report on takings in 2025", talk).parts
    assert workspace.apply_change(workspace.ask("rename the stall Honey to Jam", talk)).kind == "chat"
    # DuckDB would fetch an extension for each of these, if it were let.
    for sql in ("SELECT excel_text(1, '0')", "SELECT '127.0.0.1'::INET", "INSTALL httpfs"):
        assert workspace.sql(sql).kind == "error"
    charted = workspace.sql(BY_STALL, talk)
    board = workspace.dashboards.create("Market")
    workspace.dashboards.pin(board.id, charted)
    assert workspace.dashboards.refresh(board.id).pins[0].answer.rows == charted.rows
    # Each drawn format starts Qt anew, and SVG needs nothing that PNG and HTML don't.
    for suffix in (*DOCUMENTS, *ROWS, IMAGES[0]):
        export(workspace, [charted], exports / f"saved.{suffix}")


def use_the_window(workspace):
    from PySide6.QtWidgets import QApplication

    from tallyroom.desktop.documents.viewer import show_citation
    from tallyroom.desktop.window import Window
    from tallyroom.engine.answer import Citation
    from tests.desktop.windows import Person, words

    class Waiter:
        def waitUntil(self, is_done, timeout):
            deadline = time.monotonic() + 5 * timeout / 1000
            while not is_done():
                assert time.monotonic() < deadline
                time.sleep(0.02)

    application = QApplication([])
    window = Window(workspace, ())
    window.show()
    person = Person(Waiter(), window)
    person.wait()
    person.open_conversation("How many hives")
    assert WORD in words(person.card)
    for file in ("rules.pdf", "page.html", "guide.md"):
        show_citation(window.session, Citation(file, 1 if file == "rules.pdf" else None, WORD, (), "documents"), window)
        person.wait()
        person.dialog.grab()
        person.dialog.close()
    for page in ("Data", "Dashboards", "Privacy"):
        person.click(page)
        window.grab()
    window.close()
    application.processEvents()


def main(given, gguf, folder, exports):
    assert command(["models", "import", str(gguf)]) == 0
    assert command(["sql", "--data", str(given / "tables" / "takings.csv"), BY_STALL]) == 0
    with Workspace(folder) as workspace:
        workspace.add(given / "documents" / "rules.pdf")
        use_the_engine(workspace, given, exports)
        use_the_window(workspace)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
