"""Several requests in one message. All are written first, and then run in order with no model unless one fails."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial

from tallyroom.engine.answer import Answer
from tallyroom.engine.asking import Asking
from tallyroom.engine.charts import drawn_like
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.present import present
from tallyroom.engine.sql.repair.traps import with_all_who_tie
from tallyroom.engine.sql.syntax import parse_query
from tallyroom.engine.tools.references import narrowed_to
from tallyroom.engine.tools.steps import Step, by_name
from tallyroom.models.errors import ModelError, TallyroomError, UnfitReply
from tallyroom.models.interface import Message
from tallyroom.models.structured import as_json

MOST_STEPS = 8
MOST_REPLANS = 2
_MOST_OBSERVED = 5
_FAILED = ("error", "declined", "clarify")
_ABOUT_A_TIE = re.compile("tie for first place|并列第一")
_LOOKS_BEYOND = "This step compares the earlier result with the rest, so it has to name that result."
_PLANNING = "Split a request about some tables into short questions, to be answered in order. Reply as JSON."
_PLAN = (
    "Which fruit does the largest orchard grow most of?",
    {"steps": ["Find the largest orchard", "Which fruit has the most kilos in that orchard?"]},
)
_REPLANNING = "A step of a plan failed. Write it again as one question that stands alone, using what was found."
_REPLAN = (
    "Found: Find the largest orchard → Long Acre\nFailed: its best fruit",
    {"question": "Which fruit has the most kilos in the orchard Long Acre?"},
)


@dataclass(frozen=True)
class Written:
    """A step as it is stored: its query or call, not yet narrowed to the earlier result."""

    step: Step
    sql: str | None
    call: str


class Plan:
    def __init__(
        self, asking: Asking, write: Callable[[str, Answer | None], Answer], run: Callable[[Answer], Answer]
    ) -> None:
        """`write` may ask the model, and leaves a tool's call unrun, with no text. `run` runs one, with no model."""
        self._asking, self._write, self._run = asking, write, run
        self._replans = 0

    def answer(self, question: str, steps: Sequence[Step]) -> Answer:
        if len(steps) > MOST_STEPS:
            raise TallyroomError(f"The message has {len(steps)} steps; the limit is {MOST_STEPS}. Ask it in parts.")
        parts = [Answer("chat", "", title=step.title) for step in steps]
        drafts: list[Answer] = []
        for step in steps:
            self._show(question, parts, "Planning")
            follows = drafts[step.uses] if step.uses is not None and not step.narrows else None
            if step.uses is not None and step.narrows and step.looks_beyond:
                # It can be written only once the earlier result has a name.
                drafts.append(Answer("error", _LOOKS_BEYOND))
            else:
                drafts.append(_or_failure(partial(self._write, step.question if step.narrows else step.title, follows)))
        return self._carry_out(question, steps, drafts, may_replan=True)

    def again(self, answer: Answer) -> Answer:
        """On the data as it is now, so a later step follows a new result of an earlier one."""
        stored = json.loads(answer.call)["steps"]
        steps = [Step(**each["step"]) for each in stored]
        drafts = [
            replace(part, sql=each["sql"], call=each["call"], text="", kind="table")
            if each["sql"] or each["call"]
            else part
            for each, part in zip(stored, answer.parts, strict=True)
        ]
        return self._carry_out(answer.question, steps, drafts, may_replan=False)

    def _carry_out(self, question: str, steps: Sequence[Step], drafts: list[Answer], *, may_replan: bool) -> Answer:
        parts = [Answer("chat", "", title=step.title) for step in steps]
        written = [Written(step, draft.sql, draft.call) for step, draft in zip(steps, drafts, strict=True)]
        for number, (step, draft) in enumerate(zip(steps, drafts, strict=True)):
            self._show(question, parts, f"Step {number + 1} of {len(steps)}")
            found = parts[step.uses] if step.uses is not None else None
            if found and (found.kind in _FAILED or not found.rows):
                english, chinese = (
                    "Not run, since the step that it builds on found nothing.",
                    "所依赖的步骤没有结果，未执行。",
                )
                part = Answer("declined", chinese if language_of(question) == "zh" else english)
            else:
                part = _or_failure(partial(self._step, step, draft, found))
                # A statistic that finds its data unsuitable has answered, and other words would not change that.
                has_failed = part.kind in _FAILED and not (part.kind == "declined" and part.call)
                if (
                    may_replan
                    and found
                    and has_failed
                    and (again := self._replanned(step, part, found, parts[:number]))
                ):
                    part, written[number] = again, Written(Step(step.title, again.question), again.sql, again.call)
                if found and not found.confident:
                    part = replace(part, confident=False)
            parts[number] = replace(part, title=step.title)
        is_plan = any(step.uses is not None for step in steps)
        call = {"tool": "plan" if is_plan else "several", "steps": [asdict(each) for each in written]}
        return replace(merged(question, parts, final=is_plan), call=json.dumps(call, ensure_ascii=False))

    def _step(self, step: Step, draft: Answer, found: Answer | None) -> Answer:
        if draft.kind in _FAILED:
            return draft
        if not found or not step.narrows:
            return draft if draft.text else self._finish(draft)
        if step.looks_beyond:
            raise TallyroomError(_LOOKS_BEYOND)
        if not draft.sql or draft.code:
            raise TallyroomError("This step reads no table that the earlier result could narrow.")
        sql = narrowed_to(found, draft.sql, step.noun, self._asking)
        parts = tuple(replace(p, sql=narrowed_to(found, p.sql or "", step.noun, self._asking)) for p in draft.parts)
        # What was said of ties before the query was narrowed no longer holds.
        notes = tuple(note for note in draft.notes if not _ABOUT_A_TIE.search(note))
        return self._finish(replace(draft, sql=sql, parts=parts, notes=notes))

    def _finish(self, draft: Answer) -> Answer:
        if draft.call:
            return self._run(draft)
        asking, sql = self._asking, draft.sql or ""
        result = asking.runner.run(sql, asking.job)
        if len(result.rows) == 1 and (tree := parse_query(sql)) and (tied := with_all_who_tie(tree)):
            everyone = asking.runner.run(tied.sql("duckdb"), asking.job)
            sql, result = (tied.sql("duckdb"), everyone) if len(set(map(repr, everyone.rows))) > 1 else (sql, result)
        answer = present(draft.question, sql, result, asking.catalog, asking.runner, asking.job)
        answer = drawn_like(answer, draft, asking.runner, asking.job)
        return replace(
            answer, confident=draft.confident, confidence=draft.confidence, notes=draft.notes, title=draft.title
        )

    def _replanned(self, step: Step, failure: Answer, found: Answer, done: Sequence[Answer]) -> Answer | None:
        """The model is shown a few of the values that were found and why the step failed, and words the step anew.

        Where the step only lacks the name of the one thing that was found, code puts that in first.
        """
        asking, tried = self._asking, [(step.title, failure.text)]
        seen = [f"Found: {part.title} → {_observed(part, asking)}" for part in done if part.rows]
        named = by_name(step, _observed(found, asking)) if step.looks_beyond and len(found.rows) == 1 else None
        while self._replans < MOST_REPLANS:
            self._replans += 1
            asking.job.report("Planning again")
            failures = [f"Failed: {asked} ({why[:200]})" for asked, why in tried]
            text = {"type": "string", "minLength": 2, "maxLength": 300}
            asked, named = (
                named or _fill(asking, _REPLANNING, _REPLAN, "\n".join([*seen, *failures]), "question", text),
                None,
            )
            if not asked:
                return None
            draft = _or_failure(partial(self._write, str(asked), None))
            answer = draft if draft.text else _or_failure(partial(self._finish, draft))
            if answer.rows and any(answer.rows == part.rows for part in done):
                answer = Answer("error", "That is an earlier step again.")
            if answer.kind not in _FAILED:
                note = f"已改问：“{asked}”" if language_of(step.title) == "zh" else f"Asked again as “{asked}”"
                return replace(answer, question=str(asked), notes=(note, *answer.notes), confident=False)
            tried.append((str(asked), answer.text))
        return None

    def _show(self, question: str, parts: Sequence[Answer], stage: str) -> None:
        done = sum(bool(part.text) for part in parts)
        self._asking.job.report(stage, done / len(parts), Answer("statistics", "", question, parts=tuple(parts)))


