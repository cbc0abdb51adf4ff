"""What a column holds, judged from its values, and the SQL that converts it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from tallyroom.engine.tables import cells
from tallyroom.engine.tables.dates import DateForm, read_date, read_day_number
from tallyroom.engine.tables.names import names_a_calendar_part, names_a_date, names_an_identifier, words
from tallyroom.engine.tables.numbers import Limits, Number, NumberForm, read_number
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.records import Kind
from tallyroom.engine.tables.units import CURRENCY_NAMES, is_money

CELL = "\ue000"
"""Stands for the cell in `Verdict.sql`."""

_ODD_SHARE = 0.1
_MOST_EXACT_PLACES = 4
"""DuckDB adds the places when it multiplies decimals, so with more than this a product soon overflows."""
_Way = TypeVar("_Way")
Values = Mapping[str, float]
"""Each distinct cell with its count, which is an estimate where the cell stands for others like it."""


@dataclass(frozen=True)
class Setting:
    """What is known about a column apart from its values."""

    name: str
    unit: str = ""
    kind: Kind | None = None
    reading: str | None = None
    complete: bool = False
    """The values given are all that there are."""
    from_database: bool = False
    delimiter: str = ""
    neighbours: frozenset[str] = frozenset()
    """The readings that other columns of the table prove."""


@dataclass(frozen=True)
class Verdict:
    type: str
    sql: str
    """Gives NULL for a cell that is missing or of a form not seen yet."""
    typed: bool = False
    forms: frozenset[object] = frozenset()
    missing: tuple[str, ...] = ()
    unit: str = ""
    reading: str = ""
    proven: bool = False
    """Some cell can only be read in this way."""
    doubt: tuple[str, ...] = ()
    """The readings between which the person must choose."""
    example: str = ""
    is_code: bool = False
    note: str = ""
    """With {} for the names of the columns."""


@dataclass
class _Tally(Generic[_Way]):
    ways: dict[str, dict[str, _Way]] = field(default_factory=dict)
    odd: list[str] = field(default_factory=list)


def judge(values: Values, setting: Setting) -> Verdict:
    missing = tuple(sorted(text for text in values if cells.is_missing(text)))
    present = {text: count for text, count in values.items() if text not in missing}
    verdict = None
    if present and setting.kind != "text":
        if setting.kind != "number":
            verdict = _as_dates(present, setting)
        if verdict is None and setting.kind != "date":
            verdict = _as_numbers(present, setting) or _as_booleans(present, setting)
    if verdict is None and setting.kind in ("number", "date"):
        type_ = "DOUBLE" if setting.kind == "number" else "DATE"
        verdict = Verdict(type_, f"NULL::{type_}", typed=True)
    if verdict and verdict.typed:
        return replace(verdict, missing=missing)
    return replace(verdict or Verdict("VARCHAR", ""), sql=_text_sql(values, setting))


def _text_sql(values: Values, setting: Setting) -> str:
    marks = ("",) if setting.from_database or setting.kind == "text" else cells.MISSING_IN_TEXT
    if setting.complete and not any(text in marks or cells.UNTIDY.search(text) for text in values):
        return f"nullif({CELL}, '')"
    return cells.tidy_sql(CELL, marks)


def _tally(values: Values, read: Callable[[str], dict[str, _Way]], setting: Setting) -> _Tally[_Way] | None:
    """Read every value, or give up as soon as too many are odd."""
    tally = _Tally[_Way]()
    total = sum(values.values())
    allowed = total if setting.kind else max(1, total * _ODD_SHARE)
    odd = fitting = 0.0
    for text, count in values.items():
        if ways := read(text):
            tally.ways[text] = ways
            fitting += count
        elif text.strip() != setting.name and not cells.SUMMARY_LABEL.fullmatch(text):
            tally.odd.append(text)
            odd += count
            if odd > allowed:
                return None
    labels = total - fitting - odd
    return tally if fitting and (setting.kind or (fitting > odd and fitting >= labels)) else None


def _settle(tally: _Tally[_Way], values: Values, setting: Setting, options: tuple[str, ...], likely: str) -> Verdict:
    """Which reading holds: the person's, the one that cells prove, the one that neighbours prove, or a doubt."""
    proof: Counter[str] = Counter()
    example = ""
    for text, ways in tally.ways.items():
        possible = [option for option in options if option in ways]
        if len(possible) == 1:
            proof[possible[0]] += round(values[text]) or 1
        elif possible and not (example or (setting.complete and re.match(r" *0?(\d\d?)([-/.])0?\1\2", text))):
            example = text.strip()
    verdict = Verdict("", "", typed=True, example=example)
    if setting.reading in options:
        return replace(verdict, reading=setting.reading or "")
    if proof:
        reading = proof.most_common(1)[0][0]
        return replace(
            verdict, reading=reading, proven=len(proof) == 1, doubt=options * (len(proof) > 1 and bool(example))
        )
    nearby = setting.neighbours.intersection(options)
    if len(nearby) == 1:
        return replace(verdict, reading=next(iter(nearby)))
    return replace(verdict, reading=likely, doubt=options * bool(example))


