"""One answer: its sentence, then how it was reached, then its evidence."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from tallyroom.desktop.cards.chips import Chips
from tallyroom.desktop.cards.evidence import Evidence
from tallyroom.desktop.cards.footer import Footer
from tallyroom.desktop.cards.proposal import Proposal
from tallyroom.desktop.cards.steps import Requests, Step
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.notices import Details
from tallyroom.desktop.look.parts import badge
from tallyroom.desktop.look.widgets import STRETCH, Option, button, column, label, panel, row
from tallyroom.desktop.results.cells import unbroken
from tallyroom.desktop.results.kinds import has_evidence, is_unsure, parts_of, words_of
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer

LONGEST_LEAD = 220
"""Longer than this, an answer is set as prose and not as a headline."""


class Card(QFrame):
    def __init__(
        self, answer: Answer, session: Session, requests: Requests, *, part: bool = False, folded: bool = False
    ) -> None:
        """A `part` stands inside another card. A `folded` one has its evidence closed."""
        super().__init__()
        self.answer, self._session, self._requests, self._part = answer, session, requests, part
        self.unsure = is_unsure(answer)
        looks = {"error": "problem", "declined": "aside"}
        self.setProperty("look", "clear" if part else "unsure" if self.unsure else looks.get(answer.kind, "card"))
        self.setAccessibleName(self.tr("Answer"))
        self.setAccessibleDescription(answer.text)
        self._layout = column(gap=8, margins=0 if part else (20, 16, 20, 10))
        self.setLayout(self._layout)
        self.parts: list[Card] = []
        self._footer = Footer(answer, session, requests, part=part)
        self._doubts: list[QWidget] = []
        """What says that the answer is unsure, and its other readings."""
        self._add_words()
        self.tabs = self._add_evidence(folded)
        self._add_choices()
        self._add_next_steps()
        if answer.change:
            self._layout.addWidget(Proposal(answer, session, requests))
        self._parts = column(gap=16, margins=(0, 8, 0, 0))
        if answer.parts:
            self._layout.addLayout(self._parts)
            session.bridge.later(self, self._add_part)
        if not part:
            self._layout.addWidget(self._footer)
        if self.unsure and not part:
            self._footer.approval_shown.connect(self._settle)
            self._settle(self._footer.is_approved)

    def _settle(self, is_approved: bool) -> None:
        """An answer that the person has marked as right is no longer in doubt."""
        for each in self._doubts:
            each.setHidden(is_approved)
        self.setProperty("look", "card" if is_approved else "unsure")
        self.style().polish(self)
        self.update()

    def _badge(self) -> QLayout | None:
        answer = self.answer
        if answer.change:
            return badge(self.tr("A proposed change"), "edit", "good")
        if self.unsure:
            text = self.tr("Not sure. Check that this is what you meant.")
            return badge(
                self.tr("Not sure. Check the passages.") if answer.kind == "documents" else text, "warning", "warning"
            )
        if answer.kind == "chat" and answer.route == "chat":
            return badge(self.tr("Not from your data. The model's own words may be wrong."), "globe")
        marks = {
            "clarify": (self.tr("One thing first"), "question", "good"),
            "declined": (self.tr("Your data can't answer this"), "info", "muted"),
            "error": (self.tr("No answer"), "warning", "bad"),
        }
        return badge(*marks[answer.kind]) if answer.kind in marks else None

    def _add_words(self) -> None:
        answer, add = self.answer, self._layout.addWidget
        if answer.title:
            heading = row(label(answer.title, "subtitle" if self._part else "heading", selectable=True), grow=0)
            if answer.parts and not self._part:
                # A report's foot is several screens away.
                heading.addWidget(button(self.tr("Export…"), self._footer.export_pages, "quiet", "export"))
            self._layout.addLayout(heading)
        if (mark := self._badge()) and self.unsure:
            self._doubts.append(caution := panel(column(mark, margins=(10, 7, 10, 7)), "caution"))
            add(caution)
        elif mark:
            self._layout.addLayout(mark)
        repeats_parts = len(answer.parts) > 1 and all(each.text in answer.text for each in answer.parts)
        text = translated(answer.text) if answer.kind == "error" else words_of(answer)
        if text and not (repeats_parts and answer.route != "report"):
            prose = self._part or answer.title or answer.kind in ("error", "chat") or len(text) > LONGEST_LEAD
            add(label(unbroken(text), "prose" if prose else "lead", selectable=True))
        if answer.reading and answer.route != "chat" and all(each.reading != answer.reading for each in answer.parts):
            add(label(answer.reading, "small" if self._part else "muted", selectable=True))
        if answer.sql and answer.kind in ("table", "statistics") and not (answer.change or self._part):
            add(Chips(answer, self._session, self._requests, self))
        for note in answer.notes:
            add(label(note, "note", selectable=True))

    def _add_choices(self) -> None:
        answer, workspace = self.answer, self._session.workspace
        if not answer.choices:
            return
        choices = column(margins=(0, 2, 0, 0))
        self._doubts.append(panel(choices))
        self._layout.addWidget(self._doubts[-1])
        if answer.kind != "clarify":
            choices.addWidget(label(self.tr("Or did you mean"), "section"))
        for choice in answer.choices:
            step = Step(choice.question or answer.question, partial(workspace.choose, answer, choice))
            take = partial(self._requests.step.emit, step)
            words = label(choice.label, "" if answer.kind == "clarify" else "entry")
            choices.addWidget(Option(choice.label, column(words, margins=(12, 8, 12, 8)), take))

    def _add_next_steps(self) -> None:
        answer, requests = self.answer, self._requests
        if answer.route == "extraction" and answer.kind == "clarify":
            extract = partial(requests.extraction.emit, answer.question)
            self._layout.addLayout(row(button(self.tr("Make a table from documents…"), extract, "primary"), STRETCH))
        elif answer.kind == "declined" and answer.route != "documents" and not self._part:
            teach = button(self.tr("Explain a word in the glossary"), requests.glossary.emit, "link")
            self._layout.addLayout(row(teach, STRETCH))
        elif answer.kind == "error":
            if answer.details:
                self._layout.addWidget(Details(answer.details))
            if answer.question and not self._part:
                again = button(self.tr("Try again"), partial(requests.question.emit, answer.question))
                self._layout.addLayout(row(again, button(self.tr("Choose a model"), requests.model.emit), STRETCH))

    def _add_evidence(self, folded: bool) -> Evidence | None:
        answer = self.answer
        shown_below = not self._is_plan() and any(
            (each.rows, each.sql) == (answer.rows, answer.sql) for each in answer.parts
        )
        if not has_evidence(answer) or shown_below:
            if self._part:
                self._footer.setParent(self)
                self._footer.hide()
            return None
        evidence = Evidence(answer, self._session, self._requests, *([self._footer] if self._part else []))
        evidence.redrawn.connect(self._keep)
        self._footer.evidence = evidence
        self._layout.addWidget(evidence)
        if not folded:
            evidence.open_best()
        return evidence

    def _keep(self, answer: Answer) -> None:
        self.answer = self._footer.answer = answer

    def _is_plan(self) -> bool:
        return bool(self.answer.parts) and self.answer.call.replace(" ", "").startswith('{"tool":"plan"')

    def _add_part(self) -> None:
        """One at a time, since a report's charts would otherwise hold up the window."""
        number, answer = len(self.parts) + 1, parts_of(self.answer)[len(self.parts)]
        if self._is_plan():
            answer = replace(answer, title=self.tr("Step {}: {}").format(number, answer.title))
        self.parts.append(Card(answer, self._session, self._requests, part=True, folded=self._is_plan()))
        if self._layout.indexOf(self._parts) > 0 or number > 1:
            self._parts.addWidget(panel(row(), "rule"))
        self._parts.addWidget(self.parts[-1])
        if number < len(self.answer.parts):
            self._session.bridge.later(self, self._add_part)
