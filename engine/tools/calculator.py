"""Arithmetic worked out in fractions, so that 0.1 + 0.2 is 0.3 and a third of 3 is 1."""

import math
from decimal import Context, Decimal
from fractions import Fraction

from tallyroom.engine.language.detect import language_of
from tallyroom.engine.sql.explain.figures import with_unit
from tallyroom.engine.tools.arithmetic import Number, Operation, Sum, is_percentage, read_sum
from tallyroom.engine.tools.data import BadArgument, Finding, Unsuitable

_MOST_DIGITS = 1000
_WORKING = Context(prec=60)
_SHOWN_PLACES = 10
_SIGNS = {"+": ("+", 1), "-": ("−", 1), "*": ("×", 2), "/": ("÷", 2), "mod": ("mod", 2), "^": ("^", 4)}


class _Undefined(Exception):
    """Its arguments are the reason in English and in Chinese."""


def is_arithmetic(message: str) -> bool:
    """True if the whole message is a sum. A bare number, a date or a range of years is not one."""
    found = read_sum(message)
    return bool(found and isinstance(found[0], Operation) and (found[0].name != "negate" or _is_compound(found[0])))


def _is_compound(operation: Operation) -> bool:
    return any(isinstance(operand, Operation) for operand in operation.operands)


def calculate(expression: str) -> Finding:
    """Works out arithmetic on numbers that the message itself gives, exactly: "17% of 2,340", "(120 + 80) / 3".

    Not for figures that have to be looked up in the data.
    """
    chinese = language_of(expression) == "zh"
    found = read_sum(expression)
    if not found:
        raise BadArgument(
            "无法把它读作算式。请只写数字和运算，如“2340的17%”或“(120 + 80) / 3”。"
            if chinese
            else 'That could not be read as a sum. Give only numbers and operations, such as "17% of 2,340".'
        )
    tree, unit = found
    work = _Work()
    try:
        value = work.value(tree)
    except _Undefined as reason:
        raise Unsuitable(f"{_written(tree)}{'：' if chinese else ': '}{reason.args[chinese]}") from None
    if is_percentage(tree):
        unit = "%"
    elif isinstance(tree, Operation) and tree.name == "/" and sum(map(expression.count, unit)) > 1:
        # Money over money is a plain ratio.
        unit = ""
    number, ends = _as_decimal(value * 100 if unit == "%" else value, may_end=work.exact)
    shown = with_unit(number, "") + "%" if unit == "%" else with_unit(number, unit)
    reading = ("Worked out exactly.", "精确计算。") if ends else ("Rounded only at the end.", "仅在最后四舍五入。")
    return Finding(
        f"{_written(tree)} {'=' if ends else '≈'} {shown}",
        reading[chinese],
        columns=("结果" if chinese else "Result",),
        rows=((Decimal(f"{number:f}e-2") if unit == "%" else number,),),
        units=(unit,),
    )


class _Work:
    def __init__(self) -> None:
        self.exact = True

    def value(self, part: Sum) -> Fraction:
        if isinstance(part, Number):
            return Fraction(part.value) / (100 if part.percent else 1)
        first, *rest = operands = [self.value(operand) for operand in part.operands]
        divisor = first if part.name == "change" else rest[0] if part.name in ("/", "mod", "portion") else 1
        if not divisor:
            raise _Undefined("this divides by zero, so it has no value.", "除数为零，没有结果。")
        match part.name:
            case "+" | "mean":
                value = sum(rest, first) / (len(operands) if part.name == "mean" else 1)
            case "-":
                value = first - rest[0]
            case "*":
                value = first * rest[0]
            case "/" | "portion":
                value = first / divisor
            case "mod":
                value = first % divisor
            case "change":
                value = (rest[0] - first) / abs(first)
            case "negate":
                value = -first
            case _:
                value = self._power(first, rest[0] if rest else Fraction(1, 2))
        _check_size(abs(math.log10(abs(value.numerator) or 1) - math.log10(value.denominator)))
        return value

    def _power(self, base: Fraction, power: Fraction) -> Fraction:
        if not base and power <= 0:
            raise _Undefined("zero to this power has no value.", "零的这个次方没有结果。")
        if base < 0 and power.denominator % 2 == 0:
            raise _Undefined("a negative number has no even root.", "负数不能开偶次方。")
        if abs(base) in (0, 1):
            return base if power.numerator % 2 else abs(base)
        _check_size(abs(power * Fraction(math.log10(abs(base.numerator)) - math.log10(base.denominator))))
        _check_size(Fraction(abs(power), 10**9))
        if power.denominator == 1 and abs(power) * max(abs(base.numerator), base.denominator).bit_length() < 10_000:
            return base**power.numerator
        size = _WORKING.power(*(_WORKING.divide(part.numerator, part.denominator) for part in (abs(base), power)))
        short = Context(prec=50).normalize(size)
        self.exact &= len(short.as_tuple().digits) < 25 and abs(power) <= 100
        return Fraction(short) * (-1 if base < 0 and power.numerator % 2 else 1)


def _check_size(digits: float | Fraction) -> None:
    if digits > _MOST_DIGITS:
        raise _Undefined(f"this passes the limit of {_MOST_DIGITS:,} digits.", f"数字超过了{_MOST_DIGITS:,}位的上限。")


def _as_decimal(value: Fraction, *, may_end: bool) -> tuple[Decimal, bool]:
    """Every digit if they end soon enough to read, and otherwise ten places, or ten digits of a small number."""
    zeros = max(0, math.ceil(math.log10(value.denominator) - math.log10(abs(value.numerator) or 1)) - 1)
    ends = may_end and (value * 10 ** (zeros + 2 * _SHOWN_PLACES)).denominator == 1
    places = zeros + _SHOWN_PLACES * (2 if ends else 1)
    text = f"{Decimal(f'{round(value * 10**places)}e-{places}'):f}"
    return Decimal(text.rstrip("0").removesuffix(".")), ends


def _written(part: Sum, binding: int = 0) -> str:
    """In symbols, so that the person sees how the words were read."""
    if isinstance(part, Number):
        return f"{part.value:,f}" + "%" * part.percent
    first, *rest = operands = part.operands
    match part.name:
        case "negate":
            text, own = "−" + _written(first, 3), 3
        case "root":
            text, own = "√" + _written(first, 5), 3
        case "mean":
            return _written(Operation("/", (Operation("+", operands), Number(Decimal(len(operands))))), binding)
        case "portion":
            return _written(Operation("/", operands), binding)
        case "change":
            base = first.operands[0] if isinstance(first, Operation) and first.name == "negate" else first
            return _written(Operation("/", (Operation("-", (rest[0], first)), base)), binding)
        case _:
            sign, own = _SIGNS[part.name]
            sides = [_written(first, own + (sign == "^")), *(_written(operand, own + 1) for operand in rest)]
            text = (sign if sign == "^" else f" {sign} ").join(sides)
    return f"({text})" if own < binding else text
