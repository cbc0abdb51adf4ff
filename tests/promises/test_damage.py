"""A damaged file costs no more than what it held, and the message says how to get that back."""

import json

import pytest

from tallyroom.engine import Job, TallyroomError, Workspace
from tallyroom.engine.extraction.plan import Field, Plan

FIELDS = "Field_id,Name\n" + "".join(f"F{n},Field {n}\n" for n in range(200))
PICKS = "Field_id,Crates\n" + "".join(f"F{n % 150},{n}\n" for n in range(300))
DAMAGE = {
    "gone": lambda path: path.unlink(),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "overwritten": lambda path: path.write_bytes(b"\xa5" * path.stat().st_size),
}
damaged = pytest.mark.parametrize("damage", [DAMAGE["gone"], DAMAGE["cut short"]], ids=["gone", "cut short"])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "fields.csv").write_text(FIELDS)
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.add(tmp_path / "fields.csv")
        workspace.add_text("pickers", "Picker\tHours\nAnn\t5\nBo\t6\n")
        workspace.sql("SELECT sum(Hours) FROM pickers", workspace.new_conversation())
    return tmp_path / "workspace"


def is_whole(workspace):
    (answer,) = workspace.answers(workspace.conversations()[-1])
    counts = "SELECT (SELECT count(*) FROM fields), (SELECT sum(Hours) FROM pickers)"
    return answer.rows == ((11,),) and workspace.run(counts).rows == ((200, 11),)


@damaged
def test_a_damaged_table_is_named_spoils_no_other_and_is_mended_by_a_refresh(folder, tmp_path, model, damage):
    (tmp_path / "picks.csv").write_text(PICKS)
    with Workspace(folder, model=model) as workspace:
        damage(workspace.sources.catalog().table("fields").database)

        failed = workspace.sql("SELECT max(Name) FROM fields")
        assert failed.kind == "error" and '"fields"' in failed.text and "Refresh" in failed.text
        try:
            workspace.add(tmp_path / "picks.csv")
        except TallyroomError as error:  # looking for links reads the damaged table
            assert '"fields"' in str(error)
        model.will_reply("SELECT sum(Hours) FROM pickers")
        assert workspace.ask("What are the total hours of the pickers?").rows == ((11,),)

        workspace.refresh("fields.csv")
        workspace.add(tmp_path / "picks.csv")
        assert is_whole(workspace)
        assert [(link.table, link.parent) for link in workspace.sources.catalog().links] == [("picks", "fields")]


@damaged
def test_a_damaged_list_of_sources_loses_nothing(folder, damage):
    damage(folder / "tables" / "sources.json")
    with Workspace(folder) as workspace:
        workspace.add_text("more", "a\tb\n1\t2\n")
        assert is_whole(workspace)


def test_with_every_copy_of_the_list_damaged_nothing_is_touched(folder):
    for path in (folder / "tables").glob("sources*.json"):
        DAMAGE["cut short"](path)
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    with pytest.raises(TallyroomError, match=r"list of sources.*is damaged"):
        Workspace(folder)
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("damage", ["cut short", "overwritten"])
def test_damaged_conversations_are_named_with_a_way_on_that_keeps_the_sources(folder, damage):
    DAMAGE[damage](records := folder / "workspace.sqlite")
    before = records.read_bytes()
    with pytest.raises(TallyroomError, match=r"workspace\.sqlite.*is damaged.*move it away"):
        Workspace(folder)
    assert records.read_bytes() == before
    records.rename(folder / "damaged")
    with Workspace(folder) as workspace:
        assert workspace.run("SELECT sum(Hours) FROM pickers").rows == ((11,),)


def test_all_that_was_made_from_documents_is_mended_by_a_refresh(folder, tmp_path, model):
    (tmp_path / "bill.txt").write_text("Supplier: Marrowgate. Total: $10")
    model.will_reply(json.dumps({"supplier": "Marrowgate"}))
    with Workspace(folder, model=model) as workspace:
        workspace.add(tmp_path / "bill.txt")
        workspace.extractions.create(Plan("bills", (Field("supplier"),)), Job())
        workspace.extractions.run("bills", Job())
        made = [workspace.sources.catalog().table(name).database for name in ("bills", "documents")]
    for path in (*made, *folder.glob("tables/*.document"), *folder.glob("index/*")):
        DAMAGE["overwritten"](path)

    with Workspace(folder, model=model) as workspace:
        assert "Refresh" in workspace.ask("Who is the supplier?", route="documents").text
        workspace.refresh("bill.txt")
        workspace.refresh("bills")
        assert "Marrowgate" in workspace.library.search("supplier", Job()).hits[0].passage.text
        assert workspace.run("SELECT supplier FROM bills JOIN documents USING (file)").rows == (("Marrowgate",),)
        assert is_whole(workspace)


def test_damaged_extractions_are_named_with_a_way_on_that_keeps_their_tables(folder, tmp_path, model):
    (tmp_path / "bill.txt").write_text("Supplier: Marrowgate.")
    model.will_reply(json.dumps({"supplier": "Marrowgate"}))
    with Workspace(folder, model=model) as workspace:
        workspace.add(tmp_path / "bill.txt")
        workspace.extractions.create(Plan("bills", (Field("supplier"),)), Job())
        workspace.extractions.run("bills", Job())
        DAMAGE["overwritten"](store := folder / "extractions" / "extractions.sqlite")
        with pytest.raises(TallyroomError, match=r"extractions\.sqlite.*move it away"):
            workspace.refresh("bills")

        store.rename(tmp_path / "damaged")
        workspace.refresh("bill.txt")
        assert workspace.run("SELECT supplier FROM bills").rows == (("Marrowgate",),) and is_whole(workspace)


def test_a_moved_original_is_named_and_its_copy_still_answers(folder, tmp_path):
    (tmp_path / "fields.csv").rename(tmp_path / "elsewhere.csv")
    with Workspace(folder) as workspace:
        assert workspace.sources.changed() == ()
        with pytest.raises(TallyroomError, match=r"fields\.csv does not exist. It may have been moved"):
            workspace.refresh("fields.csv")
        assert is_whole(workspace)


def test_a_damaged_model_is_named_and_the_rest_goes_on(folder, tmp_path, tiny_gguf):
    with tiny_gguf.open("rb") as whole:
        (tmp_path / "cut.gguf").write_bytes(whole.read(5_000_000))
    with Workspace(folder, model=str(tmp_path / "cut.gguf")) as workspace:
        answer = workspace.ask("What are the total hours of the pickers?")
        assert answer.kind == "error" and "damaged" in answer.text
        assert is_whole(workspace)
