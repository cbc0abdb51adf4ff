"""What a column holds, judged from its values, and the SQL that converts it."""

from dataclasses import replace

from tallyroom.engine.tables import cells
from tallyroom.engine.tables.judge_dates import as_dates
from tallyroom.engine.tables.judge_numbers import as_numbers
from tallyroom.engine.tables.verdict import CELL, Setting, Values, Verdict


def judge(values: Values, setting: Setting) -> Verdict:
    missing = tuple(sorted(text for text in values if cells.is_missing(text)))
    present = {text: count for text, count in values.items() if text not in missing}
    verdict = None
    if present and setting.kind != "text":
        if setting.kind != "number":
            verdict = as_dates(present, setting)
        if verdict is None and setting.kind != "date":
            verdict = as_numbers(present, setting) or _as_booleans(present, setting)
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


def _as_booleans(values: Values, setting: Setting) -> Verdict | None:
    if setting.from_database or setting.kind or not all(text.strip().lower() in ("true", "false") for text in values):
        return None
    return Verdict("BOOLEAN", f"CASE lower(trim({CELL})) WHEN 'true' THEN true WHEN 'false' THEN false END", typed=True)
