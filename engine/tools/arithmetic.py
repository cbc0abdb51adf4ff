"""Reads a sum, in symbols or in English or Chinese words, into a tree."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.numerals import chinese_value

_LONGEST = 500


@dataclass(frozen=True)
class Number:
    value: Decimal
    percent: bool = False


@dataclass(frozen=True)
class Operation:
    name: str
    """One of + - * / ^ mod, or negate, root, mean, portion (as a percentage of) or change (in per cent)."""
    operands: tuple["Sum", ...]


Sum = Number | Operation

_OPENING = re.compile(
    r"^(?:\W*?(?:please|can you|could you|tell me|what(?:'s|’s| is| are| does)|whats|how much is|calculate|calc|compute"
    r"|work out|evaluate|find|the result of|the|请问|请|帮我|帮忙|计算|算一下|算算|一下|算|求)(?![a-z])[ :,]*)+"
)
_CLOSING = re.compile(
    r"(?:[ ,]*(?:[?=。]|\.$|please|equals?|is what|is how much|come to"
    r"|(?:结果)?(?:等于|是|为|得)?(?:多少钱?|几)|等于|呢|啊))+$"
)
_CHINESE_NUMBER = re.compile(
    r"(?:[0-9][0-9,.]* ?)?[零〇一二两三四五六七八九十百千万萬亿億]"
    r"(?:[零〇一二两三四五六七八九十百千万萬亿億点]|[0-9][0-9.]*)*"
)
_DIGITS = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,3})?|\.[0-9]+")
_CURRENCY = re.compile(r"[$€£¥]|(?<![美欧日港])元|美元|欧元|块钱?|dollars?|euros?|yuan")
_SAME_CURRENCY = {"dollar": "$", "美元": "$", "euro": "€", "欧元": "€", "yuan": "元", "块": "元", "块钱": "元"}
_PARTS = {"half": 2, "third": 3, "quarter": 4}
# A date, a telephone number or a range of years is made of the same characters as a sum.
_CODE = re.compile(r"\d+([-/])\d+\1\d+|(19|20)\d\d([-/])((19|20)?\d\d|\d)")

# A number is one private-use character by now, so that these can't split one, as 百 in 百分之 would be.
_N = "[\ue000-\uf8ff]%?"
_LIST = rf"{_N}(?: ?(?:,|、|and|, and|和|与) ?{_N})+"
_WHOLE_FORMS = [
    (re.compile(pattern), rewritten)
    for pattern, rewritten in (
        (r"what (?:percent(?:age)?|%|share) of (.+) is (.+)", r"portion(\2,\1)"),
        (r"what (?:percent(?:age)?|%|share) is (.+) (?:out )?of (.+)", r"portion(\1,\2)"),
        (r"(.+) (?:is what|as an?) (?:percent(?:age)?|%|share) of (.+)", r"portion(\1,\2)"),
        (r"(.+) out of (.+?)(?: as a percent(?:age)?| in percent)?", r"portion(\1,\2)"),
        (
            r"(?:percent(?:age)? |% )(?:change|increase|decrease|growth|drop|rise)"
            r" (?:from|between) (.+) (?:to|and) (.+)",
            r"change(\1,\2)",
        ),
        (r"growth(?: rate)? from (.+) to (.+)", r"change(\1,\2)"),
        (r"(.+?)[是占](.+?)的?(?:百分之|百分比|比例)", r"portion(\1,\2)"),
        (
            r"从(.+?)(?:增长|增加|涨|降|跌|减少|下降|变)?到(.+?),? ?的?"
            r"(?:增长|增加|涨|降|跌|减少|下降|变化)了?(?:百分之|率|幅)",
            r"change(\1,\2)",
        ),
        (r"(.+?)比(.+?)(?:多|少|高|低|增长|增加|减少|下降)了?百分之", r"change(\2,\1)"),
        (r"add (.+) (?:to|and) (.+)", r"(\2)+\1"),
        (r"(?:subtract|take) (.+) (?:from|off) (.+)", r"(\2)-\1"),
        (r"multiply (.+) (?:by|and) (.+)", r"(\1)*(\2)"),
        (r"divide (.+) by (.+)", r"(\1)/(\2)"),
        (r"increase (.+) by (.+)", r"(\1)+\2"),
        (r"(?:decrease|reduce) (.+) by (.+)", r"(\1)-\2"),
        (rf"({_N}) (?:off|discount on|less than) (.+)", r"(\2)-\1"),
        (rf"({_N}) more than (.+)", r"(\2)+\1"),
        (rf"difference between ({_N}) and ({_N})", r"\1-\2"),
    )
]
_PHRASES = [
    (re.compile(pattern), rewritten)
    for pattern, rewritten in (
        (rf"(?:average|mean) of ({_LIST})", r"mean(\1)"),
        (rf"({_LIST})的?平均[值数]?", r"mean(\1)"),
        (rf"(?:sum|total) of ({_LIST})", r"total(\1)"),
        (rf"({_LIST})[的之]总?和", r"total(\1)"),
        (r",? ?\band\b|[、和与]", ","),
        (rf"({_N})(?:的平方根|开平方|开方|开根号)", r"root \1"),
        (r"(?:the )?square root of|sqrt|√|根号", "root "),
        (rf"的({_N})次[方幂]", r"^\1"),
        (r"squared|的平方", "²"),
        (r"cubed|的立方", "³"),
        (r"(?:raised )?to the power(?: of)?|\*\*", "^"),
        (r"plus|increased by|加上?|(?:增加|增长|上涨|涨价?|提高)了?", "+"),
        (r"minus|less|(?:decreased|reduced) by|(?:减少|下降|降价|降低|下跌)了?|减去?|负|[−–]", "-"),
        (r"times|multiplied by|乘以?|[×x·]", "*"),
        (r"divided by|over|除以?|÷", "/"),
        (r"modulo", "mod"),
        (rf"(?<=%) ?(?:of|on)\b|(?<=\)) ?of\b|(?<=/.) of\b|的(?={_N}%|{_N}倍|\()", "*"),
        (r"倍", ""),
    )
]
_TOKEN = re.compile(r" *([\ue000-\uf8ff]|portion|change|mean|total|root|mod|[-+*/^%(),²³]) *")


def read_sum(text: str) -> tuple[Sum, str] | None:
    """The sum and its currency, or None unless the whole text is one."""
    if len(text) > _LONGEST or re.search("[\ue000-\uf8ff]", text):
        return None
    text = text.replace("²", " squared").replace("³", " cubed").replace("，", ", ")
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if _CODE.fullmatch(text.rstrip("?")):
        return None
    text = _CLOSING.sub("", _OPENING.sub("", text))
    currencies = {_SAME_CURRENCY.get(sign.removesuffix("s"), sign) for sign in _CURRENCY.findall(text)}
    numbers: list[Decimal] = []
    text = _with_numbers_marked(text, numbers)
    text = next((found.expand(form) for pattern, form in _WHOLE_FORMS if (found := pattern.fullmatch(text))), text)
    for pattern, rewritten in _PHRASES:
        text = pattern.sub(rewritten, text)
    if _TOKEN.sub("", text) or len(currencies) > 1:
        return None
    try:
        found_sum = _Parser(_TOKEN.findall(text), numbers).whole()
    except (ValueError, IndexError, RecursionError):
        return None
    return found_sum, "".join(currencies)


def _with_numbers_marked(text: str, numbers: list[Decimal]) -> str:
    def mark(value: Decimal | int) -> str:
        numbers.append(Decimal(int(value)) if value == int(value) else Decimal(value))
        return chr(0xE000 + len(numbers) - 1)

    def chinese(found: re.Match[str]) -> str:
        value = chinese_value(found[0].replace(" ", ""))
        return found[0] if value is None else mark(value)

    def digits(found: re.Match[str]) -> str:
        return mark(Decimal(found[0].replace(",", "")))

    def discount(found: re.Match[str]) -> str:
        """八五折 is 85% of the price."""
        kept = "".join(str(chinese_value(digit)) for digit in found[1] if digit != ".")
        return f"*{mark(int(kept.ljust(2, '0')))}%"

    text = re.sub(r"[打的]?([一二三四五六七八九]{1,2}|[1-9]\.?[0-9]?)折后?", discount, text)
    text = text.replace("百分之", "\0").replace("百分比", "\1").replace("一半", f"({mark(1)}/{mark(2)})")
    text = _CHINESE_NUMBER.sub(chinese, text)
    text = re.sub(r"(?<![a-z])[0-9.]+e[-+]?[0-9]{1,3}(?![0-9])", lambda found: _DIGITS.sub(digits, found[0]), text)
    # Words and scales, as in "two hundred" and "$1.5m". A minus stays in the text, where it may be a subtraction.
    for amount in reversed(find_amounts(text)):
        start, end = amount.span
        said = re.fullmatch(r"([-−负]|minus )?(.*?)( ?%| per ?cent)?", text[start:end])
        if said and re.search("[a-z]", said[2]):
            text = text[: start + said.start(2)] + mark(abs(amount.value)) + text[start + said.end(2) :]
    text = re.sub(r"\bone\b", lambda _: mark(1), _DIGITS.sub(digits, text))
    text = re.sub(r"\b(?:a )?(half|third|quarter)(?= of)", lambda found: f"({mark(1)}/{mark(_PARTS[found[1]])})", text)
    text = re.sub(r"\b(?:twice|double)\b", lambda _: f"{mark(2)}*", text)
    text = re.sub(f"({_N})成", lambda found: f"({found[1]}/{mark(10)})", text)
    text = re.sub(f"({_N})分之({_N})", r"(\2/\1)", re.sub(f"\0({_N})", r"\1%", text))
    text = re.sub(f"({_N}) ?(?:%|per ?cent\\b)", r"\1%", _CURRENCY.sub("", text))
    return " ".join(text.replace("\0", "百分之").replace("\1", "百分比").split())


class _Parser:
    """Recursive descent, in the usual order: powers, then signs, then products, then sums."""

    def __init__(self, tokens: list[str], numbers: list[Decimal]) -> None:
        self._tokens, self._numbers = tokens[::-1], numbers

    def whole(self) -> Sum:
        found = self._sum()
        if self._tokens:
            raise ValueError
        return found

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in wanted else ""

    def _sum(self) -> Sum:
        left = self._product()
        while sign := self._take("+", "-"):
            right = self._product()
            if is_percentage(right) and not is_percentage(left):
                # "80 + 15%" adds 15% of 80, as on a desk calculator.
                left = Operation("*", (left, Operation(sign, (Number(Decimal(1)), right))))
            else:
                left = Operation(sign, (left, right))
        return left

    def _product(self) -> Sum:
        left = self._signed()
        while sign := self._take("*", "/", "mod") or ("*" if self._tokens[-1:] == ["("] else ""):
            left = Operation(sign, (left, self._signed()))
        return left

    def _signed(self) -> Sum:
        if sign := self._take("-", "+"):
            return Operation("negate", (self._signed(),)) if sign == "-" else self._signed()
        base = self._atom()
        if power := self._take("²", "³"):
            return Operation("^", (base, Number(Decimal(unicodedata.digit(power)))))
        return Operation("^", (base, self._signed())) if self._take("^") else base

    def _atom(self) -> Sum:
        if self._take("root"):
            return Operation("root", (self._signed() if self._tokens[-1] == "-" else self._atom(),))
        name = self._take("portion", "change", "mean", "total")
        if not self._take("("):
            token = self._tokens.pop()
            if name or token < "\ue000":
                raise ValueError
            return Number(self._numbers[ord(token) - 0xE000], bool(self._take("%")))
        operands = [self._sum()]
        while name and self._take(","):
            operands.append(self._sum())
        if not self._take(")") or (name in ("portion", "change") and len(operands) != 2):
            raise ValueError
        return Operation("+" if name == "total" else name, tuple(operands)) if name else operands[0]


def is_percentage(part: Sum) -> bool:
    if isinstance(part, Number):
        return part.percent
    if part.name in ("*", "/"):
        return False
    return part.name in ("portion", "change") or (part.name != "^" and all(map(is_percentage, part.operands)))
