from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit

from tallyroom.desktop.approval import ApprovalDialog
from tallyroom.desktop.tools import ToolsDialog
from tallyroom.engine.tools.own import Tools
from tallyroom.models.job import Outgoing
from tests.desktop.windows import shown, words


def test_an_example_is_turned_on_once_it_has_an_address(person):
    ToolsDialog(person.window.session, person.window).open()
    person.wait()

    person.click("Use web_search", person.dialog)
    assert "Give web_search its address first." in words(person.dialog)
    assert not any(switch.isChecked() for switch in shown(person.dialog, QCheckBox))

    person.field("web_search: Address of your SearXNG server").setText("http://search.invalid")
    person.click("Use web_search", person.dialog)

    assert Tools().get("web_search").enabled and "address first" not in words(person.dialog)
    person.click("Built in", person.dialog)
    assert "/forecast" in words(person.dialog)
    person.click("Close", person.dialog)


def test_the_request_is_shown_as_text_and_enter_does_not_send_it(qtbot):
    content = "GET http://search.invalid/?q=%E6%A2%A8<b>\nHost: search.invalid"
    dialog = ApprovalDialog(Outgoing("The tool web_search", "search.invalid", content), None)
    qtbot.addWidget(dialog)
    dialog.open()

    assert dialog.findChild(QPlainTextEdit).toPlainText() == content
    assert "q=梨<b>" in words(dialog)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert not dialog.isVisible() and dialog.result() == QDialog.DialogCode.Rejected
