"""What a tool takes and gives: a table by reference, the kinds of its arguments, and a finding."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Literal

from tallyroom.engine.answer import Answer, Chart, Row
from tallyroom.engine.language.periods import find_periods
from tallyroom.engine.sql.explain.outputs import POINTS, outputs_of, unit_of
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.sql.syntax import parse
from tallyroom.engine.tables.catalog import Catalog, Column, Role, Table
from tallyroom.engine.tables.quoting import listed, quoted, shown
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job

ColumnKind = Literal["number", "date", "category", "any"]

# A statistic reads every row, on a table or a server of any size, and Stop ends it at any time.
_SECONDS = 600.0


class BadArgument(TallyroomError):
    """An argument names no column, or one of the wrong kind. The message names those that would do."""


class Unsuitable(TallyroomError):
    """The arguments are sound, but the data is too little or of the wrong shape. The message is the answer."""


@dataclass(frozen=True)
class ColumnOf:
    """Marks an argument as the name of one of the data's columns."""

    kind: ColumnKind

    def accepts(self, column: Column) -> bool:
        if self.kind == "number":
            return column.is_number and column.role != "identifier"
        if self.kind == "date":
            return column.is_date or (column.is_number and column.role == "date")
        if self.kind == "category":
            return not column.is_date and not (column.role == "measure" and column.distinct > 50)
        return True


@dataclass(frozen=True)
class PeriodOf:
    """Marks an argument as a period: "2025-03-01/2025-04-01", which ends before its second day, or "March 2025"."""


NumberColumn = Annotated[str, ColumnOf("number")]
DateColumn = Annotated[str, ColumnOf("date")]
"""Dates, or years as whole numbers."""
CategoryColumn = Annotated[str, ColumnOf("category")]
AnyColumn = Annotated[str, ColumnOf("any")]
PeriodText = Annotated[str, PeriodOf()]


def period_text(start: date, end: date) -> str:
    """A period as an argument. `end` is the day after the last one."""
    return f"{start}/{end}"


