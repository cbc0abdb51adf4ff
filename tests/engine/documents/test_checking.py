import pytest

from tallyroom.engine.documents.checking import as_the_text_has_it, figures_are_in, finished_part, support_for

TEXT = "On 2024-03-05 four staff claimed $1,250.50, or 12% of a 3 million budget, over 5½ days. 共有三千五百人。"


@pytest.mark.parametrize(
    "reply", ["4 staff", "$1250.50", "12 percent", "3,000,000", "2024", "5½ days", "3500人", "staff"]
)
def test_a_figure_of_the_text_may_be_shown_in_any_spelling(reply):
    assert figures_are_in(reply, TEXT)


@pytest.mark.parametrize(
    "reply",
    ["250", "$1,250", "€1,250.50", "4%", "3 billion", "3", "six", "-12", "5 days", "2025", "half", "四千人", "v7.1.2"],
)
def test_any_other_figure_may_not(reply):
    assert not figures_are_in(reply, TEXT)


@pytest.mark.parametrize(
    ("so_far", "shown"), [("about 1,2", "about"), ("12", ""), ("共有三千", "共有"), ("nine vans ", "nine vans")]
)
def test_a_number_that_is_still_being_written_is_held_back(so_far, shown):
    assert finished_part(so_far) == shown


@pytest.mark.parametrize(
    ("reply", "places"),
    [
        ("Ana Ruiz", [1]),
        ("the depot opened in 2019", [0]),
        ("9", [0]),
        ("Ana Ruiz leads the depot that opened in 2019", [0, 1]),
        ("Ana Ruiz leads the team with Tom", []),
        ("Ana Ruiz does not lead the team", []),
        ("a fire", []),
    ],
)
def test_a_reply_is_traced_to_the_sentences_that_bear_it_out(reply, places):
    assert support_for(reply, ["The depot, with nine vans, opened in 2019.", "Ana Ruiz leads the team."]) == places


def test_a_slip_in_copying_is_mended():
    assert as_the_text_has_it("gloves, boots, hats", "Bring gloves, boots and hats daily.") == "gloves, boots and hats"


@pytest.mark.parametrize(
    ("reply", "shown"),
    [("欧阳文绣女士", "欧阳文秀女士"), ("共有十五辆货车", "共有十五辆货车"), ("不由欧阳文秀女士", "不由欧阳文秀女士")],
)
def test_a_wrong_character_is_mended_unless_it_changes_a_figure_or_a_negation(reply, shown):
    assert as_the_text_has_it(reply, "仓库由欧阳文秀女士负责，共有十四辆货车。") == shown
