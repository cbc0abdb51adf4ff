import pytest

from tallyroom.engine.overview import answer_about_workspace
from tallyroom.engine.tables.catalog import Catalog, Column, Table


def table(name, *columns):
    return Table(name, tuple(Column(column, "VARCHAR") for column in columns), 3, "shop.xlsx")


SHOP = Catalog((table("orders", "unit.price", "销售额（元）"), table("客户", "姓名"), table("order_items", "sku")))


@pytest.mark.parametrize(
    "question",
    [
        "Which tables are there?",
        "How many tables are there?",
        "what tables do I have",
        "List all the tables in the database.",
        "Can you show me the table names?",
        "What data do you have?",
        "有哪些表？",
        "数据库里一共有多少张表",
        "请列出所有的表",
    ],
)
def test_the_tables_are_named(question):
    answer = answer_about_workspace(question, SHOP)
    assert answer.kind == "chat"
    assert all(word in answer.text for word in ("3", "orders", "客户", "order_items"))


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("What fields does orders have?", "orders has 2 columns: unit.price and 销售额（元）."),
        ("Which columns are in the Order Items table?", "order_items has 1 column: sku."),
        ("How many columns are there in order_items", "order_items has 1 column: sku."),
        ("describe order_items", "order_items has 1 column: sku."),
        ("客户表有哪些字段？", "客户有1列：姓名。"),
        ("orders 有哪些列", "orders有2列：unit.price、销售额（元）。"),
    ],
)
def test_a_tables_columns_are_named_as_the_file_spells_them(question, text):
    assert answer_about_workspace(question, SHOP).text == text


@pytest.mark.parametrize(
    "question",
    [
        "How many tables were sold?",
        "Which tables are there in the garden range?",
        "How many rows are in the orders table?",
        "Show a table of revenue by region",
        "Show all columns of orders",
        "Show the orders table",
        "What fields do the researchers have?",
        "Describe the best customer",
        "有哪些手表？",
        "客户表有多少行",
        "有哪些系列",
    ],
)
def test_a_question_about_the_data_passes_through(question):
    assert answer_about_workspace(question, SHOP) is None


def test_data_that_is_about_tables_or_fields_keeps_those_words():
    catalog = Catalog((table("bookings", "table_no"), table("scholars", "name", "field")))
    assert answer_about_workspace("How many tables are there?", catalog) is None
    assert answer_about_workspace("What fields do scholars have?", catalog) is None
    assert "bookings" in answer_about_workspace("Which tables are in the database?", catalog).text


def test_a_long_list_is_shortened_in_the_sentence_and_whole_in_the_rows():
    answer = answer_about_workspace("Which tables are there?", Catalog(tuple(table(f"t{n}") for n in range(900))))
    assert answer.text.endswith("t39 and 860 more.")
    assert len(answer.rows) == 900
