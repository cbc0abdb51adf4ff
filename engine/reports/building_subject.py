"""What a report is about: its table, figures, period, conditions and breakdowns, read from the request."""

import re
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from tallyroom.engine.asking import Asking
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.reports.building_terms import from_the_glossary
from tallyroom.engine.sql.link.dates import bounds_of
from tallyroom.engine.sql.link.question import Question, overlap
from tallyroom.engine.sql.link.schema import Schema
from tallyroom.engine.sql.link.words import has_han
from tallyroom.engine.tables.names import names_a_calendar_part, singular
from tallyroom.engine.tables.quoting import listed
from tallyroom.engine.tools.conditions import conditions_in, is_denied
from tallyroom.engine.tools.cues import pattern
from tallyroom.engine.tools.data import Unsuitable
from tallyroom.engine.tools.evidence import Evidence
from tallyroom.engine.tools.money import MONEY, importance, is_takings, meant_by
from tallyroom.engine.tools.rows import Condition, Option, Rows, Unlinked, rows_for, ways_up

_MOST_MEASURES = 3
_MOST_BREAKDOWNS = 4
_ABOUT_THE_REPORT = pattern(
    r"reports?|review|write-?up|briefing|write|make|create|build|prepare|generate|produce|draft|compile|put together"
    r"|draw up|cover(?:s|ing)?|summary|overview|short|brief|quick|full|detailed|complete|nice|simple|executive"
    r"|management"
    r"|board|boss|meeting|business|performance|results|activity|everything|data|charts?|graphs?|includ\w+|trends?"
    r"|outlook|forecasts?|outliers|breakdowns?|broken down|split|headlines?|highlights|key|annual|compar\w+|versus|vs"
    r"|(?:dai|week|month|quarter|year)ly|financial|pdf|docx|html",
    "帮我|给我|[写做出来]?一?[份篇个](?!月)|^写|生成|制作|编制|整理|准备|报告|报表|简报|[周月季年]报|总结|复盘|分析|关于|有关|情况|经营|业务"
    "|数据|详细|简短|简要|完整|整体|总体|图表|趋势|展望|预测|包[括含]|对比|比较|[年月]度|老板|拆分|细分",
)
_THE_REPORT = pattern("report", "报告|报表")
_SELLING = pattern(r"sales?|selling|trading|takings|turnover|income|revenues?", "销售额?|营收|收入|业绩|营业额?")
_COMPARING = re.compile(r"\b(?:compar\w+|versus|vs|against)\b|[对相]比|比较", re.IGNORECASE)

Span = tuple[date | None, date | None]


@dataclass(frozen=True)
class Subject:
    question: Question
    rows: Rows
    conditions: list[Condition]
    """All but the period."""
    topic: str
    values: list[str]
    """The cell values that the request names, for the title."""
    measures: list[Option]
    """The main one first. With none, rows are counted."""
    breakdowns: list[Option]
    dated: Option | None
    period: Span | None
    """One end is None after a word such as "since"."""
    against: tuple[date, date] | None
    """A period that the request sets beside it."""
    doubts: list[str]


