import random
from decimal import Decimal

import cn2an
import pytest

from tallyroom.engine.language.amounts import find_amounts


@pytest.mark.parametrize(
    ("text", "phrase", "value"),
    [
        ("more than 2,340 units", "2,340", "2340"),
        ("above $1,204.50.", "1,204.50", "1204.50"),
        ("over 1.5k", "1.5k", "1500"),
        ("over $2m", "2m", "2000000"),
        ("longer than 100m", "100m", "100"),
        ("heavier than 5kg", "5", "5"),
        ("3 million people", "3 million", "3000000"),
        ("the top five", "five", "5"),
        ("Twenty-five orders", "Twenty-five", "25"),
        ("seventeen orders", "seventeen", "17"),
        ("two hundred and five thousand", "two hundred and five thousand", "205000"),
        ("over half a million", "half a million", "500000"),
        ("more than one order", "one", "1"),
        ("below -3.5 degrees", "-3.5", "-3.5"),
        ("超过两万的订单", "两万", "20000"),
        ("收入1.5亿", "1.5亿", "150000000"),
        ("工资三千五以上", "三千五", "3500"),
        ("两千零五元", "两千零五", "2005"),
        ("3万5千", "3万5千", "35000"),
        ("大于 20 万", "20 万", "200000"),
        ("一点五万", "一点五万", "15000"),
        ("前十名", "十", "10"),
        ("一共有三个", "三", "3"),
        ("至少一次", "一", "1"),
        ("大于１２０的", "１２０", "120"),
    ],
)
def test_an_amount_is_read_with_its_place(text, phrase, value):
    (amount,) = find_amounts(text)
    assert (text[slice(*amount.span)], str(amount.value), amount.percent) == (phrase, value, False)


@pytest.mark.parametrize(
    ("text", "value"), [("17%", 17), ("five percent", 5), ("2.5 per cent", 2.5), ("百分之十五", 15), ("超过三成", 30)]
)
def test_a_percentage_keeps_the_number_as_stated(text, value):
    assert [(amount.value, amount.percent) for amount in find_amounts(text)] == [(value, True)]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "一共多少",
            "哪一年",
            "看一下",
            "每一个客户",
            "四川的万科和百度",
            "张三和三星",
            "第三季度",
            "十二月",
            "星期五",
        ),
        *("which one is the best", "one of them", "someone often", "Q3 for A100", "on 2024-03-05 at 10:30"),
        *("the 21st", "order SO-1042"),
    ],
)
def test_numerals_that_count_nothing_are_not_amounts(text):
    assert find_amounts(text) == []


@pytest.mark.parametrize("text", ["between 10 and 20", "10-20", "between ten and twenty", "十个到二十个", "10,20"])
def test_both_ends_of_a_range_are_found(text):
    assert [amount.value for amount in find_amounts(text)] == [10, 20]


def test_any_whole_number_is_read_back_from_digits_and_from_chinese():
    draw = random.Random(1)
    for _ in range(500):
        number = draw.randrange(2, 10 ** draw.randint(1, 7)) * 10 ** draw.randint(0, 4)
        for text in (f"over {number:,} units", f"超过{cn2an.an2cn(number)}元"):
            assert [amount.value for amount in find_amounts(text)] == [Decimal(number)], text


def test_any_text_gives_ordered_amounts_that_do_not_overlap():
    draw = random.Random(2)
    pieces = [*"0159.,-% km一两十百万亿点零负成个", "one", "million", " and ", "百分之", "超过"]
    for _ in range(3000):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 10)))
        edges = [edge for amount in find_amounts(text) for edge in amount.span]
        assert edges == sorted(edges), text
