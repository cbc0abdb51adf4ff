"""What a name says about a column, and how names are kept apart."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tallyroom.engine.language import plurals

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_KEY_WORDS = {"id", "ids", "key", "code", "no", "nr", "num", "number", "ref", "uuid", "guid", "sku", "fk", "pk"}
_CODE_WORDS = {"zip", "zipcode", "postcode", "postal", "phone", "tel", "telephone", "mobile", "fax", "isbn", "fips"}
_CHINESE_KEY = re.compile(
    "(编号|編號|代码|代碼|编码|編碼|单号|單號|工号|学号|序号|号码|证号|账号|卡号|货号|电话|手机号?|邮编)$"
)
_DATE_WORDS = {"date", "dated", "datum", "datetime", "timestamp", "dob", "birthday", "fecha", "deadline", "dt"}
_CALENDAR_WORDS = {"year", "yr", "yyyy", "month", "mm", "day", "dd", "hour", "hh", "week", "quarter", "jahr", "monat"}
_SECRET = re.compile(
    r"\b(pass ?(word|wd|code|phrase)s?|pwd|passwort|secrets?|credentials?|salt(?= ?$)|cvv|cvc|otp"
    r"|(api|access|private|secret|auth|encryption|signing|session) ?keys?"
    r"|(access|auth|refresh)?token(?= ?(hash|value)?$)"
    r"|pin(?= ?(hash|number)?$)|security answer|pw|pass hash)\b|密码|密碼|口令|密钥|密鑰|秘钥|私钥|令牌"
)


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    """`CustomerID`, `customer_id` and `Customer ID` all give ("customer", "id")."""
    return tuple(word.lower() for word in _WORD.findall(name))


def is_key_word(word: str) -> bool:
    return word in _KEY_WORDS or bool(_CHINESE_KEY.search(word))


def names_an_identifier(name: str) -> bool:
    parts = words(name)
    if not parts:
        return name == "#"
    if (
        parts[-1] == "num"
        or name.lower().endswith(("/ no.", "/ no", "/ number", "(no.)", "(number)"))
        or (parts[0] in ("number", "no", "total") and len(parts) > 1)
    ):
        return False
    short_key = len(parts) == 1 and re.fullmatch(r"[a-z]{1,2}id", parts[0]) and parts[0] not in ("paid", "grid", "acid")
    return is_key_word(parts[-1]) or parts[0] == "id" or bool(short_key) or not _CODE_WORDS.isdisjoint(parts[-2:])


def names_a_date(name: str) -> bool:
    parts = words(name)
    if parts[-2:] == ("to", "date"):
        return False
    stamped = len(parts) == 2 and parts[1] in ("at", "on") and parts[0].endswith("ed")
    return stamped or parts == ("day",) or not _DATE_WORDS.isdisjoint(parts) or bool(re.search("日期|生日", name))


def names_a_month(name: str) -> bool:
    return not {"month", "period", "月份", "年月"}.isdisjoint(words(name))


def names_a_calendar_part(name: str) -> bool:
    parts = words(name)
    return bool(parts) and (
        (parts[-1] in _CALENDAR_WORDS and "per" not in parts)
        or bool(re.fullmatch("年份?|年度|月份?|日|季度", parts[-1]))
    )


def names_a_secret(name: str) -> bool:
    return bool(_SECRET.search(" ".join(words(name))))


def singular(word: str) -> str:
    """Unlike the form that questions are matched by, this leaves "status" whole."""
    irregular = {"people": "person", "movie": "movy", "statuses": "status", "ids": "id"}
    return irregular.get(word) or (word if word.endswith("us") else plurals.singular(word))


def unused_name(name: str, taken: Iterable[str], suffix: str = "_{}") -> str:
    return Namer(taken, suffix).take(name)


class Namer:
    """Hands out names that differ whatever the case."""

    def __init__(self, taken: Iterable[str] = (), suffix: str = "_{}") -> None:
        self._taken = {name.lower() for name in taken}
        self._suffix = suffix

    def take(self, name: str) -> str:
        candidate, number = name, 1
        while candidate.lower() in self._taken:
            number += 1
            candidate = name + self._suffix.format(number)
        self._taken.add(candidate.lower())
        return candidate