def _chosen(tally: _Tally[_Way], reading: str) -> dict[str, _Way]:
    return {text: ways.get(reading) or next(iter(ways.values())) for text, ways in tally.ways.items()}


def _case(branches: list[tuple[str, str]]) -> str:
    return "CASE " + " ".join(f"WHEN {test} THEN {result}" for test, result in branches) + " END"


def _as_booleans(values: Values, setting: Setting) -> Verdict | None:
    if setting.from_database or setting.kind or not all(text.strip().lower() in ("true", "false") for text in values):
        return None
    return Verdict("BOOLEAN", f"CASE lower(trim({CELL})) WHEN 'true' THEN true WHEN 'false' THEN false END", typed=True)


def _as_dates(values: Values, setting: Setting) -> Verdict | None:
    expected = setting.kind == "date" or (not setting.from_database and names_a_date(setting.name))
    expected = expected or setting.reading in ("excel-1900", "excel-1904")
    monthly = not setting.from_database and not {"month", "period", "月份", "年月"}.isdisjoint(words(setting.name))

    def read(text: str) -> dict[str, DateForm]:
        ways = read_date(text) or (read_day_number(text) if expected else {})
        return ways if expected or monthly or not any(form.weak for form in ways.values()) else {}

    tally = _tally(values, read, setting)
    if tally is None or (monthly and not expected and all(map(_is_financial_year, tally.ways))):
        return None
    verdict = _settle_dates(tally, values, setting)
    forms: Counter[DateForm] = Counter()
    for text, ways in tally.ways.items():
        if setting.reading == verdict.reading and not {"", verdict.reading} & set(ways) and "excel-1900" not in ways:
            continue
        others = [name for name in ways if name != "year-first"]
        if form := ways.get(verdict.reading) or (ways[others[0]] if others else None):
            forms[form] += round(values[text]) or 1
    if not forms:
        return None
    type_ = "TIMESTAMP" if any(form.timed for form in forms) else "DATE"
    to_utc = len({form.offset for form in forms} - {None}) > 1
    sql = _case([(form.test(CELL), form.conversion(CELL, type_, to_utc=to_utc)) for form, _ in forms.most_common()])
    how = [f"with the {verdict.reading.replace('-', ' ')}"] if verdict.reading.endswith("first") else []
    how += ["from Excel's day numbers"] * any(form.format.startswith("excel") for form in forms)
    how += ["in UTC"] * to_utc + ["taking years 69 to 99 as 19xx"] * any("%y" in form.format for form in forms)
    plain = not how and all(form.format.startswith("%Y-%m-%d") for form in forms)
    note = "" if plain else f"Read {{}} as dates{' ' if how else ''}{', '.join(how)}."
    return replace(verdict, type=type_, sql=sql, forms=frozenset((form, to_utc) for form in forms), note=note)


def _is_financial_year(text: str) -> bool:
    years = re.fullmatch(r"\s*\d\d(\d\d)[-/](\d\d)\s*", text)
    return bool(years and int(years[1]) + 1 == int(years[2]))


