import pytest
from pytest import approx
from scipy import stats

from tallyroom.engine.tools.data import BadArgument, Unsuitable
from tallyroom.engine.tools.statistics import STATISTICS, correlation, outliers, share, summary


def test_every_statistic_says_what_it_is_not_for():
    assert all("\n\n    Not for " in function.__doc__ for function in STATISTICS)


def test_a_summary_is_of_every_row_and_says_what_it_left_out(visits, clinic):
    found, wait = summary(visits, "wait", percentile=95), clinic.Wait.dropna()

    quantiles = wait.quantile([0, 0.25, 0.5, 0.75, 1, 0.95])
    assert list(map(float, found.rows[0])) == approx([11_880, wait.mean(), wait.std(), wait.var(), *quantiles])
    assert "11,880 rows" in found.reading
    assert found.notes == ("Left out: 120 rows with no Wait.",)


def test_a_summary_by_group(visits, clinic):
    found = summary(visits, "Bill", "Ward")

    assert {row[0]: row[3] for row in found.rows} == approx(clinic.groupby("Ward").Bill.std().to_dict())


def test_large_values_that_differ_in_their_last_digit_keep_their_spread(query):
    data = query("SELECT 5000000000000.5 + (range % 3) * 0.1 AS x FROM range(300)")

    assert summary(data, "x").figures["variance"] == approx(0.02 / 3 * 300 / 299, rel=1e-12)


def test_not_a_number_counts_as_empty(query):
    found = summary(query("SELECT unnest([1, 3, 'nan'::DOUBLE, 'inf'::DOUBLE]) AS x"), "x")

    assert (found.figures["mean"], found.notes) == (2, ("Left out: 2 rows with no x.",))


def test_a_wrong_column_names_those_that_would_do(visits):
    with pytest.raises(BadArgument, match=r'"Ward" is not a column of quantities\. Choose among Age, Wait and Bill'):
        summary(visits, "Ward")


def test_a_name_with_quotes_stays_a_name(query):
    data = query('SELECT range AS "a""b", \'x\'\'\' || range % 2 AS "select" FROM range(40) -- a comment')

    assert outliers(data, 'a"b', "select").figures["rows"] == 40


def test_shares_and_how_few_make_up_most(table):
    found = share(table(shop=["a", "b", "a", "c", "d", None], sold=[30, 30, 20, 10, 6, 4]), "shop", "sold")

    assert found.rows[:2] == (("a", 50, 0.5, 0.5), ("b", 30, 0.3, 0.8))
    assert found.rows[-1] == (None, 4, 0.04, 1)
    assert "The top 2 of the 5 (a and b) make up 80% of the total." in found.text


def test_the_pareto_count_is_of_all_categories_though_few_are_listed(query):
    found = share(query("SELECT 'c' || range AS customer, 1 AS sold FROM range(20000)"), "customer", "sold")

    assert found.figures["needed"] == 16_000
    assert found.rows[-1] == ("19,900 others", 19_900, 0.995, 1)


def test_a_loss_has_no_shares(table):
    with pytest.raises(Unsuitable, match="adds up to -2"):
        share(table(shop=["a", "b"], profit=[3, -5]), "shop", "profit")


def test_outliers_are_listed_farthest_first(table):
    found = outliers(table(tag=list("abcdefghijk"), x=[10, 11, 12, 13, 14, 15, 16, 17, 18, 90, -9]), "x")

    assert [row[:2] for row in found.rows] == [("j", 90), ("k", -9)]
    assert "1 above and 1 below. The farthest out is 90 (tag j)" in found.text


def test_a_value_can_be_unusual_for_its_group_alone(table):
    data = table(kind=["pen"] * 10 + ["desk"] * 10, price=[*range(1, 10), 205, *range(200, 210)])

    assert outliers(data, "price").rows == ()
    assert [row[:2] for row in outliers(data, "price", "kind").rows] == [("pen", 205)]


def test_a_long_tail_is_not_all_outliers_but_a_slipped_zero_is(query):
    data = query("SELECT -100 * ln((range + 1) / 501) AS x FROM range(500) UNION ALL SELECT 3000")

    assert [row[0] for row in outliers(data, "x").rows] == [3000]


@pytest.mark.parametrize(("method", "reference"), [("pearson", stats.pearsonr), ("spearman", stats.spearmanr)])
def test_correlation_agrees_with_scipy(query, clinic, method, reference):
    found, rows = correlation(query("SELECT * FROM visits LIMIT 200"), "Age", "Wait", method), clinic[:200].dropna()

    expected = reference(rows.Age, rows.Wait)
    assert (found.figures["r"], found.figures["p"], found.figures["rows"]) == approx((*expected, 198))
    if method == "pearson":
        assert (found.figures["low"], found.figures["high"]) == approx(tuple(expected.confidence_interval()))


def test_with_no_columns_named_every_pair_is_ranked(visits):
    found = correlation(visits)

    assert (len(found.rows), found.rows[0][:2]) == (3, ("Age", "Bill"))


def test_autocorrelation(table):
    assert correlation(table(x=[1, -1] * 5), "x", lag=1).figures["r"] == approx(-0.9)


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ({"x": [1, 2, 3], "y": [3, 1, 2]}, "at least 4 rows"),
        ({"x": [1, 2, 3, 4, 5], "y": [7] * 5}, "y is the same in all these rows"),
        ({"language": "zh", "x": [1, 2], "y": [3, 1]}, "至少需要4行"),
    ],
)
def test_unsuitable_data_gets_the_reason(table, columns, reason):
    with pytest.raises(Unsuitable, match=reason):
        correlation(table(**columns), "x", "y")
