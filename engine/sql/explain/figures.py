"""How a value is written in a sentence."""

import math
import unicodedata
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from tallyroom.engine.language.mentions import DAY, shift
from tallyroom.engine.language.periods import describe_period
from tallyroom.engine.sql.explain.outputs import POINTS, Output
from tallyroom.engine.tables.units import is_money

_LONGEST_TEXT = 80


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def spelled(value: Any, output: Output, language: str) -> str:
    chinese = language == "zh"
    if value is None:
        return "[空]" if chinese else "[empty]"
    if isinstance(value, bool):
        return ("是" if value else "否") if chinese else str(value).lower()
    if is_number(value):
        return with_unit(value, output.unit) if output.is_measure else f"{_exact(value, money=False):f}"
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(" ", "seconds")
    if isinstance(value, date) and 1 < value.year < date.max.year:
        day = date(value.year, value.month, value.day)
        if output.grain == "quarter":
            quarter = (day.month + 2) // 3
            return f"{day.year}年第{quarter}季度" if chinese else f"Q{quarter} {day.year}"
        return describe_period(day, shift(day, output.grain, 1) if output.grain else day + DAY, language)
    if isinstance(value, timedelta) and not value.seconds:
        return f"{value.days:,}天" if chinese else f"{value.days:,} day{'s' * (value.days != 1)}"
    text = " ".join(str(value).split()) or "“”"
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"


def with_unit(number: int | float | Decimal, unit: str) -> str:
    if isinstance(number, float) and not math.isfinite(number):
        return str(number)
    if unit == "%":
        number *= 100
    is_symbol = bool(unit) and unicodedata.category(unit[-1]) == "Sc"
    digits = f"{_exact(number, money=is_symbol or is_money(unit)):,f}"
    if is_symbol:
        return f"-{unit}{digits[1:]}" if digits[0] == "-" else unit + digits
    if unit in ("%", POINTS):
        return f"{digits}%"
    return f"{digits} {unit}" if unit[:1].isascii() and unit else digits + unit


def _exact(number: int | float | Decimal, *, money: bool) -> Decimal:
    """An exact number keeps every digit. A float keeps those that it has if they end, and is rounded if they don't."""
    if isinstance(number, float) and math.isfinite(number):
        # Twelve digits stop short of the noise that a long sum gathers.
        short = Decimal(f"{number:.12g}").normalize()
        ends = len(short.as_tuple().digits) <= 10
        if abs(number) >= 1e9 or (abs(number) >= 1 and (money or not ends)):
            text = f"{number:.2f}"
        else:
            text = f"{short:f}" if ends else f"{number:.4g}"
        text = f"{Decimal(text):f}"
    else:
        text = f"{Decimal(number):f}"
    whole, _, fraction = text.partition(".")
    fraction = fraction.rstrip("0")
    if not fraction:
        return Decimal("0" if whole == "-0" else whole)
    return Decimal(f"{whole}.{fraction.ljust(2 * money, '0')}")
