import threading
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit, QWidget

from tallyroom.desktop.cards.card import Card
from tallyroom.desktop.results.chart import ChartView
from tallyroom.engine.answer import Answer, Choice
from tallyroom.models.errors import ModelError
from tests.desktop.windows import cells, shown, words
from tests.scripted import ScriptedModel

TOTAL = "SELECT sum(Crates) FROM harvest"
BY_FIELD = "SELECT Field, sum(Crates) FROM harvest GROUP BY Field ORDER BY 2 DESC"


class SlowModel(ScriptedModel):
    def __init__(self):
        super().__init__()
        self.started = threading.Event()

    def replies(self, messages, search, job):
        self.started.set()
        while True:
            job.report("Thinking hard")
            time.sleep(0.01)


def test_a_dropped_file_can_be_asked_about_and_the_card_shows_its_evidence(person, model, harvest):
    model.will_reply(BY_FIELD)
    person.drop(harvest, wait=False)
    person.ask("What is the total of crates for each field?")

    assert "4 rows" in words(person.window.sidebar)
    assert words(person.card).index("Upper (15)") < words(person.card).index(person.card.answer.reading)
    assert shown(person.card, ChartView)
    person.click("Table")
    assert cells(person.card) == [["Upper", "15"], ["Lower", "7"], ["Marsh", "2"]]
    person.click("SQL")
    assert "GROUP BY" in shown(person.card, QPlainTextEdit)[0].toPlainText()
    person.click("Copy", person.card)
    assert QGuiApplication.clipboard().text().endswith("Upper\t15\nLower\t7\nMarsh\t2\n")


def test_the_sample_is_one_click_away_and_has_questions_to_click(person, model):
    person.click("Try the sample data")
    person.click(person.workspace.suggestions("bookings")[0].label)

    assert "Main Hall ($36,510)" in words(person.card)
    assert not model.prompts


def test_a_conversation_survives_a_restart_and_a_new_one_starts_clean(open_window, model, harvest):
    model.will_reply(TOTAL)
    person = open_window(data=[harvest])
    person.ask("What is the total of crates?")
    person.window.close()

    person = open_window()
    assert "24" in words(person.card)
    person.click("New conversation")
    person.window.close()

    person = open_window()
    assert not person.window.page.cards
    person.open_conversation("What is the total of crates?")
    assert "24" in words(person.card)
    person.menu("Delete this conversation")
    person.click("Delete", person.dialog)
    assert not person.window.page.cards
    assert not person.workspace.conversations()


def test_a_long_conversation_shows_its_end_and_the_rest_on_request(person, monkeypatch):
    monkeypatch.setattr("tallyroom.desktop.conversation.turns.ANSWERS_AT_A_TIME", 3)
    conversation = person.workspace.new_conversation()
    for number in range(8):
        person.workspace.sql(f"SELECT {number} AS n", conversation)
    person.window.page.open(conversation.id)
    person.wait()

    assert [card.answer.rows[0][0] for card in person.window.page.cards] == [2, 3, 4, 5, 6, 7]
    person.click("Show earlier answers")
    assert [card.answer.rows[0][0] for card in person.window.page.cards] == list(range(8))


def test_the_oldest_cards_are_put_away_and_come_back_in_order(open_window, harvest, monkeypatch):
    monkeypatch.setattr("tallyroom.desktop.conversation.turns.MOST_CARDS", 2)
    monkeypatch.setattr("tallyroom.desktop.conversation.turns.ANSWERS_AT_A_TIME", 2)
    person = open_window(data=[harvest])
    page = person.window.page
    for number in range(6):
        page.take_suggestion(Choice(f"Number {number}", f"SELECT {number}"))
        person.wait()

    assert [card.answer.rows[0][0] for card in page.cards] == [4, 5]
    person.click("Show earlier answers")
    assert [card.answer.rows[0][0] for card in page.cards] == list(range(6))


def test_a_slow_answer_shows_its_stage_and_stop_gives_the_question_back(open_window, qtbot, harvest):
    person = open_window(SlowModel(), [harvest])
    person.ask("What is the total of crates?", wait=False)
    qtbot.waitUntil(lambda: "Thinking hard" in words(person.window), timeout=20_000)
    person.click("Stop")

    assert not person.window.page.cards
    assert person.box.toPlainText() == "What is the total of crates?"


def test_closing_in_mid_answer_is_clean_and_saves_no_half_answer(open_window, qtbot, harvest):
    slow = SlowModel()
    person = open_window(slow, [harvest])
    person.ask("What is the total of crates?", wait=False)
    qtbot.waitUntil(slow.started.is_set, timeout=20_000)
    person.window.close()

    assert not open_window().window.page.cards


def test_enter_does_not_send_while_an_input_method_is_composing(person, qtbot):
    person.box.setPlainText("一共")
    QApplication.sendEvent(person.box, QInputMethodEvent("duo shao", []))
    qtbot.keyClick(person.box, Qt.Key.Key_Return)
    person.wait()
    assert not person.window.page.cards

    commit = QInputMethodEvent()
    commit.setCommitString("多少")
    QApplication.sendEvent(person.box, commit)
    qtbot.keyClick(person.box, Qt.Key.Key_Return)
    person.wait()
    assert sorted(person.card.answer.question) == sorted("一共多少")


