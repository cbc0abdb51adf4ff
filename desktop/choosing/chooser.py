"""Keeps the workspace supplied with a model: finds one, asks before a download, and loads it ahead of need."""

from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.choosing.dialog import ModelDialog
from tallyroom.desktop.choosing.fit import offer_of
from tallyroom.desktop.look.notices import Confirm, Problem, Working
from tallyroom.desktop.look.widgets import button
from tallyroom.desktop.session import Session
from tallyroom.models import catalogue, choose
from tallyroom.models.catalogue import Entry, entry_named
from tallyroom.models.errors import DownloadFailed, ModelError
from tallyroom.models.job import Job


class NoModel(ModelError):
    """A question has to wait until the person has chosen a model."""


class ModelChooser(QObject):
    named = Signal(str)
    released = Signal()
    """There is now a model for the question that had none."""
    changed = Signal()
    """`state` may have."""
    progressed = Signal(object)
    embedder_changed = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._workspace, self._window = session, session.workspace, window
        self._warming, self._reading_ahead = Job(), Job()
        self._question_waits = False
        self._fetching = 0
        self._looked = False
        session.sources_changed.connect(self._warm)
        session.knowledge_changed.connect(self._warm)

    @property
    def state(self) -> Literal["looking", "none", "fetching", "ready"]:
        return (
            "ready" if self._is_at_hand() else "fetching" if self._fetching else "none" if self._looked else "looking"
        )

    def start(self) -> None:
        self._name()
        spec = self._workspace.model_name
        if spec and Path(spec).expanduser().is_dir():
            self.use(spec)
        else:
            self._session.bridge.run(self, self._find, lambda _: self._ready(), failed=self._not_found, lane="models")

    def _not_found(self, failure: Failure) -> None:
        self._ready(warm=False)
        self._session.bridge.failed.emit(failure)

    def require(self, job: Job) -> None:
        """For a question's work, off the UI thread."""
        if not self._find(job):
            raise NoModel(self.tr("There is no model to ask yet."))

    def give_way(self) -> None:
        """A question is about to be asked, and must not wait for work that only saves time later."""
        self._session.bridge.stop(self._reading_ahead)

    def offer_for_question(self) -> None:
        self._question_waits = True
        self.show_dialog()

    def show_dialog(self) -> None:
        if self._question_waits and self._fetching:
            reason = self.tr("A model is on its way. Your question will be asked as soon as it is ready.")
        elif self._question_waits:
            reason = self.tr("Your question needs a model. It will be asked as soon as one is ready.")
        else:
            reason = ""
        dialog = ModelDialog(self._session, reason, self._window)
        dialog.picked.connect(self.use)
        dialog.download_wanted.connect(self._ask_before_download)
        dialog.embedder_wanted.connect(self._ask_before_embedder)
        dialog.embedder_picked.connect(self._get_embedder)
        dialog.open()

    def use(self, spec: str, *, with_embedder: bool = False) -> None:
        """A catalogue name is downloaded if need be, so it comes here only once the person has agreed."""

        def work(job: Job) -> str:
            from tallyroom.models.install import install

            if entry := entry_named(spec):
                install(entry, job)
            ready = choose.ensure_model(spec, lambda entry, failure: False, job)
            # Opening is quick and refuses what is no model, before it takes the place of one that works.
            choose.open_model(ready, job).close()
            return ready

        def ended() -> None:
            self._fetching -= 1
            self._ready(warm=False)

        def in_use(_: None) -> None:
            self._fetching -= 1
            self._ready()

        def fetched(ready: str) -> None:
            self._session.bridge.stop(self._warming)
            self.give_way()
            self._session.bridge.run(self, lambda job: self._workspace.use_model(ready), in_use, failed=failed)
            if with_embedder and not catalogue.EMBEDDER.installed:
                self._get_embedder()

        def failed(failure: Failure) -> None:
            ended()
            entry = entry_named(spec)
            others = choose.offers(after=entry) if entry and isinstance(failure.error, DownloadFailed) else []
            if entry and others:
                self._ask_before_download(others[0], self.tr("{} could not be downloaded").format(entry.title), failure)
            else:
                self._show_failure(failure)

        self._fetching += 1
        working = Working(self.tr("Getting ready"), _title(spec), "source")
        working.progressed.connect(self.progressed)
        self._session.activity_started.emit(working)
        self._session.watch(working, work, fetched, failed, ended, lane="models")
        self.changed.emit()

    def _ask_before_embedder(self) -> None:
        title = self.tr("Download {}?").format(catalogue.EMBEDDER.title)
        Confirm(self._window, title, offer_of(catalogue.EMBEDDER), self.tr("Download"), self._get_embedder).open()

    def _get_embedder(self, folder: str = "") -> None:
        def work(job: Job) -> object:
            from tallyroom.models.install import import_embedder, install

            return import_embedder(Path(folder), job) if folder else install(catalogue.EMBEDDER, job)

        def failed(failure: Failure) -> None:
            title = self.tr("For now, documents are searched by their words alone")
            self._session.notice_raised.emit(Problem(failure, title=title))

        working = Working(self.tr("Getting ready"), self.tr("The model for searching documents"), "source")
        self._session.activity_started.emit(working)
        self._session.watch(working, work, lambda _: self.embedder_changed.emit(), failed, lane="models")

    def _ask_before_download(self, entry: Entry, title: str = "", failure: Failure | None = None) -> None:
        text = offer_of(entry)
        if failure:
            text = self.tr("{cause}\n\nThe next one to try is {offer}").format(cause=failure.message, offer=text)
        if not catalogue.EMBEDDER.installed:
            text += "\n\n" + self.tr("With it comes {}").format(offer_of(catalogue.EMBEDDER))
        title = title or self.tr("Download {}?").format(entry.title)
        Confirm(
            self._window, title, text, self.tr("Download"), partial(self.use, entry.name, with_embedder=True)
        ).open()

    def _find(self, job: Job) -> bool:
        if self._workspace.model_name is None and (spec := choose.default_spec(job)):
            self._workspace.use_model(spec)
        return self._is_at_hand()

    def _is_at_hand(self) -> bool:
        spec = self._workspace.model_name
        if spec is None or Path(spec).expanduser().is_dir():
            return False
        entry = entry_named(spec)
        return entry is None or entry.installed

    def _ready(self, *, warm: bool = True) -> None:
        self._looked = True
        self._name()
        self.changed.emit()
        if warm:
            self._warm(report=True)
        if self._question_waits and self._is_at_hand():
            self._question_waits = False
            self.released.emit()

    def _name(self) -> None:
        spec = self._workspace.model_name
        self.named.emit(_title(spec) if spec and self._is_at_hand() else self.tr("Choose a model"))

    def _warm(self, *, report: bool = False) -> None:
        """Only a newly chosen model's failure is reported here. Any other shows in the answer that it spoils."""

        def failed(failure: Failure) -> None:
            if report and isinstance(failure.error, ModelError):
                self._show_failure(failure)

        if self._is_at_hand():
            self._warming = self._session.bridge.run(self, self._workspace.prepare, failed=failed, lane="warming")
            self.give_way()
            read_ahead = self._workspace.read_ahead
            self._reading_ahead = self._session.bridge.run(self, read_ahead, failed=lambda _: None, lane="warming")

    def _show_failure(self, failure: Failure) -> None:
        step = button(self.tr("Choose a model"), self.show_dialog)
        problem = Problem(failure, step, title=self.tr("That model can't be used"))
        step.clicked.connect(problem.deleteLater)
        self._session.notice_raised.emit(problem)


def _title(spec: str) -> str:
    entry = entry_named(spec)
    return entry.title if entry else spec if spec.startswith("ollama:") else Path(spec).name.removesuffix(".gguf")
