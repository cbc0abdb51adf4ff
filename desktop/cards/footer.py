"""The foot of a card: where the answer came from, and what can be done with it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tallyroom.desktop.cards.evidence import Evidence
from tallyroom.desktop.cards.steps import Requests, Step
from tallyroom.desktop.look.parts import Glyph, icon_button, with_menu
from tallyroom.desktop.look.theme import icon
from tallyroom.desktop.look.widgets import button, label, row, tooltip
from tallyroom.desktop.results.grid import copy_rows
from tallyroom.desktop.results.kinds import has_rows_behind, is_query
from tallyroom.desktop.session import Session
from tallyroom.desktop.sources.summary import freshness, own_tables
from tallyroom.engine.answer import Answer, Route
from tallyroom.engine.knowledge import Example


class Footer(QWidget):
    approval_shown = Signal(bool)

    def __init__(self, answer: Answer, session: Session, requests: Requests, *, part: bool) -> None:
        """A part of a larger answer has only the menu."""
        super().__init__()
        self.answer, self._session, self._requests = answer, session, requests
        self.evidence: Evidence | None = None
        self._layout = row(gap=0)
        self.setLayout(self._layout)
        self._part = part
        if not part:
            self._add_origin()
            self._layout.addStretch(1)
            self._add_actions()
        self._layout.addWidget(with_menu(icon_button(self.tr("More about this answer"), "more"), self._fill_menu))

    def _routes(self) -> dict[Route, tuple[str, str, str]]:
        """For each route: its icon, its name, and the offer to take it."""
        return {
            "table": ("table", self.tr("From your tables"), self.tr("Use the tables")),
            "statistics": ("sigma", self.tr("Worked out by a tool"), self.tr("Use statistics")),
            "chart": ("chart", self.tr("Drawn from your tables"), self.tr("Draw a chart")),
            "documents": ("document", self.tr("From your documents"), self.tr("Use the documents")),
            "both": ("link", self.tr("From tables and documents"), self.tr("Use tables and documents")),
            "workspace": ("info", self.tr("About this workspace"), self.tr("Describe the workspace")),
            "chat": ("chat", self.tr("From the model alone"), self.tr("Just ask the model")),
            "report": ("report", self.tr("A report from your tables"), self.tr("Write a report")),
            "extraction": ("table", self.tr("Needs a table from your documents"), self.tr("Make a table from them")),
            "change": ("edit", self.tr("A change to your data"), self.tr("Propose a change")),
        }

    def _other_routes(self) -> list[Route]:
        """The likeliest first. Tables that were only found in documents can't answer what those documents don't."""
        answer = self.answer
        is_exhausted = answer.kind == "declined" and not own_tables(self._session.sources)
        return sorted(answer.other_routes, key=lambda route: not (is_exhausted and route == "chat"))

    def _add_origin(self) -> None:
        answer, routes = self.answer, self._routes()
        if answer.route:
            image, name, _ = routes[answer.route]
            self._layout.addLayout(row(Glyph(image, 15), label(name, "small", wrap=False), gap=5, margins=(0, 0, 6, 0)))
        if answer.as_of:
            self._layout.addWidget(label(f"· {freshness(answer.as_of)} ", "small", wrap=False))
        if answer.other_routes:
            # The likeliest is one click away; all are in the menu.
            route = self._other_routes()[0]
            other = button(self.tr("{} instead").format(routes[route][2]), partial(self._reroute, route), "hint")
            other.setToolTip(tooltip(self.tr("Answer the same question another way")))
            self._layout.addWidget(other)

    def _add_actions(self) -> None:
        answer, add = self.answer, self._layout.addWidget
        if is_query(answer) and answer.question:
            if answer.kind == "table":
                self._right = button(self.tr("Right"), self._toggle_approval, "tab", "check")
                self._right.setCheckable(True)
                self._session.knowledge_changed.connect(self._show_approval)
                self._show_approval()
                add(self._right)
            add(button(self.tr("Fix"), self._fix, "quiet", "edit"))
        if self._can_pin():
            add(self._pin_button())
        if answer.kind not in ("error", "clarify", "declined"):
            add(icon_button(self.tr("Copy"), "copy", self._copy))
            add(with_menu(icon_button(self.tr("Export"), "export"), self._add_exports))

    def _can_pin(self) -> bool:
        answer = self.answer
        return answer.kind in ("table", "statistics") and bool(answer.sql or answer.parts) and not answer.change

    def _pin_button(self) -> QPushButton:
        def open_menu() -> None:
            menu = self._pin_menu()
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(pin.mapToGlobal(pin.rect().bottomLeft()))

        pin = icon_button(self.tr("Pin to a dashboard"), "pin", open_menu)
        return pin

    def _pin_menu(self) -> QMenu:
        from tallyroom.desktop.dashboards.pinning import PinMenu

        return PinMenu(self._session, self._as_checked(), self)

    def _as_checked(self) -> Answer:
        """What the person has marked as right carries no warning onto a dashboard or a page."""
        return replace(self.answer, confident=True) if self.is_approved else self.answer

    def _add_exports(self, menu: QMenu) -> None:
        from tallyroom.desktop.export.actions import export_rows

        answer, session, window = self.answer, self._session, self.window()
        if answer.rows:
            menu.addAction(self.tr("Rows to Excel or CSV…"), lambda: export_rows(session, answer, window))
        menu.addAction(self.tr("To PDF, Word or a web page…"), self.export_pages)

    def export_pages(self) -> None:
        from tallyroom.desktop.export.actions import export_answers

        export_answers(self._session, self.answer.title or self.answer.question, [self._as_checked()], self.window())

    def _fill_menu(self, menu: QMenu) -> None:
        answer, workspace = self.answer, self._session.workspace
        if self.evidence and has_rows_behind(answer):
            menu.addAction(self.tr("See the rows behind it"), partial(self.evidence.show_rows_behind, None))
        if self._part:
            menu.addAction(self.tr("Copy"), self._copy)
            if self._can_pin():
                menu.addMenu(self._pin_menu()).setText(self.tr("Pin to a dashboard"))
            self._add_exports(menu)
            return
        if self._can_pin():
            again = Step(answer.question, partial(workspace.rerun, answer))
            menu.addAction(self.tr("Run again on the current data"), lambda: self._requests.step.emit(again))
        menu.addAction(self.tr("What the model was sent"), self._show_prompts)
        if answer.other_routes:
            menu.addSeparator()
            menu.addAction(self.tr("Answer it another way")).setEnabled(False)
        for route in self._other_routes():
            image, _, offer = self._routes()[route]
            menu.addAction(icon(image), offer, partial(self._reroute, route))

    def _reroute(self, route: Route) -> None:
        self._requests.reroute.emit(self.answer, route)

    def _show_prompts(self) -> None:
        from tallyroom.desktop.cards.behind import PromptsDialog

        PromptsDialog(self._session, self.answer, self.window()).open()

    def _fix(self) -> None:
        if self.evidence:
            self.evidence.editor().edit()

    def _copy(self) -> None:
        answer = self.answer
        if answer.rows and not answer.parts:
            copy_rows([answer.columns, *answer.rows])
            self._session.notify(self.tr("The rows are copied, ready for a spreadsheet"))
        else:
            texts = (text for each in (answer, *answer.parts) for text in (each.title, each.text))
            QGuiApplication.clipboard().setText("\n\n".join(filter(None, texts)))
            self._session.notify(self.tr("The answer is copied"))

    def _example(self) -> Example | None:
        wanted = (self.answer.resolved_question or self.answer.question, self.answer.sql)
        return next((each for each in self._session.knowledge.examples if (each.question, each.sql) == wanted), None)

    @property
    def is_approved(self) -> bool:
        return self._example() is not None

    def _show_approval(self) -> None:
        saved = self.is_approved
        self.approval_shown.emit(saved)
        self._right.setChecked(saved)
        self._right.setText(" " + (self.tr("Saved as right") if saved else self.tr("Right")))
        self._right.setToolTip(
            self.tr("Click to take it back") if saved else self.tr("Answer such questions this way from now on")
        )

    def _toggle_approval(self) -> None:
        workspace, answer, example = self._session.workspace, self.answer, self._example()
        self._show_approval()
        self._session.teach(lambda: workspace.forget_example(example) if example else workspace.approve(answer))
