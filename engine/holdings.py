"""What a workspace holds: sources, conversations, what has been taught, and settings."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from tallyroom.engine.answer import Answer
from tallyroom.engine.knowledge import ColumnNote, Example, Knowledge, Term
from tallyroom.engine.model_slot import ModelSlot
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.store.folder import Folder, WorkspaceError
from tallyroom.engine.store.records import Conversation, Records
from tallyroom.engine.tables.catalog import Catalog, Table
from tallyroom.models.errors import TallyroomError
from tallyroom.models.interface import Model
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.changes.changes import Changes
    from tallyroom.engine.documents.library import Library
    from tallyroom.engine.extraction.extractions import Extractions
    from tallyroom.engine.store.origins import Origins
    from tallyroom.engine.tables.sources import Source
    from tallyroom.engine.tools.own import Tools

T = TypeVar("T")


class Holdings:
    """The half of `Workspace` that asks nothing. Its parts are made, and their modules imported, at first use."""

    def __init__(self, folder: Path | str | None = None, *, model: str | Model | None = None) -> None:
        """`model` is as for `use_model`, but is not remembered."""
        self._making, self._saving, self._erasure = threading.RLock(), threading.Lock(), threading.Lock()
        self._erasures = 0
        self._folder = Folder(None if folder is None else Path(folder))
        try:
            self._open(model)
        except BaseException:
            self._folder.close()
            raise

    def _open(self, model: str | Model | None) -> None:
        self._parts: dict[str, Any] = {}
        with ExitStack() as stack:
            self._records = Records(self._folder.records)
            stack.callback(self._records.close)
            self._runner = stack.enter_context(Runner(Catalog()))
            from tallyroom.engine.live.databases import Databases
            from tallyroom.engine.tables.sources import Sources

            self.sources = Sources(self._folder.tables)
            self.databases = Databases(self.sources, self._runner, store_passwords=not self._folder.is_temporary)
            self._model = ModelSlot(model or self._records.setting("model"), self._folder.model_states)
            stack.callback(self._model.close)
            self._closing = stack.pop_all()
        if self._folder.erasure_notes():
            with suppress(TallyroomError):  # the notes stay, and the next start tries again
                self.sources.sweep()
                self._finish_erasing()
                self._records.compact()

    @property
    def folder(self) -> Path:
        return self._folder.path

    def close(self) -> None:
        try:
            self._closing.close()
        finally:
            self._folder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def delete_everything(self) -> None:
        """Empty the workspace and the log of connections. Originals, models and the person's tools stay."""
        from tallyroom.models.connection_log import log_file

        for source in self.sources.all():
            self.databases.forget(source.name)  # a server's password is kept outside the folder
        model = self._model.choice
        self._model.forget()
        self._closing.close()
        try:
            self._folder.empty()
            log_file().unlink(missing_ok=True)
        finally:
            self._open(model)

    # Parts

    @property
    def library(self) -> "Library":
        """The index of the documents."""
        from tallyroom.engine.documents.library import Library

        return self._part("library", lambda: Library(self._folder.index, self.sources))

    @property
    def extractions(self) -> "Extractions":
        from tallyroom.engine.extraction.extractions import Extractions

        return self._part(
            "extractions", lambda: Extractions(self._folder.extractions, self.sources, self.library, self._model.turn)
        )

    @property
    def changes(self) -> "Changes":
        from tallyroom.engine.changes.changes import Changes

        return self._part("changes", lambda: Changes(self.sources))

    @property
    def tools(self) -> "Tools":
        """The person's own tools. They live in the settings, never in a workspace."""
        from tallyroom.engine.tools.own import Tools

        return self._part("tools", Tools)

    # Sources

    def add(self, path: Path | str, job: Job | None = None) -> "Source":
        """Import a file or a folder, or connect to a database's URL. A known path is read again only if it changed."""
        if isinstance(path, str) and "://" in path:
            return self.databases.connect(path, job or Job())
        source = self.sources.add(Path(path).expanduser(), job := job or Job())
        self._follow_documents(job)
        return source

    def add_text(self, name: str, text: str, job: Job | None = None) -> "Source":
        """Import cells pasted from a spreadsheet."""
        return self.sources.add_text(name, text, job or Job())

    def refresh(self, source: str, job: Job | None = None) -> "Source":
        if self._folder.extractions.exists():
            _ = self.extractions  # once made, it tells `sources` how to refresh its tables
        refreshed = self.sources.refresh(source, job := job or Job())
        self._follow_documents(job)
        return refreshed

    def remove(self, source: str) -> None:
        """Remove a source with its tables and documents, and all that came from it."""
        # First, because Windows can't delete a file that the query process has open.
        self._runner.use(Catalog(tuple(table for table in self.tables() if table.source.lower() != source.lower())))
        with self._erasing(source):
            self.databases.forget(source)
            self.sources.remove(source)
            self._parts.pop("askers", None)
            self._parts.pop("completions", None)

    def tables(self) -> tuple[Table, ...]:
        return self.sources.catalog().tables

    # Conversations

    def new_conversation(self, title: str | None = None) -> Conversation:
        return self._records.new_conversation(title)

    def conversations(self) -> tuple[Conversation, ...]:
        """The latest first."""
        return self._records.conversations()

    def search_conversations(self, text: str) -> tuple[Conversation, ...]:
        """Those with the text in their title, a question or the words of an answer."""
        return self._records.search_conversations(text)

    def prompts(self, answer: Answer) -> tuple[str, ...]:
        """What the model was sent for a saved answer, one text for each call."""
        return self._records.prompts(answer)

    def answers(
        self, conversation: Conversation | int, *, last: int | None = None, before: int | None = None
    ) -> tuple[Answer, ...]:
        """In order. `last` takes only so many from the end, and `before` only those before the answer with this id."""
        return self._records.answers(self._id_of(conversation), last, before)

    def rename_conversation(self, conversation: Conversation | int, title: str) -> None:
        self._records.rename_conversation(self._id_of(conversation), title.strip() or None)

    def delete_conversation(self, conversation: Conversation | int) -> None:
        known = self._id_of(conversation)
        with self._erasing():
            self._records.delete_conversation(known)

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
        self._model.forget()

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
        if not example.question.strip():
            raise WorkspaceError("An example needs a question.")
        self._catalog()
        self._runner.check(example.sql)
        return self._records.save_example(example, self._origins().of_query(example.sql))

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

    def _id_of(self, conversation: Conversation | int) -> int:
        return self._records.conversation(
            conversation.id if isinstance(conversation, Conversation) else conversation
        ).id

    def _catalog(self) -> Catalog:
        """Asked for at each use, since `sources` can be changed directly."""
        catalog = self.sources.catalog()
        self._runner.use(catalog)
        return catalog

    def _follow_documents(self, job: Job) -> None:
        try:
            if self.sources.documents() or self._folder.index.exists():
                self.library.sync(job)
        finally:
            if self._folder.extractions.exists():
                self.extractions.sync(job)

    def _origins(self) -> "Origins":
        from tallyroom.engine.store.origins import Origins

        def read_for(source: "Source") -> set[str]:
            plan = source.kind != "files" and self._folder.extractions.exists() and self.extractions.find(source.name)
            return {document.source for document in self.library.documents(plan.scope)} if plan else set()

        return Origins(self.sources.catalog(), self.sources.all(), read_for)

    def _save(self, conversation: int, answer: Answer, prompts: Sequence[str], sources: "Sequence[Source]") -> Answer:
        """`sources` are those that there were when the work began. A failure to save becomes a note on the answer."""
        try:
            with self._saving:
                origins, present = self._origins().of_answer(answer), {source.name for source in self.sources.all()}
                if not present.issuperset(source.name for source in sources):
                    raise WorkspaceError("A source that it may have come from was removed meanwhile.")
                answer = self._records.save_answer(conversation, answer, origins)
                if prompts:
                    self._records.save_prompts(answer, prompts, present)
        except TallyroomError as error:
            if not answer.id:
                return replace(answer, notes=(*answer.notes, f"This answer was not saved. {error}"))
        return answer

    @contextmanager
    def _leaving_no_trace(self) -> Iterator[None]:
        """Work that began before an erasure may show the model what was erased, after the model has been wiped."""
        erasures = self._erasures
        try:
            yield
        finally:
            if self._erasures != erasures:
                self._model.forget()

    @contextmanager
    def _erasing(self, source: str = "") -> Iterator[None]:
        """Around a deletion. Its traces are erased afterwards or, if that is cut short, at the next start."""
        with self._erasure:
            try:
                self._folder.erasure_note(source).touch()
            except OSError as error:
                raise WorkspaceError(f"Can't write in {self.folder}: {error.strerror}.", repr(error)) from error
            yield
            try:
                self._finish_erasing()
            except TallyroomError as error:
                later = "It is deleted, but some traces stay until the workspace is next opened."
                raise WorkspaceError(f"{later} {error}", error.details) from error

    def _finish_erasing(self) -> None:
        notes = self._folder.erasure_notes()
        self._erasures += 1
        self._model.forget()
        if notes != {self._folder.erasure_note("")}:
            with self._saving:
                for name in self._records.sources() - {source.name for source in self.sources.all()}:
                    if self._folder.erasure_note(name) in notes:
                        self._records.forget_source(name)
            self._follow_documents(Job())
        for note in notes:
            with suppress(OSError):
                note.unlink()

    def _part(self, name: str, make: Callable[[], T]) -> T:
        with self._making:
            if name not in self._parts:
                self._parts[name] = make()
                if close := getattr(self._parts[name], "close", None):
                    self._closing.callback(close)
            part: T = self._parts[name]
            return part
