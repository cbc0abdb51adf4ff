"""How a date is written. As with numbers, Python finds a cell's form and DuckDB applies it to every row."""

import re
from datetime import date
from typing import NamedTuple

from tallyroom.engine.tables.cells import STORED_NUMBER, escaped, narrowed, narrowed_sql
from tallyroom.engine.tables.quoting import literal

_ENGLISH = "january february march april may june july august september october november december".split()  # noqa: SIM905
_OTHER_MONTHS = (
    "januar jänner janvier janv enero ene gennaio januari|februar février févr febrero febbraio februari"
    "|märz mär mrz mars marzo maart|avril avr abril abr aprile|mai mayo maggio mei|juni juin junio giugno"
    "|juli juillet juil julio luglio|août agosto ago augustus|sept septembre septiembre settembre"
    "|oktober okt octobre octubre ottobre|novembre noviembre|dezember dez décembre déc diciembre dic dicembre"
)
MONTHS = {name: number for number, names in enumerate(_OTHER_MONTHS.split("|"), 1) for name in names.split()}
MONTHS |= {name[:length]: number for number, name in enumerate(_ENGLISH, 1) for length in (3, 9)}

_WEEKDAY = re.compile(r"(mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun", re.IGNORECASE)
_TOKEN = re.compile(r"[0-9]+|[A-Za-zÀ-ÿ]+|[^0-9A-Za-zÀ-ÿ]+")
_TIME = re.compile(
    r"(?P<gap>T|,? +(?:at )?|(?<=日))(?P<half>[上下]午 ?)?(?P<hour>\d\d?)(?P<a>[:时点])(?P<minute>\d\d)"
    r"(?:(?P<b>[:分])(?P<second>\d\d)(?P<fraction>\.\d{1,9})?)?(?P<c>[分秒]?)(?P<meridiem> ?[AaPp][Mm])?"
    r"(?P<zone> ?(?:Z|UTC|GMT|(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?))?$",
    re.ASCII,
)
_NUMERIC = re.compile(r"[Yn]([-/.] ?)n\1[Yn]\.?|Y ?年 ?n ?月( ?n ?[日号號]?)?|n年n月n日|Y[-/]n")
_NAMED = re.compile(r"(W,? )?(nO?[-/. ]*M[-/., ]*[Yn]|M[-/. ]+nO?[-/, ]+[Yn]|Y[-/ ]M[-/ ]n|M[-/., ]+Y|M-n)")
_ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
_UP_TO_12, _OVER_12 = "(0?[1-9]|1[0-2])", r"(1[3-9]|[23]\d)"
_EPOCHS = {"excel-1900": "1899-12-30", "excel-1904": "1904-01-01"}


class DateForm(NamedTuple):
    pattern: str
    format: str
    """For strptime, or a key of _EPOCHS."""
    timed: bool = False
    offset: int | None = None
    """Minutes ahead of UTC, where the cell says."""
    swaps: tuple[tuple[str, str], ...] = ()
    """Words that strptime does not know, each with one that it does."""
    wide: bool = False
    weak: bool = False
    """It could as well be a score, a version, a financial year or a day with no year."""

    def test(self, cell: str) -> str:
        return f"regexp_full_match({narrowed_sql(cell) if self.wide else cell}, {literal(f' *{self.pattern} *')})"

    def conversion(self, cell: str, type_: str, *, to_utc: bool) -> str:
        text = narrowed_sql(cell) if self.wide else cell
        for word, known in self.swaps:
            text = f"replace({text}, {literal(word)}, {literal(known)})"
        if self.format == "%Y-%m-%d":
            return f"TRY_CAST({text} AS {type_})"
        if self.format in _EPOCHS:
            moment = f"TIMESTAMP '{_EPOCHS[self.format]}' + to_seconds(round(TRY_CAST({text} AS DOUBLE) * 86400))"
        else:
            moment = f"try_strptime({text}, {literal(self.format)})"
        if to_utc and self.offset:
            moment = f"{moment} - to_minutes({self.offset})"
        return f"({moment})::{type_}"


def read_date(text: str) -> dict[str, DateForm]:
    """Each way to read the cell, under the reading that it needs; under "" if it needs none."""
    narrow = narrowed(text)
    day = narrow.strip(" ")
    if not 6 <= len(day) <= 50:
        return {}
    clock = DateForm("", "")
    if time := _TIME.search(day):
        found = _clock(time)
        if found is None:
            return {}
        clock, day = found, day[: time.start()]
    tokens = _TOKEN.findall(day)
    classes = [_class_of(token) for token in tokens]
    outline = "".join(classes)
    if not (_NUMERIC.fullmatch(outline) or _NAMED.fullmatch(outline)):
        return {}
    fields = "".join(each for each in classes if each in ("Y", "n", "M"))
    if fields == "nnY" or (fields == "nnn" and "年" not in outline):
        orders = {name: order for name, order in _ORDERS.items() if fields == "nnn" or order != "ymd"}
    else:
        orders = {
            "": {"nMY": "dmy", "nMn": "dmy", "MnY": "mdy", "Mnn": "mdy", "MY": "my", "Mn": "my"}.get(fields, "ymd")
        }
    weak = outline in ("Y-n", "Y/n", "M-n") or (outline in ("n-n-n", "n.n.n") and len(day) < 8)
    readings = {}
    for reading, order in orders.items():
        if form := _calendar(tokens, classes, order, in_doubt=reading in ("day-first", "month-first")):
            readings[reading] = clock._replace(
                pattern=form.pattern + clock.pattern,
                format=form.format + clock.format,
                swaps=form.swaps + clock.swaps,
                wide=narrow != text,
                weak=weak,
            )
    return readings


