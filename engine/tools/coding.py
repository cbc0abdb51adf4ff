"""Has the model write Python for what no tool covers, and answers from what the sandbox computes."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any, get_args

from sqlglot import exp

from tallyroom.engine.answer import Answer, Chart, Row
from tallyroom.engine.asking import Asking
from tallyroom.engine.chart import ChartKind
from tallyroom.engine.charts import chart_of_query
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.sql.explain.figures import is_number
from tallyroom.engine.sql.explain.reading import reading_of
from tallyroom.engine.sql.link.focus import focus_on
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.repair.names import resolve_names
from tallyroom.engine.sql.repair.tree import sheet_of, to_sql
from tallyroom.engine.sql.runner import QueryError
from tallyroom.engine.sql.syntax import parse_query
from tallyroom.engine.tools.built_in import BUILT_IN, FUNCTIONS
from tallyroom.engine.tools.data import Data
from tallyroom.engine.tools.formulas import FORMULAS
from tallyroom.engine.tools.prompts import TRIES
from tallyroom.engine.tools.sandbox import CodeError, run_code
from tallyroom.engine.tools.typed_figures import Typed, figures_in
from tallyroom.engine.tools.values import finding_of
from tallyroom.models.errors import TallyroomError
from tallyroom.models.interface import Message

MOST_ROWS = 1_000_000
_MOST_TOKENS = 400
_STATISTICS = [name for name in FUNCTIONS if BUILT_IN[name].supplied.data]
_INSTRUCTIONS = f"""\
Write a short Python program that computes what is asked. Its last line is the result. Never type data or results.
It may import math, statistics, itertools, collections, datetime and random. There is no pandas, numpy or scipy.
column(query) gives the values of a DuckDB query's first column, as a list. sql(query) gives its rows, as dicts.
These need no import: gini(values), skewness(values), kurtosis(values), geometric_mean(values), harmonic_mean(values), \
npv(rate, flows), irr(flows).
chart(query, kind) draws a query's rows. These take a query and column names, and give a dict of figures: \
{", ".join(f"{name}({', '.join(p.name for p in BUILT_IN[name].parameters[:2])})" for name in _STATISTICS)}."""
_EXAMPLES = (
    (
        "harvest(fruit, kilos, picked)\nHarmonic mean of the kilos for pears\n(fruit = 'Pear')",
        """harmonic_mean(column("SELECT kilos FROM harvest WHERE fruit = 'Pear'"))""",
    ),
    (
        "harvest(fruit, kilos, picked)\nWhat is the mean absolute deviation of the kilos?",
        'import statistics\nvalues = column("SELECT kilos FROM harvest")\ncentre = statistics.mean(values)\n'
        "sum(abs(v - centre) for v in values) / len(values)",
    ),
    (
        "harvest(fruit, kilos, picked)\nFor each fruit, the root mean square of the kilos",
        'import math\nsquares = {}\nfor row in sql("SELECT fruit, kilos FROM harvest"):\n'
        '    squares.setdefault(row["fruit"], []).append(row["kilos"] ** 2)\n'
        "{fruit: math.sqrt(sum(s) / len(s)) for fruit, s in squares.items()}",
    ),
)
_FENCED = re.compile(r"```(?:python|py)?\n(.*?)(?:```|\Z)", re.DOTALL)
_ASSIGNED_LAST = re.compile(r"^(\w+) *=(?!=).*\Z", re.MULTILINE)


def answer_by_code(question: str, asking: Asking) -> Answer:
    messages, failure, code = _prompt(question, asking), CodeError(""), ""
    for _ in range(TRIES):
        asking.job.report("Writing code")
        reply = ""
        for piece in asking.model().stream(messages, asking.job, max_tokens=_MOST_TOKENS):
            if (reply := reply + piece).count("```") > 1:
                break  # what follows is the model's account of a result that it has not seen
        written = (fenced[1] if (fenced := _FENCED.search(reply)) else reply).strip()
        written += f"\n{assigned[1]}" if (assigned := _ASSIGNED_LAST.search(written)) else ""
        if written == code:
            break
        try:
            return answer_of_code(code := written, question, asking)
        except CodeError as error:
            failure = error
            advice = "Use only plain Python, column() and sql(). " * ("ModuleNotFoundError" in str(error))
            messages += [_fenced(code), Message("user", f"That failed: {error}\n{advice}Write the program again.")]
    english, chinese = (
        f"The model wrote no code that gives an answer. {failure}",
        f"模型没有写出能得到答案的代码。{failure}",
    )
    return Answer("error", chinese if language_of(question) == "zh" else english, code=code, details=failure.details)


