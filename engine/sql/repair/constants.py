"""Makes each constant fit the column that it is compared with."""

import re
from decimal import Decimal

from sqlglot import exp

from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Field
from tallyroom.engine.sql.link.values import ValueIndex
from tallyroom.engine.sql.link.words import words_of
from tallyroom.engine.sql.repair.tree import Node, field_of

_YEAR, _MONTH, _DAY = re.compile(r"\d{4}"), re.compile(r"\d{4}-\d\d"), re.compile(r"\d{4}-\d\d-\d\d")
COMPARISONS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.In, exp.Between)


def fit_constants(tree: exp.Query, values: ValueIndex, question: Question) -> list[tuple[str, str]]:
    """Returns each constant that was taken for a differently spelled value, with that value."""
    respelled = []
    percentages = {word.number for word in question.with_implied() if word.text.endswith("%")}
    for test in list(tree.find_all(*COMPARISONS)):
        field, constants = field_of(test.this), constants_of(test)
        if not field or not constants:
            continue
        if field.column.is_date:
            _fit_date(test, field, [constant.name for constant in constants])
        elif field.column.unit == "%":
            for constant in constants:
                if constant.is_number and Decimal(constant.name) in percentages:
                    constant.set("this", f"{Decimal(constant.name) / 100:f}")  # the cells hold 17% as 0.17
        elif field.column.is_text and isinstance(test, exp.EQ | exp.NEQ | exp.In):
            for constant in constants:
                stored = _stored_forms(constant.name, field, values)
                if not stored and _match_in_any_case(test, field, constant):
                    continue
                stored = stored or [constant.name]
                if words_of(stored[0]) != words_of(constant.name):
                    respelled.append((constant.name, stored[0]))
                _replace(constant, stored)
        elif field.column.is_text and all(constant.is_number for constant in constants):
            test.set("this", exp.TryCast(this=test.this, to=exp.DataType.build("double")))
    return respelled


def constants_of(test: Node) -> list[exp.Literal]:
    sides = [test.args.get(side) for side in ("expression", "low", "high")]
    return [side for side in [*sides, *test.expressions] if isinstance(side, exp.Literal)]


def _stored_forms(text: str, field: Field, values: ValueIndex) -> list[str]:
    words = words_of(text)

    def stored(words: list[str]) -> list[str]:
        return [cell.value for cell in values.equal_to(words) if cell.field is field]

    if text in (same := stored(words)):
        return [value for value in same if value.strip().casefold() == text.strip().casefold()]
    if same or not words or field not in values.complete:
        # "C" is not "C++", though they have the same words.
        return [value for value in same if value.strip().casefold() == text.casefold()] or same[: len(same) == 1]
    if text.isdigit():
        return next(filter(None, (stored([text.zfill(width)]) for width in range(len(text), 19))), [])
    return stored([values.respell(word) for word in words])[:1]


def _match_in_any_case(test: Node, field: Field, constant: exp.Literal) -> bool:
    """For a value that a live table's sample lacks, whose spelling is unknown. A key is left to its index."""
    text, is_key = constant.name, field.column.unique or field.column.role == "identifier"
    if not field.sheet.table.live or is_key or isinstance(test, exp.In) or text.lower() == text.upper():
        return False
    if "%" in text or "_" in text:
        return False
    match = exp.ILike(this=test.this, expression=constant)
    test.replace(match if isinstance(test, exp.EQ) else exp.Not(this=match))
    return True


def _replace(constant: exp.Literal, stored: list[str]) -> None:
    """Where cells spell one value in several ways ("North", "NORTH"), all of them are meant."""
    test, forms = constant.parent, [exp.Literal.string(value) for value in stored]
    if len(forms) > 1 and isinstance(test, exp.EQ | exp.NEQ):
        listed = exp.In(this=test.this, expressions=forms)
        test.replace(listed if isinstance(test, exp.EQ) else exp.Not(this=listed))
    else:
        constant.replace(forms if len(forms) > 1 else forms[0])


def _fit_date(test: Node, field: Field, constants: list[str]) -> None:
    if all(map(_YEAR.fullmatch, constants)):
        test.set("this", exp.Year(this=test.this))
        for constant in constants_of(test):
            constant.replace(exp.Literal.number(constant.name))
    elif all(map(_MONTH.fullmatch, constants)):
        test.set("this", exp.TimeToStr(this=test.this, format=exp.Literal.string("%Y-%m")))
    elif field.column.type != "DATE" and all(map(_DAY.fullmatch, constants)) and not isinstance(test, exp.GTE | exp.LT):
        test.set("this", exp.cast(test.this, "date"))  # or "up to 31 March" would stop at that day's first instant
