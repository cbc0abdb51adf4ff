from datetime import date, datetime
from decimal import Decimal as D

import pytest

from tallyroom.models.job import Job


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["$1,204.50", "$3", "-$0.25", "($7.00)", "$ 2.10"], [D("1204.5"), 3, D("-0.25"), -7, D("2.1")], "$"),
        ([" $1,200.00 ", " $-   ", " $(30.00)", " $ -   ", "$-"], [1200, 0, -30, 0, 0], "$"),
        (["1.200,00 €", " -   € ", "-   €"], [1200, 0, 0], "€"),
        (["1.234,50 €", "12,5 €", "-3 €"], [D("1234.5"), D("12.5"), -3], "€"),
        (["1\xa0234,5", "12 000", "7"], [D("1234.5"), 12000, 7], ""),
        (["1'234.50", "12'000.00"], [D("1234.5"), 12000], ""),
        (["1,23,456.50", "12,34,56,789.00"], [D("123456.5"), 123456789], ""),
        (["57%", "0.5%", "-3 %"], [D("0.57"), D("0.005"), D("-0.03")], "%"),
        (["1.5万", "2亿", "300", "3千"], [15000, 200000000, 300, 3000], ""),
        (["1.25万元", "80元"], [12500, 80], "元"),
        (["$1.2M", "$40k", "$2 billion"], [1200000, 40000, 2000000000], "$"),
        (["12.5 kg", "3kg", "7"], [D("12.5"), 3, 7], "kg"),
        (["１２３", "４．５", "−6"], [123, D("4.5"), -6], ""),
        (["22.75-", "5", "+3"], [D("-22.75"), 5, 3], ""),
        (["1.25e1", "3E-2", "4"], [D("12.5"), D("0.03"), 4], ""),
        (["5", "n/a", "-", "", "NULL", "***", "无", "6"], [5, None, None, None, None, None, None, 6], ""),
        (["12.5*", "3", "4[a]"], [D("12.5"), 3, 4], ""),
        (["-.5", ".25 ", "1"], [D("-0.5"), D("0.25"), 1], ""),
    ],
)
def test_numbers_are_read_exactly_however_they_are_written(read_column, cells, values, unit):
    imported = read_column(*cells)
    assert imported.column("value") == values
    assert imported.table.column("value").unit == unit
    assert not imported.source.questions


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2024-01-31", "2024/2/1", "2024.3.5"], [date(2024, 1, 31), date(2024, 2, 1), date(2024, 3, 5)]),
        (["1/31/2024", "2/1/2024"], [date(2024, 1, 31), date(2024, 2, 1)]),
        (["31/01/24", "02/01/24"], [date(2024, 1, 31), date(2024, 1, 2)]),
        (["01.02.2024", "03.04.2024"], [date(2024, 2, 1), date(2024, 4, 3)]),
        (["2024年1月2日", "２０２４年12月3日", "2024年5月"], [date(2024, 1, 2), date(2024, 12, 3), date(2024, 5, 1)]),
        (
            ["5-Sep-23", "Sept. 3rd, 2021", "Monday, 1 April 2024"],
            [date(2023, 9, 5), date(2021, 9, 3), date(2024, 4, 1)],
        ),
        (["3. März 2024", "May 2024"], [date(2024, 3, 3), date(2024, 5, 1)]),
        (["5/19/2006 0:00:00", "5/2/2006 12:00 AM"], [date(2006, 5, 19), date(2006, 5, 2)]),
        (["2024-01-31T13:05:09.5Z", "2024-01-31"], [datetime(2024, 1, 31, 13, 5, 9, 500000), datetime(2024, 1, 31)]),
        (["1/31/2024 1:05 PM", "2024年1月2日 下午3:04"], [datetime(2024, 1, 31, 13, 5), datetime(2024, 1, 2, 15, 4)]),
        (["2024-01-01 10:00+08:00", "2024-01-01 10:00-01:00"], [datetime(2024, 1, 1, 2), datetime(2024, 1, 1, 11)]),
    ],
)
def test_dates_are_read_however_they_are_written(read_column, cells, values):
    imported = read_column(*cells)
    assert imported.column("value") == values
    assert not imported.source.questions


def test_a_month_with_a_short_year_is_a_date_only_under_a_heading_that_says_month(read):
    assert read("Month,Date\nDec-23,Dec-23\nJan-24,Jan-24\n").rows[1] == (date(2024, 1, 1), "Jan-24")


def test_months_and_versions_with_a_full_stop_are_not_merged_as_numbers(read):
    imported = read("月份,Version,Rent per month\n2024.1,1.1,2024.1\n2024.10,1.10,950.5\n")
    assert imported.rows == [("2024.1", "1.1", D("2024.1")), ("2024.10", "1.10", D("950.5"))]


def test_numbers_are_dates_only_under_a_heading_that_says_so(read, sources):
    imported = read("order date,ship_date,amount\n45322,20240201,45322\n45323.5,20240202,45323\n")
    assert imported.rows[0] == (datetime(2024, 1, 31), date(2024, 2, 1), 45322)
    from_1904 = imported.after(sources.set_reading("data", "order date", "excel-1904", Job()))
    assert from_1904.column("order date")[1] == datetime(2028, 2, 2, 12)