def _settle_dates(tally: _Tally[DateForm], values: Values, setting: Setting) -> Verdict:
    needed = {name for ways in tally.ways.values() for name in ways} - {""}
    if not needed:
        return Verdict("", "", typed=True)
    if needed == {"excel-1900", "excel-1904"}:
        return Verdict("", "", typed=True, reading="excel-1904" if setting.reading == "excel-1904" else "excel-1900")
    if setting.reading == "year-first":
        return Verdict("", "", typed=True, reading="year-first")
    in_doubt = [text for text, ways in tally.ways.items() if "" not in ways and "excel-1900" not in ways]
    dotted = all(re.match(r"\s*\d+\.", text) for text in in_doubt)
    european = dotted or setting.delimiter == ";" or "decimal-comma" in setting.neighbours
    options = ("day-first", "month-first")
    verdict = _settle(tally, values, setting, options, "day-first" if european else "month-first")
    if dotted and verdict.reading == "day-first" and not any("day-first" not in tally.ways[text] for text in in_doubt):
        # No country puts the month first between full stops.
        verdict = replace(verdict, doubt=())
    if setting.reading not in options and all("year-first" in tally.ways[text] for text in in_doubt):
        fields = [re.findall(r"\d+", cells.narrowed(text)) for text in in_doubt]
        # A column has fewer different years than days.
        if len({each[0] for each in fields}) < len({each[2] for each in fields}) and int(fields[0][0]) > 12:
            return Verdict("", "", True, reading="year-first", doubt=(*options, "year-first"), example=in_doubt[0])
    return verdict


def _as_numbers(values: Values, setting: Setting) -> Verdict | None:
    tally = _tally(values, read_number, setting)
    if tally is None:
        return None
    verdict = _settle_marks(tally, values, setting)
    numbers = _chosen(tally, verdict.reading)
    if setting.reading == verdict.reading:
        numbers = {text: number for text, number in numbers.items() if {"", verdict.reading} & set(tally.ways[text])}
    if not setting.kind and (as_code := _as_codes(numbers, tally.odd, setting)):
        return as_code

    units: Counter[str] = Counter()
    percentages = any(number.form.unit == "%" for number in numbers.values())
    for text, number in numbers.items():
        # Beside 5%, a bare 0.05 is the same kind of thing and a bare 5 is not.
        if number.form.unit or (percentages and not re.match(r"\s*-?(0|1(\.0*)?\s*$|[.,])", text)):
            units[number.form.unit] += round(values[text]) or 1
    unit = units.most_common(1)[0][0] if units else ""
    if not setting.kind and units.total() - units[unit] > max(1, sum(values.values()) * _ODD_SHARE):
        mixed = listed([shown(each) if each else "none" for each in units]).replace("{", "{{")
        return Verdict("VARCHAR", "", note=f"Kept {{}} as text: numbers in different units ({mixed}) can't be added.")
    bare_is_odd = unit == "%" and "" in units
    numbers = {text: each for text, each in numbers.items() if each.form.unit in (unit, unit if bare_is_odd else "")}
    if not numbers:
        return None

    type_, limits = _number_type(list(numbers.values()), is_money(unit or setting.unit), setting)
    forms: Counter[NumberForm] = Counter()
    against = set()
    for text, number in numbers.items():
        forms[number.form] += round(values[text]) or 1
        if not {"", verdict.reading} & set(tally.ways[text]):
            against.add(number.form)
    # A form with a decimal mark takes whole numbers too, so trying it first saves most cells a second test.
    ordered = sorted(forms, key=lambda form: (form.wide, form.either_way, not (form.mark or form.group), -forms[form]))
    sql = _case(
        [(form.test(CELL, limits, against_column=form in against), form.conversion(CELL, type_)) for form in ordered]
    )
    note = _number_note(ordered, unit)
    reading = verdict.reading if any("" not in ways for ways in tally.ways.values()) else ""
    return replace(verdict, type=type_, sql=sql, forms=frozenset(forms), unit=unit, note=note, reading=reading)


