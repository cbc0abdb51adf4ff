from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.sql.link.linker import Linker
from tallyroom.engine.sql.link.schema import Schema
from tallyroom.engine.sql.link.values import Cell, ValueIndex
from tallyroom.engine.sql.repair.tree import parse
from tallyroom.engine.sql.write.replies import query_in
from tallyroom.engine.tables.catalog import Catalog, Column, Table

TODAY = date(2026, 2, 10)
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def linker_for(table, **cells):
    columns = tuple(Column(name, "VARCHAR") for name in cells)
    schema = Schema(Catalog((Table(table, columns),)), Knowledge())
    stored = [Cell(schema.field(table, name), value) for name, values in cells.items() for value in values]
    return Linker(schema, ValueIndex(stored))


TEAS = linker_for(
    "teas", Origin=["Japan", "Sri Lanka", "NewZealand", "Kenya"], Style=["Oolong", "Along", "All"], Price=[]
)
CHINESE_TEAS = linker_for("茶叶", 产地=["云南", "福建"], 价格=[], 重量=[])


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("teas from JAPAN", ["Japan"]),
        ("price of oolongs", ["Oolong"]),
        ("teas from sri lnaka", ["Sri Lanka"]),
        ("teas from New Zealand", ["NewZealand"]),
        ("Kenyan teas", ["Kenya"]),
        ("all teas with a long name", []),
        ("来自日本的茶有多少种？", ["Japan"]),
    ],
)
def test_values_are_found_however_they_are_typed(question, values):
    assert [word.cells[0].value for word in TEAS.link(question, TODAY).values] == values


def test_chinese_with_no_spaces_is_linked():
    question = CHINESE_TEAS.link("去年云南的茶叶价格超过两万的有几种", TODAY)

    assert [word.cells[0].value for word in question.values] == ["云南"]
    assert [word.period.start for word in question.periods] == [date(2025, 1, 1)]
    assert [word.number for word in question.words if word.number] == [20000]
    assert question.strength(CHINESE_TEAS.schema.field("茶叶", "价格")) == 1


def test_a_question_in_one_language_finds_headers_in_the_other():
    assert TEAS.link("平均价格是多少？", TODAY).strength(TEAS.schema.field("teas", "Price")) == 1
    assert CHINESE_TEAS.link("average weight", TODAY).strength(CHINESE_TEAS.schema.field("茶叶", "重量")) == 1


@QUICK
@given(st.text("的哪个有多少最年前后“”，？ aJ2.%'茶日本什么名字叫是", max_size=30))
def test_any_text_can_be_linked_and_every_word_points_into_it(text):
    for linker in (TEAS, CHINESE_TEAS):
        assert all(0 <= word.span[0] < word.span[1] <= len(text) for word in linker.link(text, TODAY).words)


@QUICK
@given(st.lists(st.text("aA _.(%)1价é", min_size=1, max_size=6), min_size=1, max_size=6, unique_by=str.lower))
def test_every_header_gets_a_plain_name_that_finds_it_again(names):
    (sheet,) = Schema(Catalog((Table("t", tuple(Column(name, "BIGINT") for name in names)),)), Knowledge()).sheets

    for field in sheet.fields:
        assert sheet.find(field.alias) is sheet.find(field.column.name) is field
        assert parse(f"SELECT {field.alias} FROM t").selects[0].name == field.alias


@QUICK
@given(st.text("ab ;\n-", max_size=12), st.sampled_from(["{}", "{}; SELECT 2", "```sql\n{}\n```", "Here:\n{};\nDone"]))
def test_the_query_is_taken_out_whole_whatever_its_text_holds(text, wrapping):
    sql = f"SELECT 1 FROM t WHERE a = '{text}'"

    assert query_in(wrapping.format(sql)) == sql