def read_day_number(text: str) -> dict[str, DateForm]:
    """A number that stands for a date: 20240131, or Excel's count of days (between 1927 and 2091)."""
    if re.fullmatch(rf" *(19|20)\d\d[01]\d[0-3]\d{STORED_NUMBER}? *", text, re.ASCII):
        return {"": DateForm(rf"(19|20)\d{{6}}{STORED_NUMBER}?", "%Y%m%d", swaps=((STORED_NUMBER, ""),))}
    serial = re.fullmatch(rf" *[1-6]\d{{4}}(\.0+|(\.\d+))?{STORED_NUMBER}? *", text, re.ASCII)
    if not serial:
        return {}
    timed = bool(serial[2])
    pattern = rf"[1-6]\d{{4}}(\.\d+)?{STORED_NUMBER}?" if timed else rf"[1-6]\d{{4}}(\.0+)?{STORED_NUMBER}?"
    return {epoch: DateForm(pattern, epoch, timed, swaps=((STORED_NUMBER, ""),)) for epoch in _EPOCHS}


def _class_of(token: str) -> str:
    if "0" <= token[0] <= "9":
        return "Y" if len(token) == 4 else "n" if len(token) <= 2 else "?"
    if token.lower() in MONTHS:
        return "M"
    if token in ("st", "nd", "rd", "th"):
        return "O"
    if _WEEKDAY.fullmatch(token):
        return "W"
    return "?" if token.isascii() and token.isalpha() else token


def _calendar(tokens: list[str], classes: list[str], order: str, *, in_doubt: bool) -> DateForm | None:
    """The form of the date part with its fields in this order, if that is a day of the calendar."""
    values = {"d": 1}
    pattern, format_, swaps = "", "", []
    remaining = iter(order)
    for token, kind in zip(tokens, classes, strict=True):
        if kind == "W":
            step = ("[A-Za-z]{3}", "%a") if len(token) == 3 else ("[A-Za-z]{6,9}", "%A")
        elif kind == "M":
            values[next(remaining)] = month = MONTHS[token.lower()]
            if token.lower() == _ENGLISH[month - 1][:3]:
                step = (f"(?i:{'|'.join(name[:3] for name in _ENGLISH)})", "%b")
            elif token.lower() == _ENGLISH[month - 1]:
                step = (f"(?i:{'|'.join(_ENGLISH)})", "%B")
            else:
                swaps.append((token, _ENGLISH[month - 1][:3]))
                step = (token, "%b")
        elif kind == "Y":
            values[next(remaining)] = int(token)
            step = (r"[1-9]\d{3}", "%Y")
        elif kind == "n":
            name = next(remaining)
            values[name] = int(token)
            if name == "y":
                if len(token) < 2:
                    return None
                values["y"] += 2000 if int(token) < 69 else 1900
                step = (r"\d\d", "%y")
            elif in_doubt:
                # A day over 12 gets a form of its own, so that one anywhere in the file comes back as evidence.
                step = (_UP_TO_12 if int(token) <= 12 else _OVER_12, f"%{name}")
            else:
                step = (r"\d\d?", f"%{name}")
        else:
            step = (escaped(token), token)
        pattern, format_ = pattern + step[0], format_ + step[1]
    try:
        date(values["y"], values["m"], values["d"])
    except ValueError:
        return None
    return DateForm(pattern, format_, swaps=tuple(swaps)) if values["y"] >= 1000 else None


def _clock(time: re.Match[str]) -> DateForm | None:
    part = time.groupdict("")
    hour, twelve = int(part["hour"]), bool(part["meridiem"] or part["half"])
    if not (1 <= hour <= 12 if twelve else hour < 24) or int(part["minute"]) > 59 or int(part["second"] or 0) > 59:
        return None
    at_zero = (hour == 12 and "a" in part["meridiem"].lower()) if twelve else hour == 0
    midnight = at_zero and not (part["minute"] + part["second"] + part["fraction"]).strip("0.") and not part["sign"]
    digit = "0" if midnight else r"\d"
    pattern, format_ = escaped(part["gap"]) + part["half"], part["gap"] + ("%p" if part["half"] else "")
    pattern += (part["hour"] if midnight else r"\d\d?") + part["a"] + digit * 2
    format_ += ("%I" if twelve else "%H") + part["a"] + "%M"
    if part["second"]:
        pattern, format_ = pattern + part["b"] + digit * 2, format_ + part["b"] + "%S"
    if part["fraction"]:
        pattern, format_ = pattern + rf"\.{digit}{{1,9}}", format_ + ".%n"
    pattern, format_ = pattern + part["c"], format_ + part["c"]
    if part["meridiem"]:
        gap = part["meridiem"][:-2]
        pattern, format_ = pattern + gap + ("[Aa][Mm]" if midnight else "[AaPp][Mm]"), format_ + gap + "%p"
    offset = int(part["sign"] + "1") * (int(part["hours"] or 0) * 60 + int(part["minutes"] or 0))
    swaps = ((part["half"], "AM" if "上" in part["half"] else "PM"),) if part["half"] else ()
    zone = part["zone"]
    return DateForm(pattern + escaped(zone), format_ + zone, not midnight, offset if zone else None, swaps)
