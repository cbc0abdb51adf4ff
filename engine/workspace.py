"""The public API: a folder of sources, conversations and what has been taught, and the questions asked of it."""

import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tallyroom.engine.answer import Answer, Choice
from tallyroom.engine.knowledge import ColumnNote, Example, Knowledge, Term
from tallyroom.engine.model_slot import ModelSlot
from tallyroom.engine.sql.runner import Result, Runner
from tallyroom.engine.store.folder import Folder, WorkspaceError, WorkspaceInUse, default_folder
from tallyroom.engine.store.records import Conversation, Records
from tallyroom.engine.tables.catalog import Catalog, Table
from tallyroom.models.errors import Cancelled, TallyroomError
from tallyroom.models.interface import Model
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.sql.pipeline import TableAsker
    from tallyroom.engine.tables.sources import Source

__all__ = ["Conversation", "Workspace", "WorkspaceError", "WorkspaceInUse", "default_folder"]

LONGEST_QUESTION = 2000


class Workspace:
    """Opens or creates the workspace in `folder`. With no folder it is temporary, and `close` deletes it.

    `ask`, `sql`, `choose` and `correct` report a failure as an Answer of kind "error"; other calls raise
    TallyroomError. Any call that takes a Job raises Cancelled once the job is stopped, and saves nothing.
    Any thread may call. Modules are imported at first use, which keeps the `tables` and `sql` commands quick.
    """

    def __init__(self, folder: Path | str | None = None, *, model: str | Model | None = None) -> None:
        """`model` is as for `use_model`, but is not remembered."""
        with ExitStack() as stack:
            self._folder = Folder(None if folder is None else Path(folder))
            stack.callback(self._folder.close)
            self._records = Records(self._folder.records)
            stack.callback(self._records.close)
            self._runner = stack.enter_context(Runner(Catalog()))
            from tallyroom.engine.tables.sources import Sources

            self.sources = Sources(self._folder.tables)
            self._model = ModelSlot(model or self._records.setting("model"))
            stack.callback(self._model.close)
            self._closing = stack.pop_all()
        self._asker: tuple[Catalog, Knowledge, TableAsker] | None = None

    @property
    def folder(self) -> Path:
        return self._folder.path

    def close(self) -> None:
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Sources

    def add(self, path: Path | str, job: Job | None = None) -> "Source":
        """Import a file or a folder. A path that is already a source is read again only if it has changed."""
        return self.sources.add(Path(path).expanduser(), job or Job())

    def add_text(self, name: str, text: str, job: Job | None = None) -> "Source":
        """Import cells pasted from a spreadsheet."""
        return self.sources.add_text(name, text, job or Job())

    def refresh(self, source: str, job: Job | None = None) -> "Source":
        return self.sources.refresh(source, job or Job())

    def remove(self, source: str) -> None:
        """Remove a source with its tables, and the answers, examples and column notes that came from it."""
        # First, because Windows can't delete a file that the query process has open.
        self._runner.use(Catalog(tuple(table for table in self.tables() if table.source.lower() != source.lower())))
        self._asker = None
        for known in self.sources.all():
            if known.name.lower() == source.lower():
                self._records.forget_source(known.name)
        self.sources.remove(source)

    def tables(self) -> tuple[Table, ...]:
        return self.sources.catalog().tables

    # Questions and queries

    def ask(
        self,
        question: str,
        conversation: Conversation | int | None = None,
        job: Job | None = None,
        *,
        today: date | None = None,
    ) -> Answer:
        """In a conversation the question may follow on, and its answer is saved. Otherwise it stands alone."""
        # Text that is not valid Unicode can be neither stored nor given to a model.
        question = question.encode(errors="replace").decode().strip()
        asked = Answer("error", "", question[:LONGEST_QUESTION], asked_on=(today or date.today()).isoformat())
        return self._reply(asked, conversation, lambda: self._answer(question, conversation, job or Job(), today))

    def sql(self, sql: str, conversation: Conversation | int | None = None, job: Job | None = None) -> Answer:
        """Run a query of one's own. It needs no model."""
        return self._run(Answer("error", "", sql=sql, asked_on=date.today().isoformat()), conversation, job)

    def stream(self, sql: str, job: Job | None = None) -> Generator[Result, None, None]:
        """Every row of a query, in batches, with no cap. There is always a first batch, which names the columns."""
        self._catalog()
        return self._runner.stream(sql, job or Job())

    def present(self, sql: str, result: Result, job: Job | None = None) -> Answer:
        """The answer for rows that came from `stream`. The query is not run again."""
        return self._run(Answer("error", "", sql=sql, asked_on=date.today().isoformat()), None, job, result)

    def choose(self, answer: Answer, choice: Choice, job: Job | None = None) -> Answer:
        """Run one of the answer's other readings. The new answer is added to the same conversation."""
        if choice.question:
            answer = replace(answer, question=choice.question, resolved_question=choice.question)
        return self._run(replace(answer, sql=choice.sql), self._records.conversation_of(answer), job)

    def approve(self, answer: Answer) -> Example:
        """Keep the answer's query for this question, and for those that differ only in a value or a period."""
        question = answer.resolved_question or answer.question
        if answer.kind != "table" or not answer.sql or not question:
            raise WorkspaceError("Only an answer that has a question, a query and a result can be approved.")
        return self.save_example(Example(question, answer.sql, answer.asked_on or date.today().isoformat()))

    def correct(self, answer: Answer, sql: str, job: Job | None = None) -> Answer:
        """Answer the same question with this query instead and, if it runs, approve that."""
        corrected = self._run(replace(answer, sql=sql), self._records.conversation_of(answer), job)
        if corrected.kind == "table" and corrected.question:
            self.approve(corrected)
        return corrected

    # Conversations

    def new_conversation(self, title: str | None = None) -> Conversation:
        return self._records.new_conversation(title)

    def conversations(self) -> tuple[Conversation, ...]:
        """The latest first."""
        return self._records.conversations()

    def answers(self, conversation: Conversation | int) -> tuple[Answer, ...]:
        return self._records.answers(self._id_of(conversation))

    def rename_conversation(self, conversation: Conversation | int, title: str) -> None:
        self._records.rename_conversation(self._id_of(conversation), title.strip() or None)

    def delete_conversation(self, conversation: Conversation | int) -> None:
        self._records.delete_conversation(self._id_of(conversation))

    # What has been taught

    def knowledge(self) -> Knowledge:
        """The glossary, the column notes and the saved examples."""
        return self._records.knowledge()

    def define(self, name: str, meaning: str) -> None:
        """Add a term to the glossary, or change its meaning."""
        if not name.strip() or not meaning.strip():
            raise WorkspaceError("A glossary entry needs both a name and a meaning.")
        self._records.save_term(Term(name.strip(), meaning.strip()))

    def forget_term(self, name: str) -> None:
        self._records.delete_term(name)

    def describe_column(self, table: str, column: str, description: str = "", synonyms: Iterable[str] = ()) -> None:
        """Replace the column's note. With neither description nor synonyms, delete it."""
        owner = self.sources.catalog().table(table)
        if not owner or not (found := owner.column(column)):
            raise WorkspaceError(f'There is no column "{column}" in a table named "{table}".')
        names = tuple(
            dict.fromkeys(filter(None, map(str.strip, [synonyms] if isinstance(synonyms, str) else synonyms)))
        )
        self._records.save_column_note(ColumnNote(owner.name, found.name, description.strip(), names), owner.source)

    def save_example(self, example: Example) -> Example:
        """Add an example, or replace the one with the same id or question. Its query must be one that can run."""
        from tallyroom.engine.store.origins import sources_of_query

        if not example.question.strip():
            raise WorkspaceError("An example needs a question.")
        catalog = self._catalog()
        self._runner.check(example.sql)
        return self._records.save_example(example, sources_of_query(example.sql, catalog))

    def forget_example(self, example: Example) -> None:
        if example.id is not None:
            self._records.delete_example(example.id)

    # Settings and the model

    def setting(self, name: str, default: Any = None) -> Any:
        return self._records.setting(name, default)

    def set_setting(self, name: str, value: Any) -> None:
        """`value` is anything that JSON can hold."""
        self._records.set_setting(name, value)

    @property
    def model_name(self) -> str | None:
        """The model that was chosen, or None while the choice is left to the default."""
        return self._model.name

    def use_model(self, model: str | Model, *, remember: bool = True) -> None:
        """A catalogue name, a GGUF path or ollama:NAME is remembered. A Model object stays its caller's to close."""
        self._model.choose(model)
        if remember and isinstance(model, str):
            self._records.set_setting("model", model)

    def needs_model(self, question: str) -> bool:
        """False for a definition, a question about the workspace itself, or any question while there is no data."""
        from tallyroom.engine.overview import answer_about_workspace
        from tallyroom.engine.teaching import lesson_in

        catalog = self.sources.catalog()
        if not catalog.tables or not question.strip() or answer_about_workspace(question, catalog):
            return False
        lesson = lesson_in(question, catalog, self.knowledge())
        return not lesson or self.needs_model(lesson.rest)

    def prepare(self, job: Job | None = None, knowledge: Knowledge | None = None) -> None:
        """Load the model and index the tables now, so that the first question does not wait for that."""
        job = job or Job()
        with self._model.turn(job) as model:
            model.load(job)
            self._asker_for(self._catalog(), knowledge or self.knowledge()).prepare(job)

    def answer_with(
        self, knowledge: Knowledge, question: str, previous: Answer | None, job: Job, today: date
    ) -> Answer:
        """Answer from the tables as if `knowledge` were all that had been taught. Nothing is learnt or saved."""
        catalog = self._catalog()
        if not catalog.tables:
            raise WorkspaceError("There is no data to ask about yet. Add a spreadsheet or a database first.")
        with self._model.turn(job) as model:
            return self._asker_for(catalog, knowledge).answer(question, model, job, previous=previous, today=today)

    def _answer(self, question: str, conversation: Conversation | int | None, job: Job, today: date | None) -> Answer:
        from tallyroom.engine.charts import asks_only_for_a_chart
        from tallyroom.engine.overview import answer_about_workspace
        from tallyroom.engine.teaching import lesson_in

        job.check()
        if not question:
            raise WorkspaceError("The question is empty.")
        if len(question) > LONGEST_QUESTION:
            raise WorkspaceError(f"The question has {len(question):,} characters; the limit is {LONGEST_QUESTION:,}.")
        catalog = self._catalog()
        if overview := answer_about_workspace(question, catalog):
            return overview
        if lesson := lesson_in(question, catalog, self.knowledge()):
            for name in lesson.forgotten:
                self.forget_term(name)
            for term in lesson.terms:
                self.define(term.name, term.meaning)
            for note in lesson.notes:
                self.describe_column(note.table, note.column, note.description, note.synonyms)
            if not lesson.rest:
                return Answer("chat", lesson.acknowledgement, confident=True)
            rest = self._answer(lesson.rest, conversation, job, today)
            if rest.kind == "chat":
                return replace(rest, text=f"{lesson.acknowledgement} {rest.text}")
            resolved = rest.resolved_question or lesson.rest
            return replace(rest, notes=(lesson.acknowledgement, *rest.notes), resolved_question=resolved)
        previous = None if conversation is None else self._records.answer_to_follow(self._id_of(conversation))
        for choice in previous.choices if previous and previous.kind == "clarify" else ():
            if previous and choice.label.casefold() == question.casefold().rstrip(".。"):
                return self._run(replace(previous, sql=choice.sql), None, job)
        if previous and previous.sql and asks_only_for_a_chart(question):
            again = self._run(replace(previous, question=question), None, job)
            return replace(again, confident=previous.confident and again.confident, confidence=previous.confidence)
        return self.answer_with(self.knowledge(), question, previous, job, today or date.today())

    def _run(
        self, asked: Answer, conversation: Conversation | int | None, job: Job | None, result: Result | None = None
    ) -> Answer:
        from tallyroom.engine.present import present

        job = job or Job()
        sql = (asked.sql or "").encode(errors="replace").decode()

        def run() -> Answer:
            catalog = self._catalog()
            rows = result or self._runner.run(sql, job)
            return replace(present(asked.question, sql, rows, catalog, self._runner, job), confident=True)

        return self._reply(replace(asked, sql=sql), conversation, run)

    def _reply(self, asked: Answer, conversation: Conversation | int | None, work: Callable[[], Answer]) -> Answer:
        """Do the work, turn a failure into an answer, fill in what was asked, and save it."""
        from tallyroom.engine.present import with_open_questions
        from tallyroom.engine.store.origins import sources_of_answer

        conversation_id = None if conversation is None else self._id_of(conversation)
        try:
            answer = with_open_questions(work(), self.sources.catalog())
        except Cancelled:
            raise
        except TallyroomError as error:
            answer = Answer("error", str(error), sql=asked.sql, details=error.details)
        except Exception as error:
            text = f"Tallyroom ran into a fault of its own ({type(error).__name__}), so there is no answer."
            answer = Answer("error", text, sql=asked.sql, details=traceback.format_exc())
        resolved = asked.resolved_question or answer.resolved_question or asked.question
        answer = replace(answer, question=asked.question, resolved_question=resolved, asked_on=asked.asked_on)
        if conversation_id is None:
            return answer
        try:
            return self._records.save_answer(conversation_id, answer, sources_of_answer(answer, self.sources.catalog()))
        except WorkspaceError as error:
            return replace(answer, notes=(*answer.notes, f"This answer was not saved. {error}"))

    def _id_of(self, conversation: Conversation | int) -> int:
        return self._records.conversation(
            conversation.id if isinstance(conversation, Conversation) else conversation
        ).id

    def _catalog(self) -> Catalog:
        """Asked for at each use, since `sources` can be changed directly."""
        catalog = self.sources.catalog()
        self._runner.use(catalog)
        return catalog

    def _asker_for(self, catalog: Catalog, knowledge: Knowledge) -> "TableAsker":
        from tallyroom.engine.sql.pipeline import TableAsker

        if not self._asker or self._asker[0] is not catalog or self._asker[1] != knowledge:
            self._asker = (catalog, knowledge, TableAsker(catalog, self._runner, knowledge))
        return self._asker[2]
