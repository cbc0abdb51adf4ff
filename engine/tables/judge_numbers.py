"""Whether a column holds numbers, and with which decimal mark, unit and type."""

import re
from collections import Counter
from dataclasses import replace

from tallyroom.engine.tables.names import names_a_calendar_part, names_a_month, names_an_identifier, words
from tallyroom.engine.tables.numbers import Limits, Number, NumberForm, read_number
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.units import CURRENCY_NAMES, is_money
from tallyroom.engine.tables.verdict import CELL, ODD_SHARE, Setting, Tally, Values, Verdict, case_of, settle, tally_of

_MOST_EXACT_PLACES = 4
"""DuckDB adds the places when it multiplies decimals, so with more than this a product soon overflows."""


def as_numbers(values: Values, setting: Setting) -> Verdict | None:
    tally = tally_of(values, read_number, setting)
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
    if not setting.kind and units.total() - units[unit] > max(1, sum(values.values()) * ODD_SHARE):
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
    sql = case_of(
        [(form.test(CELL, limits, against_column=form in against), form.conversion(CELL, type_)) for form in ordered]
    )
    note = _number_note(ordered, unit)
    reading = verdict.reading if any("" not in ways for ways in tally.ways.values()) else ""
    return replace(verdict, type=type_, sql=sql, forms=frozenset(forms), unit=unit, note=note, reading=reading)


def _chosen(tally: Tally[Number], reading: str) -> dict[str, Number]:
    return {text: ways.get(reading) or next(iter(ways.values())) for text, ways in tally.ways.items()}


def _settle_marks(tally: Tally[Number], values: Values, setting: Setting) -> Verdict:
    options = ("decimal-point", "decimal-comma")
    doubtful = [ways["decimal-point"] for ways in tally.ways.values() if len(ways) == 2]
    commas = any(number.form.group == "," for number in doubtful)
    money = bool(doubtful) and is_money(doubtful[0].form.unit or setting.unit) and not doubtful[0].form.power
    european = setting.delimiter == ";" or (money and not commas and doubtful[0].form.unit == "€")
    verdict = settle(tally, values, setting, options, "decimal-comma" if european else "decimal-point")
    only_commas = all(number.form.group == "," for number in doubtful)
    # Where the comma is the decimal mark, files are separated by semicolons and sums are not in $ or £.
    anglo = setting.delimiter == "," or (money and (doubtful[0].form.unit or setting.unit) in ("$", "£", "¥", "元"))
    if verdict.reading == "decimal-point" and only_commas and anglo and not european:
        contested = any(list(ways) == ["decimal-comma"] for ways in tally.ways.values())
        return verdict if contested else replace(verdict, doubt=())
    return verdict


def _as_codes(numbers: dict[str, Number], odd: list[str], setting: Setting) -> Verdict | None:
    """Digits that name something must keep their spelling."""
    code = _dotted_code(numbers, setting)
    if not code and any(number.form.unit or number.scale for number in numbers.values()):
        return None
    code = code or next((text for text, number in numbers.items() if number.is_code), None)
    if code and not (names_a_calendar_part(setting.name) and all(each.digits <= 2 for each in numbers.values())):
        example = shown(code).replace("{", "{{").replace("}", "}}")
        return Verdict(
            "VARCHAR", "", is_code=True, note=f"Kept {{}} as text, so that codes such as {example} stay whole."
        )
    spaced = any(number.form.group or number.form.negative for number in numbers.values())
    if names_an_identifier(setting.name) and (odd or spaced) and words(setting.name) != ("no",):
        return Verdict("VARCHAR", "", is_code=True)
    return None


def _dotted_code(numbers: dict[str, Number], setting: Setting) -> str | None:
    """As numbers, versions 1.1 and 1.10 would be one, and so would the months 2024.1 and 2024.10."""
    if names_a_month(setting.name):
        pattern = r"(19|20)\d\d\.(0?[1-9]|1[0-2])"
    elif re.search(r"(^|(?<!\bof)[\W_])(version|code)$|版本号?$|编号$|代码$|编码$", setting.name, re.IGNORECASE):
        pattern = r"\d+(\.\d+)?"
    else:
        return None
    dotted = next((text for text, number in numbers.items() if number.scale), None)
    return dotted if all(re.fullmatch(pattern, text.strip(" ")) for text in numbers) else None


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
