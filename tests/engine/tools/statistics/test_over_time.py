from datetime import date

import numpy as np
import pytest
from pytest import approx
from statsmodels.api import OLS

from tallyroom.engine.tools.data import Unsuitable
from tallyroom.engine.tools.statistics import explain_change, forecast, growth, moving_average, trend
from tallyroom.engine.tools.statistics.lines import line_through
from tallyroom.engine.tools.statistics.methods import outlook_of

SEASON = [0, -10, 5, 0, 10, 20, 40, 30, 0, -5, -20, -30]


def months(count):
    return [date(2021 + at // 12, at % 12 + 1, 1) for at in range(count)]


@pytest.fixture
def daily(query):
    """A sale of 10 at each of two shops every day, from 2024 until the given day."""

    def data(until, condition="TRUE", sold="10", language="en"):
        return query(
            f"SELECT day::DATE AS day, shop, {sold} AS sold "
            f"FROM range(DATE '2024-01-01', DATE '{until}', INTERVAL 1 DAY)"
            f" AS days(day), (VALUES ('Quay'), ('Mill')) AS shops(shop) WHERE {condition}",
            language,
        )

    return data


def test_growth_on_the_period_and_the_year_before(table):
    found = growth(table(month=months(14), sold=[100] * 12 + [120, 150]), "month", "sold")

    assert found.rows[-1] == (date(2022, 2, 1), 150, 0.25, 0.5)
    assert found.text.startswith("sold in February 2022 was 150, up 25% on January 2022 (120) and up 50% on February")


def test_a_partial_last_month_is_compared_with_the_same_days(daily):
    found = growth(daily("2024-05-11"), "day", "sold")

    assert found.rows[-1] == (date(2024, 5, 1), 200, 0)
    assert "May 2024 is incomplete. For 1 May to 10 May 2024, sold was 200, unchanged on 1 April to 10" in found.text


def test_a_month_that_ends_on_a_closed_weekend_is_whole(daily):
    assert "incomplete" not in growth(daily("2024-07-01", "isodow(day) < 6"), "day", "sold").text


def test_growth_does_not_reach_across_a_missing_month(daily):
    found = growth(daily("2024-07-01", "month(day) <> 3"), "day", "sold")

    assert [row[1:] for row in found.rows[2:4]] == [(None, None), (600, None)]
    assert "No rows, so taken as missing and not as zero: March 2024." in found.notes


def test_there_is_no_rate_on_a_loss(table):
    found = growth(table(year=[2020, 2021, 2022], profit=[-5, 10, 15]), "year", "profit")

    assert [row[2] for row in found.rows] == [None, None, 0.5]


def test_a_price_is_averaged_and_not_added_up(query):
    data = query("SELECT DATE '2024-01-01' + range::INT AS day, 5 AS unit_price FROM range(91)")

    assert [row[1] for row in growth(data, "day", "unit_price").rows] == [5, 5, 5]


def test_a_placeholder_date_is_left_out(table):
    found = growth(table(month=[date(1900, 1, 1), *months(14), date(9999, 12, 31)], sold=[1] * 16), "month", "sold")

    assert len(found.rows) == 14
    assert "2 rows dated years away" in found.notes[0]


def test_a_moving_average_looks_back_before_the_period_asked_about(table):
    found = moving_average(table(month=months(14), sold=list(range(14))), "month", "sold", 3, period="2022")

    assert found.rows == ((date(2022, 1, 1), 12, 11), (date(2022, 2, 1), 13, 12))


def test_trend_and_season_are_told_apart(table):
    sold = [200 + 2 * at + SEASON[at % 12] + at * 7 % 5 for at in range(36)]

    found = trend(table(month=months(36), sold=sold), "month", "sold")

    assert found.figures["low"] < 2 < found.figures["high"] < 2.2
    assert "is rising over 36 months" in found.text
    assert "July runs about" in found.text and "December about" in found.text


def test_a_flat_series_has_no_trend(table):
    assert "no clear rise or fall" in trend(table(month=months(30), sold=[0.1] * 30), "month", "sold").text


def test_a_line_with_seasons_agrees_with_statsmodels():
    times = np.delete(np.arange(30), [4, 17])
    values = np.random.default_rng(1).normal(times, 5)

    fit, expected = (
        line_through(dict(zip(times, values, strict=True)), 4),
        OLS(values, np.c_[times, np.eye(4)[times % 4]]).fit(),
    )

    assert (fit.slope, fit.squares, fit.freedom) == approx((expected.params[0], expected.ssr, expected.df_resid))


def test_a_forecast_carries_on_the_trend_and_the_season(table):
    sold = [500 + 2 * at + SEASON[at % 12] for at in range(45)]

    found = forecast(table(month=months(42), sold=sold[:42]), "month", "sold")

    assert [row[0] for row in found.rows] == months(45)[42:]
    assert [row[1] for row in found.rows] == approx(sold[42:], rel=0.01)
    assert found.chart.kind == "forecast"


def test_a_partial_month_is_forecast_and_not_learned_from(daily):
    found = forecast(daily("2024-11-04"), "day", "sold", period="2024")

    assert found.rows[0][:2] == (date(2024, 11, 1), approx(610, abs=15))
    assert "of which 6,100 is actual" in found.text


def test_next_year_is_forecast_from_months(table):
    found = forecast(table(month=months(24), sold=[10] * 24), "month", "sold", every="year")

    assert found.text.startswith("sold for 2023 is forecast at 120")


def test_the_range_holds_about_as_often_as_it_says():
    random, inside = np.random.default_rng(3), []
    for _ in range(40):
        series = 100 + random.normal(0, 5, 21).cumsum()
        outlook = outlook_of(series[:18].tolist(), 3, 0)
        inside += list(np.abs(outlook.values - series[18:]) <= outlook.margins)

    assert 0.87 < np.mean(inside) < 1


@pytest.mark.parametrize(
    ("count", "arguments", "reason"),
    [
        (4, {}, "needs 6 months of complete data, and there are 4"),
        (8, {"periods": 9}, "as far as April 2022"),
        (8, {"period": "March 2021"}, "isn't ahead of the data"),
        (8, {"every": "day"}, "one date for each month"),
    ],
)
def test_a_forecast_that_cannot_be_made_says_why(table, count, arguments, reason):
    with pytest.raises(Unsuitable, match=reason):
        forecast(table(month=months(count), sold=list(range(count))), "month", "sold", **arguments)


def test_a_change_is_put_down_to_the_category_that_made_it(query):
    data = query(
        "SELECT DATE '2024-07-01' + (range % 62)::INT AS day, ['Quay', 'Mill'][range // 62 % 2 + 1] AS shop, "
        "['tea', 'cake', 'soup'][range // 124 + 1] AS item, "
        "CASE WHEN item = 'cake' AND month(day) = 8 THEN 4 ELSE 10 END AS sold FROM range(372)"
    )

    found = explain_change(data, "day", "sold")

    assert found.text.startswith(
        "sold fell by 372 (20%), from 1,860 in July 2024 to 1,488 in August 2024. "
        "By item, the largest part is cake (-372, 100% of the change)."
    )
    assert found.rows[-1][:4] == ("Total", 1860, 1488, -372)


@pytest.mark.parametrize("how", ["sum", "average"])
def test_the_parts_of_a_change_add_up_to_it(daily, how):
    data = daily("2024-04-01", "shop = 'Quay' OR day > '2024-02-20'", "dayofyear(day) * ascii(shop)")

    found = explain_change(data, "day", "sold", "January 2024", "2024-03-01/2024-04-01", how=how)

    assert sum(row[3] for row in found.rows[:-1]) == approx(found.figures["change"])


def test_a_fall_that_is_only_an_unfinished_month_says_so(daily):
    found = explain_change(daily("2024-05-11", language="zh"), "day", "sold", after="2024年5月")

    assert "但2024年5月的数据不完整。按相同天数比较，2024年5月1日至5月10日比2024年4月1日至4月10日持平。" in found.text


def test_a_period_with_no_rows_is_not_zero(daily):
    with pytest.raises(Unsuitable, match=r"no rows for 2023\. day runs from 1 January 2024 to 31 December 2024"):
        explain_change(daily("2025-01-01"), "day", "sold", after="2024")
