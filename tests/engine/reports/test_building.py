from datetime import date, timedelta

import pytest

from tallyroom.engine import Workspace
from tallyroom.engine.reports.building import asks_for_report
from tests.scripted import ScriptedModel

TODAY = date(2026, 4, 20)


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    """A sale a day at each of two stalls until 10 April 2026: $10 in 2024, then $20 at the Quay; and one of $900."""
    folder = tmp_path_factory.mktemp("market")
    days = [date(2024, 1, 1) + timedelta(n) for n in range(831)]
    rows = [
        f"{day},{stall},$4,"
        f"${900 if (day, stall) == (date(2025, 6, 2), 2) else 20 if day.year > 2024 and stall == 1 else 10}"
        for day in days
        for stall in (1, 2)
    ]
    files = {
        "receipts": "Day,Stall ID,Cost,Takings\n" + "\n".join(rows),
        "stalls": "Stall ID,Name,Rent\n1,Quay,300\n2,Mill,200",
        "hives": "Hive,Site,Honey (kg)\n" + "\n".join(f"H{n},{('Orchard', 'Moor')[n % 2]},{10 + n}" for n in range(12)),
        "complaints": "Received,Topic\n" + "\n".join(f"{day},{('Noise', 'Litter')[day.day % 2]}" for day in days[:366]),
    }
    # It has no replies, so any call to the model fails the test.
    with Workspace(folder / "workspace") as workspace:
        workspace.use_model(ScriptedModel())
        for name, text in files.items():
            (folder / f"{name}.csv").write_text(text + "\n")
            workspace.add(folder / f"{name}.csv")
        yield workspace


@pytest.mark.parametrize(
    "question",
    [
        "Write me a report on last year's sales",
        "can you put together a short quarterly report for the board?",
        "Report on complaints in 2024",
        "2025 sales report",
        "monthly sales review",
        "Wholesale report for 2025",
        "帮我写一份去年的销售报告",
        "生成三月的月报",
    ],
)
def test_a_request_for_a_report(question):
    assert asks_for_report(question)


@pytest.mark.parametrize(
    "question",
    [
        "What does the annual report say about debt?",
        "Summarise the safety report",
        "How many reports were filed?",
        "Who reports to the manager?",
        "Show the employees who report to Kim",
        "Report the total takings",
        "Show the report date of each incident",
        "Give me the longest review",
        "Show the race name and report for each year",
        "报告里提到了哪些风险？",
        "总结一下这份报告",
    ],
)
def test_a_question_that_only_mentions_one(question):
    assert not asks_for_report(question)


def test_a_years_report_has_every_part_and_each_runs_again(market):
    report = market.ask("Write me a report on last year's sales", today=TODAY)

    parts = {part.title: part for part in report.parts}
    assert report.title == "Sales report: 2025"
    assert list(parts) == ["Headline figures", "What changed", "Trend", "By stall", "Unusual rows", "Outlook"]
    assert report.text.startswith(
        "In 2025, Takings came to $11,840 and Cost came to $2,920, across 730 rows. Takings rose by $4,520 (61.7%)"
    )
    assert "By stall, the largest part is Quay" in parts["What changed"].text
    assert [row[:2] for row in parts["By stall"].rows] == [("Quay", 7300), ("Mill", 4540)]
    assert [row[0] for row in parts["Unusual rows"].rows] == [date(2025, 6, 2)]
    for part in report.parts:
        assert part.chart
        assert market.rerun(part, today=TODAY).rows == part.rows


def test_a_chinese_request_gets_a_chinese_report(market):
    report = market.ask("写一份Quay去年的销售报告", today=TODAY)

    assert report.text.startswith("2025年共有365行，Takings合计$7,300")
    assert [part.title for part in report.parts] == ["主要指标", "变化及原因", "趋势", "异常值", "展望"]


def test_a_year_so_far_is_compared_with_the_same_days(market):
    report = market.ask("Write a report on takings this year", today=TODAY)

    assert "The data covers only part of 2026." in report.text
    assert "was $3,000 in both 1 January to 10 April 2025 and 1 January to 10 April 2026" in report.text


def test_a_term_of_the_glossary_can_be_the_subject(market):
    market.define("margin", "takings minus cost")
    report = market.ask("Write a report on margin in 2024", today=TODAY)
    market.forget_term("margin")

    assert "margin came to $4,392" in report.text


def test_a_report_on_spending_leads_with_the_cost(market):
    report = market.ask("Write a report on spending in 2024", today=TODAY)

    assert report.title == "Spending report: 2024"
    assert report.text.startswith("In 2024, Cost came to $2,928")


def test_with_no_dates_there_is_a_spread_and_no_outlook(market):
    report = market.ask("Write a report on the hives", today=TODAY)

    assert [part.title for part in report.parts] == ["Headline figures", "By Site", "By Hive", "Spread", "Unusual rows"]
    assert "no dates" in report.notes[0]


def test_with_no_measure_rows_are_counted(market):
    report = market.ask("Write a report on complaints", today=TODAY)

    assert report.parts[0].rows == ((366,),)
    assert "By Topic" in [part.title for part in report.parts]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Write a report on sales in 2019", "no rows for 2019. Day runs from 1 January 2024 to 10 April 2026"),
        ("Write a report on wages", "Nothing in the data matches “wages”"),
        ("Write a report on sales in Lisbon", "Nothing in the data matches “Lisbon”"),
        ("Write a report on hives in 2025", "hives has no dates"),
    ],
)
def test_what_the_data_cannot_support_is_declined(market, question, reason):
    report = market.ask(question, today=TODAY)

    assert (report.kind, report.parts) == ("declined", ())
    assert reason in report.text
