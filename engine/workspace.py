"""The public API: a folder of sources, conversations and what has been taught, and the questions asked of it."""

import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import date
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from tallyroom.engine.answer import Answer, Choice, Route
from tallyroom.engine.askers import Askers, Scope, within
from tallyroom.engine.asking import Asking
from tallyroom.engine.holdings import Holdings
from tallyroom.engine.knowledge import Example, Knowledge
from tallyroom.engine.language.detect import language_of
from tallyroom.engine.sql.runner import Result
from tallyroom.engine.store.folder import WorkspaceError, WorkspaceInUse, default_folder
from tallyroom.engine.store.records import Conversation
from tallyroom.engine.tables.catalog import LIBRARY
from tallyroom.models.errors import Cancelled, TallyroomError
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.exploring.filters import Filter
    from tallyroom.engine.reports.dashboards import Dashboards
    from tallyroom.engine.sql.explain.reading import Reader
    from tallyroom.engine.sql.pipeline import TableAsker

__all__ = ["Conversation", "Workspace", "WorkspaceError", "WorkspaceInUse", "default_folder"]

LONGEST_QUESTION = 2000


class Workspace(Holdings):
    """Opens or creates the workspace in `folder`. With no folder it is temporary, and `close` deletes it.

    A call that returns an Answer reports a failure as one of kind "error"; other calls raise TallyroomError.
    Any call that takes a Job raises Cancelled once the job is stopped, and saves nothing. Any thread may call.
    Modules are imported at first use, which keeps the `tables` and `sql` commands quick.
    """

    @property
    def dashboards(self) -> "Dashboards":
        from tallyroom.engine.reports.dashboards import Dashboards

        def again(answer: Answer, job: Job) -> Answer:
            return self.rerun(replace(answer, id=None), job)

        return self._part(
            "dashboards", lambda: Dashboards(self._records, again, lambda a: self._origins().of_answer(a))
        )

    # Questions and queries

    def ask(
        self,
        question: str,
        conversation: Conversation | int | None = None,
        job: Job | None = None,
        *,
        today: date | None = None,
        route: Route | None = None,
        scope: Iterable[str] | None = None,
    ) -> Answer:
        """In a conversation the question may follow on, and its answer is saved. Otherwise it stands alone.

        `route` overrules the choice of how to answer, and `scope` names the only sources to use.
        """
        return self._ask(question, conversation, job or Job(), today or date.today(), route, self._scope(scope))

    def reroute(
        self, answer: Answer, route: Route, job: Job | None = None, *, scope: Iterable[str] | None = None
    ) -> Answer:
        """Answer the same question another way. The new answer is added to the same conversation."""
        conversation = self._records.conversation_of(answer)
        return self._ask(
            answer.question, conversation, job or Job(), date.today(), route, self._scope(scope), answer.id
        )

    def sql(self, sql: str, conversation: Conversation | int | None = None, job: Job | None = None) -> Answer:
        """Run a query of one's own. It needs no model."""
        return self._run(_asked("", sql), conversation, job)

    def run(self, sql: str, job: Job | None = None) -> Result:
        """The bare rows of a query, up to the cap. Nothing is worded or saved."""
        self._catalog()
        return self._runner.run(sql, job or Job())

    def check(self, sql: str, job: Job | None = None) -> Result:
        """The columns and types of a query, which is not run."""
        self._catalog()
        return self._runner.check(sql, job)

    def stream(self, sql: str, job: Job | None = None) -> Generator[Result, None, None]:
        """Every row of a query, in batches, with no cap. There is always a first batch, which names the columns."""
        self._catalog()
        return self._runner.stream(sql, job or Job())

    def present(self, sql: str, result: Result, job: Job | None = None) -> Answer:
        """The answer for rows that came from `stream`. The query is not run again."""
        return self._run(_asked("", sql), None, job, result)

    def suggestions(self, table: str, job: Job | None = None, *, language: str = "en") -> tuple[Choice, ...]:
        """A few questions that work on this table, each with its query, for `choose`."""
        from tallyroom.engine.exploring.suggestions import suggestions_for

        found = self._catalog().table(table)
        return suggestions_for(found, language, self._runner, job or Job()) if found else ()

    def completions(self, prefix: str) -> tuple[str, ...]:
        """Names and values that begin so. Rare values are among them once `prepare` or a question has read them."""
        from tallyroom.engine.exploring.completions import Completions

        asker = self._asker(self.knowledge())
        kept = self._parts.get("completions")
        if not kept or kept[:2] != (asker, asker.values):
            texts = asker.values.texts() if asker.values else ()
            made = Completions(self.sources.catalog(), self.knowledge(), texts)
            kept = self._parts["completions"] = (asker, asker.values, made)
        return tuple(kept[2].beginning_with(prefix))

    # From an answer to another, with no model

    def choose(
        self, answer: Answer, choice: Choice, job: Job | None = None, *, conversation: Conversation | int | None = None
    ) -> Answer:
        """Run one of the answer's other readings. The new answer is added to the same conversation, or to this one."""
        if choice.question:
            answer = replace(answer, question=choice.question, resolved_question=choice.question)
        asked = replace(answer, sql=choice.sql, call="", asked_on=answer.asked_on or date.today().isoformat())
        return self._run(asked, conversation or self._records.conversation_of(answer), job)

    def approve(self, answer: Answer) -> Example:
        """Keep the answer's query for this question, and for those that differ only in a value or a period."""
        question = answer.resolved_question or answer.question
        if answer.kind != "table" or not answer.sql or not question or answer.call or answer.change:
            raise WorkspaceError("Only an answer that has a question, a query and a result can be approved.")
        return self.save_example(Example(question, answer.sql, answer.asked_on or date.today().isoformat()))

    def correct(self, answer: Answer, sql: str, job: Job | None = None) -> Answer:
        """Answer the same question with this query instead and, if it runs, approve that."""
        corrected = self._run(replace(answer, sql=sql), self._records.conversation_of(answer), job)
        if corrected.kind == "table" and corrected.question:
            self.approve(corrected)
        return corrected

    def rerun(self, answer: Answer, job: Job | None = None, *, today: date | None = None) -> Answer:
        """The same computation on current data, with "last month" and the like counted from today."""
        from tallyroom.engine.exploring.renewal import renewed

        today = today or date.today()

        def again() -> Answer:
            with self._asking(job or Job(), today) as asking:
                return renewed(answer, asking, lambda: self.tools)

        return self._reply(replace(answer, asked_on=today.isoformat()), self._records.conversation_of(answer), again)

    def filters(self, answer: Answer) -> "tuple[Filter, ...]":
        """The conditions in the answer's reading. It runs no query."""
        from tallyroom.engine.exploring.filters import filters_of

        is_editable = answer.sql and answer.kind in ("table", "statistics") and not (answer.parts or answer.change)
        return filters_of(answer.sql, self._reader(answer)) if answer.sql and is_editable else ()

    def change_filter(self, answer: Answer, filter: "Filter", value: str | None, job: Job | None = None) -> Answer:
        """Give one of `filters` another value, or with None remove it. The new answer joins the conversation."""
        from tallyroom.engine.exploring.filters import with_filter_changed

        try:
            changed = with_filter_changed(answer, filter, value, self._reader(answer), date.today())
        except TallyroomError as error:
            return Answer("error", str(error), answer.question)
        return self.rerun(changed, job)

    def rows_behind(self, answer: Answer, row: int | None = None, job: Job | None = None) -> Answer:
        """The rows that one row of the answer, or all of it, was computed from. It is not saved."""
        from tallyroom.engine.exploring.behind import query_behind

        def behind() -> Answer:
            chosen = None if row is None or answer.call else answer.rows[row]
            sql = query_behind(answer.sql or "", answer.rows, chosen, self._reader(answer))
            return replace(self._presented(answer.question, sql, job or Job()), chart=None)

        return self._reply(_asked(answer.question), None, behind)

    def redraw(self, answer: Answer, form: str, job: Job | None = None) -> Answer:
        """The answer with another kind of chart. It takes the saved one's place."""
        from tallyroom.engine.charts import redrawn

        self._catalog()
        drawn = redrawn(answer, form, self._runner, job or Job())
        if drawn.id is not None:
            self._records.replace_answer(drawn)
        return drawn

    def apply_change(self, answer: Answer, job: Job | None = None) -> Answer:
        """Make the change to the data that the answer proposes. `changes` can undo it."""
        conversation = self._records.conversation_of(answer)
        return self._reply(_asked(answer.question), conversation, lambda: self.changes.apply(answer, job or Job()))

    # The model

    def needs_model(self, question: str) -> bool:
        """False for a definition, a sum, a question about the workspace itself, or any while there is no data."""
        from tallyroom.engine.routing.dispatch import needs_model

        return len(question.strip()) <= LONGEST_QUESTION and needs_model(question, self)

    def prepare(self, job: Job | None = None, knowledge: Knowledge | None = None) -> None:
        """Load the model and index the tables now, so that the first question does not wait for that."""
        job = job or Job()
        with self._model.turn(job) as model:
            model.load(job)
            self._asker(knowledge or self.knowledge()).prepare(job)
        import_module("tallyroom.engine.routing.dispatch")
        if any(table.source != LIBRARY for table in self.tables()):
            import_module("tallyroom.engine.charting.asking")
            import_module("tallyroom.engine.sql.rank.ranker").load_ranker()

    def read_ahead(self, job: Job | None = None) -> None:
        """Have the model read the tables' names while the person types. Stop it to ask: what was read is kept."""
        job = job or Job()
        with self._model.turn(job) as model:
            if documents := self.sources.documents():
                from tallyroom.engine.documents.prompts import answering_prompt

                model.read_ahead(answering_prompt("", (), language_of(documents[0].title)), job)
            if any(table.source != LIBRARY for table in self.tables()):
                self._asker(self.knowledge()).read_ahead(model, job)

    def answer_with(
        self, knowledge: Knowledge, question: str, previous: Answer | None, job: Job, today: date, scope: Scope = None
    ) -> Answer:
        """Answer from the tables as if `knowledge` were all that had been taught. Nothing is learnt or saved."""
        from tallyroom.engine.charting.asking import with_chart_as_asked

        catalog, asker = self._catalog(), self._asker(knowledge, scope)
        if not within(catalog, scope).tables:
            raise WorkspaceError("There is no data to ask about yet. Add a spreadsheet, a database or documents first.")
        with self._model.turn(job) as model:
            ask = partial(asker.answer, model=model, job=job, previous=previous, today=today)
            return with_chart_as_asked(question, ask, previous, catalog, self._runner, job)

    def _ask(
        self,
        question: str,
        conversation: Conversation | int | None,
        job: Job,
        today: date,
        route: Route | None,
        scope: Scope,
        before: int | None = None,
    ) -> Answer:
        from tallyroom.engine.routing.dispatch import Dispatch

        # Text that is not valid Unicode can be neither stored nor given to a model.
        question = question.encode(errors="replace").decode().strip()

        def work() -> Answer:
            job.check()
            if not question:
                raise WorkspaceError("The question is empty.")
            if len(question) > LONGEST_QUESTION:
                raise WorkspaceError(
                    f"The question has {len(question):,} characters; the limit is {LONGEST_QUESTION:,}."
                )
            previous = (
                None if conversation is None else self._records.answer_to_follow(self._id_of(conversation), before)
            )
            with self._asking(job, today, previous, scope) as asking:
                return Dispatch(self, asking).answer(question, route)

        with self._leaving_no_trace(), self._model.witnessing() as prompts:
            asked = replace(_asked(question[:LONGEST_QUESTION]), asked_on=today.isoformat())
            return self._reply(asked, conversation, work, prompts)

    @contextmanager
    def _asking(self, job: Job, today: date, previous: Answer | None = None, scope: Scope = None) -> Iterator[Asking]:
        with ExitStack() as held:
            if self.sources.documents():
                held.enter_context(self.library.paused())
            yield Asking(
                within(self._catalog(), scope),
                self._runner,
                job,
                today,
                model=cache(lambda: held.enter_context(self._model.turn(job))),
                link=cache(lambda text: self._asker(self.knowledge(), scope).link(text, today, job)),
                schema=lambda: self._asker(self.knowledge(), scope).schema,
                ask_tables=lambda text, after: self.answer_with(self.knowledge(), text, after, job, today, scope),
                previous=previous,
                scope=scope,
            )

    def _run(
        self, asked: Answer, conversation: Conversation | int | None, job: Job | None, result: Result | None = None
    ) -> Answer:
        sql = (asked.sql or "").encode(errors="replace").decode()
        cited = asked.citations if asked.route == "both" else ()

        def work() -> Answer:
            route: Route | None = "both" if cited else "table" if asked.question else None
            return replace(self._presented(asked.question, sql, job or Job(), result), citations=cited, route=route)

        return self._reply(replace(asked, sql=sql), conversation, work)

    def _presented(self, question: str, sql: str, job: Job, result: Result | None = None) -> Answer:
        from tallyroom.engine.present import present

        catalog = self._catalog()
        rows = result or self._runner.run(sql, job)
        return replace(present(question, sql, rows, catalog, self._runner, job, whole=not result), confident=True)

    def _reply(
        self,
        asked: Answer,
        conversation: Conversation | int | None,
        work: Callable[[], Answer],
        prompts: list[str] | None = None,
    ) -> Answer:
        """Do the work, turn a failure into an answer, fill in what was asked, and save it."""
        from tallyroom.engine.present import with_provenance

        conversation_id, sources = None if conversation is None else self._id_of(conversation), self.sources.all()
        try:
            answer = with_provenance(work(), self.sources.catalog())
        except Cancelled:
            raise
        except TallyroomError as error:
            answer = Answer("error", str(error), sql=asked.sql, details=error.details)
        except Exception as error:
            text = f"Tallyroom ran into a fault of its own ({type(error).__name__}), so there is no answer."
            answer = Answer("error", text, sql=asked.sql, details=traceback.format_exc())
        resolved = asked.resolved_question or answer.resolved_question or asked.question
        answer = replace(answer, question=asked.question, resolved_question=resolved, asked_on=asked.asked_on, id=None)
        return answer if conversation_id is None else self._save(conversation_id, answer, prompts or (), sources)

    def _scope(self, names: Iterable[str] | None) -> Scope:
        if names is None:
            return None
        known = {source.name.lower(): source for source in self.sources.all()}
        wanted = [names] if isinstance(names, str) else list(names)
        if unknown := [name for name in wanted if name.lower() not in known]:
            raise WorkspaceError(f'There is no source named "{unknown[0]}".')
        chosen = {known[name.lower()].name for name in wanted}
        # The table of documents lists them all, so it is in scope only if they all are.
        has_library = all(source.name in chosen for source in known.values() if source.documents)
        return None if len(chosen) == len(known) else frozenset(chosen | ({LIBRARY} if has_library else set()))

    def _asker(self, knowledge: Knowledge, scope: Scope = None) -> "TableAsker":
        askers = self._part("askers", lambda: Askers(self._runner, self._model.decisions))
        return askers.get(self._catalog(), knowledge, scope)

    def _reader(self, answer: Answer) -> "Reader":
        from tallyroom.engine.sql.explain.reading import Reader

        return Reader(self.sources.catalog(), language_of(answer.resolved_question or answer.question))


def _asked(question: str, sql: str | None = None) -> Answer:
    return Answer("error", "", question, sql=sql, asked_on=date.today().isoformat())
