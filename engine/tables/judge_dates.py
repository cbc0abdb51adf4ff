"""Whether a column holds dates, and in which order of day and month."""

import re
from collections import Counter
from dataclasses import replace

from tallyroom.engine.tables import cells
from tallyroom.engine.tables.dates import DateForm, read_date, read_day_number
from tallyroom.engine.tables.names import names_a_date, names_a_month
from tallyroom.engine.tables.verdict import CELL, Setting, Tally, Values, Verdict, case_of, settle, tally_of


def as_dates(values: Values, setting: Setting) -> Verdict | None:
    expected = setting.kind == "date" or (not setting.from_database and names_a_date(setting.name))
    expected = expected or setting.reading in ("excel-1900", "excel-1904")
    monthly = not setting.from_database and names_a_month(setting.name)

    def read(text: str) -> dict[str, DateForm]:
        ways = read_date(text) or (read_day_number(text) if expected else {})
        if not (monthly or setting.kind) and any(form.format.lower() == "%b-%y" for form in ways.values()):
            return {}  # under "Date", Jan-24 may as well be a day
        return ways if expected or monthly or not any(form.weak for form in ways.values()) else {}

    tally = tally_of(values, read, setting)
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
    sql = case_of([(form.test(CELL), form.conversion(CELL, type_, to_utc=to_utc)) for form, _ in forms.most_common()])
    how = [f"with the {verdict.reading.replace('-', ' ')}"] if verdict.reading.endswith("first") else []
    how += ["from Excel's day numbers"] * any(form.format.startswith("excel") for form in forms)
    how += ["in UTC"] * to_utc + ["taking years 69 to 99 as 19xx"] * any("%y" in form.format for form in forms)
    plain = not how and all(form.format.startswith("%Y-%m-%d") for form in forms)
    note = "" if plain else f"Read {{}} as dates{' ' if how else ''}{', '.join(how)}."
    return replace(verdict, type=type_, sql=sql, forms=frozenset((form, to_utc) for form in forms), note=note)


def _is_financial_year(text: str) -> bool:
    years = re.fullmatch(r"\s*\d\d(\d\d)[-/](\d\d)\s*", text)
    return bool(years and int(years[1]) + 1 == int(years[2]))


def _settle_dates(tally: Tally[DateForm], values: Values, setting: Setting) -> Verdict:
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
    verdict = settle(tally, values, setting, options, "day-first" if european else "month-first")
    if dotted and verdict.reading == "day-first" and not any("day-first" not in tally.ways[text] for text in in_doubt):
        # No country puts the month first between full stops.
        verdict = replace(verdict, doubt=())
    if setting.reading not in options and all("year-first" in tally.ways[text] for text in in_doubt):
        fields = [re.findall(r"\d+", cells.narrowed(text)) for text in in_doubt]
        # A column has fewer different years than days.
        if len({each[0] for each in fields}) < len({each[2] for each in fields}) and int(fields[0][0]) > 12:
            return Verdict("", "", True, reading="year-first", doubt=(*options, "year-first"), example=in_doubt[0])
    return verdict
