import json
from dataclasses import replace
from decimal import Decimal

import pytest

from tallyroom.engine import Workspace
from tallyroom.engine.extraction.plan import ExtractionError, Field, Plan
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job

PLAN = Plan("bills", (Field("supplier"), Field("total", type="number")))


def reply(supplier, total):
    return json.dumps({"supplier": supplier, "total": total})


@pytest.fixture
def post(tmp_path):
    (folder := tmp_path / "post").mkdir()
    (folder / "a.txt").write_text("Supplier: Quillfeather. Total: $1,204.50")
    (folder / "b.txt").write_text("Supplier: Marrowgate. Total: $95.50")
    return folder


@pytest.fixture
def workspace(tmp_path, model, post):
    with Workspace(tmp_path / "workspace", model=model) as opened:
        opened.add(post)
        opened.extractions.create(PLAN, Job())
        model.will_reply(reply("Quillfeather", "$1,204.50"), reply("Marrowgate", "95.50"))
        yield opened


def rows(workspace, sql="SELECT * FROM bills ORDER BY file"):
    return list(workspace.run(sql, Job()).rows)


def files_with(word, folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


def test_a_stopped_job_keeps_its_rows_and_goes_on_after_a_restart(workspace, model, tmp_path):
    job = Job(lambda progress: progress.partial and job.stop())
    with pytest.raises(Cancelled):
        workspace.extractions.run("bills", job)

    assert rows(workspace) == [("a.txt", "Quillfeather", Decimal("1204.50")), ("b.txt", None, None)]
    assert "1 of 2" in workspace.sources.catalog().table("bills").column("total").doubt
    workspace.close()

    with Workspace(tmp_path / "workspace", model=model) as again:
        assert again.extractions.waiting() == ("bills",)
        sheet = again.extractions.run("bills", Job())
        total = again.sources.catalog().table("bills").column("total")
        assert rows(again, "SELECT sum(total) FROM bills") == [(1300,)]
    assert (total.unit, total.doubt, len(model.prompts)) == ("$", "", 2)
    assert sheet.rows[1].cells[1].citation.marked == ("$95.50",)


def test_a_correction_survives_a_changed_document_and_a_renamed_column(workspace, model, post):
    extractions = workspace.extractions
    first = extractions.run("bills", Job()).rows[0].document
    extractions.correct("bills", first, "total", "$1,000", Job())
    (post / "a.txt").write_text("Supplier: Tarnwick. Total: $7")
    workspace.add(post)
    renamed = replace(PLAN, fields=(PLAN.fields[0], Field("total due", type="number")))
    extractions.change(renamed, Job(), {"total": "total due"})
    model.will_reply('{"supplier": "Tarnwick", "total due": "$7"}', '{"supplier": "marrowgate", "total due": "95.50"}')

    first = extractions.run("bills", Job()).rows[0].document

    assert rows(workspace) == [("a.txt", "Tarnwick", 1000), ("b.txt", "Marrowgate", Decimal("95.50"))]
    with pytest.raises(ExtractionError, match="one number"):
        extractions.correct("bills", first, "total due", "lots", Job())
    assert extractions.correct("bills", first, "total due", None, Job()).rows[0].cells[1].value == 7


def test_new_documents_add_rows_and_removed_ones_leave_nothing(workspace, model, post, tmp_path):
    sheet = workspace.extractions.run("bills", Job())
    workspace.extractions.correct("bills", sheet.rows[0].document, "supplier", "Quillfeather Ltd", Job())
    (post / "a.txt").unlink()
    (post / "c.txt").write_text("Supplier: O'Dowd. Total: €3")
    workspace.add(post)
    model.will_reply(reply("O'Dowd", "3"))

    workspace.refresh("bills")

    assert rows(workspace, "SELECT supplier FROM bills ORDER BY file") == [("Marrowgate",), ("O'Dowd",)]
    assert "mixes $ and €" in workspace.sources.catalog().table("bills").column("total").doubt
    assert not files_with("Quillfeather", tmp_path / "workspace")
    workspace.remove("post")
    assert not files_with("Marrowgate", tmp_path / "workspace")


def test_removing_the_table_removes_its_columns_and_corrections(workspace, tmp_path):
    document = workspace.extractions.sheet("bills").rows[0].document
    workspace.extractions.correct("bills", document, "supplier", "Zanzibar", Job())

    workspace.remove("bills")

    assert not workspace.extractions.all() and not files_with("Zanzibar", tmp_path / "workspace")


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (PLAN, "already a source"),
        (Plan("x", ()), "at least one column"),
        (Plan("x", (Field("File"),)), "already has a column"),
        (Plan("x", (Field("n", type="number", choices=("1",)),)), "must be text"),
        (Plan("x", PLAN.fields, ("absent",)), "no source"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_the_cause(workspace, plan, cause):
    with pytest.raises(ExtractionError, match=cause):
        workspace.extractions.create(plan, Job())
