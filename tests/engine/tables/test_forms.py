"""Python finds a form and DuckDB applies it. These check that the two agree."""

import random
from collections import Counter
from datetime import datetime, timedelta
from decimal import Decimal

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyroom.engine.tables.dates import read_date
from tallyroom.engine.tables.judge import judge
from tallyroom.engine.tables.numbers import read_number
from tallyroom.engine.tables.quoting import literals
from tallyroom.engine.tables.verdict import CELL, Setting

CONNECTION = duckdb.connect()


def convert(cells, seen=None, **known):
    verdict = judge(Counter(seen or cells), Setting("value", complete=seen is None, **known))
    query = f"SELECT {verdict.sql.replace(CELL, 'cell')} FROM (SELECT unnest([{literals(cells)}]) AS cell)"
    return [value for (value,) in CONNECTION.execute(query).fetchall()]


@pytest.mark.parametrize("seed", range(60))
def test_a_number_in_any_style_comes_back_exactly(seed):
    pick = random.Random(seed)
    group, mark = pick.choice([("", "."), (",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")])
    style, power = pick.choice(
        [("{}", 0), ("${}", 0), ("{} €", 0), ("{}%", -2), ("{}万", 4), ("{} m2", 0), ("Fr. {}", 0)]
    )
    negative, places = pick.choice(["-{}", "({})", "{}-", "−{}"]), pick.randrange(3)
    values = [Decimal(pick.randrange(-(10 ** pick.randrange(1, 11)), 10**7)).scaleb(-places) for _ in range(30)]
    cells = [style.format(f"{abs(value):,}".translate({44: group, 46: mark})) for value in values]
    cells = [negative.format(cell) if value < 0 else cell for cell, value in zip(cells, values, strict=True)]
    reading = "decimal-point" if mark == "." else "decimal-comma"
    assert convert(cells, reading=reading) == [value.scaleb(power) for value in values]


@pytest.mark.parametrize(
    "style",
    ["%Y-%m-%d %H:%M:%S", "%d/%m/%Y %H:%M", "%m/%d/%y %I:%M %p", "%d %b %Y", "%A, %B %d, %Y", "%Y年%m月%d日%H时%M分"],
)
def test_a_date_in_any_style_comes_back(style):
    pick = random.Random(style)
    cells = [(datetime(1990, 1, 1) + timedelta(minutes=pick.randrange(20_000_000))).strftime(style) for _ in range(200)]
    assert [str(value)[:19].removesuffix(" 00:00:00") for value in convert(cells)] == [
        str(datetime.strptime(cell, style)).removesuffix(" 00:00:00") for cell in cells
    ]


@pytest.mark.parametrize(
    ("seen", "unseen"),
    [
        (["1", "2"], ["1.6", "00123", "1e3", "1234567890123456789", "1_000", "0x10"]),
        (["1.50", "2.25"], ["1.005", "1,5", "inf"]),
        (["1.234", "2.345"], ["1.5", "0.123"]),
        (["01/02/2024", "03/04/2024"], ["01/25/2024", "25/01/2024"]),
        (["2024-01-02", "2024-01-03 00:00"], ["2024-01-02 10:30", "2024-01-02 x"]),
    ],
)
def test_a_cell_that_could_change_the_verdict_is_never_converted_unseen(seen, unseen):
    assert convert(unseen, seen) == [None] * len(unseen)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text("0123456789012.,-+ ()$%/:'e万年月kT\\[１", min_size=1, max_size=12))
def test_duckdb_converts_whatever_python_reads(cell):
    if read_number(cell):
        assert convert([cell], kind="number") != [None]
    if read_date(cell):
        assert convert([cell], kind="date") != [None]
