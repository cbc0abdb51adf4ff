import pytest

from tallyroom.engine.language.detect import language_of


@pytest.mark.parametrize(
    "question",
    [
        "How many rows?",
        "What is the total 销售额（元） for 华东地区?",
        "total 销售额 by 地区",
        "Show 是否退货 for 美的集团股份有限公司",
        "And 上海?",
        "销售额 per 门店",
        'orders with the note "这是什么东西，哪里来的"',
        "",
        "2024",
    ],
)
def test_an_english_question_is_english_whatever_it_names(question):
    assert language_of(question) == "en"


@pytest.mark.parametrize(
    "question",
    [
        "一共有多少行？",
        "Region为North的total revenue是多少",
        "The Lord of the Rings 的作者是谁",
        "按 product category 统计 unit price",
        "那 New York 呢",
        "各Region的Total Amount",
        "销售额",
        "Bank of America 总收入",
    ],
)
def test_a_chinese_question_is_chinese_whatever_it_names(question):
    assert language_of(question) == "zh"
