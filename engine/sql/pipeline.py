"""A question's path: link, write, repair, run, rank, word."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from sqlglot import exp

from tallyroom.engine.answer import Answer
from tallyroom.engine.knowledge import Example, Knowledge
from tallyroom.engine.sql import follow_up, reuse
from tallyroom.engine.sql.answering import Answerer, Decision
from tallyroom.engine.sql.explain.reading import reading_of
from tallyroom.engine.sql.link.dates import latest_year_with
from tallyroom.engine.sql.link.focus import focus_on, halved
from tallyroom.engine.sql.link.linker import Linker
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.sql.link.schema import Schema, Sheet
from tallyroom.engine.sql.link.values import ValueIndex
from tallyroom.engine.sql.link.words import is_content
from tallyroom.engine.sql.rank.calibration import chance
from tallyroom.engine.sql.rank.candidates import SURE, Candidates
from tallyroom.engine.sql.rank.confidence import (
    DECLINED,
    DOUBTED,
    signs_of_being_right,
    signs_of_lacking,
    stand_in,
    what_is_lacking,
)
from tallyroom.engine.sql.rank.facts import facts_of
from tallyroom.engine.sql.rank.ranker import Judgement
from tallyroom.engine.sql.rank.trials import Trials
from tallyroom.engine.sql.repair.mending import make_runnable, understand
from tallyroom.engine.sql.repair.traps import with_first_row_only
from tallyroom.engine.sql.repair.tree import parse, sheet_of, to_plain_sql, to_sql
from tallyroom.engine.sql.runner import QueryError, Runner
from tallyroom.engine.sql.setting import Setting
from tallyroom.engine.sql.sketch.building import Builder
from tallyroom.engine.sql.sketch.reading import sketch_of
from tallyroom.engine.sql.write.prompt import prompt_for, retry_after, start_of_prompt
from tallyroom.engine.sql.write.replies import missing_in, query_in, search_for
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.models.errors import PromptTooLong
from tallyroom.models.interface import Message, Model, Reply
from tallyroom.models.job import Job

_MOST_EXAMPLES_IN_PROMPT = 2
_LONGEST_CARRIED_QUESTION = 400
_MOST_DECISIONS = 200


class TableAsker:
    """Answers questions about one state of the tables and of what the person has taught."""

    def __init__(
        self, catalog: Catalog, runner: Runner, knowledge: Knowledge, decisions: dict[object, Decision] | None = None
    ) -> None:
        """A question that is in `decisions` is not put to the model again. Empty them when the model changes."""
        self._decisions = decisions
        self._catalog, self._runner, self._knowledge = catalog, runner, knowledge
        self.schema = Schema(catalog, knowledge)
        self._linker: Linker | None = None
        self._examples: list[tuple[Question, Example]] = []

    def prepare(self, job: Job) -> Linker:
        """Index the cells. The first question does this if nothing has."""
        if not self._linker:
            linker = Linker(self.schema, ValueIndex.read(self.schema, self._runner, job), self._knowledge.terms)
            self._examples = [
                (linker.link(example.question, date.fromisoformat(example.asked_on)), example)
                for example in reversed(self._knowledge.examples)
            ]
            self._linker = linker
        return self._linker

    def read_ahead(self, model: Model, job: Job) -> None:
        """Have the model read its examples and the tables now. Of a large schema, a question picks its own part."""
        focus = focus_on(Question("", "en", ()), self.schema)
        start = start_of_prompt(focus, self.schema)
        is_whole = len(focus.shown) == len(self.schema.sheets) and not focus.left_out_columns
        model.read_ahead(start if is_whole else [*start[:-1], Message("user", "CREATE TABLE")], job)

    @property
    def values(self) -> ValueIndex | None:
        """None until the cells have been indexed."""
        return self._linker.values if self._linker else None

    def link(self, text: str, today: date, job: Job) -> Question:
        return self._setting(text, today, self.prepare(job)).question

    def answer(
        self, question: str, model: Model, job: Job, *, previous: Answer | None = None, today: date | None = None
    ) -> Answer:
        today = today or date.today()
        linker = self.prepare(job)
        job.report("Finding what the question refers to")
        setting = self._setting(question, today, linker)
        if saved := self._from_saved_example(setting, job):
            return saved
        if (
            previous
            and previous.sql
            and (reuse.is_elliptical(setting.question) or follow_up.continues(setting.question))
        ):
            return self._follow_up(question, previous, previous.sql, today, model, job)
        return self._ask_model(setting, model, job)

    def _setting(
        self, text: str, today: date, linker: Linker, earlier: Question | None = None, keep: Sequence[Sheet] = ()
    ) -> Setting:
        periods = [word.period for word in earlier.periods if word.period] if earlier else []
        year = periods[0].start.year if periods else None
        question = linker.link(text, today, default_year=year)
        focus = focus_on(question, self.schema, keep)
        if year is None:
            year = latest_year_with(question, focus.shown)
        if year is not None or len(focus.shown) < len(self.schema.sheets):
            question = linker.link(text, today, within=focus.shown, default_year=year)
        if earlier:
            question = replace(question, implied=replace(earlier, implied=question.implied))
        return Setting(question, focus, self.schema, linker.values)

    def _from_saved_example(self, setting: Setting, job: Job) -> Answer | None:
        wording = reuse.wording_of(setting.question)
        alike = [pair for pair in self._examples if reuse.wording_of(pair[0]) == wording]
        for asked, example in sorted(alike, key=lambda pair: pair[0].text != setting.question.text):
            sql = example.sql
            if [word.text for word in asked.words] != [word.text for word in setting.question.words]:
                understood = understand(sql, setting)
                if not understood or not reuse.refill(understood[0], asked, setting):
                    continue
                sql = to_sql(understood[0])
            try:
                return self._answerer(setting, job).from_example(sql, example)
            except QueryError:
                continue  # the tables have changed since it was saved
        return None

    def _follow_up(self, text: str, previous: Answer, sql: str, today: date, model: Model, job: Job) -> Answer:
        linker = self.prepare(job)
        earlier = linker.link(previous.resolved_question or previous.question, today)
        tables = (parse(sql) or exp.Select()).find_all(exp.Table)
        keep = list(filter(None, (self.schema.find(table.name) for table in tables)))
        setting = self._setting(text, today, linker, earlier, keep)
        understood = understand(sql, setting)
        if not understood or understood[1].unknown:  # its tables are gone
            return self._ask_model(self._setting(text, today, linker), model, job)
        tree = understood[0]
        if reuse.is_elliptical(setting.question) and (whole := reuse.narrow(narrowed := tree.copy(), earlier, setting)):
            try:
                return self._answerer(setting, job).following(make_runnable(narrowed, setting)[0], previous, whole)
            except QueryError:
                pass  # the model may find a way
        answer = self._ask_model(setting, model, job, (earlier.text, with_first_row_only(tree)))
        if answer.confidence is not None and previous.confidence is not None:
            # It builds on the answer before, so it is wrong if that one was.
            confidence = min(answer.confidence, previous.confidence)
            answer = replace(answer, confidence=confidence, confident=answer.confident and previous.confident)
        carried = earlier.text[-_LONGEST_CARRIED_QUESTION:]
        return replace(
            answer, resolved_question=f"{carried}{'' if carried[-1:] in '.?!。？！' else '.'} {text}".strip()
        )

    def _ask_model(
        self, setting: Setting, model: Model, job: Job, before: tuple[str, exp.Query] | None = None
    ) -> Answer:
        question, answerer = setting.question, self._answerer(setting, job)
        turns = [*self._similar_examples(setting), *([(before[0], to_plain_sql(before[1]))] if before else [])]
        # The words hold the dates that "last month" stands for, and the schema is new after any change or lesson.
        shown = (*setting.focus.shown, setting.focus.left_out_columns)
        key = (self.schema, shown, question.text, *question.with_implied(), *turns)
        decisions = {} if self._decisions is None else self._decisions
        if key in decisions:
            return answerer.decided(decisions[key])
        try:
            prompt = prompt_for(question, setting.focus, self.schema, turns)
            search = replace(search_for(setting.focus), on_first=partial(self._show_first, setting, job))
            replies = model.replies(prompt, search, job)
        except PromptTooLong:
            if not (narrower := halved(setting.focus, question)):
                raise
            return self._ask_model(replace(setting, focus=narrower), model, job, before)
        job.report("Checking")
        if before:
            setting = replace(setting, earlier=sketch_of(before[1], self.schema, question)[0])
        earlier = facts_of(setting.earlier, Builder(self.schema, question)) if setting.earlier else ()
        judgement = Judgement(question, setting.focus, self.schema, earlier)
        follow_up.heed_plain_words(judgement, question)
        answer = self._choose(setting, judgement, replies, answerer, job, retry=(model, prompt))
        if answerer.decision:
            decisions[key] = answerer.decision.without_rows()
            if len(decisions) > _MOST_DECISIONS:
                del decisions[next(iter(decisions))]
        return answer

    def _show_first(self, setting: Setting, job: Job, reply: Reply) -> None:
        """The reading of the model's first query, while the search goes on. It has no figure: nothing has run."""
        sql = query_in(reply.text)
        if sql and (understood := understand(sql, setting)) and not understood[1].unknown:
            question = setting.question
            reading = reading_of(to_sql(understood[0]), self._catalog, question.language)
            job.report("Checking", None, Answer("table", "", question.text, reading=reading))

    def _choose(
        self,
        setting: Setting,
        judgement: Judgement,
        replies: list[Reply],
        answerer: Answerer,
        job: Job,
        retry: tuple[Model, list[Message]] | None,
    ) -> Answer:
        question = setting.question
        candidates = Candidates(replies, setting, judgement)
        trials = Trials(setting, candidates.builder, self._runner, job)
        first = candidates.written[0] if candidates.written else None
        is_unsure = all(reply.logprob < SURE for reply in replies)
        if is_unsure or (first and first.sketch and follow_up.loses_the_rows(first.facts, judgement, question)):
            ranked = trials.run_best(candidates.with_neighbours())
        else:
            ranked = trials.run_best(candidates.versions_of(first)) if first and first.logprob >= SURE else []
        lacking = chance("lacking", signs_of_lacking(question, judgement, replies, candidates, ranked))
        seems_lacking = lacking > DECLINED and bool(question.unplaced)
        says_missing = not is_unsure and missing_in(replies[0].text) is not None
        if says_missing or (seems_lacking and (is_unsure or not (ranked or trials.refusal))):
            return answerer.declined(what_is_lacking(question, judgement, replies))
        if ranked:
            confidence = chance("right", signs_of_being_right(ranked[0], question, judgement))
            doubted = (
                what_is_lacking(question, judgement, replies)
                if lacking > DOUBTED or stand_in(ranked[0], question)
                else []
            )
            return answerer.chosen(ranked, confidence, doubted, candidates, trials, judgement)
        if trials.refusal:
            return answerer.failed(trials.refusal)
        if retry and trials.failures:
            sql, error = trials.failures[0]
            again = retry[0].replies(
                retry_after(retry[1], first.written if first else sql, error.details), search_for(setting.focus), job
            )
            return self._choose(setting, judgement, again, answerer, job, retry=None)
        return answerer.failed(trials.failures[0][1] if trials.failures else None)

    def _similar_examples(self, setting: Setting) -> list[tuple[str, str]]:
        def topics(question: Question) -> set[str]:
            return {word for word in reuse.wording_of(question) if is_content(word) and word[0] != "<"}

        ours = topics(setting.question)
        overlaps = [(len(ours & topics(q)) / max(len(ours | topics(q)), 1), example) for q, example in self._examples]
        turns: list[tuple[str, str]] = []
        for overlap, example in sorted(overlaps, key=lambda pair: -pair[0])[:_MOST_EXAMPLES_IN_PROMPT]:
            understood = understand(example.sql, setting) if overlap >= 0.4 else None
            if not understood or understood[1].unknown:
                continue
            if all(sheet_of(table) in (None, *setting.focus.shown) for table in understood[0].find_all(exp.Table)):
                turns.insert(0, (example.question, to_plain_sql(understood[0])))
        return turns

    def _answerer(self, setting: Setting, job: Job) -> Answerer:
        return Answerer(setting, self._catalog, self._runner, job)
