"""How a number is written.

Python reads a cell and gives its form: what stands around the digits, and which marks they use. DuckDB is only told
how to recognise and convert the forms that a column has, so the rules are here alone and still reach every row.
"""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tallyroom.engine.tables.cells import STORED_NUMBER, escaped, narrowed, narrowed_sql
from tallyroom.engine.tables.quoting import literal
from tallyroom.engine.tables.units import CURRENCIES, MEASURES, MONEY_POWERS, POWERS

_PARTS = re.compile(
    r"( *)([^\d]{0,12}?)"
    r"((?:\d+(?:[.,'’ \xa0\u202f\u2009]\d+)*|(?<![A-Za-z])[.,]\d+))([eE][-+]?\d{1,3})?(\D.{0,15}?)??( *)",
    re.ASCII,
)
_BODIES = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?:([{other}'’ \xa0\u202f\u2009])\d{{3}})(?:\2\d{{3}})*"
        rf"|[1-9]\d?(?:({other})\d\d)+\3\d{{3}})"
        rf"(?:[{mark}](\d+))?"
    )
    for mark, other in ((".", ","), (",", r"\."))
}
_READINGS = {".": "decimal-point", ",": "decimal-comma"}
_EITHER_WAY = r"[1-9]\d{0,2}[.,]\d{3}"
_ACCOUNTING_ZERO = re.compile(r" *(([$€£¥]) *-|- *(€)) *")
_FOOTNOTE = re.compile(r"(\*{1,3}|[†‡]|\[\w{1,2}\])$")


class Limits(NamedTuple):
    """What the column's type can hold. A cell beyond it must not match, so that it is never rounded unseen."""

    digits: int
    scale: int | None
    zero_led: bool


class NumberForm(NamedTuple):
    prefix: str = ""
    suffix: str = ""
    mark: str = ""
    group: str = ""
    negative: bool = False
    power: int = 0
    unit: str = ""
    exponent: bool = False
    either_way: bool = False
    padded: bool = False
    wide: bool = False
    is_dash: bool = False
    """A spreadsheet's accounting format writes zero as "$ -". All of that is the prefix."""

    def test(self, cell: str, limits: Limits, *, against_column: bool) -> str:
        cell = narrowed_sql(cell) if self.wide else cell
        test = f"regexp_full_match({cell}, {literal(self._pattern(limits))})"
        if against_column:
            return f"{test} AND NOT regexp_matches({cell}, '(^|[^0-9.,]){_EITHER_WAY}($|[^0-9.,])')"
        return test

    def conversion(self, cell: str, type_: str) -> str:
        if self.is_dash:
            return f"0::{type_}"
        text = narrowed_sql(cell) if self.wide else cell
        for unwanted in (*sorted((self.prefix, self.suffix), key=len, reverse=True), self.group):
            if unwanted:
                text = f"replace({text}, {literal(unwanted)}, '')"
        if self.mark == ",":
            text = f"replace({text}, ',', '.')"
        if self.power:
            text = f"trim({text}) || 'e{self.power}'"
        return f"{'-' if self.negative else ''}TRY_CAST({text} AS {type_})"

    def _pattern(self, limits: Limits) -> str:
        if self.is_dash:
            return f" *{escaped(self.prefix)} *"
        digits = max(limits.digits - max(self.power, 0), 1)
        whole = rf"\d{{1,{digits}}}" if limits.zero_led else rf"0|[1-9]\d{{0,{digits - 1}}}"
        group, mark = escaped(self.group), escaped(self.mark)
        if self.either_way:
            body = rf"[1-9]\d{{0,2}}{group or mark}\d{{3}}"
        else:
            if group:
                whole += rf"|[1-9]\d{{0,2}}({group}\d{{2,3}}){{0,{max(digits // 3 - 1, 0)}}}{group}\d{{3}}"
            places = None if limits.scale is None or self.exponent else limits.scale + self.power
            fraction = r"\d+" if places is None else rf"\d{{1,{places}}}0*" if places > 0 else "0+"
            body = f"(({whole})({mark}{fraction})?|{mark}{fraction})" if mark else f"({whole})"
        exponent = r"[eE][-+]?\d{1,3}" if self.exponent else ""
        padding = " *" if self.padded else ""
        sign = "" if self.prefix or self.negative else "-?"
        return f"{padding}{sign}{escaped(self.prefix)}{body}{exponent}{escaped(self.suffix)}{padding}"