@dataclass(frozen=True)
class Data:
    """The rows of a query, which stay in the database until a tool asks for a figure."""

    sql: str
    columns: tuple[Column, ...]
    runner: Runner
    job: Job
    language: str = "en"
    """The language in which findings and errors are worded."""
    today: date = field(default_factory=date.today)

    @classmethod
    def of_table(cls, table: Table, runner: Runner, job: Job, language: str = "en") -> "Data":
        return cls.of_query(f"SELECT * FROM {quoted(table.name)}", Catalog((table,)), runner, job, language)

    @classmethod
    def of_query(cls, sql: str, catalog: Catalog, runner: Runner, job: Job, language: str = "en") -> "Data":
        """Binds the query without running it. A stored column keeps its profile, and a computed one its unit."""
        sql = sql.strip().rstrip(";")
        result, tree, reader = runner.check(sql, job), parse(sql), Reader(catalog, language)
        # Beside a `*`, outputs are found by name and not by position.
        aliased = {output.alias: output for output in getattr(tree, "selects", ()) if output.alias}
        columns = []
        for name, type_, output in zip(result.columns, result.types, outputs_of(tree, result, reader, ""), strict=True):
            unit = output.unit
            if (formula := output.formula or aliased.get(name)) is not None:
                stored, unit = reader.names.column(formula), unit_of(formula, reader.names) * output.is_measure
            else:
                origin = reader.names.supplier(tree, name) if tree else None
                stored = origin.column if origin else None
            role: Role = "date" if output.is_time else "measure" if output.is_measure else "category"
            if stored and not output.is_time:
                role = stored.role
            unit = "" if unit == POINTS else unit
            columns.append(replace(stored or Column(name, type_), name=name, type=type_, role=role, unit=unit))
        return cls(sql, tuple(columns), runner, job, language)

    @property
    def source(self) -> str:
        """For the FROM of a query. The line break ends any comment that closes the SQL."""
        return f"({self.sql}\n) AS given"

    def where(self, condition: str) -> "Data":
        return replace(self, sql=f"SELECT * FROM {self.source} WHERE {condition}")

    def select(self, outputs: str, rest: str = "") -> list[Row]:
        return self.rows(f"SELECT {outputs} FROM {self.source} {rest}")

    def columns_of(self, kind: ColumnKind) -> list[Column]:
        return [column for column in self.columns if not column.hidden and ColumnOf(kind).accepts(column)]

    def column(self, name: str, kind: ColumnKind = "any") -> Column:
        """Raises BadArgument."""
        found = next((column for column in self.columns if column.name.lower() == name.lower()), None)
        if found and ColumnOf(kind).accepts(found):
            return found
        english, chinese = {
            "number": ("a column of quantities", "数值列"),
            "date": ("a column of dates", "日期列"),
            "category": ("a column of categories", "分类列"),
            "any": ("a column", "列"),
        }[kind]
        fault = self.say(f"{shown(name)} is not {english}.", f"“{name}”不是{chinese}。")
        if not found:
            fault = self.say(f"There is no column {shown(name)}.", f"没有名为“{name}”的列。")
        names = [column.name for column in self.columns_of(kind)]
        if not names:
            raise BadArgument(fault + self.say(f" This needs {english}, and there is none.", f"数据中没有{chinese}。"))
        raise BadArgument(fault + self.say(f" Choose among {listed(names, 12)}.", f"可选：{'、'.join(names[:12])}。"))

    def period(self, text: str) -> tuple[date, date]:
        """The first day, and the day after the last. Raises BadArgument."""
        try:
            start, end = map(date.fromisoformat, text.split("/"))
        except ValueError:
            found = find_periods(text, self.today)
            start, end = (found[0].start, found[0].end) if len(found) == 1 else (self.today, self.today)
        if start >= end:
            raise BadArgument(
                self.say(
                    f'{shown(text)} is not a period. Give one such as "March 2025" or "last year".',
                    f"“{text}”不是一个时间段。请给出“2025年3月”或“去年”这样的时间段。",
                )
            )
        return start, end

    def batches(self, sql: str) -> Iterator[tuple[Row, ...]]:
        """Every row of a query, with no cap, a few thousand at a time."""
        return (batch.rows for batch in self.runner.stream(sql, self.job, seconds=_SECONDS) if batch.rows)

    def rows(self, sql: str) -> list[Row]:
        """Every row of a query that is known to give few."""
        return [row for batch in self.batches(sql) for row in batch]

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    def unsuitable(self, english: str, chinese: str) -> Unsuitable:
        return Unsuitable(self.say(english, chinese))


@dataclass(frozen=True)
class Finding:
    text: str
    """What was found, in plain words."""
    reading: str = ""
    """What was computed, and on how many rows."""
    notes: tuple[str, ...] = ()
    """What was left out, and what the figures don't show."""
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    units: tuple[str, ...] = ()
    chart: Chart | None = None
    figures: dict[str, float] = field(default_factory=dict)
    """The main figures unrounded, under English names, for code that builds on them."""
    truncated: bool = False
    """`rows` lists only some of what was found. The figures still rest on every row."""
    sure: bool = True

    def resting_on(self, *columns: Column | None) -> "Finding":
        """A finding that rests on a guess of the import, such as day before month, says so and is not sure."""
        doubts = [column.doubt for column in columns if column and column.doubt]
        notes = tuple(dict.fromkeys(filter(None, (*self.notes, *doubts))))
        return replace(self, notes=notes, sure=self.sure and not doubts)

    def as_answer(self, question: str = "") -> Answer:
        return Answer(
            "statistics",
            self.text,
            question,
            confident=self.sure,
            reading=self.reading,
            notes=self.notes,
            columns=self.columns,
            rows=self.rows,
            truncated=self.truncated,
            chart=self.chart,
            details="\n".join(f"{name} = {value!r}" for name, value in self.figures.items()),
            units=self.units or ("",) * len(self.columns),
        )