def requests_by_model(question: str, asking: Asking) -> list[str]:
    """For a message whose own words mark no steps."""
    schema = {"type": "array", "items": {"type": "string", "maxLength": 200}, "minItems": 1, "maxItems": 4}
    asking.job.report("Planning")
    steps = _fill(asking, _PLANNING, _PLAN, question, "steps", schema)
    return [step for step in steps if step.strip()] if isinstance(steps, list) else []


def merged(question: str, parts: Sequence[Answer], *, final: bool = False) -> Answer:
    """With `final`, the last part is the answer and the others lead up to it. Otherwise each is one."""
    failed = next((part for part in parts if part.kind in _FAILED), None)
    last, text = parts[-1], "\n".join(part.text for part in parts)
    if final and failed and last.kind in _FAILED:
        last, text = failed, failed.text
    elif failed and not final:
        last = next((part for part in reversed(parts) if part.kind not in _FAILED), last)
    chances = [part.confidence for part in parts if part.confidence is not None]
    return replace(
        last,
        text=text,
        question=question,
        resolved_question=question,
        confident=all(part.confident for part in parts),
        confidence=min(chances, default=None),
        reading=last.reading if final else "",
        notes=last.notes if final else (),
        choices=(),
        title="",
        code="",
        sql=parts[-1].sql,
        parts=tuple(parts),
        call=json.dumps({"tool": "plan" if final else "several"}),
    )


def _or_failure(work: Callable[[], Answer]) -> Answer:
    """One step's failure leaves the others standing, unless it is the model that has failed."""
    try:
        return work()
    except ModelError:
        raise
    except TallyroomError as error:
        return Answer("error", str(error), details=error.details)


def _observed(part: Answer, asking: Asking) -> str:
    hidden = {column.name for table in asking.catalog.tables for column in table.columns if column.hidden}
    shown = [n for n, name in enumerate(part.columns) if name not in hidden]
    labels = [n for n in shown if isinstance(part.rows[0][n], str)] or shown
    return "; ".join(", ".join(str(row[n])[:60] for n in labels[:2]) for row in part.rows[:_MOST_OBSERVED])


def _fill(asking: Asking, task: str, example: tuple[str, object], asked: str, key: str, schema: object) -> object:
    turns = [Message("user", example[0]), Message("assistant", as_json(example[1])), Message("user", asked)]
    whole = {"type": "object", "properties": {key: schema}, "required": [key]}
    try:
        return asking.model().fill([Message("system", task), *turns], whole, asking.job)[key]
    except UnfitReply:
        return None