@pytest.mark.parametrize(
    "cells",
    [
        ["00123", "45", "678"],
        ["110101199003074518", "110101199003074526"],
        ["+8613800138000", "+8613800138001"],
        ["1.2.10", "1.3.11"],
        ["2010-11", "2011-12"],
        ["$5", "€5", "$6", "€7"],
        ["5A", "6B", "7"],
        ["NA", "None", "FR"],
    ],
)
def test_what_only_looks_like_a_number_or_a_date_stays_as_typed(read_column, cells):
    assert read_column(*cells).column("value") == cells


def test_one_odd_cell_is_reported_and_kept_and_the_column_stays_numbers(read_column):
    imported = read_column("1.50", "about 12", "3", "4")
    assert imported.column("value") == [D("1.5"), None, 3, 4]
    assert imported.column("value (as typed)") == [None, "about 12", None, None]
    assert [(cell.row, cell.column, cell.text) for cell in imported.preview.odd_cells] == [(3, "value", "about 12")]
    assert '"about 12" in row 3' in imported.notes


def test_a_day_that_does_not_exist_is_an_odd_cell(read_column):
    imported = read_column("2024-02-28", "2024-02-30", "2024-03-01")
    assert imported.column("value (as typed)") == [None, "2024-02-30", None]


def test_an_identifier_with_a_letter_in_it_keeps_the_column_text(read_column):
    cells = [str(5000 + n) for n in range(20)] + ["C5021"]
    assert read_column(*cells, heading="Invoice No").column("Invoice No") == cells


@pytest.mark.parametrize(
    ("cells", "reading", "values"),
    [
        (["01/02/2024", "03/04/2024"], "day-first", [date(2024, 2, 1), date(2024, 4, 3)]),
        (["01/02/2024", "03/04/2024"], "month-first", [date(2024, 1, 2), date(2024, 3, 4)]),
        (["1.234", "12"], "decimal-comma", [1234, 12]),
        (["1.234", "12"], "decimal-point", [D("1.234"), 12]),
    ],
)
def test_a_column_that_reads_two_ways_is_asked_about_until_the_person_chooses(
    read_column, sources, cells, reading, values
):
    imported = read_column(*cells)
    (question,) = sources.questions()
    assert (question.table, question.column) == ("data", "value")
    assert reading in question.options
    assert cells[0] in question.text
    assert question.text in imported.source.notes
    assert imported.table.column("value").doubt == question.text

    assert imported.after(sources.set_reading("data", "value", reading, Job())).column("value") == values
    assert not sources.questions()


def test_another_column_can_settle_the_reading(read):
    imported = read("ordered;shipped;count;price\n01/02/2024;25/02/2024;1.234;2,50\n03/02/2024;04/02/2024;12;3,75\n")
    assert imported.rows[0] == (date(2024, 2, 1), date(2024, 2, 25), 1234, D("2.5"))
    assert not imported.source.questions


def test_text_that_looks_the_same_is_the_same(read_column):
    imported = read_column("Zoë A", " Zoe\u0308\xa0A ", "Zoë A\0\u200b")
    assert imported.column("value") == ["Zoë A"] * 3


def test_a_code_written_as_a_formula_to_keep_its_zeros_is_just_the_code(read_column):
    assert read_column('="00123"', "=1+1").column("value") == ["00123", "=1+1"]


def test_spellings_are_pointed_out_and_merged_only_when_asked(read_column, sources):
    imported = read_column("North", "north", "North", "North.", "South")
    assert '"north"' in imported.notes
    assert len(set(imported.column("value"))) == 4
    merged = imported.after(sources.set_reading("data", "value", "merge-spellings", Job()))
    assert merged.column("value") == ["North"] * 4 + ["South"]


def test_columns_are_profiled(read):
    imported = read(
        "order_id,day,region,Weight (kg),Year,password\n1,2024-03-01,N,10,2024,a\n"
        "2,2024-01-01,N,9.5,2024,b\n3,,S,,2023,c\n"
    )
    order, day, region, weight, year, password = imported.table.columns
    assert (order.role, order.unique) == ("identifier", True)
    assert (day.role, day.minimum, day.maximum, day.nulls) == ("date", "2024-01-01", "2024-03-01", 1)
    assert (region.role, region.frequent, region.distinct, region.unique) == ("category", ("N", "S"), 2, False)
    assert (weight.role, weight.unit, weight.minimum, weight.maximum) == ("measure", "kg", "9.5", "10.0")
    assert year.role == "category"
    assert [column.name for column in imported.table.columns if column.hidden] == [password.name]


def test_secrets_are_known_by_name_or_by_value_and_stay_out_of_the_notes(read):
    imported = read(
        f"apiKey,stored,PIN,input_tokens,passenger\nk1,$2b$12${'a' * 53},0123,5,Ann\nk2,$2b$12${'b' * 53},4567,6,Bo\n"
    )
    assert [column.name for column in imported.table.columns if column.hidden] == ["apiKey", "stored", "PIN"]
    assert "0123" not in imported.notes