def subject_of(text: str, asking: Asking) -> Subject:
    """Raises Unsuitable."""
    # Blanked, since "report" may be found in a cell. Every other word keeps its place.
    linked = asking.link(_THE_REPORT.sub(lambda found: " " * len(found[0]), text, count=1))
    question = replace(linked, text=text, language=language_of(text))
    rows = _rows_for(question, asking.schema())
    if not rows or not rows.base:
        raise Unsuitable(question.say("There is no table to report on. Add one first.", "还没有表。请先添加数据。"))
    evidence = Evidence(question, rows)
    for found in _ABOUT_THE_REPORT.finditer(text):
        if not evidence.is_a_name(found.span()) and not any(overlap(found.span(), w.span) for w in question.periods):
            evidence.use(found.span())
    dated = _date_of(evidence)
    period, against = _periods(evidence, dated)
    conditions = conditions_in(evidence, dated.field if dated else None)
    defined, defining = from_the_glossary(question, rows, asking)
    try:
        rows.where(conditions := [*conditions, *defining])
    except Unlinked as other:
        raise Unsuitable(
            question.say(
                f"{other} isn't linked to {rows.base.table.name}, so it can't narrow it. Link them first.",
                f"{other}与{rows.base.table.name}没有关联，无法据此筛选。请先建立关联。",
            )
        ) from None
    mentions = evidence.mentions()
    named = [*defined, *(o for m in mentions for o in m.of("number")[:1] if _is_own_measure(o, rows))]
    others = sorted((o for o in rows.options if _is_own_measure(o, rows) and o not in named), key=importance)
    selling, money = evidence.take(_SELLING), None if named else MONEY.search(text)
    meant = meant_by(money, others) if money and not selling else []
    if meant:
        evidence.take(MONEY)
        others = list(dict.fromkeys([meant[0], *others]))
    measures = [*named, *others][: max(_MOST_MEASURES, len(named))]
    asked = [o for m in mentions for o in m.of("category")[:1] if o not in measures and not _names_each_row(o, rows)]
    doubts = _doubts(evidence, measures, is_anchored=bool(named or selling or meant or evidence.names_the_table()))
    loosely = money if meant else selling
    if loosely and not named and (meant[1:] if meant else not (measures and is_takings(measures[0].field))):
        said, used = loosely[0], measures[0].name if measures else question.say("the number of rows", "行数")
        doubts.append(question.say(f"Took “{said}” to mean “{used}”.", f"已将“{said}”理解为“{used}”。"))
    used_values = (word for word in question.values if not evidence.is_free(word.span))
    values = [question.said(word) for word in used_values if not is_denied(text, word.span[0])]
    table = max(ways_up([rows.base], rows.schema), key=question.strength, default=rows.base)
    table = table if question.strength(table) > max(0.9, question.strength(rows.base)) else rows.base
    return Subject(
        question,
        rows,
        conditions,
        named[0].name if named else loosely[0] if loosely else table.table.name,
        [value for value in values if not _ABOUT_THE_REPORT.fullmatch(value) and not _SELLING.fullmatch(value)],
        measures,
        _breakdowns(question, rows, asked),
        dated,
        period,
        against,
        doubts,
    )


def _rows_for(question: Question, schema: Schema) -> Rows | None:
    """Any table of takings answers to "sales", so a value that is named, and then the language, chooses among them."""
    valued = [word.cells[0].field for word in question.values if len(word.cells) == 1 and not word.partial]
    rows = rows_for(question, schema, dated=True, given=valued)
    if valued or not rows or not rows.base or not _SELLING.search(question.text):
        return rows
    chinese = question.language == "zh"
    if has_han(rows.base.table.name) == chinese or rows.base.table.name.lower() in question.text.lower():
        return rows
    takings = [
        f for sheet in schema.sheets for f in sheet.fields if is_takings(f) and has_han(f.column.name) == chinese
    ]
    given = sorted(takings, key=lambda field: field.sheet.table.row_count)[-1:]
    return rows_for(replace(question, matches={}), schema, dated=True, given=given) if given else rows


def _names_each_row(option: Option, rows: Rows) -> bool:
    return option.column.unique and bool(option.field and option.field.sheet is rows.base)


def _date_of(evidence: Evidence) -> Option | None:
    named = [option for mention in evidence.mentions() for option in mention.of("date")]
    dates = [option for option in evidence.rows.options if option.column.role == "date" and option.field]

    def fit(option: Option) -> tuple[bool, ...]:
        assert option.field
        is_own = option.field.sheet is evidence.rows.base
        return (
            option in named,
            "birth" not in option.field.alias,
            is_own,
            option.column.is_date,
            not option.column.nulls,
        )

    return max(dates, key=fit, default=None)


