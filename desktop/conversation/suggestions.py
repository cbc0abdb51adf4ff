"""Questions to try. Each comes with a query that has been run, so none needs a model or can fail."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, zip_longest

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tallyroom.desktop.look.language import language
from tallyroom.desktop.look.parts import Glyph
from tallyroom.desktop.look.widgets import Option, column, label, row
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.summary import own_tables
from tallyroom.engine.answer import Choice
from tallyroom.engine.tables.records import Source
from tallyroom.models.job import Job

MOST_SHOWN = 4
MOST_TABLES = 2


class Suggestions(QWidget):
    chosen = Signal(object)
    """A Choice. One with no query is a question for the documents."""

    def __init__(self, session: Session, sources: Sequence[Source]) -> None:
        super().__init__()
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        self.setLayout(column(self._grid))
        tables = sorted(own_tables(sources), key=lambda table: -table.row_count)[:MOST_TABLES]
        documents = [each for source in sources for each in source.documents[:2]][:2]
        summaries = [self.tr("Summarise “{}”").format(each.title[:80]) for each in documents]
        if len(documents) > 1:
            summaries.append(self.tr("Which documents are there?"))
        tongue = language()

        def work(job: Job) -> list[Choice]:
            lists = [session.workspace.suggestions(each.name, job, language=tongue) for each in tables]
            if len(lists) > 1 and not summaries:
                # The longest table is usually the subject, and the others only describe its rows.
                return [*lists[0][: MOST_SHOWN - 1], *lists[1], *lists[0][MOST_SHOWN - 1 :]]
            lists.append(tuple(Choice(each, "", each) for each in summaries))
            return [each for each in chain.from_iterable(zip_longest(*lists)) if each]

        job = session.bridge.run(self, work, self._show, failed=lambda _: None, lane="profiles")
        self.destroyed.connect(job.stop)

    def _show(self, choices: list[Choice]) -> None:
        for number, choice in enumerate(choices[:MOST_SHOWN]):
            content = row(Glyph("spark", 16, "good"), label(choice.label), gap=10, margins=(14, 11, 14, 11), grow=1)
            self._grid.addWidget(
                Option(choice.label, content, partial(self.chosen.emit, choice)), number // 2, number % 2
            )
            self._grid.setColumnStretch(number % 2, 1)
