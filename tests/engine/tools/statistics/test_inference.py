import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from statsmodels.formula.api import logit, ols
from statsmodels.stats.oneway import anova_oneway, confint_noncentrality

from tallyroom.engine.tools.data import Unsuitable
from tallyroom.engine.tools.statistics import compare_groups, logistic_regression, regression

TERMS = ["Intercept", "Age", "Wait", "Ward[T.Birch]", "Ward[T.Cedar]"]


def test_multiple_regression_agrees_with_statsmodels(visits, clinic):
    found, fit = regression(visits, "Bill", ["Age", "Wait", "Ward"]), ols("Bill ~ Age + Wait + Ward", clinic).fit()

    for row, term in zip(found.rows, TERMS, strict=True):
        assert row[1:] == approx((fit.params[term], fit.bse[term], *fit.conf_int().loc[term], fit.pvalues[term]))
    assert (found.figures["r_squared"], found.figures["f"]) == approx((fit.rsquared, fit.fvalue))
    assert found.text.startswith("With the other columns held equal, each 1 more of Age goes with 3")
    assert "Left out: 120 rows" in found.notes[0]


def test_regression_through_zero(visits, clinic):
    found, fit = regression(visits, "Bill", ["Age"], intercept=False), ols("Bill ~ Age - 1", clinic).fit()

    assert (*found.rows[0][1:3], found.figures["r_squared"]) == approx((fit.params.Age, fit.bse.Age, fit.rsquared))


def test_a_polynomial_far_from_zero_is_recovered(query):
    data = query("SELECT range AS x, 7 - 3 * range + 2 * range * range * range * range AS y FROM range(100, 140)")

    assert [row[1] for row in regression(data, "y", ["x"], degree=4).rows] == approx([7, -3, 0, 0, 2], abs=1e-4)


def test_a_column_that_repeats_others_is_left_out_by_name(query):
    data = query("SELECT *, 12 * Age AS Months FROM visits")

    found = regression(data, "Bill", ["Age", "Months", "Wait"])

    assert found.notes[1].startswith("Left out: Months, which can be worked out")
    assert [row[1] for row in found.rows] == approx([row[1] for row in regression(data, "Bill", ["Age", "Wait"]).rows])


def test_logistic_regression_agrees_with_statsmodels(visits, clinic):
    found = logistic_regression(visits, "Returned", ["Age", "Wait", "Ward"], "back")

    fit = logit("y ~ Age + Wait + Ward", clinic.assign(y=(clinic.Returned == "Back") * 1)).fit(disp=0)
    for row, term in zip(found.rows, TERMS, strict=True):
        assert (row[1], row[2], row[6]) == approx((fit.params[term], fit.bse[term], fit.pvalues[term]), rel=1e-4)
    assert found.figures["pseudo_r_squared"] == approx(fit.prsquared)
    assert "each 1 more of Age raises the odds to 1.04 times" in found.text


@pytest.mark.parametrize("outcome", ["range > 20", "range < 10 OR range % 2 = 0"])
def test_a_column_that_gives_the_outcome_away_is_refused(query, outcome):
    data = query(f"SELECT range AS x, range < 10 AS early, {outcome} AS y FROM range(40)")

    with pytest.raises(Unsuitable, match="tells perfectly"):
        logistic_regression(data, "y", ["x", "early"])


def test_two_groups_get_welchs_test(query, clinic):
    found = compare_groups(query("SELECT * FROM visits WHERE Ward <> 'Cedar' AND Age = 30"), "Wait", "Ward")

    rows = clinic[clinic.Age == 30].dropna()
    expected = stats.ttest_ind(*(rows.Wait[rows.Ward == row[0]] for row in found.rows), equal_var=False)
    assert [found.figures[name] for name in ("t", "p", "low", "high")] == approx(
        [*expected, *expected.confidence_interval()]
    )


def test_several_groups_get_an_anova_with_an_interval_on_its_effect(query, clinic):
    found = compare_groups(query("SELECT * FROM visits WHERE Age < 25"), "Wait", "Ward").figures

    f, p = stats.f_oneway(*(rows.Wait for _, rows in clinic[clinic.Age < 25].dropna().groupby("Ward")))
    interval = [nc / (nc + found["rows"]) for nc in confint_noncentrality(f, (2, found["df_within"]))]
    assert (found["f"], found["p"]) == approx((f, p))
    assert (found["effect_low"], found["effect_high"]) == approx(tuple(interval), rel=1e-3)


def test_groups_of_unlike_spread_get_welchs_anova(table):
    groups = [[1, 2, 3, 4, 5], [2, 4, 3, 5, 6, 4], [0, 30, 9, 50, -7]]

    found = compare_groups(table(g=list("aaaaabbbbbbccccc"), x=[x for group in groups for x in group]), "x", "g")

    assert found.figures["p"] == approx(anova_oneway(groups, use_var="unequal").pvalue)


@pytest.mark.parametrize("wards", [("Ash", "Birch"), ("Ash", "Birch", "Cedar")])
def test_rank_tests_agree_with_scipy_where_there_are_ties(query, clinic, wards):
    found = compare_groups(query(f"SELECT * FROM visits WHERE Ward IN {wards}"), "Age", "Ward", "mann-whitney")

    groups = [clinic.Age[clinic.Ward == row[0]] for row in found.rows]
    expected = (stats.mannwhitneyu if len(wards) == 2 else stats.kruskal)(*groups)
    assert (found.figures["u" if len(wards) == 2 else "h"], found.figures["p"]) == approx(tuple(expected))


def test_a_small_rank_test_is_exact_and_its_interval_has_a_width(table):
    found = compare_groups(table(g=list("aaaabbbb"), x=list(range(8))), "x", "g", "mann-whitney").figures

    assert (found["p"], found["effect"], found["effect_high"]) == approx((2 / 70, 1, 1))
    assert 0.4 < found["effect_low"] < 0.7


def test_two_categories_get_a_chi_square_test(visits, clinic):
    found, counts = compare_groups(visits, "Returned", "Ward"), pd.crosstab(clinic.Ward, clinic.Returned)

    assert (found.figures["chi_square"], found.figures["p"]) == approx(stats.chi2_contingency(counts)[:2])
    assert found.figures["effect"] == approx(stats.contingency.association(counts))


def test_small_counts_get_fishers_test_or_the_reason(table):
    found = compare_groups(table(g=list("aaaabbbb"), x=list("yyyynnny")), "x", "g")

    assert found.figures["p"] == approx(stats.fisher_exact([[4, 0], [1, 3]]).pvalue)
    with pytest.raises(Unsuitable, match="too thinly"):
        compare_groups(table(g=list("aaabbbccc"), x=list("xyzxyzxyz")), "x", "g")


def test_totals_cannot_be_tested(query):
    with pytest.raises(Unsuitable, match="single rows rather than totals"):
        compare_groups(query("SELECT 'w' || range AS ward, range * 7 AS bill FROM range(5)"), "bill", "ward")
