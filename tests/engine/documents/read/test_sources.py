import os
from datetime import date
from decimal import Decimal

import psutil
import pytest

from tallyroom.engine.answer import Citation
from tallyroom.engine.documents import workers
from tallyroom.engine.documents.showing import find_citation, picture_of
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.sources import SourceError, Sources
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job
from tests.engine.documents.read.pdfs import LOCKED, lines, pdf, table, text

HARVEST = [["Fruit", "Value"], ["Pears", "$1,204.50"], ["Plums", "$80.10"], ["Total", "$1,284.60"]]


@pytest.fixture
def sources(tmp_path):
    return Sources(tmp_path / "workspace" / "sources")


def query(sources, sql):
    with Runner(sources.catalog()) as runner:
        return runner.run(sql, Job()).rows


@pytest.fixture
def before_each_file(monkeypatch):
    """Sets what is done, given a reader's process and the file's name, before that reader is handed the file."""

    def set_action(action):
        def start(worker, index, task):
            action(worker._pipe._process, task.name)
            usual(worker, index, task)

        monkeypatch.setattr(workers._Worker, "start", start)

    usual = workers._Worker.start
    return set_action


def test_a_mixed_folder_gives_tables_documents_and_a_list_of_what_failed(sources, file):
    file("crates.txt", "name,crates\nAnn,3\nBo,4\n")
    file("sub/minutes.txt", "Minutes\n\nDate: 2 May 2023\n\nThe press is to be sold.")
    file("locked.pdf", pdf([], trailer=LOCKED))
    file("deep.html", "<b><i>" * 3_000 + "deep")
    folder = file("report.pdf", pdf([text(72, 200, "A good year.")], table(200, HARVEST, ruled=True))).parent
    source = sources.add(folder, Job())

    assert [problem.split(".")[1] for problem in source.problems] == [
        "html is nested too deeply; the limit is 2,000 levels",
        "pdf is password-protected",
    ]
    assert query(sources, "SELECT (SELECT sum(Value) FROM report), sum(crates) FROM crates") == (
        (Decimal("1284.60"), 7),
    )
    report = sources.catalog().table("report")
    assert (report.found_in, report.notes[0]) == ((("report.pdf", 2),), "Taken from report.pdf, page 2.")
    assert query(sources, "SELECT file, title, date, pages FROM documents") == (
        ("report.pdf", "report", None, 2),
        ("sub/minutes.txt", "Minutes", date(2023, 5, 2), None),
    )
    reopened = Sources(folder.parent / "workspace" / "sources")
    assert (reopened.all(), reopened.catalog()) == (sources.all(), sources.catalog())


def test_a_refresh_reads_only_the_files_that_changed(sources, file):
    file("crates.csv", "name,crates\nAnn,3\n")
    file("kept.txt", "The pears are ripe.")
    gone, touched = file("gone.txt", "The figs are late."), file("touched.txt", "The plums are small.")
    before = sources.add(file("edited.txt", "The fee is five pounds.").parent, Job())
    gone.unlink()
    os.utime(touched, (1, 1))
    file("edited.txt", "The fee is seven pounds.")
    assert sources.changed() == ("files",)

    stages = []
    after = sources.refresh("files", Job(lambda progress: stages.append(progress.stage)))
    assert stages == ["Reading edited.txt", "Reading touched.txt"]
    old = {document.id for document in before.documents}
    assert [(each.file, each.id in old) for each in after.documents] == [
        ("edited.txt", False),
        ("kept.txt", True),
        ("touched.txt", True),
    ]
    assert sources.blocks(after.documents[0])[0].text == "The fee is seven pounds."
    assert (after.tables, sources.changed()) == (before.tables, ())


def test_a_document_that_turns_unreadable_keeps_its_text(sources, file):
    sources.add(file("a.pdf", pdf([text(72, 200, "A good year.")])).parent, Job())
    file("a.pdf", b"%PDF-1.4 cut sho")
    source = sources.refresh("files", Job())
    assert "earlier text is kept" in source.problems[0]
    assert sources.blocks(source.documents[0])[0].text == "A good year."


def test_tables_combine_within_a_series_and_a_copy_is_not_counted_twice(sources, file):
    rows = "| Item | Amount |\n|--|--|\n| Jars | {} |\n| Lids | 1 |\n"
    file("invoice 1.md", rows.format(10))
    file("invoice 1.markdown", rows.format(10))
    file("invoice 2.md", rows.format(20))
    file("sales.csv", "Item,Amount\nJam,500\n")
    source = sources.add(file("budget.md", rows.format(900)).parent, Job())
    assert {table.name: table.row_count for table in source.tables} == {"sales": 1, "budget": 2, "invoice": 4}


