"""The open workspace as the widgets see it: its bridge, what it last held, and signals for when that changes."""

from collections.abc import Callable
from typing import TypeVar

import shiboken6
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.bridge import Bridge, Failure, Lane
from tallyroom.desktop.look.notices import Working
from tallyroom.desktop.look.widgets import discard
from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.tables.catalog import Catalog
from tallyroom.engine.tables.records import Source
from tallyroom.engine.workspace import Conversation, Workspace
from tallyroom.models.job import Job

T = TypeVar("T")


class Session(QObject):
    """Widgets read the attributes here, and call `workspace` only inside work that they give to the bridge."""

    sources_changed = Signal()
    knowledge_changed = Signal()
    answers_changed = Signal()
    """Saved answers were deleted along with their source."""
    conversations_changed = Signal()
    notified = Signal(str)
    notice_raised = Signal(QWidget)
    """Something that needs the person's attention, for the window to show on whichever page is open."""
    activity_started = Signal(QWidget)
    """The progress of work in the background, for the sidebar."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.bridge = Bridge(self)
        self.sources: tuple[Source, ...] = workspace.sources.all()
        self.catalog: Catalog = workspace.sources.catalog()
        self.stale: tuple[str, ...] = ()
        """The sources whose files have changed since they were read."""
        self.knowledge = Knowledge()
        self.conversations: tuple[Conversation, ...] = ()
        """The latest first."""
        self._looking = False

    def notify(self, text: str) -> None:
        """Say in passing that something was done."""
        self.notified.emit(text)

    def edit_conversations(
        self, change: Callable[[], object] = lambda: None, done: Callable[[], object] = lambda: None
    ) -> None:
        """Rename or delete a conversation, and list them all again."""

        def work(job: Job) -> tuple[Conversation, ...]:
            change()
            return tuple(each for each in self.workspace.conversations() if each.title)

        def listed(conversations: tuple[Conversation, ...]) -> None:
            self.conversations = conversations
            self.conversations_changed.emit()
            done()

        self.bridge.run(self, work, listed, lane="records")

    def watch(
        self,
        working: Working,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[Failure], object],
        stopped: Callable[[], object] = lambda: None,
        lane: Lane = "data",
    ) -> None:
        """Run `work` with `working` as its progress and Stop, and take that away at the end."""

        def ending(then: Callable[..., object]) -> Callable[..., None]:
            def end(*outcome: object) -> None:
                discard(working)
                then(*outcome)

            return end

        job = self.bridge.run(
            working,
            work,
            ending(done),
            failed=ending(failed),
            stopped=ending(stopped),
            progress=working.show_progress,
            lane=lane,
        )
        working.stop_asked.connect(lambda: self.bridge.stop(job))

    def sources_edited(self, fresh: str = "") -> None:
        """Call after any change to the sources. `fresh` names one that has just been read from its file."""
        # Both are held in memory, so reading them here costs the UI thread nothing.
        self.sources, self.catalog = self.workspace.sources.all(), self.workspace.sources.catalog()
        self.stale = tuple(name for name in self.stale if name != fresh)
        self.sources_changed.emit()

    def look_for_changed_files(self) -> None:
        catalog = self.catalog

        def found(stale: tuple[str, ...]) -> None:
            self._looking = False
            if stale != self.stale and catalog is self.catalog:
                self.stale = stale
                self.sources_changed.emit()

        if not self._looking:
            self._looking = True
            work = self.workspace.sources.changed
            self.bridge.run(self, lambda job: work(), found, failed=lambda _: found(self.stale), lane="records")

    def teach(
        self,
        change: Callable[[], object] = lambda: None,
        done: Callable[[], object] = lambda: None,
        failed: Callable[[Failure], object] | None = None,
        owner: QObject | None = None,
    ) -> None:
        """Change the glossary, a column's note or the examples, and read them all again."""

        def work(job: Job) -> Knowledge:
            change()
            return self.workspace.knowledge()

        def learnt(knowledge: Knowledge) -> None:
            if knowledge != self.knowledge:
                self.knowledge = knowledge
                self.knowledge_changed.emit()
            if shiboken6.isValid(owner or self):
                done()

        def refused(failure: Failure) -> None:
            (failed if failed and shiboken6.isValid(owner or self) else self.bridge.failed.emit)(failure)

        self.bridge.run(self, work, learnt, failed=refused, lane="records")

    def remember(self, name: str, value: object) -> None:
        self.bridge.run(self, lambda job: self.workspace.set_setting(name, value), lane="records")
