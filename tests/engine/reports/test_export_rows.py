import csv
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from tallyroom.engine.reports import export_rows
from tallyroom.engine.reports.export_file import ExportError
from tallyroom.engine.reports.export_rows import Sheet, write_csv, write_xlsx
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job

TEXTS = ("=1+1", "<img src=x>", "<r><t>x</t></r>", "http://example.com", "007", "-5", "华北")


def sheet(*rows, columns=("a",), units=()):
    return Sheet("Totals: [2024]?", columns, [rows], units)


def test_text_stays_text_in_a_workbook(tmp_path):
    write_xlsx(tmp_path / "a.xlsx", [sheet(*zip(TEXTS), columns=("=A1",))], Job())
    cells = [cell for (cell,) in openpyxl.load_workbook(tmp_path / "a.xlsx").active]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [(t, "s", None) for t in ("=A1", *TEXTS)]


def test_a_workbook_keeps_numbers_as_numbers_and_loses_no_digit(tmp_path):
    row = (Decimal("1204.50"), 0.25, 12345678901234567891, Decimal("1234567890123.4567"), date(1850, 1, 2), None)
    notes = write_xlsx(tmp_path / "a.xlsx", [sheet(row, columns="abcdef", units=("$", "%", *[""] * 4))], Job())
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [c.value for c in cells] == [1204.5, 0.25, "12345678901234567891", "1234567890123.4567", "1850-01-02", None]
    assert cells[0].number_format == '"$"#,##0.00'
    assert notes == ("Numbers with more digits than Excel keeps were written as text.",)


def test_rows_past_a_sheets_limit_go_on_to_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(export_rows, "SHEET_ROWS", 4)
    notes = write_xlsx(tmp_path / "a.xlsx", [Sheet("Rows", ("n",), [[(0,), (1,)], [(n,) for n in range(2, 7)]])], Job())
    pages = {page.title: [c.value for (c,) in page] for page in openpyxl.load_workbook(tmp_path / "a.xlsx")}
    assert pages == {"Rows": ["n", 0, 1, 2], "Rows (2)": ["n", 3, 4, 5], "Rows (3)": ["n", 6]}
    assert "further sheets" in notes[0]


def test_csv_is_exact_and_runs_no_formula(tmp_path):
    rows = [(text, Decimal("1E-8")) for text in (*TEXTS, 'a,"b"\nc')]
    (note,) = write_csv(tmp_path / "a.csv", sheet(*rows, columns=("@x", "n")), Job())
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        read = list(csv.reader(file))
    assert [row[0] for row in read] == ["'@x", "'=1+1", *TEXTS[1:], 'a,"b"\nc']
    assert (read[1][1], note[-2:]) == ("0.00000001", "2.")


@pytest.mark.parametrize("write", [write_csv, lambda path, one, job: write_xlsx(path, [one], job)])
def test_a_stopped_export_leaves_the_old_file_and_nothing_else(tmp_path, write):
    def batches():
        yield [("secret",)]
        job.stop()
        yield [("more",)]

    job, path = Job(), tmp_path / "out"
    path.write_text("old")
    with pytest.raises(Cancelled):
        write(path, Sheet("", ("a",), batches()), job)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_what_cannot_be_written_whole_is_refused(tmp_path):
    with pytest.raises(ExportError, match="Save it as CSV"):
        write_xlsx(tmp_path / "a.xlsx", [sheet(("x" * 40_000,))], Job())
    with pytest.raises(ExportError, match=r"a\.csv could not be saved"):
        write_csv(tmp_path / "nowhere" / "a.csv", sheet(), Job())
    assert not list(tmp_path.iterdir())