def test_a_damaged_spreadsheet_among_documents_puts_its_fellows_in_doubt(sources, file):
    file("notes.txt", "The pears are ripe.")
    file("members.csv", "name\nAnn\n")
    file("sales jan.csv", "item,amount\nJam,5\n")
    source = sources.add(file("sales feb.xlsx", b"PK\3\4 cut short").parent, Job())
    assert "sales feb.xlsx is damaged" in source.problems[0]
    assert [bool(table.columns[0].doubt) for table in source.tables] == [False, True]


def test_a_removed_source_leaves_nothing_in_any_file(sources, file, tmp_path):
    sources.add(file("other.txt", "The figs are late."), Job())
    sources.add(file("quince.md", "# Quince\n\n| Fruit | Crates |\n|--|--|\n| Quince | 3 |\n| Fig | 4 |\n"), Job())
    stored = tmp_path / "workspace" / "sources"
    sources.remove("quince.md")
    assert [path.name for path in stored.iterdir() if b"quince" in path.read_bytes().lower()] == []
    assert query(sources, "SELECT file FROM documents") == (("other.txt",),)
    sources.remove("other.txt")
    assert sources.catalog().tables == sources.documents() == ()
    assert {path.name for path in stored.iterdir()} <= {"sources.json", "sources.spare.json", "sources.lock"}


@pytest.mark.parametrize(("fault", "cause"), [("kill", "crash"), ("suspend", "without progress")])
def test_a_reader_that_crashes_or_hangs_costs_only_its_file(sources, file, before_each_file, monkeypatch, fault, cause):
    def strike(process, name):
        if name == "a.txt":
            getattr(psutil.Process(process.pid), fault)()
        monkeypatch.setattr(workers, "SILENT_SECONDS", 0.2 if (name, fault) == ("a.txt", "suspend") else 120)

    before_each_file(strike)
    monkeypatch.setattr(workers, "_MOST_WORKERS", 1)
    file("a.txt", "The figs are late.")
    source = sources.add(file("b.txt", "The pears are ripe.").parent, Job())
    assert cause in source.problems[0]
    assert [document.file for document in source.documents] == ["b.txt"]


def test_stop_ends_a_reader_in_the_middle_and_keeps_nothing(sources, file, before_each_file):
    readers = []
    before_each_file(lambda process, name: readers.append(process))
    job = Job(lambda progress: job.stop() if "page 2" in progress.stage else None)
    with pytest.raises(Cancelled):
        sources.add(file("a.pdf", pdf(*[lines(72, 200, "The pears are ripe. " * 50)] * 50)), job)
    assert (sources.all(), [reader.returncode is not None for reader in readers]) == ((), [True])


def test_a_folder_that_cannot_be_listed_is_reported(sources, file, monkeypatch):
    def scandir(path):
        if str(path).endswith("february"):
            raise PermissionError(13, "Permission denied", path)
        return usual(path)

    file("february/sales.csv", "item,amount\nJam,7\n")
    usual = os.scandir
    monkeypatch.setattr(os, "scandir", scandir)  # permissions would not keep the superuser out
    (problem,) = sources.add(file("sales.csv", "item,amount\nJam,5\n").parent, Job()).problems
    assert problem.startswith("february is a folder that can't be opened")


def test_a_file_with_no_text_is_refused_by_itself(sources, file):
    with pytest.raises(SourceError, match=r"a\.pdf has no text"):
        sources.add(file("a.pdf", pdf([])), Job())


def test_a_citation_is_found_on_its_page_until_the_original_goes(sources, file):
    path = file("a.pdf", pdf([text(72, 200, "The fee is low.")], [text(72, 396, "Members vote. The fee is low.")]))
    sources.add(path, Job())
    citation = Citation("a.pdf", 2, "Members vote.\nThe fee is low.", ("fee is low",), "a.pdf")
    shown = find_citation(sources, citation)
    (_, passage, _), (page, marked, strong) = shown.boxes
    assert (shown.part, page, strong, shown.has_pictures) == (1, 2, True, True)
    assert passage[0] == pytest.approx(72 / 612, abs=0.01) and passage[0] < marked[0] and marked[1] < 0.5 < marked[3]
    assert picture_of(shown.document, 2, 792, Job())[:2] == (612, 792)
    path.unlink()
    assert find_citation(sources, citation).original == "gone"
