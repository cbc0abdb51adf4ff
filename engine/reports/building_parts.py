"""The parts of a report. Each is a query, or a statistic's call on one, and so runs again with no model."""

import re
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from tallyroom.engine.answer import Answer, Chart
from tallyroom.engine.asking import Asking
from tallyroom.engine.language.mentions import DAY, shift, start_of
from tallyroom.engine.present import present
from tallyroom.engine.reports.building_subject import Subject
from tallyroom.engine.sql.explain.figures import with_unit
from tallyroom.engine.sql.repair.tree import column_for
from tallyroom.engine.sql.syntax import parse, written
from tallyroom.engine.tables.quoting import quoted
from tallyroom.engine.tools.call import Call, run
from tallyroom.engine.tools.data import Data, Unsuitable, period_text
from tallyroom.engine.tools.own import Tools
from tallyroom.engine.tools.rows import Condition, Option
from tallyroom.engine.tools.statistics import wording
from tallyroom.engine.tools.statistics.changing import neighbour
from tallyroom.engine.tools.statistics.growing import same_days
from tallyroom.engine.tools.statistics.series import (
    Timeline,
    grain_of,
    how_to_combine,
    period_name,
    timeline_of,
    within,
)

_MOST_AVERAGES = 30


class Report:
    def __init__(self, subject: Subject, asking: Asking) -> None:
        self._subject, self._asking, self._say = subject, asking, subject.question.say
        self._main = next(iter(subject.measures), None)
        self._measured = {"measure": self._main.name} if self._main else {}
        self._used = [*subject.measures, *filter(None, [subject.dated])]
        self._skipped: list[str] = []
        data = Data.of_query(self._sql(None), asking.catalog, asking.runner, asking.job, subject.question.language)
        self._data = replace(data, today=asking.today)
        self._line = self._timeline()
        self._period = self._closed_period()

    def answer(self) -> Answer:
        """Raises Unsuitable."""
        subject = self._subject
        makers = [self._headline, self._change, self._trend]
        makers += [partial(self._breakdown, option) for option in subject.breakdowns]
        makers += [self._spread, self._outliers, self._outlook]
        made: list[Answer | None] = []
        for make in makers:
            self._asking.job.report("Writing the report", len(made) / len(makers))
            made.append(make())
        parts, leading = tuple(filter(None, made)), [part for part in (made[1], made[-1]) if part]
        return Answer(
            "statistics",
            wording.sentences(self._data, parts[0].text, *map(self._first_sentence, leading)),
            subject.question.text,
            confident=not subject.doubts and parts[0].confident,
            reading=parts[0].reading,
            notes=(*subject.doubts, *self._skipped),
            title=self._title(),
            parts=parts,
        )

    def _timeline(self) -> Timeline | None:
        if not self._subject.dated:
            self._skipped.append(
                self._say(
                    "The data has no dates, so there is no trend or outlook.", "数据没有日期，因此没有趋势和展望。"
                )
            )
            return None
        try:
            return timeline_of(self._data, self._subject.dated.name, self._measured.get("measure"), None)
        except Unsuitable as reason:
            self._skip(self._say("Trend", "趋势"), str(reason))
            return None

    def _closed_period(self) -> tuple[date, date] | None:
        if not self._subject.period:
            return None
        (start, end), line = self._subject.period, self._line
        first, last = (line.start, line.end - DAY) if line else (date(1000, 1, 1), self._asking.today)
        # An open end is closed at a month's edge, so that there is a like period to compare with.
        first, last = start_of("month", first), shift(start_of("month", last), "month", 1)
        span = (start or min(first, shift(end or last, "year", -1)), end or max(last, shift(start or first, "day", 1)))
        if line and not line.point(*span).rows:
            latest = date(line.days[-1].year, 1, 1)
            name = period_name(self._data, latest, shift(latest, "year", 1))
            step = self._say(f" Ask for a report on {name}, say.", f"可以改写{name}的报告。")
            raise Unsuitable(f"{line.no_rows(*span)}{step}")
        return span

    def _sql(self, period: tuple[date, date] | None, *more: Option) -> str:
        subject, conditions = self._subject, list(self._subject.conditions)
        if period and subject.dated and subject.dated.field:
            conditions.append(Condition(subject.dated.field, partial(within, subject.dated.column, *period)))
        return subject.rows.where(conditions).sql([*self._used, *more])

    def _title(self) -> str:
        subject = self._subject
        topic = re.sub(r"\s*[(（][^()（）]*[)）]$", "", subject.topic).replace("_", " ") or subject.topic
        span = self._period or (self._line and (self._line.start, self._line.end))
        when = [period_name(self._data, *span)] if span else []
        which = self._say(", ", "、").join(subject.values)
        scope = self._say(", ", "，").join(filter(None, (which, *when)))
        return self._say(
            f"{topic[0].upper()}{topic[1:]} report" + f": {scope}" * bool(scope),
            f"{topic}报告" + f"（{scope}）" * bool(scope),
        )

    def _query(self, title: str, outputs: list[str], by: Option | None = None) -> Answer:
        """The outputs take the place of the rows' own, so that the query reads as a person would have written it."""
        asking, select = self._asking, parse(self._sql(self._period, *filter(None, [by])))
        assert select
        select = select.select(*outputs, append=False, dialect="duckdb")  # type: ignore[attr-defined]
        sql = written(select) + f" GROUP BY 1 ORDER BY 2 DESC LIMIT {_MOST_AVERAGES}" * bool(by)
        result = asking.runner.run(sql, asking.job)
        answer = present(self._subject.question.text, sql, result, asking.catalog, asking.runner, asking.job)
        doubts = tuple(option.column.doubt for option in self._used if option.column.doubt)
        return replace(answer, title=title, confident=not doubts, notes=(*answer.notes, *doubts))

    def _called(self, title: str, tool: str, sql: str, **arguments: Any) -> Answer | None:
        part = run(Call(tool, arguments, sql, self._subject.question.text, title), self._asking, Tools())
        if part.kind == "declined":
            self._skip(title, part.text)
        return None if part.kind == "declined" else part

    def _over_time(self, title: str, tool: str, *more: Option, **arguments: Any) -> Answer | None:
        """On the rows of every period, since each of these looks at earlier ones."""
        assert self._subject.dated
        sql = self._sql(None, *more)
        return self._called(title, tool, sql, date=self._subject.dated.name, **self._measured, **arguments)

    def _skip(self, title: str, reason: str) -> None:
        self._skipped.append(self._say(f"Left out: “{title}”. {reason}", f"未包含“{title}”：{reason}"))

    def _headline(self) -> Answer:
        measures, data = self._subject.measures, self._data
        outputs = [f"{'avg' if _is_averaged(option) else 'sum'}({_value(option)})" for option in measures]
        names = [self._say("Average ", "平均") * _is_averaged(option) + option.name for option in measures]
        outputs.append("count(*)")
        names.append(self._say("Rows", "行数"))
        if self._main and not _is_averaged(self._main):
            outputs.append(f"round(avg({_value(self._main)}), 2)")
            names.append(self._say(f"Average {self._main.name}", f"平均{self._main.name}"))
        named = [f"{output} AS {quoted(name)}" for output, name in zip(outputs, names, strict=True)]
        part = self._query(self._say("Headline figures", "主要指标"), named)
        count = part.rows[0][len(measures)]
        if not count:
            raise data.unsuitable(
                "No rows meet those conditions, so there is nothing to report. Leave one of them out.",
                "没有符合这些条件的行，无法写报告。请去掉其中一个条件。",
            )
        figures = [
            self._say(
                f"{option.name} {'averaged' if _is_averaged(option) else 'came to'} {with_unit(value, unit)}",
                f"{name}{'为' if _is_averaged(option) else '合计'}{with_unit(value, unit)}",
            )
            for option, name, value, unit in zip(measures, names, part.rows[0], part.units, strict=False)
            if value is not None
        ]
        when, rows = period_name(data, *self._period) if self._period else "", wording.rows(data, count)
        english = f"{wording.series_of(data, figures)}, across {rows}." if figures else f"there are {rows}."
        text = self._say(
            f"In {when}, " * bool(when) + english,
            f"{when}{'，'.join([f'共有{rows}', *figures])}。",
        )
        if self._line and self._period and not self._line.point(*self._period).complete:
            partly = self._say(f"The data covers only part of {when}.", f"{when}的数据不完整。")
            text = wording.sentences(data, text, partly, self._line.extent)
        return replace(part, text=text[0].upper() + text[1:], chart=Chart("figure", 0, tuple(range(len(names)))))

    def _change(self) -> Answer | None:
        line, period = self._line, self._period
        if not line:
            return None
        if not period:
            years = [point for point in line.points("year") if point.complete]
            period = (years[-1].start, years[-1].end) if len(years) > 1 else None
        title, by, spans = self._say("What changed", "变化及原因"), self._subject.breakdowns, {}
        if period:
            before = self._subject.against or _compared_with(*period)
            old, new = line.point(*before), line.point(*period)
            if old.rows and not old.complete:
                name = line.named(old)
                self._skip(title, self._say(f"The data covers only part of {name}.", f"{name}的数据不完整。"))
                return None
            if new.end > line.end and not new.complete:
                # A year so far is set against the same days of the year before, not against all of it.
                before, period = (old.start, same_days(line, new, old).end), (new.start, line.end)
            spans = {"before": period_text(*before), "after": period_text(*period)}
        return self._over_time(title, "explain_change", *by, **spans, **({"by": [o.name for o in by]} if by else {}))

    def _trend(self) -> Answer | None:
        if not self._line:
            return None
        period = self._period
        if period and ((period[1] - period[0]).days < 180 or self._line.recorded_every in ("quarter", "year")):
            # A month or a quarter is seen best at the end of what led up to it.
            earlier = self._line.start if self._line.recorded_every == "year" else shift(period[1], "year", -2)
            period = (min(earlier, period[0]), period[1])
        return self._over_time(
            self._say("Trend", "趋势"), "trend", **({"period": period_text(*period)} if period else {})
        )

    def _breakdown(self, by: Option) -> Answer | None:
        title = self._say(f"By {by.name}", f"按{by.name}")
        if self._main and _is_averaged(self._main):
            part: Answer | None = self._query(title, [_value(by), f"avg({_value(self._main)})"], by)
        else:
            part = self._called(title, "share", self._sql(self._period, by), by=by.name, **self._measured)
        return part if part and len(part.rows) > 1 else None

    def _spread(self) -> Answer | None:
        if self._line or not self._main:
            return None
        return self._called(self._say("Spread", "分布"), "summary", self._sql(self._period), column=self._main.name)

    def _outliers(self) -> Answer | None:
        title = self._say("Unusual rows", "异常值")
        return self._called(title, "outliers", self._sql(self._period), column=self._main.name) if self._main else None

    def _outlook(self) -> Answer | None:
        return self._over_time(self._say("Outlook", "展望"), "forecast") if self._line else None

    def _first_sentence(self, part: Answer) -> str:
        """Looked for past the figure's name, which may have a full stop of its own."""
        name = self._main.name if self._main else ""
        end = re.compile(r"\.(?= |$)|。").search(part.text, part.text.find(name) + len(name))
        return part.text[: end.end()] if end else part.text


def _is_averaged(option: Option) -> bool:
    return how_to_combine(option.column) == "average"


def _value(option: Option) -> str:
    if option.formula:
        return written(option.formula)
    assert option.field
    return written(column_for(option.field))


def _compared_with(start: date, end: date) -> tuple[date, date]:
    """The period just before; but for the first months of a year, the same ones of the year before."""
    is_year_so_far = (start.month, start.day) == (1, 1) and end.year == start.year and not grain_of(start, end)
    return (shift(start, "year", -1), shift(end, "year", -1)) if is_year_so_far else neighbour(start, end, -1)
