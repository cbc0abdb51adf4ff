"""Turns a query and its result into an Answer: the sentence, the reading and the chart, all built by code."""

import json
import traceback
from dataclasses import replace

from sqlglot import exp

from tallyroom.engine.answer import Answer, Citation
from tallyroom.engine.charts import Whole, chart_for
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.sql.explain.counting import Rows, sums_up_everything, with_condition_in_where
from tallyroom.engine.sql.explain.emptiness import why_no_result, why_no_rows
from tallyroom.engine.sql.explain.outputs import POINTS, outputs_of
from tallyroom.engine.sql.explain.reading import Reader
from tallyroom.engine.sql.explain.sentence import Sentence, count_of_rows
from tallyroom.engine.sql.runner import Result, Runner
from tallyroom.engine.sql.syntax import is_aggregate, parse
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job


def present(
    question: str, sql: str, result: Result, catalog: Catalog, runner: Runner, job: Job, *, whole: bool = True
) -> Answer:
    """An answer of kind "table". How sure it is, is left to the caller. `question` is empty for typed SQL.

    With `whole`, the chart of a result that was cut at the cap is made from all its rows, by another query.
    """
    reader = Reader(catalog, language_of(question))
    tree = parse(sql)
    result = _in_steady_order(tree, result) if question else result
    answer = Answer(
        "table",
        count_of_rows(result, reader),
        question,
        reading=reader.reading(tree, sql),
        sql=sql,
        columns=result.columns,
        rows=result.rows,
        truncated=result.truncated,
        units=("",) * len(result.columns),
    )
    try:
        outputs = outputs_of(tree, result, reader, question)
        answer = replace(
            answer,
            text=Sentence(tree, result, outputs, reader).text(),
            units=tuple("" if output.unit == POINTS else output.unit for output in outputs),
            chart=chart_for(
                question,
                result.rows,
                outputs,
                truncated=result.truncated,
                whole=Whole(sql, runner, job) if whole else None,
            ),
        )
        if question:
            # Someone who asked in words should not get "count_star()" for a heading.
            headings = (o.label if o.is_unnamed else name for o, name in zip(outputs, result.columns, strict=True))
            answer = replace(answer, columns=tuple(headings))
        rows = Rows.behind(tree, result, runner, job)
        matching = rows.matching(result, reader) if rows else None
        if rows and matching is not None:
            answer = replace(answer, reading=answer.reading + reader.say("; ", "；") + rows.described(matching, reader))
        if result.rows in (((0,),), ((None,),)) and (filtered := with_condition_in_where(tree)):
            rows = Rows.behind(filtered, result, runner, job)
            matching = rows.matching(result, reader) if rows else None
        if rows and matching == 0 and (not result.rows or _is_total_of_nothing(rows)):
            emptiness = why_no_rows(question, rows, reader)
            return replace(answer, text=emptiness.text, choices=emptiness.choices, chart=None)
        return answer if result.rows else replace(answer, text=why_no_result(tree, reader).text)
    except Cancelled:
        raise
    except Exception:
        # The result is right even where its wording fails, so the answer stands in plainer words.
        return replace(answer, details=traceback.format_exc())


def with_provenance(answer: Answer, catalog: Catalog) -> Answer:
    """Adds what the tables behind an answer bring with them: their age, their pages, and the import's guesses."""
    answer = replace(answer, parts=tuple(with_provenance(part, catalog) for part in answer.parts))
    if answer.parts and not answer.sql:
        ages = sorted({part.as_of for part in answer.parts} - {""})
        return replace(answer, as_of=ages[0] if ages else "")
    tree = parse(answer.sql) if answer.kind in ("table", "statistics") and answer.sql else None
    if not tree:
        return answer
    tables = [*filter(None, (catalog.table(table.name) for table in tree.find_all(exp.Table)))]
    ages = sorted({"live" if table.live else table.as_of for table in tables} - {""})
    pages = (Citation(file, page, "", origin=t.source, heading=t.name) for t in tables for file, page in t.found_in[:3])
    answer = replace(answer, as_of=ages[0] if ages else "", citations=tuple(dict.fromkeys((*answer.citations, *pages))))
    # An answer that rests on a guess, such as day before month, says so and is not sure.
    columns = {name.lower() for name in (*answer.columns, *(column.name for column in tree.find_all(exp.Column)))}
    columns |= {
        c.name.lower() for t in tables for c in t.columns if json.dumps(c.name, ensure_ascii=False) in answer.call
    }
    doubts = [c.doubt for table in tables for c in table.columns if c.doubt and c.name.lower() in columns]
    return replace(answer, notes=tuple(dict.fromkeys((*answer.notes, *doubts))), confident=False) if doubts else answer


def _in_steady_order(tree: exp.Expr | None, result: Result) -> Result:
    """Unsorted groups come in another order each time. Dates and numbers go in their own order, and names by size."""
    if not isinstance(tree, exp.Select) or not tree.args.get("group") or tree.args.get("order") or result.truncated:
        return result
    if tree.is_star or len(tree.expressions) != len(result.columns):
        return result
    figures = [number for number, output in enumerate(tree.expressions) if is_aggregate(output)]
    keys = [number for number in range(len(result.columns)) if number not in figures]
    by_size = bool(figures) and len(keys) == 1 and result.types[keys[0]] == "VARCHAR"
    try:
        rows = sorted(result.rows, key=lambda row: [(row[n] is None, row[n]) for n in keys])
        if by_size:
            rows.sort(key=lambda row: (row[figures[0]] is not None, row[figures[0]]), reverse=True)
    except TypeError:  # values that have no order, such as maps
        return result
    return replace(result, rows=tuple(rows))


def _is_total_of_nothing(rows: Rows) -> bool:
    query = rows.select
    return sums_up_everything(query) or sums_up_everything(query.root())