class Number(NamedTuple):
    form: NumberForm
    digits: int
    """Before the decimal mark, with any multiplier applied."""
    scale: int
    """The decimal places that it needs."""
    written_scale: int
    is_code: bool
    """Written as no quantity is: with a leading zero, a dialling plus, or more digits than a spreadsheet keeps."""


def read_number(text: str) -> dict[str, Number]:
    """Each way to read the cell, under the reading that it needs; under "" if it needs none."""
    narrow = narrowed(text)
    parts = _PARTS.fullmatch(narrow)
    if not parts:
        if not (zero := _ACCOUNTING_ZERO.fullmatch(narrow)):
            return {}
        form = NumberForm(zero[1], unit=zero[2] or zero[3], wide=narrow != text, is_dash=True)
        return {"": Number(form, 1, 0, 0, is_code=False)}
    before, prefix, body, exponent, suffix, after = parts.groups("")
    if prefix == "-" and suffix != "-":
        prefix = ""
    meaning = _meaning(prefix, suffix)
    if meaning is None or (exponent and meaning[1]) or (suffix == "." and not body.isdigit()):
        return {}
    negative, power, unit = meaning
    if negative and not prefix and narrow.lstrip().startswith("-"):
        return {}
    stored = suffix == STORED_NUMBER
    marks = "." if stored or body.isdigit() else ".,"
    matches = [(mark, match) for mark in marks if (match := _BODIES[mark].fullmatch(body))]
    either_way = len(matches) == 2 and bool(re.fullmatch(_EITHER_WAY, body))
    readings = {}
    for mark, match in matches:
        whole, group, fraction = match[1], match[2] or match[3] or "", match[4] or ""
        whole = whole.replace(group, "") if group else whole
        form = NumberForm(
            prefix,
            suffix,
            mark if fraction else "",
            group,
            negative,
            power,
            unit,
            bool(exponent),
            either_way,
            bool(before or after),
            narrow != text,
        )
        digits, scale = len(whole) + power, len(fraction.rstrip("0")) - power
        if exponent:
            value = Decimal(f"{whole or 0}.{fraction or 0}{exponent}").normalize()
            digits, scale = value.adjusted() + 1, -int(value.as_tuple().exponent)
        bare = not (stored or fraction or group or exponent or unit)
        is_code = bare and ((whole[0] == "0" and digits > 1) or digits > 15 or (prefix == "+" and digits > 9))
        telling = not stored and (fraction or group in (".", ","))
        number = Number(form, digits, max(scale, 0), 0 if exponent or power else len(fraction), is_code)
        readings[_READINGS[mark] if telling else ""] = number
    return readings


@lru_cache(maxsize=4096)
def _meaning(prefix: str, suffix: str) -> tuple[bool, int, str] | None:
    """Whether the number is negative, its power of ten and its unit; None if these words are not a number's."""
    prefix, suffix = prefix.strip(), _FOOTNOTE.sub("", suffix.strip()).strip()
    if not prefix and suffix in ("", "."):
        return False, 0, ""
    negative = False
    if prefix.count("(") == 1 and suffix.count(")") == 1:
        negative, prefix, suffix = True, prefix.replace("(", "").strip(), suffix.replace(")", "").strip()
    elif prefix.startswith(("-", "–")) or prefix.endswith(("-", "–")):
        negative, prefix = True, (prefix[1:] if prefix[0] in "-–" else prefix[:-1]).strip()
    elif suffix.startswith("-") or suffix.endswith("-"):
        negative, suffix = True, (suffix[1:] if suffix[0] == "-" else suffix[:-1]).strip()
    prefix = prefix.strip("+ ")
    if prefix and prefix.lower() not in CURRENCIES:
        return None
    currency = CURRENCIES.get(prefix.lower(), "")
    if suffix in ("%", "‰"):
        return None if currency else (negative, -2 if suffix == "%" else -3, "%")
    if not currency and suffix in MEASURES:
        return negative, 0, MEASURES[suffix]
    for word, power in (("", 0), *MONEY_POWERS.items()):
        if suffix.lower().startswith(word):
            rest = suffix[len(word) :].strip()
            if rest.lower() in CURRENCIES or (currency and not rest):
                return negative, power, currency or CURRENCIES[rest.lower()]
            if (
                (not word or word in POWERS)
                and not currency
                and (not rest or (rest in MEASURES and not word.isascii()))
            ):
                return negative, power, MEASURES.get(rest, "")
    return None
