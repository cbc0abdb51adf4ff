from decimal import Decimal

import pytest
from PySide6.QtGui import QGuiApplication, QRawFont

from tallyroom.desktop.look.theme import ASSETS
from tallyroom.desktop.results.cells import cell_text
from tallyroom.desktop.results.grid import Grid, copy_rows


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
