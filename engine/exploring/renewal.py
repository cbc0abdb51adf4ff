"""Computes a saved answer again, with its relative periods, such as "last month", moved to what they mean today."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.charts import drawn_like
from tallyroom.engine.language.mentions import DAY
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.present import present
from tallyroom.engine.sql.explain.dates import date_part, day_in
from tallyroom.engine.sql.syntax import parse, uncast, written

if TYPE_CHECKING:
    from tallyroom.engine.tools.own import Tools


def renewed(answer: Answer, asking: Asking, tools: Callable[[], "Tools"]) -> Answer:
    """It calls no model, so an answer from documents stays as it is."""
    question = answer.resolved_question or answer.question
    if answer.route == "report":
        from tallyroom.engine.reports.building import build_report

        return replace(build_report(question, asking), route="report")
    moved = _moved(answer, question, date.fromisoformat(answer.asked_on or asking.today.isoformat()), asking.today)
    if moved.call or moved.code:
        from tallyroom.engine.tools.asker import ToolAsker

        fresh = ToolAsker(tools()).rerun(moved, asking)
    elif moved.sql and not moved.change:
        result = asking.runner.run(moved.sql, asking.job)
        fresh = present(question, moved.sql, result, asking.catalog, asking.runner, asking.job)
        fresh = replace(fresh, confident=answer.confident, confidence=answer.confidence, citations=answer.citations)
        fresh = drawn_like(fresh, answer, asking.runner, asking.job)
    else:
        return answer
    return replace(fresh, title=fresh.title or answer.title, route=answer.route)


def _moved(answer: Answer, question: str, asked_on: date, today: date) -> Answer:
    parts = tuple(_moved(part, question, asked_on, today) for part in answer.parts)
    return replace(answer, sql=answer.sql and as_of_today(answer.sql, question, asked_on, today), parts=parts)


def as_of_today(sql: str, question: str, asked_on: date, today: date) -> str:
    before, now = find_periods(question, asked_on), find_periods(question, today)
    moved = [(old, new) for old, new in zip(before, now, strict=False) if old.relative and old != new]
    if not moved or (tree := parse(sql)) is None:
        return sql
    # One period's end can be the next one's start, so the operator tells which a date is.
    starts = {old.start: new.start for old, new in moved}
    ends = {old.end: new.end for old, new in moved}
    last_days = {old.end - DAY: new.end - DAY for old, new in moved}
    years = {str(old.start.year): str(new.start.year) for old, new in moved if old.grain == "year"}
    for constant in list(tree.find_all(exp.Literal)):
        test = constant.find_ancestor(exp.Predicate)
        if test is None:
            continue
        if day := day_in(constant):
            is_upper = isinstance(test, exp.LT | exp.LTE) or uncast(test.args.get("high") or test) is constant
            order = (starts, ends, last_days) if not is_upper else (ends, last_days, starts)
            if isinstance(test, exp.LTE | exp.GT) or (is_upper and isinstance(test, exp.Between)):
                order = (last_days, ends, starts)
            if new_day := next((days[day] for days in order if day in days), None):
                constant.set("this", new_day.isoformat())
        elif constant.name in years and _is_year(uncast(test.this)):
            constant.set("this", years[constant.name])
    return written(tree)


def _is_year(subject: exp.Expr) -> bool:
    part = date_part(subject)
    return part[0] == "year" if part else any(word in subject.name.lower() for word in ("year", "yr", "fy", "年"))
