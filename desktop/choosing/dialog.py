"""The list of models to choose from."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from tallyroom.desktop.choosing.fit import facts_of, memory_bytes, proposal
from tallyroom.desktop.look.widgets import STRETCH, OneLine, button, clear, column, label, panel, row, scrolling
from tallyroom.desktop.session import Session
from tallyroom.models import catalogue, choose
from tallyroom.models.catalogue import Entry, size_in_words


class ModelDialog(QDialog):
    picked = Signal(str)
    download_wanted = Signal(object)
    embedder_wanted = Signal()
    embedder_picked = Signal(str)

    def __init__(self, session: Session, reason: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Model"))
        self.resize(660, 600)
        self._current = session.workspace.model_name
        self._ollama = column(label(self.tr("Looking for Ollama…"), "muted"))
        listing = column(margins=(0, 0, 4, 0))
        for heading, lines in (
            (self.tr("On this computer"), [self._ready(choice) for choice in self._installed()]),
            (self.tr("To download"), [self._offer(entry) for entry in choose.offers()]),
        ):
            if lines:
                listing.addLayout(column(label(heading, "section"), *lines, margins=(0, 0, 0, 10)))
        listing.addLayout(column(label(self.tr("In Ollama"), "section"), self._ollama, margins=(0, 0, 0, 10)))
        listing.addLayout(column(label(self.tr("For searching documents by meaning"), "section"), self._embedder()))
        listing.addStretch(1)
        about = self.tr("The model turns your question into a query, here on this computer.")
        top = column(label(self.tr("Choose a model"), "title"), label(about, "muted"), gap=6)
        if reason:
            top.addWidget(label(reason, "good"))
        footer = row(
            button(self.tr("A GGUF file…"), self._choose_file),
            button(self.tr("A checkpoint folder…"), self._choose_folder),
            STRETCH,
            button(self.tr("Close"), self.reject),
        )
        self.setLayout(column(top, scrolling(listing), footer, gap=16, margins=(24, 20, 24, 18), grow=1))
        self.setFocus()
        # Not in the lane for models, where it would wait for a download.
        session.bridge.run(self, choose.ollama_models, self._list_ollama, lane="records")

    def _installed(self) -> list[choose.Choice]:
        found = choose.installed_models()
        own = Path(self._current or "").expanduser()
        if own.is_file() and all(choice.spec != self._current for choice in found):
            found.insert(0, choose.Choice(self._current or "", own.stem, "embedded", own.stat().st_size))
        return found

    def _list_ollama(self, found: list[choose.Choice]) -> None:
        clear(self._ollama)
        for choice in found:
            self._ollama.addWidget(self._ready(choice))
        if not found:
            self._ollama.addWidget(label(self.tr("No running Ollama with models was found. It isn't needed."), "muted"))

    def _ready(self, choice: choose.Choice) -> QWidget:
        use = button(self.tr("Use"), partial(self._pick, choice.spec))
        use.setAccessibleName(self.tr("Use {}").format(choice.title))
        action = label(self.tr("In use"), "good", wrap=False) if choice.spec == self._current else use
        return self._line(choice.title, size_in_words(choice.size_bytes), action)

    def _offer(self, entry: Entry) -> QWidget:
        def wanted() -> None:
            self.accept()
            self.download_wanted.emit(entry)

        download = button(self.tr("Download…"), wanted, "primary" if entry == proposal() else "")
        download.setAccessibleName(self.tr("Download {}").format(entry.title))
        warning = "" if entry.fits(memory_bytes()) else "\n" + self.tr("It needs more memory than this computer has.")
        return self._line(entry.title, facts_of(entry) + warning, download)

    def _embedder(self) -> QWidget:
        from tallyroom.models.embedder import installed_embedder

        def wanted() -> None:
            self.accept()
            self.embedder_wanted.emit()

        def from_folder() -> None:
            if folder := QFileDialog.getExistingDirectory(self, self.tr("Choose a sentence-transformers folder")):
                self.accept()
                self.embedder_picked.emit(folder)

        own = button(self.tr("From a folder…"), from_folder, "quiet")
        if installed := installed_embedder():
            in_use = panel(row(own, label(self.tr("In use"), "good", wrap=False)))
            return self._line(str(installed["name"]), self.tr("It finds passages that use other words."), in_use)
        download = button(self.tr("Download…"), wanted)
        download.setAccessibleName(self.tr("Download {}").format(catalogue.EMBEDDER.title))
        return self._line(catalogue.EMBEDDER.title, facts_of(catalogue.EMBEDDER), panel(row(own, download)))

    def _line(self, title: str, facts: str, action: QWidget) -> QWidget:
        words = column(OneLine(title, "strong"), label(facts, "small"), gap=3)
        return panel(row(words, action, margins=(14, 10, 14, 10), grow=0), "source")

    def _pick(self, spec: str) -> None:
        if spec:
            self.accept()
            self.picked.emit(spec)

    def _choose_file(self) -> None:
        self._pick(QFileDialog.getOpenFileName(self, self.tr("Choose a model file"), "", "GGUF (*.gguf)")[0])

    def _choose_folder(self) -> None:
        self._pick(QFileDialog.getExistingDirectory(self, self.tr("Choose a folder with a safetensors checkpoint")))
