"""The value of a number written in English words or Chinese numerals."""

import re
from decimal import Decimal

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_BELOW_TWENTY.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}
ENGLISH_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}

ENGLISH_BELOW_100 = (
    rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_BELOW_TWENTY.split()[1:10])}))?"
    rf"|{_BELOW_TWENTY.replace(' ', '|')})(?![a-z])"
)

CHINESE_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
CHINESE_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}

_HALF_WIDTH = str.maketrans("０１２３４５６７８９．％－／＄", "0123456789.%-/$")


def half_width(text: str) -> str:
    """Full-width digits and signs as ASCII. Every character keeps its position, so spans stay true."""
    return text.translate(_HALF_WIDTH)


def english_value(words: str) -> int:
    """Of a phrase such as "two hundred and five" or "a million"."""
    total = group = 0
    for word in re.findall(r"[a-z]+", words.lower()):
        if word in _WORDS:
            group += _WORDS[word]
        elif word in ("dozen", "hundred"):
            group = (group or 1) * ENGLISH_SCALES[word]
        elif word in ENGLISH_SCALES:
            total, group = total + (group or 1) * ENGLISH_SCALES[word], 0
    return total + group


def chinese_value(numerals: str) -> Decimal | None:
    """Of 三千五, 两万零五, 1.5亿 or 三点五. None for what is no single number, such as 五一 or 三四十."""
    spelled = re.sub(
        r"([零一二两三四五六七八九十]?)点([零一二三四五六七八九]+)",
        lambda m: (
            (m[1] + "0" if m[1] == "十" else str(CHINESE_DIGITS.get(m[1], 0)))
            + "."
            + "".join(str(CHINESE_DIGITS[digit]) for digit in m[2])
        ),
        numerals.replace(",", ""),
    )
    return _value_of_tokens(re.findall(r"[0-9]+(?:\.[0-9]+)?|.", spelled), after_unit=0)


def _value_of_tokens(tokens: list[str], after_unit: int) -> Decimal | None:
    """Splits at the largest unit: what stands before it multiplies it, and what follows is added."""
    if len(tokens) > 1 and tokens[0] in "零〇":
        tokens, after_unit = tokens[1:], 0
    units = [(CHINESE_UNITS[token], at) for at, token in enumerate(tokens) if token in CHINESE_UNITS]
    if not units:
        if len(tokens) != 1 or not (tokens[0] in CHINESE_DIGITS or tokens[0][0].isdecimal()):
            return None
        # A lone digit straight after a unit counts in the next unit down: 三千五 is 3,500.
        scale = after_unit // 10 if after_unit and len(tokens[0]) == 1 else 1
        return Decimal(CHINESE_DIGITS.get(tokens[0], tokens[0])) * scale
    unit, at = max(units)
    times = _value_of_tokens(tokens[:at], 0) if at else Decimal(1)
    rest = _value_of_tokens(tokens[at + 1 :], unit) if tokens[at + 1 :] else Decimal(0)
    return None if times is None or rest is None or rest >= unit else times * unit + rest


def whole_number(text: str) -> int:
    """Of a count in digits or in either language's words. Raises ValueError if it is none."""
    value = english_value(text) if text.isascii() and not text.isdigit() else chinese_value(text)
    if value is None:
        raise ValueError(text)
    return int(value)
