"""Scores a model on questions whose answers are known, so that people can choose one on their own data."""

import json
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from tallyroom.engine.answer import Answer, Row
from tallyroom.engine.workspace import Workspace
from tallyroom.models.errors import ModelError, PromptTooLong, TallyroomError
from tallyroom.models.job import Job

EXTRA_COLUMNS = 2
"""A name shown beside the figure that ranked it is still a right answer."""

_LINE_FORM = 'Each line is JSON with a "question" and either its "sql" or its "rows" (a list of lists).'
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,40})(\.\d+)?(e[-+]?\d{1,3})?")
_MIDNIGHT_OR_T = re.compile(r"(?<=^\d{4}-\d\d-\d\d)(?:[t ]00:00:00$|(t))")


@dataclass(frozen=True)
class Case:
    question: str
    sql: str | None = None
    rows: tuple[Row, ...] | None = None
    ordered: bool = False
    conversation: str | None = None
    """Cases that share one follow on from each other."""
    asked_on: date | None = None


@dataclass(frozen=True)
class Outcome:
    case: Case
    answer: Answer
    right: bool
    seconds: float


@dataclass(frozen=True)
class Score:
    """The shares are percentages."""

    cases: int
    right: float
    confident: float
    right_when_confident: float | None
    median_seconds: float


def read_cases(path: Path) -> list[Case]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise TallyroomError(f"Can't read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise TallyroomError(f"{path} is not UTF-8 text. {_LINE_FORM}") from error
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            cases += [_case(json.loads(line, parse_float=Decimal))] if line.strip() else []
        except (ValueError, TypeError, RecursionError) as error:
            raise TallyroomError(f"Line {number} of {path} could not be read. {_LINE_FORM}", repr(error)) from error
    if not cases:
        raise TallyroomError(f"{path} has no questions. {_LINE_FORM}")
    return cases


def _case(fields: Any) -> Case:
    match fields:
        case {"question": str(question), "rows": list(rows)} if all(isinstance(row, list) for row in rows):
            if len(set(map(len, rows))) > 1:
                raise ValueError("the rows differ in length")
            case = Case(question, rows=tuple(map(tuple, rows)))
        case {"question": str(question), "sql": str(sql)}:
            case = Case(question, sql)
        case _:
            raise ValueError("no question, or no answer")
    conversation, asked_on = fields.get("conversation"), fields.get("asked_on")
    return replace(
        case,
        ordered=bool(fields.get("ordered")),
        conversation=None if conversation is None else str(conversation),
        asked_on=date.fromisoformat(asked_on) if asked_on else None,
    )


def approved_cases(workspace: Workspace) -> list[Case]:
    examples = workspace.knowledge().examples
    if not examples:
        raise TallyroomError("This workspace has no approved answers. Approve some, or give a file of questions.")
    return [Case(each.question, each.sql, asked_on=date.fromisoformat(each.asked_on)) for each in examples]


def evaluate(workspace: Workspace, cases: Sequence[Case], job: Job | None = None) -> Iterator[Outcome]:
    """Ask each question with the glossary but with no saved examples, which would give answers away. Saves nothing."""
    job = job or Job()
    # First, so that a mistake in the last case does not surface an hour into the run.
    expected = [_right_rows(workspace, case, job) for case in cases]
    knowledge = replace(workspace.knowledge(), examples=())
    workspace.prepare(job, knowledge)
    last: dict[str | None, Answer] = {}
    for number, (case, rows) in enumerate(zip(cases, expected, strict=True)):
        job.report("Evaluating", number / len(cases))
        previous = None if case.conversation is None else last.get(case.conversation)
        started = time.perf_counter()
        try:
            answer = workspace.answer_with(knowledge, case.question, previous, job, case.asked_on or date.today())
        except TallyroomError as error:
            # A model that has stopped working says nothing about how good it is.
            if isinstance(error, ModelError) and not isinstance(error, PromptTooLong):
                raise
            answer = Answer("error", str(error), case.question, details=error.details)
        seconds = time.perf_counter() - started
        if answer.kind in ("table", "clarify"):
            last[case.conversation] = answer
        right = answer.kind == "table" and not answer.truncated and same_rows(answer.rows, rows, ordered=case.ordered)
        yield Outcome(case, answer, right, seconds)


def _right_rows(workspace: Workspace, case: Case, job: Job) -> tuple[Row, ...]:
    if case.rows is not None:
        return case.rows
    answer = workspace.sql(case.sql or "", job=job)
    if answer.kind == "error" or answer.truncated:
        raise TallyroomError(f'The SQL given for "{case.question}" can\'t be used. {answer.text}', answer.details)
    return answer.rows


def score(outcomes: Sequence[Outcome]) -> Score:
    def percent(flags: list[bool]) -> float:
        return round(100 * sum(flags) / len(flags), 1)

    when_confident = [outcome.right for outcome in outcomes if outcome.answer.confident]
    return Score(
        len(outcomes),
        percent([outcome.right for outcome in outcomes]),
        percent([outcome.answer.confident for outcome in outcomes]),
        percent(when_confident) if when_confident else None,
        round(statistics.median(outcome.seconds for outcome in outcomes), 2),
    )


def same_rows(got: Sequence[Row], wanted: Sequence[Row], *, ordered: bool = False) -> bool:
    """In any order of columns, and with a few extra ones."""
    if len(got) != len(wanted) or (got and not 0 <= len(got[0]) - len(wanted[0]) <= EXTRA_COLUMNS):
        return False
    ours, theirs = ([tuple(map(_comparable, column)) for column in zip(*rows, strict=True)] for rows in (got, wanted))

    def agree(chosen: list[tuple[str | None, ...]]) -> bool:
        mine, right = zip(*chosen, strict=True), zip(*theirs[: len(chosen)], strict=True)
        return list(mine) == list(right) if ordered else Counter(mine) == Counter(right)

    def extend(chosen: list[tuple[str | None, ...]], left: Counter[tuple[str | None, ...]]) -> bool:
        if len(chosen) == len(theirs):
            return True
        return any(agree([*chosen, c]) and extend([*chosen, c], left - Counter([c])) for c in left)

    return extend([], Counter(ours))


def _comparable(value: Any) -> str | None:
    """3, 3.0 and "3" are one value, and so are a date and its midnight. Fractions agree to ten digits."""
    if value is None:
        return None
    text = str(int(value) if isinstance(value, bool) else value).strip().casefold()
    if not _NUMBER.fullmatch(text):
        return _MIDNIGHT_OR_T.sub(lambda found: " " if found[1] else "", text)
    number = Decimal(text)
    if number != int(number):
        number = Decimal(f"{number:.10g}")
    return str(int(number)) if number == int(number) else f"{number.normalize():f}"
