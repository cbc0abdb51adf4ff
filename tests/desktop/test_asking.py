import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from tallyroom.desktop.cards.draft import Draft
from tallyroom.desktop.cards.steps import Step
from tallyroom.desktop.conversation.completion import completions_for
from tallyroom.engine.answer import Answer, Citation
from tallyroom.models.job import Outgoing
from tests.desktop.windows import shown, words

TOTAL = "SELECT sum(Crates) FROM harvest"


def test_a_value_is_completed_with_tab_and_enter_still_asks(person, qtbot, model, harvest):
    model.will_reply(f"{TOTAL} WHERE Field = 'Marsh'")
    person.drop(harvest)
    qtbot.keyClicks(person.box, "Total crates in mar")
    qtbot.waitUntil(person.box.completions.isVisible, timeout=20_000)
    qtbot.keyClick(person.box, Qt.Key.Key_Tab)
    assert person.box.toPlainText() == "Total crates in Marsh "
    qtbot.keyClick(person.box, Qt.Key.Key_Return)
    person.wait()
    assert person.card.answer.rows == ((2,),)


@pytest.mark.parametrize(
    ("typed", "prefix", "offered"),
    [
        ("fees for garden r", "garden r", "Garden Room"),
        ("上个月的销售", "销售", "销售额"),
        ("in Garden Room", "", None),
    ],
)
def test_the_longest_ending_that_begins_a_name_is_completed(typed, prefix, offered):
    def complete(start):
        return tuple(each for each in ("Garden Room", "Roomy", "销售额") if each.lower().startswith(start.lower()))

    assert completions_for(typed, complete) == (prefix, (offered,) if offered else ())


def test_up_and_down_go_through_the_earlier_questions(person, qtbot, harvest):
    person.drop(harvest)
    for question in ("Which tables are there?", "What columns does harvest have?"):
        person.ask(question)
    seen = []
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Down):
        qtbot.keyClick(person.box, key)
        seen.append(person.box.toPlainText()[:5])
    assert seen == ["What ", "Which", "Which", "What ", ""]


def test_a_source_that_is_out_of_scope_is_not_shown_to_the_model(person, model, harvest, write):
    model.will_reply(TOTAL)
    person.drop(harvest, write("wages.csv", "Picker,Pay\nAda,3\n"))
    person.menu("harvest.csv", person.window.page.composer)
    person.ask("What is the total of crates?")
    assert person.card.answer.rows == ((24,),)
    assert "Picker" not in model.prompts[0]


def test_an_unfinished_answer_is_marked_and_finishes_in_its_own_conversation(person, qtbot, harvest):
    person.drop(harvest)
    person.ask("Which tables are there?")
    page, go_on = person.window.page, threading.Semaphore(0)
    first, passage = (
        page.conversation,
        Answer("documents", "", citations=(Citation("a.txt", None, "Figs keep a week."),)),
    )

    def work(job):
        for draft in (Answer("table", "", reading="Sum of Crates"), passage, replace(passage, text="A week")):
            job.report("Working", None, draft)
            assert go_on.acquire(timeout=20)
        return person.workspace.sql(TOTAL, first)

    page.take(Step("How long?", work))
    for text in ("still being checked\nSum of Crates", "a.txt", "A week"):
        qtbot.waitUntil(lambda text=text: text in words(page), timeout=20_000)
        assert len(shown(page, Draft)) == 1
        if text == "A week":
            person.click("New conversation", wait=False)
            assert not shown(page, Draft)
        go_on.release()
    person.wait()
    assert not page.cards
    person.open_conversation("Which tables")
    assert person.card.answer.rows == ((24,),)


@pytest.mark.parametrize("decision", [True, False, "stop", "close"])
def test_work_that_would_send_something_waits_for_the_persons_decision(person, qtbot, decision):
    allowed = []

    def work(job):
        allowed.append(job.allows(Outgoing("Look up a rate", "rates.example", "EUR to USD")))
        return Answer("chat", "Done")

    person.window.page.take(Step("Rate?", work))
    qtbot.waitUntil(lambda: bool(shown(person.window, QDialog)), timeout=20_000)
    assert not allowed
    dialog = person.dialog
    {True: dialog.accept, False: dialog.reject, "stop": person.window.page.stop, "close": person.window.close}[
        decision
    ]()
    person.wait()
    assert allowed == ([decision] if isinstance(decision, bool) else [])
    assert not shown(person.window, QDialog)


def test_conversations_are_searched_and_renamed(person, harvest):
    person.drop(harvest)
    for question in ("What columns does harvest have?", "Which tables are there?"):
        person.click("New conversation")
        person.ask(question)
    history = person.window.sidebar.history
    person.menu("Rename")
    person.field("Name").setText("Autumn")
    person.click("Rename", person.dialog)

    def listed(text):
        history.search.setText(text)
        history.refresh()
        person.wait()
        return [history.list.item(at).text() for at in range(history.list.count())]

    assert listed("") == ["Autumn", "What columns does harvest have?"]
    assert listed("tables are") == ["Autumn"]
    assert listed("zebra") == []
    assert "Nothing matches" in words(history)
