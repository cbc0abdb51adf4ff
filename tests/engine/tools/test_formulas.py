import pytest
from pytest import approx

from tallyroom.engine.tools.formulas import gini, irr, kurtosis, npv, skewness


def test_the_formulas_agree_with_known_figures():
    values = [3, 4, 5, 2, 3, 4, 5, 6, 4, 7]

    assert (gini([5, 5, 5]), gini([0, 8, 0, 0])) == (0, 0.75)
    assert (skewness(values), kurtosis(values)) == approx((0.359543, -0.151800), abs=1e-6)
    assert (npv(0.1, [-100, 110, 121]), irr([-100, 0, 121])) == approx((100, 0.1))
    with pytest.raises(ValueError, match="no one rate"):
        irr([100, 50])


def test_code_can_call_them_and_hears_of_their_errors(farm, model):
    model.will_reply('gini(sql("SELECT hectares FROM fields"))', 'gini(column("SELECT hectares FROM fields"))')

    answer = farm.ask("Gini of the hectares")

    assert "TypeError" in model.messages[1][-1].content
    assert answer.rows[0][0] == approx(40 / 3 / 61.5)