def answer_of_code(code: str, question: str, asking: Asking) -> Answer:
    """Raises CodeError. It is never sure: the figures are computed, but nothing has checked the method."""
    language, typed = language_of(question), Typed(code, question)
    typed.refuse_invented_data()
    reach = _Reach(asking, language, typed.texts)
    asking.job.report("Running the code", None, Answer("statistics", "", question, code=code))
    value, printed = run_code(code, reach.functions | FORMULAS, asking.job)
    if value is None and not printed.strip() and not reach.drawn:
        raise CodeError("The code gave no result. End it with the value that is asked for.")
    finding = finding_of(printed.strip() or None if value is None else value, language)
    if value is None and not printed.strip() and reach.drawn:
        finding = replace(finding, text="见图。" if language == "zh" else "See the chart.")
    shown = {
        n
        for row in finding.rows
        for cell in row
        for n in ([Decimal(str(cell))] if is_number(cell) else figures_in(str(cell)))
    }
    needs_data = bool(reach.queries) or (bool(asking.catalog.tables) and _is_about_data(question, asking))
    typed.refuse_typed_result(shown - reach.labels, reach.functions if needs_data else ())
    chinese = language == "zh"
    notes = ["这段代码由模型编写，请核对它的算法。" if chinese else "The model wrote this code, so check its method."]
    if figures := ", ".join(f"{figure:f}" for figure in typed.unexplained):
        english = f"These figures come from the model, not from your question or data: {figures}."
        notes.append(f"这些数字由模型给出，并非来自问题或数据：{figures}。" if chinese else english)
    read = ("；" if chinese else "; ").join(reading_of(sql, asking.catalog, language) for sql in [*reach.queries][:3])
    reading = (
        f"由代码算出{f'，数据：{read}' * bool(read)}"
        if chinese
        else f"Computed by code{f', from: {read}' * bool(read)}"
    )
    answer = replace(finding, reading=reading, notes=tuple(notes), chart=reach.drawn).as_answer(question)
    return replace(answer, confident=False, code=code, call=json.dumps({"tool": "python"}))