def _settle_marks(tally: _Tally[Number], values: Values, setting: Setting) -> Verdict:
    options = ("decimal-point", "decimal-comma")
    doubtful = [ways["decimal-point"] for ways in tally.ways.values() if len(ways) == 2]
    commas = any(number.form.group == "," for number in doubtful)
    money = bool(doubtful) and is_money(doubtful[0].form.unit or setting.unit) and not doubtful[0].form.power
    european = setting.delimiter == ";" or (money and not commas and doubtful[0].form.unit == "€")
    verdict = _settle(tally, values, setting, options, "decimal-comma" if european else "decimal-point")
    only_commas = all(number.form.group == "," for number in doubtful)
    # Where the comma is the decimal mark, files are separated by semicolons and sums are not in $ or £.
    anglo = setting.delimiter == "," or (money and (doubtful[0].form.unit or setting.unit) in ("$", "£", "¥", "元"))
    if verdict.reading == "decimal-point" and only_commas and anglo and not european:
        contested = any(list(ways) == ["decimal-comma"] for ways in tally.ways.values())
        return verdict if contested else replace(verdict, doubt=())
    return verdict


def _as_codes(numbers: dict[str, Number], odd: list[str], setting: Setting) -> Verdict | None:
    """Digits that name something must keep their spelling."""
    if any(number.form.unit or number.scale for number in numbers.values()):
        return None
    code = next((text for text, number in numbers.items() if number.is_code), None)
    if code and not (names_a_calendar_part(setting.name) and all(each.digits <= 2 for each in numbers.values())):
        example = shown(code).replace("{", "{{").replace("}", "}}")
        return Verdict(
            "VARCHAR", "", is_code=True, note=f"Kept {{}} as text, so that codes such as {example} stay whole."
        )
    spaced = any(number.form.group or number.form.negative for number in numbers.values())
    if names_an_identifier(setting.name) and (odd or spaced) and words(setting.name) != ("no",):
        return Verdict("VARCHAR", "", is_code=True)
    return None


def _number_type(numbers: list[Number], money: bool, setting: Setting) -> tuple[str, Limits]:
    digits = max(number.digits for number in numbers)
    scale = max(number.scale for number in numbers)
    if any(number.written_scale >= 2 for number in numbers if not number.form.either_way or number.form.mark):
        scale = max(scale, 2)
    if money and scale:
        scale = max(scale, 2)
    zero_led = bool(setting.kind) or scale > 0 or any(each.is_code or each.form.unit for each in numbers)
    # No pattern can tell how many places 1.5e-7 needs, so only a column seen whole can hold such cells exactly.
    unbounded = not setting.complete and any(number.form.exponent for number in numbers)
    if (
        unbounded
        or scale > (8 if money else _MOST_EXACT_PLACES)
        or digits + scale > 38
        or (digits > 19 and not setting.kind)
    ):
        return "DOUBLE", Limits(308, None, zero_led)
    if scale == 0 and digits <= 18:
        return "BIGINT", Limits(max(digits, 15), 0, zero_led)
    width = 18 if digits + scale <= 18 and scale <= _MOST_EXACT_PLACES else 38
    return f"DECIMAL({width},{scale})", Limits(width - scale, scale, zero_led)


def _number_note(forms: list[NumberForm], unit: str) -> str:
    how = []
    if any(form.mark == "," for form in forms):
        how.append("a decimal comma")
    for group, name in ((",", "commas"), (".", "points")):
        if any(form.group == group for form in forms):
            how.append(f"{name} between thousands")
    if any(form.negative and "(" in form.prefix for form in forms):
        how.append("negatives in brackets")
    if any(form.power > 0 for form in forms):
        how.append("words such as 万 or million multiplied out")
    if any(re.search(r"[*†‡\[]", form.suffix) for form in forms):
        how.append("footnote marks left out")
    if not unit and not how:
        return ""
    what = (
        "percentages (57% is 0.57)"
        if unit == "%"
        else CURRENCY_NAMES.get(unit, f"numbers in {unit}" if unit else "numbers")
    )
    return f"Read {{}} as {what}{', with ' if how else ''}{listed(how)}."
