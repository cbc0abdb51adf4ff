"""Turns a question and a tool into calls: the rows, the arguments, and what of the question was not used."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tallyroom.engine.asking import Asking
from tallyroom.engine.language.amounts import find_amounts
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.language.mentions import DAY
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.language.plurals import singular
from tallyroom.engine.sql.link.question import Question, Word, overlap
from tallyroom.engine.sql.link.words import TIME_WORDS, words_of_name
from tallyroom.engine.tables.quoting import literal, quoted
from tallyroom.engine.tools.built_in import BUILT_IN
from tallyroom.engine.tools.call import Call
from tallyroom.engine.tools.columns import Chosen, Columns
from tallyroom.engine.tools.conditions import comparisons_in, conditions_in, one_of
from tallyroom.engine.tools.cues import Cue
from tallyroom.engine.tools.data import ColumnOf, Data, Unsuitable
from tallyroom.engine.tools.earlier import Earlier
from tallyroom.engine.tools.evidence import Evidence
from tallyroom.engine.tools.prompts import filled
from tallyroom.engine.tools.rows import Condition, Option, Rows, Unlinked, rows_for
from tallyroom.engine.tools.stated import stated_in
from tallyroom.engine.tools.tool import Arguments, Parameter, Tool

MOST_CALLS = 12
_QUALIFYING = re.compile(
    r"\b(for|in|on|at|among|during|where|when|with|only|from|excluding|without) (the |an? )?$", re.I
)
_IN_POINTS = re.compile("per ?cent|pct|%|百分", re.IGNORECASE)
_CARRIED_TO_ANY_TOOL = ("every", "how")


def calls_for(tool: Tool, text: str, cues: Sequence[Cue], asking: Asking, earlier: Earlier | None) -> list[Call]:
    """Raises Unsuitable where the data lacks what the question needs."""
    if not tool.supplied.data:
        return [Call(tool.name, _plain_arguments(tool, tool.parameters, text, asking), question=text)]
    question, is_dated = asking.link(text), any(parameter.column == "date" for parameter in tool.parameters)
    rows = earlier.rows if earlier else rows_for(question, asking.schema(), dated=is_dated)
    if not rows:
        raise Unsuitable(question.say("There is no table to work on yet.", "还没有可用的表格。"))
    evidence = Evidence(question, rows, (cue.span for cue in cues))
    if tool.name in BUILT_IN:
        stated = _carried(tool, earlier) | stated_in(evidence, tool, asking.today)
    else:
        stated = _plain_arguments(tool, [p for p in tool.parameters if not p.column], text, asking)
        for word in question.words:
            if word.number is not None and any(abs(word.number) in _numbers(value) for value in stated.values()):
                evidence.use(word.span)
            if word.period and {str(word.period.start), str(word.period.end - DAY)} & set(map(str, stated.values())):
                evidence.use(word.span)
    conditions = comparisons_in(evidence)
    columns = Columns(tool, evidence, asking, earlier)
    choices = columns.choose()
    dated = next((o.field for o in choices[0].values() if isinstance(o, Option) and o.column.role == "date"), None)
    conditions += conditions_in(evidence, dated)
    if question.implied and (implied := Evidence(question.implied, rows)):  # what the glossary says
        conditions += conditions_in(implied, dated)
    doubts = list(_unused(evidence, is_guessed=not columns.sure))
    calls = []
    for chosen in choices:
        used = [option for value in chosen.values() for option in (value if isinstance(value, list) else [value])]
        own, repeats = _without_repeats(rows, chosen, used, question)
        if (by := tool.parameter("by")) and by.many and "by" not in chosen:
            used += [option for option in own.options if option.column.role == "category"]
        arguments = {n: [o.name for o in v] if isinstance(v, list) else v.name for n, v in chosen.items()}
        notes, sure = (*columns.notes, *doubts, *repeats), columns.sure and not doubts and not repeats
        title = ", ".join(o.name for o in used if o.column.role == "measure") if len(choices) > 1 else ""
        try:
            narrowed = own.where(conditions)
            for label, part in _split(narrowed, columns.split, question, asking):
                heading = " · ".join(filter(None, (title, label)))
                calls.append(Call(tool.name, arguments | stated, part.sql(used), text, heading, notes, sure))
        except Unlinked as table:
            raise Unsuitable(
                question.say(
                    f"No link leads from these rows to the table {table}.", f"这些行与表 {table} 之间没有关联。"
                )
            ) from None
    return calls


def mended(call: Call, tool: Tool, fault: str, asking: Asking) -> Call:
    """The model is told why the call failed, and gives its columns, and any argument at fault, again."""
    if call.sql:
        data = Data.of_query(call.sql, asking.catalog, asking.runner, asking.job)
        tool = tool.on(lambda kind: [column.name for column in data.columns_of(kind) if column.role != "identifier"])
    again = [
        parameter
        for parameter in tool.parameters
        if not (parameter.column and not parameter.options)
        and (parameter.required or parameter.name in fault or (parameter.column and parameter.name in call.arguments))
    ]
    kept = {name: value for name, value in call.arguments.items() if all(name != p.name for p in again)}
    if not again or any(p.required and p.column and not p.options for p in tool.parameters):
        return call
    arguments = kept | filled(tool, again, linked(call.question, asking), asking, fault)
    # Whatever it now names, it is not quite what the question did.
    return replace(call, arguments=arguments, notes=(*call.notes, fault), sure=False)


def _plain_arguments(tool: Tool, parameters: Sequence[Parameter], text: str, asking: Asking) -> Arguments:
    """The model never supplies a figure, so a number or a date can only be one that the question has."""
    if tool.name == "calculate":
        return {parameters[0].name: text}
    stated, periods = find_amounts(text), find_periods(text, asking.today)
    undated = [amount for amount in stated if not any(overlap(amount.span, period.span) for period in periods)]
    held = []
    for parameter in parameters:
        if parameter.kind in ("integer", "number") and not parameter.options:
            # The 2025 of "in 2025" is no size or price. "The last 7 days" may well fill `days`.
            amounts = stated if TIME_WORDS & set(map(singular, words_of_name(parameter.name))) else undated
            about = f"{parameter.name} {dict(tool.about.labels).get(parameter.name, '')}"
            in_points = parameter.kind == "integer" or (_IN_POINTS.search(about) and "fraction" not in about)
            figures = [a.value / 100 if a.percent and not in_points else a.value for a in amounts]
            numbers = [
                int(n) if n == int(n) else float(n) for n in figures if n == int(n) or parameter.kind == "number"
            ]
            if not numbers and parameter.required:
                english, chinese = (
                    f"{tool.name} needs a number for {parameter.name}.",
                    f"{tool.name} 需要数字 {parameter.name}。",
                )
                raise Unsuitable(chinese if language_of(text) == "zh" else english)
            held += [replace(parameter, options=tuple(dict.fromkeys(numbers)))] * bool(numbers)
        elif parameter.kind == "date" and periods:
            days = (day.isoformat() for period in periods for day in (period.start, period.end - DAY))
            held.append(replace(parameter, options=tuple(dict.fromkeys(days))))
        else:
            held.append(parameter)
    return filled(tool, held, linked(text, asking), asking) if held else {}


def linked(text: str, asking: Asking) -> Question:
    return asking.link(text) if asking.catalog.tables else Question(text, language_of(text), ())


def _numbers(value: object) -> set[Decimal]:
    figures = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, int | float)]
    return {abs(Decimal(str(float(figure)))) * scale for figure in figures for scale in (1, 100)}


def _carried(tool: Tool, earlier: Earlier | None) -> Arguments:
    names = [p.name for p in tool.parameters if not p.column] if earlier else []
    names = [name for name in names if earlier and (earlier.tool == tool.name or name in _CARRIED_TO_ANY_TOOL)]
    return {name: earlier.arguments[name] for name in names if earlier and earlier.arguments.get(name) is not None}


def _without_repeats(rows: Rows, chosen: Chosen, used: list[Option], question: Question) -> tuple[Rows, list[str]]:
    """An order's total must not count once for each of its lines. Where it has to, the answer says so."""
    fields = [option.field for option in used if option.field]
    if not rows.base or not fields or len(fields) < len(used) or any(f.sheet is rows.base for f in fields):
        figure = chosen.get("measure")
        if rows.base and isinstance(figure, Option) and figure.field and figure.field.sheet is not rows.base:
            name, base = figure.name, rows.base.table.name
            english = f"{name} is counted once for each matching row of {base}."
            return rows, [question.say(english, f"{name}按 {base} 中匹配的每一行各计一次。")]
        return rows, []
    if rows.select.args.get("where") or not any(ColumnOf("number").accepts(field.column) for field in fields):
        return rows, []
    parent = rows_for(Question("", question.language, ()), rows.schema, given=fields)
    fits = parent and all((twin := parent.option(o.name)) and twin.field is o.field for o in used)
    return parent if parent and fits else rows, []


