import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

import duckdb
import openpyxl
import pytest
import xlsxwriter

from tallyroom.engine.tables.catalog import Link
from tallyroom.engine.tables.sources import SourceError
from tallyroom.models.job import Job

CHINESE = "地區,產品,數量\n華東地區,電視機,3\n華北地區,手機與電腦,4\n"


def workbook(path, sheets, merges=(), **options):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd", **options}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for cells, text in merges:
                sheet.merge_range(cells, text)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def sqlite(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE, encoding) for encoding in ("utf-8-sig", "utf-16", "big5")),
        ("地区,产品,数量\n华东,电视,3\n华北,手机,4\n", "gbk"),
        ("Name,Price (£),Units\nZoë Müller,Café,3\nJosé,Crème,4\n", "cp1252"),
    ],
)
def test_any_usual_encoding_gives_the_same_table(read, text, encoding):
    imported = read(text, encoding=encoding)
    assert [",".join(map(str, row)) for row in (imported.names, *imported.rows)] == text.splitlines()


@pytest.mark.parametrize("from_1904", [False, True])
def test_a_workbook_keeps_its_dates_numbers_and_codes(tmp_path, add, from_1904):
    rows = [
        ["day", "rate", "sum", "code", "paid"],
        [date(2024, 1, 31), 1.234, 0.1 + 0.2, "007", True],
        [date(2024, 2, 1), 2.345, 1, 12, False],
    ]
    imported = add(
        workbook(tmp_path / "book.xlsx", {"Blank": [], "Data": rows, "Notes": [["Ask accounts."]]}, date_1904=from_1904)
    )
    assert [table.name for table in imported.source.tables] == ["book"]
    assert imported.rows == [
        (date(2024, 1, 31), Decimal("1.234"), Decimal("0.3"), "007", True),
        (date(2024, 2, 1), Decimal("2.345"), 1, "12", False),
    ]
    assert not imported.source.questions


def test_each_sheet_is_a_table_under_its_name(tmp_path, add):
    sheets = {"Sales": [["a", "b"], [1, 2]], "Staff": [["name"], ["Ann"], ["Bo"]]}
    tables = add(workbook(tmp_path / "book.xlsx", sheets)).source.tables
    assert [(table.name, table.row_count) for table in tables] == [("Sales", 1), ("Staff", 2)]


def test_merged_labels_fill_their_rows_and_merged_amounts_count_once(tmp_path, add):
    rows = [
        [],
        [None, "Region", "Shop", "Rent"],
        [None, "North", "a", 900],
        [None, None, "b"],
        [None, None, "c", 5],
        [None, "South", "d", 7],
    ]
    imported = add(workbook(tmp_path / "book.xlsx", {"Data": rows}, [("B3:B5", "North"), ("D3:D4", 900)]))
    assert imported.rows == [("North", "a", 900), ("North", "b", None), ("North", "c", 5), ("South", "d", 7)]
    assert imported.preview.header_rows == (2,)


def test_a_formula_error_is_an_odd_cell(tmp_path, add):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["ratio", 1, 2])
        sheet.write_formula(3, 0, "=1/0", None, "#DIV/0!")
    assert add(tmp_path / "book.xlsx").rows == [(1, None), (2, None), (None, "#DIV/0!")]