class _Reach:
    """All that the code can touch. Every query goes through the guard."""

    def __init__(self, asking: Asking, language: str, texts: set[str]) -> None:
        """`texts` are the code's strings, which tell by what name it will look for a column."""
        self._asking, self._language, self._texts = asking, language, texts
        self._plain: dict[str, str] = {}
        """The plain names of the columns that were read, by their real ones."""
        self._hidden = {c.name.lower() for table in asking.catalog.tables for c in table.columns if c.hidden}
        self.queries: dict[str, None] = {}
        self.labels: set[Decimal] = set()
        """Figures in the queries' conditions, such as a year, which a result may fairly repeat."""
        self.drawn: Chart | None = None
        functions: dict[str, Callable[..., Any]] = {"sql": self._sql, "column": self._column, "chart": self._chart}
        self.functions: dict[str, Callable[..., Any]] = {
            name: partial(_in_words, function)
            for name, function in (functions | {name: partial(self._statistic, name) for name in _STATISTICS}).items()
        }

    def _checked(self, query: object) -> str:
        tree = parse_query(query) if isinstance(query, str) else None
        if tree and (not tree.find(exp.Table) or tree.find(exp.Values)):
            raise TallyroomError("A query must read one of the tables, and hold no typed-in rows.")
        if tree and any(column.name.lower() in self._hidden for column in tree.find_all(exp.Column)):
            raise TallyroomError("The query names a column that the tables don't have.")
        for where in tree.find_all(exp.Where) if tree else ():
            self.labels |= figures_in(where.sql("duckdb"))
        sql = (tree and self._with_real_names(tree)) or str(query)
        self.queries[sql] = None
        return sql

    def _with_real_names(self, tree: exp.Query) -> str | None:
        """The model is shown plain names, as it is for SQL. None where more than that would have to be mended."""
        found = resolve_names(tree, self._asking.schema(), [], Question("", self._language, ()))
        for sheet in filter(None, map(sheet_of, tree.find_all(exp.Table))):
            self._plain |= {field.column.name: field.alias for field in sheet.fields}
        return None if found.unknown or found.swaps or found.moved else to_sql(tree)

    def _key(self, name: str) -> str:
        plain = self._plain.get(name, name)
        return plain if plain in self._texts and name not in self._texts else name

    def _real(self, argument: object) -> object:
        if isinstance(argument, list):
            return [self._real(each) for each in argument]
        return next((name for name, plain in self._plain.items() if plain == argument), argument)

    def _fetch(self, query: object) -> tuple[list[str], list[Row]]:
        names: list[str] = []
        rows: list[Row] = []
        for batch in self._asking.runner.stream(self._checked(query), self._asking.job):
            shown = [n for n, name in enumerate(batch.columns) if name.lower() not in self._hidden]
            names = [self._key(batch.columns[n]) for n in shown]
            # The sandbox's float and Decimal don't mix, and models write for floats.
            rows += [tuple(float(r[n]) if isinstance(r[n], Decimal) else r[n] for n in shown) for r in batch.rows]
            if len(rows) > MOST_ROWS:
                raise TallyroomError(f"The query gives more than {MOST_ROWS:,} rows. Sum them up in the query.")
        return names, rows

    def _sql(self, query: object) -> list[dict[str, Any]]:
        names, rows = self._fetch(query)
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _column(self, query: object) -> list[Any]:
        return [row[0] for row in self._fetch(query)[1] if row[0] is not None]

    def _chart(self, query: object, kind: Any = None) -> None:
        if kind not in (None, *get_args(ChartKind)):
            raise TallyroomError(f"kind must be one of {', '.join(get_args(ChartKind))}.")
        asking = self._asking
        self.drawn = chart_of_query(self._checked(query), kind, asking.runner, asking.job, language=self._language)

    def _statistic(self, name: str, query: object, *given: object, **named: object) -> dict[str, float]:
        asking, tool = self._asking, BUILT_IN[name]
        data = Data.of_query(self._checked(query), asking.catalog, asking.runner, asking.job, self._language)
        arguments = dict(zip((parameter.name for parameter in tool.parameters), given, strict=False)) | named
        arguments |= {
            p.name: self._real(arguments[p.name]) for p in tool.parameters if p.column and p.name in arguments
        }
        finding = FUNCTIONS[name](replace(data, today=asking.today), **tool.checked(arguments))
        self.drawn = self.drawn or (finding.chart if finding.chart and finding.chart.rows else None)
        return {key: float(figure) for key, figure in finding.figures.items()}


def _in_words(function: Callable[..., Any], *given: object, **named: object) -> Any:
    try:
        return function(*given, **named)
    except QueryError as error:  # DuckDB's later lines suggest other columns, hidden ones among them
        raise ValueError((error.details or str(error)).partition("\n")[0]) from None
    except TallyroomError as error:
        raise ValueError(str(error)) from None


def _is_about_data(question: str, asking: Asking) -> bool:
    linked = asking.link(question)
    return any(match.strength > 0.7 for match in linked.matches.values()) or any(word.proper for word in linked.values)


def _prompt(question: str, asking: Asking) -> list[Message]:
    lines = [question]
    if asking.catalog.tables:
        linked = asking.link(question)
        shown = focus_on(linked, asking.schema()).shown
        tables = [f"{sheet.alias}({', '.join(field.alias for field in fields)})" for sheet, fields in shown.items()]
        cells = [f"{w.cells[0].field.alias} = {w.cells[0].value!r}" for w in linked.values if not w.partial]
        lines = [*tables, question, *([f"({'; '.join(cells)})"] if cells else [])]
    messages = [Message("system", _INSTRUCTIONS)]
    for asked, code in _EXAMPLES:
        messages += [Message("user", asked), _fenced(code)]
    return [*messages, Message("user", "\n".join(lines))]


def _fenced(code: str) -> Message:
    return Message("assistant", f"```python\n{code}\n```")
