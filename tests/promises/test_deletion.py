import json
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from tallyroom.engine import Job, Workspace
from tallyroom.engine.documents.library import Library
from tallyroom.engine.extraction.plan import Field, Plan
from tallyroom.engine.tables.sources import Sources
from tests.promises.traces import files_with
from tests.shelves import WordEmbedder

# A file's name, a heading, a cell, a Chinese cell, and likewise for the documents.
TABLE_WORDS = ("zqledger", "Zqcolumn", "Zqvalue", "鲲鹏")
DOCUMENT_WORDS = ("zqpost", "zqletter", "Zqsupplier", "麒麟")
LEDGER = "Region,Zqcolumn,Amount\n" + "".join(
    f"{'North' if n % 3 else 'South'},{'Zqvalue' if n % 2 else '鲲鹏'},{n}\n" for n in range(40)
)
BILLS = Plan("bills", (Field("supplier"), Field("total", type="number")))


class Killed(BaseException):
    """Nothing in the product catches it."""


@pytest.fixture
def workspace(tmp_path, model):
    (tmp_path / "zqledger.csv").write_text(LEDGER, encoding="utf-8")
    (tmp_path / "regions.csv").write_text("Region,Manager\nNorth,Ann\nSouth,Bo\n")
    with Workspace(tmp_path / "workspace", model=model) as workspace:
        workspace.add(tmp_path / "zqledger.csv")
        workspace.add(tmp_path / "regions.csv")
        yield workspace


@pytest.fixture
def letters(workspace, model, tmp_path):
    """Documents that have been indexed, cited, listed, extracted from and pinned. Gives the answer that is to stay."""
    (tmp_path / "zqpost").mkdir()
    (tmp_path / "zqpost" / "zqletter.md").write_text(
        "# 麒麟\n\nSupplier: Zqsupplier. Total: $95.50\n\n| Item | Price |\n|---|---|\n| Zqsupplier | 5 |\n| Ink | 6 |",
        encoding="utf-8",
    )
    (tmp_path / "other.txt").write_text("Supplier: Marrowgate. Total: $10")
    workspace.add(tmp_path / "other.txt")
    workspace.add(tmp_path / "zqpost")
    workspace.extractions.create(BILLS, Job())
    for supplier, total in (("Marrowgate", "$10"), ("Zqsupplier", "$95.50")):
        model.will_reply(json.dumps({"supplier": supplier, "total": total}))
    workspace.extractions.run("bills", Job())
    talk, board = workspace.new_conversation(), workspace.dashboards.create("Board")
    kept = workspace.sql("FROM regions", talk)
    model.will_reply(*["The supplier is Zqsupplier."] * 2)
    for answer in (
        workspace.ask("Who is the supplier of the $95.50 total?", talk, route="documents"),
        workspace.sql("FROM bills", talk),
        workspace.sql("FROM documents", talk),
    ):
        workspace.dashboards.pin(board.id, answer)
    assert "zqletter" in workspace.ask("有哪些文档？", talk, route="workspace").text
    return kept


def traces(words, workspace):
    return {word: found for word in words if (found := files_with(word, workspace.folder))}


def test_a_removed_table_is_in_no_file_whatever_was_done_with_it(workspace, model, home):
    talk = workspace.new_conversation()
    model.will_reply("SELECT count(*) FROM regions", "SELECT Zqcolumn, sum(Amount) FROM zqledger GROUP BY 1")
    kept = workspace.ask("How many managers are there?", talk)
    asked = workspace.ask("What is the total amount for each Zqcolumn?", talk)
    workspace.approve(asked)
    workspace.dashboards.pin(workspace.dashboards.create("Board").id, asked)
    workspace.dashboards.pin(1, workspace.ask("/summary of Amount by Zqcolumn", talk))
    workspace.apply_change(workspace.ask("rename Zqvalue to Other", talk))
    workspace.sql("FROM zqledgr", talk)  # the error suggests the real name
    model.will_reply(*["SELECT sum(Profit) FROM nowhere"] * 2)
    for question in ("What is the profit on 鲲鹏?", "kind means Zqcolumn", "有哪些表？", "delete the Zqvalue rows"):
        workspace.ask(question, talk)
    assert set(traces(TABLE_WORDS, workspace)) == set(TABLE_WORDS)

    workspace.remove("zqledger.csv")

    assert traces(TABLE_WORDS, workspace) == {}
    assert [files_with(word, home) for word in TABLE_WORDS] == [[]] * 4
    assert workspace.answers(talk) == (kept,)