def test_formulas_saved_without_results_are_pointed_out(tmp_path, add):
    book = openpyxl.Workbook()
    for row in (["a", "twice"], [1, "=A2*2"], [2, "=A3*2"]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    assert "saved without their results" in add(tmp_path / "book.xlsx").notes


def test_an_opendocument_sheet_is_read_with_its_merged_cells(tmp_path, add):
    text = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'.format
    number = '<table:table-cell office:value-type="float" office:value="{}"></table:table-cell>'.format
    rows = [
        text("", "region") + text("", "size"),
        text('table:number-rows-spanned="2"', "North") + number(2.5),
        "<table:covered-table-cell/>" + number(4),
    ]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        package.writestr("content.xml", f'<document><table:table table:name="S">{body}</table:table></document>')
    assert add(tmp_path / "book.ods").rows == [("North", Decimal("2.5")), ("North", 4)]


@pytest.mark.parametrize(
    "text",
    [
        '[{"a": 1.234, "b": {"c": "x"}}, {"b": {"c": "y"}, "a": 2}]',
        '{"a": 1.234, "b": {"c": "x"}}\n\n{"a": 2, "b": {"c": "y"}}\n',
        '{"count": 2, "result": {"rows": [{"a": 1.234, "b.c": "x"}, {"a": "2", "b.c": "y"}]}}',
        '{"a": [1.234, 2], "b.c": ["x", "y"]}',
        '{"a": {"0": 1.234, "1": 2}, "b.c": {"0": "x", "1": "y"}}',
        '{"columns": ["a", "b.c"], "data": [[1.234, "x"], [2, "y"]]}',
        '[["a", "b.c"], [1.234, "x"], [2, "y"]]',
        '```json\n// export\n[{"a": 1.234, "b.c": "x"}, {"a": 2, "b.c": "y",},]\n```',
    ],
)
def test_json_in_its_usual_arrangements_gives_the_same_table(read, text):
    imported = read(text, "data.json")
    assert (imported.names, imported.rows) == (["a", "b.c"], [(Decimal("1.234"), "x"), (2, "y")])
    assert not imported.source.questions


def test_a_list_inside_json_records_becomes_a_linked_table(read, sources):
    orders = [
        {"who": "Ann", "items": [{"qty": 1}, {"qty": 2}]},
        {"who": "Bo", "items": []},
        {"who": "Cy", "items": [{"qty": 7}]},
    ]
    imported = read(json.dumps(orders), "orders.json")
    assert sources.catalog().links == (Link("items", "parent_row_id", "orders", "row_id", declared=True),)
    joined = "SELECT who, sum(qty) FROM orders JOIN items ON row_id = parent_row_id GROUP BY 1 ORDER BY 1"
    assert imported.query(joined) == [("Ann", 3), ("Cy", 7)]


def test_a_lone_object_in_place_of_a_list_is_one_of_its_rows(read):
    lists = ([{"qty": 1}, {"qty": 2}], {"qty": 7}, None, [])
    imported = read(json.dumps([{"who": f"No {n}", "items": items} for n, items in enumerate(lists)]), "orders.json")
    assert imported.names == ["who", "row_id"]
    assert imported.query("FROM items") == [(1, 1), (2, 1), (7, 2)]


def test_a_figure_in_place_of_a_list_stays_in_its_record(read):
    imported = read(json.dumps([{"items": [{"qty": 1}]}, {"items": 5}]), "orders.json")
    assert (imported.column("items")[1], imported.query("FROM items")) == ("5", [(1, 1)])


def test_a_copy_in_a_folder_is_not_counted_twice(tmp_path, add):
    (folder := tmp_path / "exports").mkdir()
    for name, amount in {"sales": 5, "sales (1)": 5, "sales - 副本": 5, "sales (2)": 7, "sales march": 5}.items():
        (folder / f"{name}.csv").write_text(f"item,amount\nJam,{amount}\n")
    workbook(folder / "sales.xlsx", {"Data": [["item", "amount"], ["Jam", 5]]})
    imported = add(folder)
    assert imported.column("source_file") == ["sales (2).csv", "sales march.csv", "sales.csv"]
    assert [table.row_count for table in imported.source.tables] == [3, 1]
    assert "sales (1).csv is a copy of sales.csv" in imported.notes


def test_parquet_keeps_its_types(tmp_path, add):
    path = tmp_path / "data [1].parquet"
    columns = "1.25::DECIMAL(9, 2) AS price, {'x': 1} AS at, [1, 2] AS tags, "
    columns += "'nan'::DOUBLE AS gap, '007' AS code, TIMESTAMPTZ '2024-01-01 10:00+02' AS seen"
    duckdb.connect().execute(f"COPY (SELECT {columns}) TO '{path}'").close()
    imported = add(path)
    assert imported.names == ["price", "at.x", "tags", "gap", "code", "seen"]
    assert imported.rows == [(Decimal("1.25"), 1, "[1,2]", None, "007", datetime(2024, 1, 1, 8))]


def test_a_duckdb_file_brings_its_keys_and_not_its_views(tmp_path, add, sources):
    with duckdb.connect(tmp_path / "shop.duckdb") as db:
        db.execute(
            "CREATE TABLE a (k INT PRIMARY KEY); CREATE TABLE b (x INT REFERENCES a (k)); CREATE VIEW v AS SELECT 1"
        )
        db.execute("INSERT INTO a VALUES (1); INSERT INTO b VALUES (1)")
    imported = add(tmp_path / "shop.duckdb")
    assert [(table.name, table.primary_key) for table in imported.source.tables] == [("a", ("k",)), ("b", ())]
    assert sources.catalog().links == (Link("b", "x", "a", "k", declared=True),)


def test_sqlite_columns_are_typed_by_their_values_and_not_reshaped(tmp_path, add):
    script = """
        PRAGMA journal_mode = WAL;
        CREATE TABLE t (name TEXT, day TEXT, power TEXT, flag BOOLEAN, rate REAL, big INTEGER, unused DATE, photo BLOB);
        INSERT INTO t VALUES (CAST(x'41ff' AS TEXT), '2024-01-31', '130', 0, 1.234,
                123456789012345678, NULL, zeroblob(99)),
            ('Total', '', 'null', 1, 2.345, 1, NULL, NULL);
    """
    imported = add(sqlite(tmp_path / "my #1?.db", script))
    assert imported.rows == [
        ("A\ufffd", date(2024, 1, 31), 130, 0, Decimal("1.234"), 123456789012345678, None, "[99 bytes]"),
        ("Total", None, None, 1, Decimal("2.345"), 1, None, None),
    ]
    assert imported.table.column("unused").type == "DATE"
    assert not imported.source.questions
    assert sorted(path.name for path in tmp_path.iterdir()) == ["my #1?.db", "workspace"]


def test_declared_keys_match_in_any_case_and_end_up_comparable(tmp_path, add, sources):
    script = """
        CREATE TABLE Team (Code TEXT PRIMARY KEY);
        CREATE TABLE player (side INT REFERENCES TEAM, coach INT REFERENCES gone (id), x INT REFERENCES team (nope));
        INSERT INTO Team VALUES ('1'), ('B'), ('C'); INSERT INTO player VALUES (1, 1, 1);
    """
    imported = add(sqlite(tmp_path / "league.sqlite", script))
    assert sources.catalog().links == (Link("player", "side", "Team", "Code", declared=True),)
    assert imported.query("SELECT Code FROM player JOIN Team ON side = Code") == [("1",)]


def test_a_locked_database_is_named_as_locked(tmp_path, add):
    path = sqlite(tmp_path / "busy.db", "CREATE TABLE t (a)")
    with closing(sqlite3.connect(path)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        with pytest.raises(SourceError, match="locked by another program"):
            add(path)


def test_files_with_the_same_columns_become_one_table(tmp_path, add):
    folder = tmp_path / "exports"
    folder.mkdir()
    (folder / "sales_2024-01.csv").write_text("day,amount\n02/01/2024,1\n03/01/2024,2\nTotal,3\n")
    (folder / "sales_2024-02.csv").write_text("February\nAmount;Day\n4,5;25/02/2024\n")
    (folder / "staff.csv").write_text("name,age\nAnn,30\n")
    (folder / "empty.csv").touch()
    (folder / "~$lock.xlsx").write_text("x")
    imported = add(folder)
    assert [table.name for table in imported.source.tables] == ["sales", "staff"]
    assert imported.rows == [
        (date(2024, 1, 2), 1, "sales_2024-01.csv"),
        (date(2024, 1, 3), 2, "sales_2024-01.csv"),
        (date(2024, 2, 25), Decimal("4.5"), "sales_2024-02.csv"),
    ]
    assert "empty.csv is empty" in imported.notes


def test_pasted_cells_are_a_source_that_can_be_corrected(sources):
    source = sources.add_text("Pasted", "city\tpeople\nOslo, Norway\t700\n上海\t24,000.5\n", Job())
    assert (source.path, source.tables[0].row_count) == (None, 2)
    sources.set_type("Pasted", "people", "text", Job())
    assert sources.preview("Pasted").rows == (("Oslo, Norway", "700"), ("上海", "24,000.5"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"\n,,\n \n", "is empty"),
        ("a.csv", bytes(range(256)) * 20, "not a table"),
        ("a.csv", b'a,b\n1,"cut sho', "cut short"),
        ("a.csv", b"<!DOCTYPE html><html>Sign in</html>", "web page"),
        ("a.xlsx", b"PK\3\4 and no more", "damaged"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.json", b'[{"a": 1},\n{"a": ', "line 2"),
        ("a.jsonl", b'{"a": 1}\n{"a": 2}\n{"a"\n', "Line 3"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.parquet", b"PAR1\0\0 and no more", "damaged"),
        ("a.sqlite", b"SQLite format 3\0" + b"\1" * 200, "damaged"),
        ("a.sqlite", b"\x93" * 200, "encrypted"),
        ("a.pdf", b"%PDF-1.7", "PDF"),
        ("a.csv", b",".join(b"c%d" % n for n in range(6000)), "limit is 5,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(read, sources, name, content, cause):
    with pytest.raises(SourceError, match=cause):
        read(content, name)
    assert sources.all() == ()


def test_lists_in_combined_json_files_stay_with_their_own_records(tmp_path, add):
    (folder := tmp_path / "orders").mkdir()
    for name, who, qty in (("a", "Ann", 1), ("b", "Bo", 7)):
        (folder / f"{name}.json").write_text(json.dumps([{"who": who, "items": [{"qty": qty}]}]))
    joined = "SELECT who, qty FROM orders JOIN items ON row_id = parent_row_id ORDER BY 1"
    assert add(folder).query(joined) == [("Ann", 1), ("Bo", 7)]
