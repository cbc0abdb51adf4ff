"""Files of which Python sees only the head and the tail."""

from datetime import date
from decimal import Decimal

import pytest

from tallyroom.engine.tables.readers import delimited
from tallyroom.engine.tables.sources import SourceError
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job

COUNT, MIDDLE = 6_000, 4_000


@pytest.fixture(autouse=True, params=["streamed", "held"])
def size(request, monkeypatch):
    if request.param == "streamed":
        monkeypatch.setattr(delimited, "HELD_BYTES", 1_000)


def lines(usual, middle):
    return "name,value\n" + "".join(f"item {n},{middle if n == MIDDLE else usual}\n" for n in range(COUNT))


@pytest.mark.parametrize(
    ("usual", "middle", "expected"),
    [
        ("7", "1.6", [7, Decimal("1.6")]),
        ("7", "00123", ["7", "00123"]),
        ("7", '"$1,204.50"', [7, Decimal("1204.5")]),
        ("7", "n/a", [7, None]),
        ("", "12", [None, 12]),
        ("1.234", '"2.345,5"', [1234, Decimal("2345.5")]),
        ("01/02/2024", "25/02/2024", [date(2024, 2, 1), date(2024, 2, 25)]),
        ("01/02/2024", "02/25/2024", [date(2024, 1, 2), date(2024, 2, 25)]),
        ("plain", '"two\nlines"', ["plain", "two\nlines"]),
        ("plain", '5" pipe', ["plain", '5" pipe']),
        ("plain", "ends\r", ["plain", "ends"]),
    ],
)
def test_one_cell_deep_in_the_file_counts_as_much_as_the_first(read, usual, middle, expected):
    imported = read(lines(usual, middle))
    values = imported.column("value")
    assert (len(values), [values[0], values[MIDDLE]]) == (COUNT, expected)
    assert imported.names == ["name", "value"]
    assert not imported.source.questions


def test_an_odd_cell_deep_in_the_file_is_reported_with_its_row(read):
    (cell,) = read(lines("7", "see note")).preview.odd_cells
    assert (cell.row, cell.text) == (MIDDLE + 2, "see note")


def test_a_cell_too_many_is_not_lost(read):
    assert read(lines("7", "8,extra")).rows[MIDDLE] == (f"item {MIDDLE}", 8, "extra")


def test_an_accent_deep_in_the_file_decides_the_encoding(read):
    text = lines("x" * 60, "Café crème à la française")
    assert read(text, encoding="cp1252").column("value")[MIDDLE] == "Café crème à la française"


def test_titles_totals_and_notes_are_left_out(read):
    imported = read(
        "Report\n\n" + lines("7", "7\n,\nname,value") + f"Total,{7 * COUNT}\n\nSource: ledger\n", encoding="utf-16"
    )
    assert imported.column("value") == [7] * COUNT
    assert imported.table.row_count == COUNT
    assert "confirmed by adding up" in imported.notes
    total, note = imported.preview.set_aside[-2:]
    assert (total.reason, note.reason, note.row - total.row) == ("total", "note", 2)


def test_a_quotation_mark_left_open_never_swallows_rows_unnoticed(read):
    try:
        assert read(lines("7", '"8')).table.row_count == COUNT
    except SourceError as error:
        assert "quotation mark" in str(error)


def test_stop_leaves_nothing_behind(tmp_path, sources):
    (tmp_path / "data.csv").write_text(lines("7", "8"))
    job = Job(lambda progress: progress.stage == "Looking for links" and job.stop())
    with pytest.raises(Cancelled):
        sources.add(tmp_path / "data.csv", job)
    assert sources.all() == ()
    assert [path.name for path in (tmp_path / "workspace" / "sources").iterdir() if path.suffix != ".lock"] == []


def test_rows_stay_in_order_when_several_threads_read(read, request):
    if request.node.callspec.id == "held":
        pytest.skip("A file of this size is never held.")
    filler = "x" * 400
    imported = read("n,text\n" + "".join(f"{n},{filler}\n" for n in range(130_000)) + "Source: ledger\n")
    assert imported.query("SELECT count(*), count(DISTINCT rowid - n) FROM data") == [(130_000, 1)]