def test_removed_documents_are_in_no_index_extraction_or_answer(workspace, letters):
    workspace.describe_column("bills", "total", "with tax")
    assert set(traces(DOCUMENT_WORDS, workspace)) == set(DOCUMENT_WORDS)

    workspace.remove("zqpost")

    assert traces(DOCUMENT_WORDS, workspace) == {}
    assert workspace.answers(workspace.conversations()[0]) == (letters,)
    assert workspace.run("SELECT supplier FROM bills").rows == (("Marrowgate",),)
    assert len(workspace.knowledge().column_notes) == 1


def test_an_old_answer_goes_though_the_extraction_has_since_left_its_documents_out(workspace, letters):
    workspace.extractions.change(Plan(BILLS.name, BILLS.fields, ("other.txt",)), Job())
    workspace.remove("zqpost")
    assert traces(DOCUMENT_WORDS, workspace) == {}


def test_a_removal_that_is_cut_short_is_finished_at_the_next_start(workspace, letters, monkeypatch):
    def die(*_):
        raise Killed

    with monkeypatch.context() as dying, pytest.raises(Killed):
        dying.setattr("tallyroom.engine.tables.keeper.Keeper._sweep", die)
        workspace.remove("zqpost")
    workspace.close()
    assert traces(DOCUMENT_WORDS, workspace)

    with Workspace(workspace.folder) as again:
        assert traces(DOCUMENT_WORDS, again) == {}
        assert again.answers(again.conversations()[0]) == (letters,)


def test_an_answer_under_way_is_not_saved_once_its_source_has_gone(workspace, model, monkeypatch):
    presented = workspace._presented

    def then_remove(*arguments):
        answer = presented(*arguments)
        (removing := threading.Thread(target=workspace.remove, args=["zqledger.csv"])).start()
        removing.join()
        return answer

    monkeypatch.setattr(workspace, "_presented", then_remove)
    answer = workspace.sql("FROM zqledger", workspace.new_conversation())

    assert answer.rows and answer.id is None
    assert traces(TABLE_WORDS, workspace) == {}


def test_the_search_for_traces_sees_through_compression_and_hashing(tmp_path):
    (tmp_path / "long.csv").write_text(
        "Note,Size\n" + "".join(f"Sent by Zqcompressedword {n},1\n" for n in range(9000))
    )
    (tmp_path / "a.txt").write_text("Zqrunning is allowed.")
    sources = Sources(tmp_path / "kept")
    stored = sources.add(tmp_path / "long.csv", Job()).tables[0].database
    assert b"Zqcompressedword 4321" not in stored.read_bytes()
    assert stored.name in files_with("Zqcompressedword 4321", tmp_path / "kept")

    sources.add(tmp_path / "a.txt", Job())
    with closing(Library(tmp_path / "index", sources, WordEmbedder)) as library:
        library.sync(Job())
    assert files_with("Zqruns", tmp_path / "index") == ["passages.sqlite"]


def test_a_real_models_saved_state_keeps_no_token_of_what_was_deleted(workspace, tiny_gguf):
    from llama_cpp import Llama

    with closing(Llama(str(tiny_gguf), vocab_only=True, verbose=False)) as vocabulary:
        # Without its first token, which depends on what stands before the word.
        heading, asked = ([vocabulary.tokenize(word, add_bos=False)[1:]] for word in (b"Zqcolumnxj", b"Zqaskedxj"))

    workspace.remove("zqledger.csv")
    workspace.add_text("private", "Name\tZqcolumnxj\nAnn\t5\nBo\t6\n")
    workspace.use_model(str(tiny_gguf))
    talk = workspace.new_conversation()
    workspace.ask("How many regions has Zqaskedxj?", talk, route="table")
    assert files_with("Zqaskedxj", workspace.folder)

    workspace.delete_conversation(talk)
    workspace.read_ahead()
    assert files_with("Zqaskedxj", workspace.folder, asked) == []
    assert files_with("Zqcolumnxj", workspace.folder / "model-states", heading)

    workspace.remove("private")
    workspace.read_ahead()
    workspace.close()
    assert list((workspace.folder / "model-states").iterdir())
    assert files_with("Zqcolumnxj", workspace.folder, heading) == []


def test_a_temporary_workspace_that_was_killed_goes_at_the_next_start(home, tmp_path, monkeypatch):
    (system := tmp_path / "system").mkdir()
    monkeypatch.setenv("TMPDIR", str(system))
    script = (
        "from tallyroom.engine import Workspace\n"
        "workspace = Workspace()\n"
        "workspace.add_text('a', 'Name,Size\\nZqvalue,1\\n')\n"
        "print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        Workspace().close()
        assert files_with("Zqvalue", home), "one that is in use stays"
        other.kill()
    assert list(system.iterdir()) == []

    Workspace(tmp_path / "workspace").close()
    assert files_with("Zqvalue", home) == []