def test_a_failure_has_a_next_step_and_folded_details(person, model, harvest):
    model.will_reply(ModelError("The model stopped.", "exit status 9"), TOTAL)
    person.drop(harvest)
    person.ask("What is the total of crates?")

    assert "The model stopped." in words(person.card)
    assert not shown(person.card, QPlainTextEdit)
    person.click("Show details")
    assert shown(person.card, QPlainTextEdit)[0].toPlainText() == "exit status 9"
    person.click("Try again")
    assert person.card.answer.rows == ((24,),)


@pytest.mark.parametrize(("kind", "heading"), [("table", "Not sure"), ("clarify", "One thing first")])
def test_another_reading_is_run_with_a_click_and_no_model(person, model, harvest, monkeypatch, kind, heading):
    choice = Choice("The number of loads", "SELECT count(*) FROM harvest")
    doubt = Answer(kind, "24, perhaps.", "How big was it?", choices=(choice,))
    person.drop(harvest)
    monkeypatch.setattr(person.workspace, "ask", lambda *_, **__: doubt)
    person.ask("How big was it?")

    assert heading in words(person.card)
    assert (person.card.property("look") == "unsure") == (kind == "table")
    person.click("The number of loads")
    assert person.card.answer.rows == ((4,),)
    assert person.card.property("look") == "card"
    assert not model.prompts


def test_a_declined_question_shows_no_figure_and_leads_to_the_glossary(person):
    declined = Answer("declined", "No table has a price.", "What did it cost?")
    card = Card(declined, person.window.session, person.window.page.requests)
    person.window.page.show_notice(card)
    person.click("Explain a word")

    assert "No table has a price." in words(card)
    assert card.tabs is None
    assert person.dialog.windowTitle() == "Glossary and examples"


def test_right_saves_an_example_and_can_be_taken_back(person, model, harvest):
    model.will_reply(TOTAL)
    person.drop(harvest)
    person.ask("What is the total of crates?")

    person.click("Right")
    assert [each.question for each in person.workspace.knowledge().examples] == ["What is the total of crates?"]
    person.click("Right")
    assert not person.workspace.knowledge().examples


def test_an_unsure_answer_that_is_marked_right_loses_its_warning(person, harvest, monkeypatch):
    other = Choice("The number of loads", "SELECT count(*) FROM harvest")
    doubt = Answer("table", "24, perhaps.", "How big was it?", sql=TOTAL, choices=(other,))
    person.drop(harvest)
    monkeypatch.setattr(person.workspace, "ask", lambda *_, **__: doubt)
    person.ask("How big was it?")

    person.click("Right")
    assert person.card.property("look") == "card"
    assert "Not sure" not in words(person.card)
    assert other.label not in words(person.card)
    person.click("Right")
    assert "Not sure" in words(person.card)


def test_fix_keeps_a_slip_in_the_editor_and_saves_the_query_that_runs(person, model, harvest):
    model.will_reply(TOTAL)
    person.drop(harvest)
    person.ask("What is the total of crates?")
    person.click("Fix")

    person.field("SQL").setPlainText("SELECT sum(Boxes) FROM harvest")
    person.click("Run and save")
    assert len(person.window.page.cards) == 1
    assert not person.workspace.knowledge().examples
    assert "Boxes" in person.field("SQL").toPlainText()

    person.field("SQL").setPlainText(f"{TOTAL} WHERE Field <> 'Marsh'")
    person.click("Run and save")
    assert person.card.answer.rows == ((22,),)
    person.click("New conversation")
    person.ask("What is the total of crates?")
    assert person.card.answer.rows == ((22,),)


def test_markup_stays_text_on_every_screen(person, model, write):
    tag = "<img src=x.png>"
    person.drop(write("a&b.csv", f"{tag},Crates\n<b>One</b>,3\n{tag},4\n"))
    table = person.workspace.tables()[0].name
    person.workspace.define(tag, tag)
    sql = f'SELECT "{tag}", sum(Crates) FROM "{table}" GROUP BY 1 ORDER BY 2'
    model.will_reply(sql)
    person.ask(f"<i>What is the total of crates for each {tag}?</i>")
    person.click("Table")
    assert cells(person.card) == [["<b>One</b>", "3"], [tag, "4"]]
    grid = person.field("Rows").model()
    tips = [grid.index(1, 0).data(Qt.ToolTipRole), grid.headerData(0, Qt.Horizontal, Qt.ToolTipRole)]
    person.click("a&b.csv")
    person.profile(0)
    person.qtbot.keyClicks(person.field("Search these rows"), tag + "\r")
    person.window.show_page("privacy")
    person.window.show_glossary()
    person.wait()

    labels = person.window.findChildren(QLabel)
    assert sum(tag in each.text() for each in labels) >= 4
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in labels)
    tips += [each.toolTip() for each in person.window.findChildren(QWidget)]
    assert sum("&lt;img" in tip for tip in tips) >= 3
    assert not any("<img" in tip or "<i>" in tip for tip in tips)
