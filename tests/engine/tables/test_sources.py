import json
import shutil

import duckdb
import pytest

from tallyroom.engine.tables import manifest
from tallyroom.engine.tables.catalog import Column, Table
from tallyroom.engine.tables.sources import Built, SourceError, Sources
from tallyroom.models.job import Job

SALES = "Report\nregion,amount,day\nNorth,1,01/02/2024\nSouth,oops,03/04/2024\n"
SALES += "East,3,03/04/2024\nWest,5,03/04/2024\nTotal,9,\n"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "workspace" / "sources"


def test_everything_is_there_after_a_restart_even_in_another_place(read, sources, folder, tmp_path):
    read(SALES)
    sources.set_hidden("data", "region", True)
    reopened = Sources(folder)
    assert (reopened.all(), reopened.catalog(), reopened.preview("data")) == (
        sources.all(),
        sources.catalog(),
        sources.preview("data"),
    )
    rows = sources.preview("data").rows
    assert Sources(shutil.move(folder, tmp_path / "moved")).preview("data").rows == rows


def test_an_unchanged_file_is_not_read_again(read, sources, tmp_path):
    read(SALES)
    catalog = sources.catalog()
    sources.add(tmp_path / "data.csv", Job())
    assert sources.catalog() is catalog
    assert sources.changed() == ()


def test_a_changed_file_is_noticed_and_keeps_its_choices(read, sources, tmp_path):
    read(SALES)
    sources.set_type("data", "amount", "text", Job())
    sources.set_reading("data", "day", "day-first", Job())
    sources.set_hidden("data", "region", True)
    (tmp_path / "data.csv").write_text("region,amount,day\nNorth,10,05/06/2024\n")
    assert sources.changed() == ("data.csv",)

    (table,) = sources.refresh("data.csv", Job()).tables
    assert sources.preview("data").rows == (("North", "10", "2024-06-05"),)
    assert (table.column("amount").type, table.column("region").hidden, sources.changed()) == ("VARCHAR", True, ())


def test_a_failed_refresh_keeps_what_was_there(read, sources, tmp_path):
    before = read(SALES)
    (tmp_path / "data.csv").write_bytes(b"")
    with pytest.raises(SourceError, match="empty"):
        sources.refresh("data.csv", Job())
    assert sources.all() == (before.source,)
    assert len(before.rows) == 4


def test_the_header_row_can_be_chosen(read, sources):
    imported = read("a,b\nc,d\ne,f\n")
    assert imported.preview.top == (("a", "b"), ("c", "d"), ("e", "f"))
    assert imported.after(sources.set_header_row("data", 2, Job())).names == ["c", "d"]
    assert imported.after(sources.set_header_row("data", 1, Job(), count=2)).names == ["a / c", "b / d"]
    assert len(imported.after(sources.set_header_row("data", 0, Job())).rows) == 3
    assert imported.after(sources.set_header_row("data", None, Job())).names == ["a", "b"]


def test_the_encoding_can_be_chosen_and_a_wrong_choice_is_not_kept(read, sources):
    imported = read("city,n\nŁódź,1\n", encoding="cp1250")
    assert imported.after(sources.set_encoding("data.csv", "cp1250", Job())).column("city") == ["Łódź"]
    with pytest.raises(SourceError, match="not utf-8 text"):
        sources.set_encoding("data.csv", "utf-8", Job())
    assert sources.refresh("data.csv", Job()).encoding == "cp1250"


def test_codes_can_be_made_numbers(read_column, sources):
    imported = read_column("007", "x", "012")
    assert imported.after(sources.set_type("data", "value", "number", Job())).column("value") == [7, None, 12]


def test_removing_a_source_removes_all_that_came_from_it(read, sources, folder, tmp_path):
    read(SALES)
    sources.add_text("Pasted", "word\nSouth\n", Job())
    sources.remove("data.csv")
    sources.remove("Pasted")
    assert sources.catalog().tables == ()
    assert {path.name for path in folder.iterdir() if path.suffix != ".lock"} == {"sources.json", "sources.spare.json"}
    assert "South" not in (folder / "sources.json").read_text()
    assert (tmp_path / "data.csv").read_text() == SALES


def test_tables_with_one_name_are_kept_apart_and_keep_their_names(read, sources):
    read("a\n1\n", "data.csv")
    read("b\n2\n", "DATA.tsv")
    sources.remove("data.csv")
    assert [table.name for table in sources.refresh("DATA.tsv", Job()).tables] == ["DATA_2"]


def test_two_programs_on_one_workspace_lose_nothing(read, folder):
    other = Sources(folder)
    read("a\n1\n")
    other.add_text("Pasted", "b\n2\n", Job())
    assert [source.name for source in Sources(folder).all()] == ["data.csv", "Pasted"]


def test_a_workspace_from_a_later_release_is_left_alone(folder, sources):
    (folder / "sources.json").write_text(json.dumps({"format": manifest.FORMAT + 1}))
    with pytest.raises(SourceError, match="newer Tallyroom"):
        Sources(folder)


def test_a_hidden_column_is_hidden_in_the_long_view_too(read, sources):
    read("Patient,2021,2022,2023\nAnn,5,1,7\nBo,3,9,2\n")
    sources.set_hidden("data", "Patient", True)
    assert sources.catalog().table("data_long").column("Patient").hidden
    sources.refresh("data.csv", Job())
    assert sources.catalog().table("data_long").column("Patient").hidden


def test_a_source_that_other_code_builds_is_stored_replaced_and_kept_apart(folder, sources, read):
    def build(count):
        def write(path):
            with duckdb.connect(path) as connection:
                connection.execute(f"CREATE TABLE data AS SELECT range AS n, 'x' AS code FROM range({count})")
            return Built((Table("data", (Column("n", "", unit="kg"),)),), details={"count": count})

        return write

    read("a,b\n1,2\n")
    assert sources.put("data.csv", "made", build(2), Job()).name == "data.csv (2)"
    sources.set_hidden("data_2", "code", True)
    sources.refresh_with("made", lambda source, job: sources.put(source.name, "made", build(3), job))
    sources.refresh("data.csv (2)", Job())

    source = Sources(folder).all()[1]
    (table,) = source.tables
    assert (table.name, table.row_count, source.details) == ("data_2", 3, {"count": 3})
    assert [(column.unit, column.hidden) for column in table.columns] == [("kg", False), ("", True)]
    with pytest.raises(SourceError, match="not read from a file"):
        sources.set_type("data_2", "n", "text", Job())
