from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QMenu

from tallyroom.desktop.charts.ink import DARK_SERIES, LIGHT_SERIES
from tallyroom.desktop.charts.pie import Pie
from tallyroom.desktop.charts.scales import brief, date_ticks, number_ticks
from tallyroom.desktop.look.theme import DARK, LIGHT, theme
from tallyroom.desktop.results.chart import ChartView
from tallyroom.engine.answer import Answer
from tallyroom.engine.chart import Chart, ChartKind

CROPS = [("Pears", Decimal("1204.50")), ("<img src=x>", Decimal("300.25")), ("李子", Decimal(800))]


@pytest.fixture
def draw(qtbot):
    def draw(kind, rows, **how):
        y = (1,) * 5 if kind == "box" else how.pop("y", (1,))
        chart = Chart(kind, 0, y, **how)
        columns = tuple("xyz"[: len(rows[0])])
        view = ChartView(Answer("table", "", "?", columns=columns, rows=tuple(rows), chart=chart), chart)
        qtbot.addWidget(view)
        view.resize(600, view.height())
        view.show()
        view.grab()
        return view

    theme()
    yield draw
    if theme().colours is not LIGHT:
        theme().use(LIGHT)


def pixels_of(image, colour):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return int((np.frombuffer(image.constBits(), np.uint32) == QColor(colour).rgb()).sum())


def middle_of(view, place):
    picture = view.picture
    return QPoint(round(picture.along(picture.points.positions[place])), round(picture.plot.bottom() - 5))


def test_a_chart_follows_a_change_of_theme(draw):
    view = draw("bar", CROPS)
    assert pixels_of(view.grab().toImage(), LIGHT_SERIES[0]) > 5000
    theme().use(DARK)
    assert pixels_of(view.grab().toImage(), DARK_SERIES[0]) > 5000


@pytest.mark.parametrize("kind", get_args(ChartKind))
def test_awkward_rows_are_drawn_pointed_at_and_zoomed(draw, qtbot, kind):
    for rows in (
        [(None, None)],
        [(1, 0), (2, 0)],
        [(1, float("inf")), (None, -3), (2, 10**30), (float("nan"), 1)],
        [("长" * 500, 1), ("", None), ("😀 " * 90, -1e-12)],
        [(date.min, 5), (date.max, 5)],
        [(datetime(2024, 1, 1, 9, 30), 1), (datetime(2024, 1, 1, 9, 31), 2)],
    ):
        view = draw(kind, rows)
        for key in (Qt.Key.Key_Plus, Qt.Key.Key_Right):
            qtbot.keyClick(view, key)
            assert not view.grab().isNull()
        qtbot.mouseClick(view, Qt.MouseButton.LeftButton)


def test_pointing_gives_the_exact_figure_and_a_click_gives_the_row(draw, qtbot):
    view = draw("bar", CROPS)
    spot = view.picture.spot_at(QPointF(middle_of(view, 1)))
    assert (view.picture.heading(spot), view.picture.readings(spot)[0].value) == ("<img src=x>", "300.25")
    with qtbot.waitSignal(view.row_clicked) as clicked:
        qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=middle_of(view, 2))
    assert clicked.args == [2]


def test_a_part_of_a_stack_gives_its_own_row(draw):
    view = draw("bar", [("a", "p", 1), ("b", "p", 2), ("a", "q", 9), ("b", "q", 1)], y=(2,), by=1, stacked=True)
    picture = view.picture
    assert [picture.row_of(picture.spot_at(QPointF(*picture.at(0, height)))) for height in (0.5, 1.5)] == [0, 2]


def test_the_keyboard_reaches_each_row_in_the_order_drawn(draw, qtbot):
    view = draw("line", [(date(2024, 1, 31), 1), (date(2024, 1, 1), 2), (date(2024, 1, 2), 3)])
    assert list(np.diff(view.picture.points.positions)) == [1, 29]
    with qtbot.waitSignal(view.row_clicked) as clicked:
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
            qtbot.keyClick(view, key)
    assert clicked.args == [2]


