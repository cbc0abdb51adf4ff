import itertools

import pytest

from tallyroom.engine.knowledge import ColumnNote, Knowledge, Term
from tallyroom.engine.tables.catalog import Catalog, Column, Table
from tallyroom.engine.teaching import lesson_in

CATALOG = Catalog(
    (
        Table(
            "orders",
            (
                *(Column(name, "BIGINT", "measure") for name in ("Revenue", "Cost", "qty", "status", "unit_price")),
                Column("Region", "VARCHAR", "category", frequent=("North", "North-East", "Cost Centre")),
                Column("Country", "VARCHAR", "category"),
            ),
        ),
        Table("订单", tuple(Column(name, "BIGINT", "measure") for name in ("销售额（元）", "成本", "状态", "地区"))),
    )
)


def lesson(message, knowledge=None):
    return lesson_in(message, CATALOG, knowledge or Knowledge())


@pytest.mark.parametrize(
    ("message", "name", "meaning"),
    [
        ("profit is revenue minus cost", "profit", "revenue minus cost"),
        ("Gross margin = (Revenue - Cost) / Revenue.", "Gross margin", "(Revenue - Cost) / Revenue"),
        ("active means status 1", "active", "status 1"),
        ("status 1 means active", "active", "status 1"),
        ('Define "list value" as qty times unit price', "list value", "qty times unit price"),
        ("A big order is one with revenue over 1000", "big order", "one with revenue over 1000"),
        ("When I say home, I mean the North", "home", "the North"),
        ("Remember that VAT is 20%", "VAT", "20%"),
        ("利润是销售额减成本", "利润", "销售额减成本"),
        ("毛利等于销售额减去成本。", "毛利", "销售额减去成本"),
        ("活跃是指状态为1", "活跃", "状态为1"),
        ("状态1表示活跃", "活跃", "状态1"),
        ("大单是销售额超过一万的订单", "大单", "销售额超过一万的订单"),
    ],
)
def test_a_definition_becomes_a_term(message, name, meaning):
    learnt = lesson(message)
    assert (learnt.terms, learnt.notes, learnt.rest) == ((Term(name, meaning),), (), "")
    assert name in learnt.acknowledgement


@pytest.mark.parametrize(
    ("message", "note"),
    [
        ("by turnover I mean Revenue", ColumnNote("orders", "Revenue", synonyms=("turnover",))),
        ("Takings is another word for the revenue column", ColumnNote("orders", "Revenue", synonyms=("Takings",))),
        ("Region is also called territory", ColumnNote("orders", "Region", synonyms=("territory",))),
        ("营业额就是销售额", ColumnNote("订单", "销售额（元）", synonyms=("营业额",))),
        ("qty is the number of boxes shipped", ColumnNote("orders", "qty", "the number of boxes shipped")),
        ("The column cost means all we paid", ColumnNote("orders", "Cost", "all we paid")),
    ],
)
def test_a_synonym_or_a_description_becomes_a_note_on_the_column(message, note):
    learnt = lesson(message)
    assert (learnt.terms, learnt.notes) == ((), (note,))


@pytest.mark.parametrize(
    "message",
    [
        "Only the North",
        "region is North",
        "Region = North-East",
        "the region is the North",
        "country is the United States of America",
        "status is 1",
        "revenue is more than cost",
        "revenue is less than cost",
        "revenue is the highest in the north",
        "North is the region",
        "What is revenue minus cost",
        "profit is revenue minus cost?",
        "What does status mean",
        "I mean the North",
        "No, I mean revenue",
        "that means revenue",
        "by last year I mean 2024",
        "Revenue means by region",
        "Show orders where revenue is cost times 2",
        "orders whose revenue is cost plus 5",
        "List all regions that are above the average of revenue",
        "How many orders are there with revenue over 5",
        "There are orders with revenue over 5",
        "the x axis is region",
        "forget the filter",
        "地区是华北",
        "只看华北",
        "利润是多少",
        "哪个地区的销售额减成本最高",
        "销售额是成本两倍的订单",
        "销售额等于成本加10的订单",
        "销售代表张三的销售额",
        "用饼图表示销售额",
        "各地区的指标销售额减成本",
        "业绩指标销售额减成本",
        "我要的是销售额",
        "不是销售额",
    ],
)
def test_a_question_or_a_follow_up_is_never_a_lesson(message):
    assert lesson(message) is None


def test_no_way_of_stating_a_filter_is_a_lesson():
    openings = ["", "and ", "only where ", "now ", "the ", "ok, ", "same but "]
    tests = ["is North", "is not North", "= 'Cost Centre'", "is 5", "is over 1,000", "is between 1 and 5", "is -3"]
    for words in itertools.product(openings, ["region ", "Revenue ", "unit price "], tests):
        assert lesson("".join(words)) is None, words


def test_a_question_after_a_definition_is_kept():
    assert lesson("Profit is revenue minus cost. What is the profit?").rest == "What is the profit?"
    assert lesson("利润是销售额减成本，各地区的利润是多少").rest == "各地区的利润是多少"


def test_a_lesson_builds_on_earlier_ones():
    known = Knowledge((Term("profit", "revenue minus cost"),), (ColumnNote("orders", "Revenue", "net", ("sales",)),))
    assert lesson("bonus is profit times 0.1", known).terms == (Term("bonus", "profit times 0.1"),)
    assert lesson("turnover means revenue", known).notes[-1] == ColumnNote(
        "orders", "Revenue", "net", ("sales", "turnover")
    )
    assert lesson("forget profit", known).forgotten == ("profit",)
    assert lesson("forget sales", known).notes == (ColumnNote("orders", "Revenue", "net"),)
