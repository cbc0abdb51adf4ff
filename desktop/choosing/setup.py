"""The first run's card: it finds a model, or proposes the best one that fits this computer."""

from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from tallyroom.desktop.choosing.chooser import ModelChooser
from tallyroom.desktop.choosing.fit import memory_bytes, proposal
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.notices import show_fraction, thin_bar
from tallyroom.desktop.look.parts import emblem
from tallyroom.desktop.look.widgets import STRETCH, button, clear, column, label, panel, row
from tallyroom.models import catalogue
from tallyroom.models.catalogue import Entry, size_in_words
from tallyroom.models.job import Progress


class ModelSetup(QFrame):
    def __init__(self, models: ModelChooser) -> None:
        super().__init__()
        self._models = models
        self.setProperty("look", "card")
        self._layout = column(margins=(18, 16, 18, 16))
        self.setLayout(self._layout)
        self._stage, self._bar = label("", "small"), thin_bar(self.tr("Download"))
        self._progress = panel(column(self._bar, self._stage, gap=6, margins=(54, 0, 0, 0)))
        self._words = column()
        self._layout.addLayout(self._words)
        self._layout.addWidget(self._progress)
        models.changed.connect(self._fill)
        models.progressed.connect(self._show_progress)
        self._fill()

    def _fill(self) -> None:
        clear(self._words)
        state, entry = self._models.state, proposal()
        self._progress.setHidden(state != "fetching")
        self.setHidden(state in ("looking", "ready"))
        others = button(self.tr("Other models"), self._models.show_dialog, "quiet")
        if state == "fetching":
            text = self.tr("You can add data, browse it and try the suggested questions meanwhile.")
            self._words.addLayout(self._lines(self.tr("The model is on its way"), text))
        elif state == "none" and entry:
            self._words.addLayout(self._proposal(entry, others))
        elif state == "none":
            self._words.addLayout(self._lines(self.tr("Choose a model"), "", panel(row(others, STRETCH))))

    def _proposal(self, entry: Entry, others: QWidget) -> QLayout:
        wanted = [entry, *([] if catalogue.EMBEDDER.installed else [catalogue.EMBEDDER])]
        text = self.tr("{model} suits this computer's {memory} of memory.")
        if not entry.fits(memory_bytes()):
            text = self.tr("{model} is the smallest, and may be slow in this computer's {memory} of memory.")
        text = text.format(model=entry.title, memory=f"{memory_bytes() / 2**30:.0f} GB")
        facts = [
            self.tr("{title}, {size}, {licence} licence").format(
                title=each.title if each is entry else self.tr("The model for searching documents"),
                size=size_in_words(each.download_bytes),
                licence=each.licence,
            )
            for each in wanted
        ]
        start = partial(self._models.use, entry.name, with_embedder=True)
        size = size_in_words(sum(each.download_bytes for each in wanted))
        download = button(self.tr("Download {}").format(size), start, "primary")
        origin = label(self.tr("From huggingface.co. None of your data is sent."), "small", wrap=False)
        steps = panel(row(download, others, STRETCH, origin, margins=(0, 6, 0, 0)))
        title = self.tr("Get a model, to ask in your own words")
        return self._lines(title, text, label("\n".join(facts), "small"), steps)

    def _lines(self, title: str, text: str, *below: QWidget) -> QLayout:
        words = column(label(title, "subtitle"), label(text, "muted"), *below, gap=4)
        return row(column(emblem("model"), STRETCH), words, gap=14, grow=1)

    def _show_progress(self, progress: Progress) -> None:
        show_fraction(self._bar, progress.fraction)
        share = f" · {progress.fraction:.0%}" if progress.fraction else ""
        self._stage.setText(translated(progress.stage) + share)