def test_a_drag_zooms_and_a_double_click_undoes_it(draw, qtbot):
    view = draw("line", [(date(2024, 1, 1) + timedelta(n), n) for n in range(100)])
    qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=middle_of(view, 20))
    qtbot.mouseMove(view, middle_of(view, 40))
    qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=middle_of(view, 40))
    assert view.picture.visible.sum() in (19, 20, 21)
    qtbot.mouseDClick(view, Qt.MouseButton.LeftButton)
    assert view.picture.visible.all()


def test_a_chart_admits_to_what_it_leaves_out(draw):
    rows = [(f"Shop {n}", n) for n in range(60)]
    assert draw("bar", rows).picture.note == "The first 50 of 60."
    assert draw("pie", rows).picture.note == "“Other” holds the 53 smallest of 60."
    split = draw("line", [(n % 2, f"s{n // 2}", n) for n in range(20)], y=(2,), by=1).picture
    assert (split.note, split.legend()[0]) == ("The 8 largest of 10 by y.", "s2")


def test_long_labels_lay_the_bars_down_and_negative_parts_are_no_pie(draw):
    assert draw("bar", [(f"A rather long name for shop number {n}", n) for n in range(6)]).picture.sideways
    assert not draw("bar", CROPS).picture.sideways
    assert not isinstance(draw("pie", [("a", 5), ("b", -2)]).picture, Pie)


def test_the_menu_offers_the_forms_that_fit(draw, qtbot):
    view, menu, asked = draw("bar", CROPS), QMenu(), []
    view.redraw_asked.connect(asked.append)
    view.fill_menu(menu)
    next(action for action in menu.actions() if action.text() == "Pie").trigger()
    assert asked == ["pie"]


def test_copy_png_and_svg_give_the_same_light_picture_and_the_svg_needs_no_font(draw, tmp_path):
    view = draw("bar", CROPS, title="<b>Crops</b> & more")
    theme().use(DARK)
    view.copy()
    view.save(tmp_path / "a.png")
    view.save(tmp_path / "a.svg")
    png = QImage(str(tmp_path / "a.png"))
    from_svg = QImage(png.size(), QImage.Format.Format_RGB32)
    with QPainter(from_svg) as painter:
        QSvgRenderer(str(tmp_path / "a.svg")).render(painter)
    bars = pixels_of(png, LIGHT_SERIES[0])
    assert bars == pixels_of(QGuiApplication.clipboard().image(), LIGHT_SERIES[0]) > 20_000
    assert pixels_of(from_svg, LIGHT_SERIES[0]) == pytest.approx(bars, rel=0.05)
    tags = {element.tag.split("}")[1] for element in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert not tags & {"text", "image", "b"}


def test_marks_are_round_and_carry_their_unit():
    assert [text for _, text in number_ticks(0, 45_000, 4, "$", "en")] == ["$0", "$20k", "$40k"]
    assert [text for _, text in number_ticks(0, 0.5, 3, "%", "en")] == ["0%", "20%", "40%"]
    assert [text for _, text in number_ticks(1_000_000, 1_000_002, 2, "", "en")][1] == "1,000,001"
    assert (brief(1_234_567, "元", "zh"), brief(-12_500, "kg", "en")) == ("123万元", "-12.5k kg")
    start, end = date(2024, 8, 1).toordinal(), date(2025, 5, 1).toordinal()
    assert [text for _, text in date_ticks(start, end, 4, "month", "en")] == ["Oct 2024", "Jan 2025", "Apr"]


# Machado, Oliveira and Fernandes (2009), at full severity: protanopia, deuteranopia and tritanopia.
BLINDNESS = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]


@pytest.mark.parametrize("series", [LIGHT_SERIES, DARK_SERIES])
@pytest.mark.parametrize("blindness", BLINDNESS)
def test_every_two_colours_stay_apart_for_the_colour_blind(series, blindness):
    def lab(colour):
        seen = np.clip(np.array(blindness) @ np.array(QColor(colour).getRgbF()[:3]) ** 2.2, 0, 1)
        x, y, z = np.cbrt(np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]) @ seen)
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    assert min((np.linalg.norm(lab(a) - lab(b)), a, b) for a, b in combinations(series, 2))[0] > 12
