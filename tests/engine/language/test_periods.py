import random
from datetime import date, timedelta

import pytest

from tallyroom.engine.language.periods import describe_period, find_periods

TODAY = date(2025, 8, 20)  # a Wednesday


def dates(text, **options):
    return " | ".join(f"{p.start} {p.end - timedelta(days=1)}" for p in find_periods(text, TODAY, **options))


NAMED = {
    "2024-01-01 2024-12-31": [
        "in 2024",
        "2024 sales",
        "And 2024?",
        "last year",
        "去年",
        "2024年",
        "二〇二四年",
        "2024的收入",
    ],
    "2000-01-01 2000-12-31": ["born in 2000", "the year 2000"],
    "2025-04-01 2025-06-30": [
        *("Q2 2025", "2025Q2", "2025-Q2", "the second quarter of 2025", "Q2", "last quarter", "Q2 this year", "Q2 '25"),
        *("2025年第二季度", "二季度", "今年Q2", "上个季度", "上一季度"),
    ],
    "2024-10-01 2024-12-31": ["the last quarter of 2024", "Q4", "the last three months of 2024", "2024年最后一个季度"],
    "2025-01-01 2025-06-30": [
        "H1 2025",
        "the first half of the year",
        "first half of this year",
        "上半年",
        "今年1-6月",
    ],
    "2024-03-01 2024-03-31": [
        "March 2024",
        "Mar 2024",
        "2024-03",
        "March of last year",
        "去年3月",
        "2024年三月份",
        "24年3月",
    ],
    "2025-03-01 2025-03-31": ["in march", "March sales", "And March?", "last March", "top 5 March orders", "3月"],
    "2025-05-01 2025-05-31": ["May I see sales for May?", "and may?", "in may"],
    "2024-03-05 2024-03-05": ["on 2024-03-05", "March 5, 2024", "5th of March 2024", "2024年3月5日", "去年三月五号"],
    "2024-03-25 2024-03-25": ["3/25/2024", "25.03.2024"],
    "2024-03-01 2024-05-31": [
        *("from March to May 2024", "between march and may 2024", "Mar-May 2024"),
        *("2024年3月到5月", "2024年3至5月", "去年3月和5月之间"),
    ],
    "2024-11-01 2025-02-28": ["November to February 2025", "2024年11月至2月", "from November to February"],
    "2025-07-01 2025-10-31": ["July to October"],
    "2024-03-01 2024-03-15": ["March 1-15, 2024", "from 1 March to 15 March 2024", "2024年3月1日至15日"],
    "2000-01-01 2010-12-31": ["between 2000 and 2010", "2000-2010", "2000到2010年"],
    "1990-01-01 1999-12-31": ["the 1990s", "90年代"],
    "2025-07-01 2025-07-31": ["last month", "上个月", "上月", "a month ago"],
    "2025-08-11 2025-08-17": ["last week", "上周", "上周一共多少"],
    "2025-08-15 2025-08-15": ["last Friday", "上周五", "5天前"],
    "2026-01-01 2026-12-31": ["next year", "明年"],
    "2025-08-14 2025-08-20": ["the last 7 days", "the past week", "最近7天", "过去一周"],
    "2025-05-21 2025-08-20": ["last three months", "最近三个月", "近3个月"],
    "2025-05-01 2025-07-31": ["the last 3 full months"],
    "2025-01-01 2025-08-20": ["year to date", "YTD", "so far this year", "今年以来", "年初至今"],
    "2025-08-19 2025-08-19": ["yesterday", "昨天"],
    "2024-03-01 2024-03-31 | 2024-04-01 2024-04-30": ["March and April 2024", "2024年3月和4月"],
    "2023-01-01 2023-12-31 | 2024-01-01 2024-12-31": ["2023 vs 2024", "growth from 2023 to 2024", "前年和去年"],
}


@pytest.mark.parametrize(("text", "expected"), [(text, days) for days, texts in NAMED.items() for text in texts])
def test_a_named_period_has_its_dates(text, expected):
    assert dates(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("between 3000 and 4000", "over 2000 units", "between 1500 and 2000", "salary between 2000 and 2020"),
        *("order 2024", "more than 2019", "$2024", "2024.50", "SO-2024-001", "sold 2000 books", "in 2000 units"),
        *("May I see the total?", "orders that may be late", "troops that march north", "sales by April Smith"),
        *(
            "the last day of each month",
            "their last year",
            "the first half of the list",
            "01/02/2024",
            "30 February 2024",
        ),
        *("哪一年", "每个月", "每一季度", "目前年龄最大的", "超过2000元", "三个月", "成本月报", "13月", "工作5年以上"),
    ],
)
def test_ordinary_words_and_numbers_are_not_periods(text):
    assert dates(text) == ""


def test_a_period_says_where_it_stands_and_how_it_was_settled():
    text = "Compare March with last month and Q1 2023"
    found = find_periods(text, TODAY, default_year=2021)
    assert [(text[slice(*p.span)], p.start.year, p.grain, p.relative, p.year_given) for p in found] == [
        ("March", 2021, "month", False, False),
        ("last month", 2025, "month", True, True),
        ("Q1 2023", 2023, "quarter", False, True),
    ]


def test_periods_are_described_with_their_last_day_included():
    assert describe_period(date(2025, 7, 1), date(2025, 10, 1), "en") == "1 July to 30 September 2025"
    assert describe_period(date(2025, 7, 1), date(2025, 10, 1), "zh") == "2025年7月1日至9月30日"
    assert describe_period(date(2024, 2, 1), date(2024, 3, 1), "en") == "February 2024"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_any_described_period_is_read_back(language):
    draw = random.Random(3)
    for _ in range(400):
        start = date(2015, 1, 1) + timedelta(days=draw.randrange(4000))
        start = draw.choice([start, start.replace(day=1), start.replace(month=1, day=1)])
        end = start + timedelta(days=draw.choice([1, 28, 30, 31, 365, draw.randint(1, 900)]))
        text = describe_period(start, end, language)
        assert [(p.start, p.end) for p in find_periods(text, TODAY)] == [(start, end)], text


def test_any_text_on_any_day_gives_real_periods_that_do_not_overlap():
    draw = random.Random(4)
    pieces = [
        *"0139 -/年月日到前上第两十",
        "2024",
        "9999",
        " to ",
        "last ",
        " years",
        "Feb ",
        "29",
        "Q4",
        "季度",
        "最近",
    ]
    for _ in range(2000):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 8)))
        found = find_periods(text, date(2024, 1, 1) + timedelta(days=draw.randrange(800)))
        edges = [edge for period in found for edge in period.span]
        assert edges == sorted(edges) and all(period.start < period.end for period in found), text
