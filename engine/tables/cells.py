"""What one cell is, whatever its column. Patterns here mean the same to Python and to DuckDB's RE2."""

import re
import unicodedata

from tallyroom.engine.tables.quoting import literal

STORED_NUMBER = "\x1f"
"""Follows a number that its file stores as a number, so that 1.234 from a workbook is never in doubt."""

_WIDE = "０１２３４５６７８９．，－＋％／：（）＄￥￡\u3000\u2212"
_NARROW = "0123456789.,-+%/:()$¥£ -"
_TO_NARROW = str.maketrans(_WIDE, _NARROW)

_MISSING = re.compile(
    r"|[-–—―_.…*?/\\:]+|n\.?/?a\.?|n/d|n\.d\.|nan|nat|null|nil|none|<na>|\(?blank\)?|\(null\)|\\n|missing|unknown|tb[acd]"
    r"|not (available|applicable|known)|no data|k\.a\.|\[[a-z]\]|#n/a"
    r"|无|無|暂无|空|缺失?|未知|不详|不适用|0000-00-00( 00:00:00)?",
    re.IGNORECASE,
)
MISSING_IN_TEXT = ("", "NULL", "null", "NaN", "#N/A", "N/A", "n/a", "\\N")
"""Fewer than in other columns: NA is Namibia, and None may be an answer."""

TRUTHS = dict.fromkeys(("yes", "true", "是"), True) | dict.fromkeys(("no", "false", "否"), False)
"""What a person may type for a yes or a no."""
_INVISIBLE = "\x01-\x08\x1f\u200b\ufeff"
_EDGE = " \t\r\n\u3000"
_UNTIDY = f"^[{_EDGE}=]|[{_EDGE}]$|[\\x00{_INVISIBLE}\xa0\u202f\u0300-\u036f\u1160-\u11ff\u3099\u309a]"
UNTIDY = re.compile(_UNTIDY)

_TOTAL = (
    "(grand |sub[- ]?|overall )?totals?|sum|gesamt(summe)?|insgesamt|(zwischen)?summe|totale|totaal|sous-total"
    "|[合总總小共] *[计計]|总和|總和|汇总|匯總"
)
_STATISTIC = "average|avg|mean|median|mittelwert|平均[值数]?|中位数"
_TRIM = "[ \t*:：.()\u3000\xa0]*"
TOTAL_LABEL = re.compile(f"{_TRIM}({_TOTAL}){_TRIM}", re.IGNORECASE)
STATISTIC_LABEL = re.compile(f"{_TRIM}({_STATISTIC}){_TRIM}", re.IGNORECASE)
SUMMARY_LABEL = re.compile(
    f"{_TRIM}(({_TOTAL})([^a-z].*)?|.*[^a-z]({_TOTAL})|all|overall|{_STATISTIC}){_TRIM}", re.IGNORECASE
)
"""Also "Total sales" and "North total", which only arithmetic can tell from "Total Recall"."""


def is_missing(text: str) -> bool:
    return not "1" <= text[:1] <= "9" and bool(_MISSING.fullmatch(narrowed(text).strip()))


def narrowed(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_NARROW)


def narrowed_sql(cell: str) -> str:
    return f"translate({cell}, '{_WIDE}', '{_NARROW}')"


def tidy_sql(cell: str, missing: tuple[str, ...]) -> str:
    """Without padding and invisible characters, and with accents composed, so that equal text compares equal."""
    visible = f"regexp_replace({cell}, '[\\x00{_INVISIBLE}]', '', 'g')"
    spaced = f"regexp_replace({visible}, '[\xa0\u202f]', ' ', 'g')"
    # Exports write ="00123" to stop a spreadsheet from dropping the zeros.
    tidy = f"""regexp_replace(nfc_normalize(trim({spaced}, '{_EDGE}')), '^="([^"]*)"$', '\\1')"""
    marks = f"^({'|'.join(map(escaped, missing))})$"
    tidy = f"CASE WHEN NOT regexp_matches({tidy}, {literal(marks)}) THEN {tidy} END"
    return f"CASE WHEN regexp_matches({cell}, {literal(f'{marks}|{_UNTIDY}')}) THEN {tidy} ELSE {cell} END"


def as_name(text: str) -> str:
    """A heading on one line."""
    return " ".join(re.sub(f"[\\x00{_INVISIBLE}\ud800-\udfff]", "", unicodedata.normalize("NFC", text)).split())


def escaped(text: str) -> str:
    """Like re.escape, but RE2 refuses a backslash before a space or a letter."""
    return re.sub(r"([\\.^$*+?()\[\]{}|])", r"\\\1", text)
