"""The filters in an answer's reading, each of which can be changed or removed with no model call."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from tallyroom.desktop.cards.steps import Requests, Step
from tallyroom.desktop.look.notices import NameDialog
from tallyroom.desktop.look.parts import Flow, add_choice, chip, shortened
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer

if TYPE_CHECKING:
    from tallyroom.engine.exploring.filters import Filter


class Chips(QWidget):
    def __init__(self, answer: Answer, session: Session, requests: Requests, parent: QWidget) -> None:
        super().__init__(parent)
        self._answer, self._workspace, self._requests = answer, session.workspace, requests
        self._flow = Flow()
        self.setLayout(self._flow)
        self.hide()
        filters = session.workspace.filters
        # They are a convenience: an answer whose tables have since changed simply has none.
        session.bridge.run(self, lambda job: filters(answer), self._show, failed=lambda _: None, lane="profiles")

    def _show(self, filters: "tuple[Filter, ...]") -> None:
        for each in filters:
            self._flow.addWidget(chip(each.label, partial(self._change, each, None), partial(self._offer_values, each)))
        self.setVisible(bool(filters))

    def _offer_values(self, changed: "Filter", menu: QMenu) -> None:
        for value in changed.options:
            add_choice(menu, shortened(value, self, 360), partial(self._change, changed, value), value == changed.value)
        menu.addSeparator()
        if changed.value is not None:
            other = self.tr("Another period…") if changed.is_period else self.tr("Another value…")
            menu.addAction(other, partial(self._ask_for_value, changed))
        menu.addAction(self.tr("Remove this filter"), partial(self._change, changed, None))

    def _ask_for_value(self, changed: "Filter") -> None:
        change = partial(self._change, changed)
        NameDialog(self.window(), changed.label, changed.value or "", self.tr("Apply"), change).open()

    def _change(self, changed: "Filter", value: str | None) -> None:
        self._requests.step.emit(Step("", partial(self._workspace.change_filter, self._answer, changed, value)))