def _periods(evidence: Evidence, dated: Option | None) -> tuple[Span | None, tuple[date, date] | None]:
    question, base = evidence.question, evidence.rows.base
    words = [word for word in evidence.free(question.periods) if not is_denied(evidence.text, word.span[0])]
    if not words or not base:
        return None, None
    if not dated:
        name, said = base.table.name, question.said(words[0])
        raise Unsuitable(
            question.say(
                f"{name} has no dates, so it can't be narrowed to “{said}”. Ask for a report on all of it.",
                f"{name}没有日期列，无法只看“{said}”。请改为针对全部数据写报告。",
            )
        )
    for word in words:
        evidence.use(word.span)
    spans = [bounds_of(word, question) for word in words]
    closed = sorted((start, end) for start, end in spans if start and end)
    if len(closed) < 2:
        starts, ends = (list(filter(None, side)) for side in zip(*spans, strict=True))
        return (max(starts, default=None), min(ends, default=None)), None
    in_a_row = all(earlier[1] >= later[0] for earlier, later in pairwise(closed))
    if in_a_row and not _COMPARING.search(evidence.text):
        return (closed[0][0], max(end for _, end in closed)), None
    return closed[-1], closed[0]


def _is_own_measure(option: Option, rows: Rows) -> bool:
    """A parent's figure would be counted once for each row that points to it."""
    field = option.field
    return option.column.role == "measure" and bool(field and field.sheet is rows.base and not field.is_key)


def _breakdowns(question: Question, rows: Rows, asked: list[Option]) -> list[Option]:
    def is_fit(option: Option) -> bool:
        column, field = option.column, option.field
        if not field or column.distinct < 2 or names_a_calendar_part(column.name) or column.is_date:
            return False
        # The rows of a ledger have no names worth listing. Those of a table of products or rooms do.
        is_a_list = field.sheet is not rows.base or not any(each.column.role == "date" for each in field.sheet.fields)
        is_summed = field.sheet is not rows.base or any(_is_own_measure(each, rows) for each in rows.options)
        return column.role == "category" or (field is field.sheet.label and is_a_list and is_summed)

    def order(option: Option) -> tuple[bool, ...]:
        assert option.field
        sheet = option.field.sheet
        is_wanted = sheet is not rows.base and question.strength(sheet) > 0.45
        return (
            not is_wanted,
            sheet is not rows.base,
            option.column.role != "category",
            not 2 < option.column.distinct <= 30,
        )

    fitting = sorted(filter(is_fit, rows.options), key=order)
    chosen = list(dict.fromkeys([*asked, *fitting]))[: max(_MOST_BREAKDOWNS, len(asked))]
    return [_named_for_its_table(option, rows) for option in chosen]


def _named_for_its_table(option: Option, rows: Rows) -> Option:
    """ "By customer" says more than "By Name"."""
    field = option.field
    if not field or field.sheet is rows.base or field is not field.sheet.label or field.alias not in ("name", "title"):
        return option
    name = singular(field.sheet.table.name)
    return replace(option, column=replace(option.column, name=f"{name} {field.alias}" if rows.option(name) else name))


def _doubts(evidence: Evidence, measures: list[Option], *, is_anchored: bool) -> list[str]:
    """Raises Unsuitable where the subject itself, or a name, is not in the data."""
    question, unknown = evidence.question, evidence.unknown()
    if not unknown:
        return []
    said = question.say(", ", "、").join(f"“{question.said(word)}”" for word in unknown)
    if is_anchored and not any(word.proper for word in unknown):
        return [
            question.say(f"Nothing in the data matches {said}, so it was ignored.", f"数据中找不到{said}，已忽略。")
        ]
    names = [option.name for option in measures] or [sheet.table.name for sheet in evidence.rows.schema.sheets]
    raise Unsuitable(
        question.say(
            f"Nothing in the data matches {said}. Leave it out or define it in the glossary, or ask for a report on "
            f"one of these: {listed(names)}.",
            f"数据中找不到{said}。请去掉它或在术语表中定义它，也可以针对这些写报告：{'、'.join(names[:4])}。",
        )
    )
