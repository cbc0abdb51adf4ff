"""`tallyroom sql`: every row of one query, however many there are."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain

from tallyroom.desktop.cli.opening import opened
from tallyroom.desktop.cli.output import (
    TextTable,
    answer_fields,
    print_answer,
    print_evidence,
    rows_json,
    to_json,
    warn,
)
from tallyroom.engine.answer import Answer, Row
from tallyroom.engine.sql.runner import ROW_LIMIT, QueryError, Result


def run(options: argparse.Namespace) -> int:
    if options.out:
        return _save(options)
    with opened(options) as workspace, closing(workspace.stream(options.query)) as batches:
        try:
            start = _first_rows(batches)
        except QueryError as error:
            answer = Answer("error", str(error), sql=options.query, details=error.details)
            print_answer(answer, options)
            return 1
        answer = workspace.present(options.query, start)
        if start.truncated:
            answer = _print_streamed(answer, chain([start.rows], (batch.rows for batch in batches)), options)
        else:
            print_answer(answer, options)
    return int(answer.kind == "error")


def _save(options: argparse.Namespace) -> int:
    from tallyroom.desktop.cli.export import check_out, save_out

    check_out(options)
    with opened(options) as workspace:
        answer = workspace.sql(options.query)
        if answer.kind == "error":
            print_answer(answer, options)
        else:
            save_out(workspace, [answer], options)
    return int(answer.kind == "error")


def _first_rows(batches: Iterator[Result]) -> Result:
    """The whole result if it is small. Otherwise its start, marked as truncated."""
    result = next(batches)
    for batch in batches:
        result = replace(result, rows=result.rows + batch.rows)
        if len(result.rows) > ROW_LIMIT:
            return replace(result, truncated=True)
    return result


def _print_streamed(answer: Answer, batches: Iterator[tuple[Row, ...]], options: argparse.Namespace) -> Answer:
    """The rows come first, so that what follows them can still say that the query failed on the way."""
    table = None if options.json else TextTable(answer.columns, answer.rows)
    if not table:
        sys.stdout.write(f'{{"columns": {to_json(answer.columns)}, "rows": [')
    count = 0
    try:
        for rows in filter(None, batches):
            if table:
                table.print(rows)
            else:
                sys.stdout.write((", " if count else "") + rows_json(rows))
            count += len(rows)
        answer = replace(answer, text=f"There are {count:,} rows.", truncated=False, chart=None)
    except QueryError as error:
        text = f"{error} The {count:,} rows before that are not the whole result."
        answer = Answer("error", text, sql=answer.sql, truncated=True, details=error.details)
        warn(f"Error: {text}")
    if not table:
        rest = {key: value for key, value in answer_fields(answer).items() if key not in ("columns", "rows")}
        print(f"], {to_json(rest)[1:]}")
    elif answer.kind != "error":
        print(f"\n{answer.text}")
        print_evidence(answer, with_sql=False)
    return answer
