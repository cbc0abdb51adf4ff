import random
from decimal import Decimal

import pytest

from tallyroom.engine.sql.explain.figures import with_unit


@pytest.mark.parametrize(
    ("number", "unit", "text"),
    [
        (Decimal("1403460.00"), "$", "$1,403,460"),
        (Decimal("-1204.5"), "€", "-€1,204.50"),
        (Decimal("0.0035"), "$", "$0.0035"),
        (Decimal("12345678901234567890123456789012345.67"), "", "12,345,678,901,234,567,890,123,456,789,012,345.67"),
        (0.1 + 0.2, "", "0.3"),
        (100 / 3, "kg", "33.33 kg"),
        (1204.504, "$", "$1,204.50"),
        (1 / 30000, "", "0.00003333"),
        (1234567890123.45, "", "1,234,567,890,123.45"),
        (0.57, "%", "57%"),
        (Decimal("0.125"), "%", "12.5%"),
        (20000, "元", "20,000元"),
        (Decimal("1204.5"), "CHF", "1,204.50 CHF"),
        (-0.0, "", "0"),
    ],
)
def test_a_number_is_written_with_its_unit_and_without_noise(number, unit, text):
    assert with_unit(number, unit) == text


def test_a_sum_of_floats_reads_like_the_exact_sum():
    generator = random.Random(1)
    for _ in range(200):
        cents = [generator.randrange(10 ** generator.randint(2, 9)) for _ in range(generator.randint(1, 200))]
        assert with_unit(sum(cent / 100 for cent in cents), "") == with_unit(Decimal(sum(cents)) / 100, "")
