"""The numbers that a question states, however they are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from tallyroom.engine.language.numerals import (
    ENGLISH_BELOW_100,
    ENGLISH_SCALES,
    chinese_value,
    english_value,
    half_width,
)


@dataclass(frozen=True)
class Amount:
    value: Decimal
    """As stated: 17% is 17, with `percent` set."""
    span: tuple[int, int]
    percent: bool


_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_SCALE = "|".join(ENGLISH_SCALES)
_PERCENT = r"(?P<percent> ?%| per ?cent(?![a-z]))?"
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9}

_IN_DIGITS = re.compile(
    rf"(?<![a-z0-9_.第])(?P<minus>(?<![%)])[-−负][$€£¥]?|minus )?(?P<digits>(?>{_DIGITS}|\.[0-9]+))"
    rf"(?:(?P<scales>(?: ?(?:{_SCALE}))+)(?![a-z])|(?P<short>k|mn?|bn?)(?![a-z0-9]))?{_PERCENT}"
    r"(?!(?:st|nd|rd|th|s)(?![a-z])|[a-z_]+[0-9])",
    re.IGNORECASE,
)
# Dates, times, version numbers and codes hold digits but state no amount.
_CODE = re.compile(
    r"(?<![0-9])[0-9]+([-/.])[0-9]+(?:\1[0-9]+)+|(?<![0-9])[0-9]+(?::[0-9]{2})+|(?<![A-Za-z])[A-Z]+(?:-[0-9]+)+"
)
_IN_WORDS = re.compile(
    rf"(?<![a-z_-])(?P<half>half )?(?P<words>(?:{ENGLISH_BELOW_100}|a(?= (?:{_SCALE})))"
    rf"(?:(?: (?:{_SCALE})(?![a-z]))+(?:(?: and)? {ENGLISH_BELOW_100})?)*)(?![a-z_]){_PERCENT}",
    re.IGNORECASE,
)
_BEFORE_A_COUNTED_ONE = re.compile(
    r"\b(than|least|most|exactly|only|just|top|bottom|over|under|above|below|between|equals?|equal to) $", re.IGNORECASE
)

_NUMERALS = "零〇一二两兩三四五六七八九十百千万萬亿億"
_IN_CHINESE = re.compile(
    rf"(?P<percent>百分之)?(?P<minus>负)?(?<![0-9.])(?P<numerals>(?:[{_NUMERALS}]|(?>{_DIGITS})(?: (?=[百千万萬亿億]))?"
    r"|(?<=[零一二两三四五六七八九十])点(?=[零一二三四五六七八九]))+)(?P<tenths>成(?![本员交功绩品都]))?"
)
_MEASURE_WORD = re.compile(
    r"[个個名位人次件条家种张台辆本门笔单元块岁年天周倍项类款份只部首场所座箱吨米斤分秒]|小时|公[斤里]|美元|欧元|以[上下内]"
)
_CHINESE_COMPARISON = re.compile(r"(超过|[大小高低多少等]于|至少|至多|最多|最少|不到|不足|只有|仅有|恰好|正好|达到)$")
_NAMES_A_POSITION = re.compile(r"(第|星期|礼拜|周)$")


def find_amounts(text: str) -> list[Amount]:
    """In order of appearance. A year in digits is among them: compare spans with `find_periods` to leave it out."""
    text = half_width(text)
    taken = {at for code in _CODE.finditer(text) for at in range(*code.span())}
    found = []
    for amount in (*_in_chinese(text), *_in_digits(text), *_in_words(text)):
        if taken.isdisjoint(range(*amount.span)):
            taken.update(range(*amount.span))
            found.append(amount)
    return sorted(found, key=lambda amount: amount.span)


def _amount(value: Decimal, span: tuple[int, int], percent: object) -> Amount:
    # 1.5 times 1,000 is 1500.0 to Decimal, and would go into SQL that way.
    return Amount(Decimal(int(value)) if value == int(value) else value, span, bool(percent))


def _in_digits(text: str) -> Iterator[Amount]:
    for match in _IN_DIGITS.finditer(text):
        value = Decimal(match["digits"].replace(",", ""))
        for scale in re.findall(_SCALE, (match["scales"] or "").lower()):
            value *= ENGLISH_SCALES[scale]
        # "100m" may be metres and "12B" a seat; beside a currency sign or with a fraction they are scales.
        short = match["short"] or ""
        is_money = text[: match.start("digits")].endswith(tuple("$€£¥"))
        if short and (short not in ("m", "b", "B") or is_money or "." in match["digits"]):
            value *= _SHORT_SCALES[short.lower()]
        yield _amount(-value if match["minus"] else value, match.span(), match["percent"])


def _in_words(text: str) -> Iterator[Amount]:
    for match in _IN_WORDS.finditer(text):
        is_bare_one = match[0].lower() == "one"
        if is_bare_one and not _BEFORE_A_COUNTED_ONE.search(text, 0, match.start()):
            continue
        value = Decimal(english_value(match["words"]))
        yield _amount(value / 2 if match["half"] else value, match.span(), match["percent"])


def _in_chinese(text: str) -> Iterator[Amount]:
    for match in _IN_CHINESE.finditer(text):
        numerals = match["numerals"].replace(" ", "")
        value = Decimal(100) if match[0] == "百分之百" else chinese_value(numerals)
        if value is None or not (match["percent"] or _states_an_amount(match)):
            continue
        value *= (10 if match["tenths"] else 1) * (-1 if match["minus"] else 1)
        yield _amount(value, match.span(), match["percent"] or match["tenths"])


def _states_an_amount(match: re.Match[str]) -> bool:
    """Numerals also occur in ordinary words and names: 一共, 四川, 万科, 张三."""
    numerals, before, after = match["numerals"], match.string[: match.start()], match.string[match.end() :]
    if numerals.isascii():
        return bool(match["tenths"])
    if _NAMES_A_POSITION.search(before) or after.startswith(("月", "季度", "号", "日")):
        return False
    compared = bool(_CHINESE_COMPARISON.search(before))
    if numerals[0] in "百千万萬亿億":
        return compared and not re.match(r"[科达度]", after)
    if len(numerals) > 1 or match["tenths"]:
        return True
    counted = bool(_MEASURE_WORD.match(after))
    if numerals == "一":
        return compared and (counted or not after[:1].isalpha() or after.startswith("的"))
    return counted or before.endswith("前") or (compared and (not after[:1].isalpha() or after.startswith("的")))
