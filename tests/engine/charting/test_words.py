import random

import pytest

from tallyroom.engine.charting.words import Drawing, asks_only_for_a_chart, chart_named_in, drawing_in


@pytest.mark.parametrize(
    ("question", "form"),
    [
        ("Show it as a pie", "pie"),
        ("make it a pie", "pie"),
        ("Show crates by crop in a pie", "pie"),
        ("A histogram of weights", "histogram"),
        ("Not a pie chart, a bar graph", "bar"),
        ("Scatterplot of weight and revenue with a trend line", "scatter"),
        ("Crates by field and crop as a stacked bar chart", "stacked_bar"),
        ("Use horizontal bars", "horizontal_bar"),
        ("Box-and-whisker plot of yields", "box"),
        ("A heat map of visits by day and hour", "heatmap"),
        ("Total crates as a big number", "figure"),
        ("把柱状图换成折线图", "line"),
        ("用堆积柱状图显示", "stacked_bar"),
        ("各地区产量的面积图", "area"),
        ("Sales of apple pie in each bar", None),
        ("Revenue by product line", None),
        ("Orders with a line item over 5", None),
        ("How many pears are in a box?", None),
        ("Which shops are in an area of high rent?", None),
        ("How many customers went to a bar?", None),
        ("Orders with a pie", None),
        ("月饼的销量", None),
    ],
)
def test_a_chart_is_named_only_by_words_about_drawing(question, form):
    assert chart_named_in(question) == form


@pytest.mark.parametrize(
    ("text", "only"),
    [
        ("make it a pie", True),
        ("Turn that into a line", True),
        ("chart that", True),
        ("stack them", True),
        ("换成折线图", True),
        ("make it a pie for 2024", False),
        ("show me the same", False),
    ],
)
def test_a_change_of_chart_is_told_from_a_new_question(text, only):
    assert asks_only_for_a_chart(text) is only


@pytest.mark.parametrize(
    ("text", "drawing"),
    [
        ("Draw a pie chart of crates by crop", Drawing("Show crates by crop", True, "pie")),
        ("Pie chart: how many crates per crop?", Drawing("How many crates per crop?", True, "pie")),
        ("Plot monthly crates", Drawing("Show monthly crates", True)),
        ("画一下每个月的产量", Drawing("每个月的产量", True)),
        (
            "Crates by field in a bar chart, and sort the y axis descending",
            Drawing("Crates by field.", True, "bar", "y", True),
        ),
        (
            "Crates by field as a bar chart, ordered by field ascending",
            Drawing("Crates by field.", True, "bar", "field"),
        ),
        ("Pickings, binned by month, as a bar chart", Drawing("Pickings for each month", True, "bar")),
        ("Box plot of weight by crop", Drawing("List all crop and weight.", True, "box")),
        ("Scatter plot of price against weight", Drawing("List weight and price.", True, "scatter")),
        ("把各地块的产量画成图", Drawing("各地块的产量", True)),
        ("画个图看看各地块的产量", Drawing("各地块的产量", True)),
        ("绘图仪的销量", Drawing("绘图仪的销量")),
        ("画一张每月产量的折线图", Drawing("每月产量", True, "line")),
        ("各地块产量，用柱状图，按纵轴从高到低排序", Drawing("各地块产量", True, "bar", "y", True)),
        # The order picks the rows here, so it has to reach the query.
        ("Bar chart of top 5 shops by order value", Drawing("Show top 5 shops by order value", True, "bar")),
        (
            "Bar chart of the top 5 shops, ranked by count",
            Drawing("Show the top 5 shops, ranked by count", True, "bar"),
        ),
    ],
)
def test_the_words_about_drawing_are_taken_out_of_the_question(text, drawing):
    assert drawing_in(text) == drawing


@pytest.mark.parametrize(
    "text", ["Which plot has the most trees?", "points, sorted by x descending", "sales by line, sorted by name"]
)
def test_a_question_that_is_not_about_drawing_is_left_alone(text):
    assert drawing_in(text) == Drawing(text)


def test_no_mix_of_words_loses_the_subject_or_leaves_a_marker():
    words = [
        "a bar chart",
        "as",
        "pie",
        "of",
        ",",
        "and",
        "sort",
        "by",
        "y axis",
        "desc",
        "用",
        "饼图",
        "的",
        "not",
        "?",
    ]
    chance = random.Random(3)
    for _ in range(400):
        text = " ".join(["quinces", *chance.choices(words, k=chance.randint(1, 7))])
        question = drawing_in(text).question
        assert "quinces" in question.lower()
        assert "\ue000" not in question