def _split(rows: Rows, by: Option | None, question: Question, asking: Asking) -> Iterator[tuple[str, Rows]]:
    if not by or not by.field:
        yield "", rows
        return
    name = quoted(by.name)
    sql = f"SELECT DISTINCT {name} FROM ({rows.sql([by])}) AS given WHERE {name} IS NOT NULL ORDER BY 1"
    values = asking.runner.run(sql, asking.job, row_limit=MOST_CALLS)
    if values.truncated:
        raise Unsuitable(
            question.say(
                f"{by.name} has more than {MOST_CALLS} values, too many to take one by one. Name those that you want.",
                f"{by.name}的取值超过 {MOST_CALLS} 个，无法逐一计算。请指明需要哪几个。",
            )
        )
    for (value,) in values.rows:
        yield str(value), rows.where([Condition(by.field, one_of([literal(str(value))]))])
    if not values.rows:
        yield "", rows


def _unused(evidence: Evidence, *, is_guessed: bool) -> Iterator[str]:
    """A condition that was not understood must never be dropped in silence. Raises Unsuitable for an unknown name."""
    question, text = evidence.question, evidence.text

    def qualifies(word: Word) -> bool:
        return bool(_QUALIFYING.search(text, 0, word.span[0])) or text.startswith("的", word.span[1])

    unknown = [word for word in evidence.unknown() if word.proper or (qualifies(word) and not is_guessed)]
    if name := next((question.said(word) for word in unknown if word.proper and qualifies(word)), None):
        raise Unsuitable(question.say(f"Nothing in the data is called “{name}”.", f"数据中没有“{name}”。"))
    figures = evidence.free(word for word in question.words if word.number is not None or word.period)
    named = [m.span for m in evidence.mentions() if m.options[0].column.role in ("measure", "category")]
    spans = sorted({*(word.span for word in (*unknown, *figures)), *named})
    if said := [f"“{text[start:end]}”" for start, end in spans]:
        yield question.say(
            f"This leaves out what was said about {', '.join(said)}.", f"计算时没有用到{'、'.join(said)}。"
        )
