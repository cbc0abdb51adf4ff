import random
from decimal import Decimal
from fractions import Fraction

import pytest

from tallyroom.engine.tools.calculator import calculate, is_arithmetic
from tallyroom.engine.tools.data import BadArgument, Unsuitable


@pytest.mark.parametrize(
    ("message", "text"),
    [
        ("What is 17% of $2,340?", "17% × 2,340 = $397.80"),
        ("两万的15%", "20,000 × 15% = 3,000"),
        ("三千五的百分之八是多少？", "3,500 × 8% = 280"),
        ("0.1+0.2", "0.1 + 0.2 = 0.3"),
        ("1/3*3", "1 ÷ 3 × 3 = 1"),
        ("2/3", "2 ÷ 3 ≈ 0.6666666667"),
        ("-2^2", "−2^2 = -4"),
        ("99999999999999999999 * 99999999999999999999", f"{10**20 - 1:,} × {10**20 - 1:,} = {(10**20 - 1) ** 2:,}"),
        ("square root of 144", "√144 = 12"),
        ("sqrt(2)", "√2 ≈ 1.4142135624"),
        ("what percent of 80 is 12", "12 ÷ 80 = 15%"),
        ("12是80的百分之几", "12 ÷ 80 = 15%"),
        ("从80涨到100，增长了百分之几？", "(100 − 80) ÷ 80 = 25%"),
        ("80 + 15%", "80 × (1 + 15%) = 92"),
        ("15% off £80", "80 × (1 − 15%) = £68"),
        ("200打八五折", "200 × 85% = 170"),
        ("two hundred and five times three", "205 × 3 = 615"),
        ("1.5 million / 12", "1,500,000 ÷ 12 = 125,000"),
        ("twenty minus three", "20 − 3 = 17"),
        ("average of 3, 5 and 10", "(3 + 5 + 10) ÷ 3 = 6"),
        ("三分之一加六分之一", "1 ÷ 3 + 1 ÷ 6 = 0.5"),
        ("（１２＋３）×２", "(12 + 3) × 2 = 30"),
    ],
)
def test_a_sum_is_shown_as_it_was_read_and_worked_out_exactly(message, text):
    assert is_arithmetic(message)
    assert calculate(message).text == text


@pytest.mark.parametrize(
    "message",
    [
        "2024",
        "2024-01-05",
        "2023-2024",
        "3/4/2024",
        "-5",
        "top 5",
        "17% of revenue",
        "销售额的15%",
        "$5 + €5",
        "1 2",
        "",
    ],
)
def test_other_messages_are_not_arithmetic(message):
    assert not is_arithmetic(message)


@pytest.mark.parametrize(("message", "reason"), [("1/0", "zero"), ("9^9^9", "limit"), ("根号负四", "负数")])
def test_a_sum_with_no_value_says_why(message, reason):
    with pytest.raises(Unsuitable, match=reason):
        calculate(message)


def test_random_sums_agree_with_fractions_and_read_back_the_same():
    chance = random.Random(5)

    def made(depth):
        if not depth:
            number = Decimal(chance.randint(1, 99_999)) / 100
            return f"{number:,}", Fraction(number)
        (left, a), (right, b), sign = made(depth - 1), made(chance.randrange(depth)), chance.choice("+-*/")
        return (
            f"({left} {sign} {right})",
            a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "*" else a / b,
        )

    for _ in range(200):
        text, value = made(chance.randint(1, 4))
        found = calculate(text)
        assert abs(Fraction(found.rows[0][0]) - value) < 1e-10
        assert calculate(found.text.replace("≈", "=").partition("=")[0]).rows == found.rows


def test_random_text_is_worked_out_or_refused_in_words():
    chance, parts = random.Random(6), [*"0129.,%()+-*/^e 的万点折负", " of ", "百分之", "root", "mean", "1e999", "one"]
    worked = 0
    for _ in range(3000):
        try:
            worked += bool(calculate("".join(chance.choices(parts, k=chance.randint(1, 7)))).text)
        except (BadArgument, Unsuitable):
            continue

    assert worked > 50
