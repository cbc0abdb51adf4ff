from datetime import date
from decimal import Decimal

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication, QHelpEvent, QRawFont
from PySide6.QtWidgets import QApplication, QToolTip

from tallyroom.desktop.look.theme import ASSETS, DARK, LIGHT, theme
from tallyroom.desktop.results.cells import cell_text
from tallyroom.desktop.results.chart import ChartView, Pie
from tallyroom.desktop.results.grid import Grid, copy_rows
from tallyroom.desktop.results.plots import Plot
from tallyroom.desktop.results.series import plotted
from tallyroom.engine.answer import Answer, Chart
from tests.desktop.windows import words


@pytest.fixture
def draw(qtbot):
    def draw(kind, rows):
        view = ChartView(Answer("table", "", columns=("x", "y"), rows=tuple(rows)), Chart(kind, 0, (1,)))
        qtbot.addWidget(view)
        view.resize(700, 260)
        view.show()
        QApplication.processEvents()
        return view

    yield draw
    if theme().colours is not LIGHT:
        theme().use(LIGHT)


def has_colour(widget, colour):
    image, wanted = widget.grab().toImage(), QColor(colour).rgb()
    return any(image.pixel(x, y) == wanted for x in range(0, image.width(), 2) for y in range(0, image.height(), 2))


@pytest.mark.parametrize("kind", ["bar", "line", "pie"])
def test_a_chart_is_drawn_and_follows_a_change_of_theme(draw, kind):
    view = draw(kind, [(1, Decimal("2.5")), (2, 4), (3, 1)])
    assert has_colour(view, LIGHT.series[0])
    QGuiApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert has_colour(view, DARK.series[0])


@pytest.mark.parametrize("kind", ["bar", "line", "pie", "scatter"])
@pytest.mark.parametrize(
    "rows",
    [[(None, None)], [(1, 0), (2, 0)], [(1, float("inf")), (None, -3), (2, 10**30)], [("长" * 500, 1), ("", None)]],
)
def test_awkward_rows_are_drawn_without_an_error(draw, kind, rows):
    assert not draw(kind, rows).grab().isNull()


def test_negative_parts_are_not_drawn_as_a_pie(draw):
    view = draw("pie", [("a", 5), ("b", -2)])
    assert view.findChild(Plot)
    assert not view.findChild(Pie)


def test_a_chart_admits_to_leaving_rows_out(draw):
    assert "first 50 of 60 rows" in words(draw("bar", [(str(n), n) for n in range(60)]))


def test_a_charts_tooltip_gives_the_exact_figure_as_text(draw):
    view = draw("bar", [("<img src=x>", Decimal("1204.50"))])
    plot = view.findChild(Plot)
    QApplication.sendEvent(plot.viewport(), QHelpEvent(QEvent.Type.ToolTip, QPoint(300, 100), QPoint(300, 100)))
    assert "&lt;img src=x&gt;<br>y: 1,204.50" in QToolTip.text()
    for tip in QApplication.topLevelWidgets():
        tip.close()


def test_a_line_keeps_the_true_order_and_spacing_of_dates():
    rows = ((date(2024, 1, 31), 1), (date(2024, 1, 1), 2), (date(2024, 1, 2), 3))
    data = plotted(Answer("table", "", columns=("x", "y"), rows=rows), Chart("line", 0, (1,)), "")
    assert [position - data.positions[0] for position in data.positions] == [0, 1, 30]
    assert data.series[0].values == (2, 3, 1)


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(Decimal("1204.00"), "$", "$1,204.00"), (0.1 + 0.2, "", "0.3"), (Decimal("0.57"), "%", "57%"), (None, "$", "")],
)
def test_figures_are_written_with_their_units(value, unit, text):
    assert cell_text(value, unit) == text


def test_years_and_codes_get_no_commas(qtbot):
    grid = Grid(["year", "code", "n"], [(2024, 10432, 10432)], codes=[1])
    qtbot.addWidget(grid)
    assert [grid.model().index(0, c).data() for c in range(3)] == ["2024", "10432", "10,432"]


def test_copied_text_cannot_become_a_formula(qapp):
    copy_rows([("=1+1", -3, Decimal("1204.50"), None)])
    assert QGuiApplication.clipboard().text() == "'=1+1\t-3\t1204.50\t\n"


def test_the_bundled_font_has_simplified_and_traditional_chinese(qapp):
    font = QRawFont(str(ASSETS / "fonts" / "NotoSansCJKsc-Regular.otf"), 14)
    assert all(font.glyphIndexesForString("销售额（元）銷售額"))
