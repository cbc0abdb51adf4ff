import random

import pytest
from PySide6.QtWidgets import QPlainTextEdit, QPushButton

from tallyroom.desktop.cards.card import Card
from tallyroom.desktop.cards.citations import Passage, excerpt
from tallyroom.desktop.results.chart import ChartView
from tallyroom.engine.answer import Answer, Citation
from tests.desktop.windows import cells, shown, words

UNTIDY = 'Stall takings,,\nDay,Stall,Takings\n{rows}Total,,"${total:,}.00"\n'
UNTIDY_CHINESE = "摊位流水,,\n日期,摊位,金额（元）\n{rows}合计,,{total}\n"
MONTHS = [(month, day) for month in range(1, 13) for day in (13, 20, 27)]


@pytest.fixture
def show(person):
    def show(answer):
        card = Card(answer, person.window.session, person.window.page.requests)
        person.window.page.show_notice(card)
        person.wait()
        return card

    return show


def test_a_monthly_review_goes_from_an_untidy_export_to_a_dashboard_and_a_report(person, model, write, tmp_path):
    rows = "".join(f"2025-{m:02}-{d},{'Bread' if d < 27 else 'Honey'},${m * 10}.00\n" for m, d in MONTHS)
    person.drop(write("stalls.csv", UNTIDY.format(rows=rows, total=2340)))
    model.will_reply(
        "SELECT Stall, sum(Takings) FROM stalls "
        "WHERE Day >= '2025-03-01' AND Day < '2025-04-01' GROUP BY 1 ORDER BY 2 DESC"
    )
    person.ask("What were the total takings for each stall in March 2025?")
    assert "Bread ($60)" in words(person.card)

    shown(person.card, ChartView)[0].row_clicked.emit(0)
    person.wait()
    assert cells(person.dialog) == [["2025-03-13", "Bread", "$30.00"], ["2025-03-20", "Bread", "$30.00"]]
    person.click("Close", person.dialog)

    person.menu("Another period", person.card)
    person.field("Name").setText("April 2025")
    person.click("Apply", person.dialog)
    assert "Bread ($80)" in words(person.card)
    person.click("Remove the filter", person.card)
    assert "Bread ($1,560)" in words(person.card)

    shown(person.card, ChartView)[0].redraw_asked.emit("pie")
    person.wait()
    person.workspace.dashboards.create("Market")
    person.click("Pin to a dashboard", person.card)
    person.menu("Market", person.card)
    assert person.workspace.dashboards.all()[0].pins[0].answer.chart.kind == "pie"

    person.ask("Write me a report on takings in 2025")
    assert len(person.card.parts) > 2
    assert "$2,340" in words(person.card)
    person.menu("Export the conversation")
    person.dialog.fileSelected.emit(str(tmp_path / "review.html"))
    person.dialog.close()
    person.wait()
    assert "Bread ($80)" in (tmp_path / "review.html").read_text(encoding="utf-8")
    assert len(model.prompts) == 1


def test_the_same_review_works_in_chinese(person, model, write):
    rows = "".join(f"2025年{m}月{d}日,{'面包' if d < 27 else '蜂蜜'},{m * 10}\n" for m, d in MONTHS)
    person.drop(write("流水.csv", UNTIDY_CHINESE.format(rows=rows, total=2340), "gbk"))
    model.will_reply('SELECT sum("金额（元）") FROM "流水" WHERE "摊位" = \'蜂蜜\'')
    person.ask("蜂蜜的金额一共是多少？")
    assert "780元" in words(person.card)
    person.menu("面包", person.card)
    assert "1,560元" in words(person.card)


def test_a_folder_of_documents_is_listed_and_an_answer_opens_its_passage(person, model, write):
    write("rules/bees.md", "# Bees\n\nThe hives are inspected every nine days in summer.")
    person.drop(write("rules/gates.md", "# Gates\n\nThe north gate is locked at dusk.").parent)
    assert "2 documents" in words(person.window.sidebar)
    model.will_reply(*["Every nine days."] * 3)
    person.ask("How often are the hives inspected?")
    assert "nine days" in shown(person.card, Passage)[0].text
    person.click("Open bees.md")
    assert "bees.md" in words(person.dialog) or "Bees" in words(person.dialog)
    person.dialog.close()
    person.click("rules", person.window.sidebar)
    assert [row[:2] for row in cells(person.window)] == [["Bees", "bees.md"], ["Gates", "gates.md"]]


def test_a_change_waits_for_approval_and_can_be_undone_after_a_restart(open_window, harvest):
    def fields(person):
        return sorted(field for (field,) in person.workspace.run("SELECT DISTINCT Field FROM harvest").rows)

    person = open_window(data=[harvest])
    person.ask("Rename the field Marsh to Fen")
    assert "Nothing has changed yet" in words(person.card)
    assert fields(person) == ["Lower", "Marsh", "Upper"]
    person.click("Apply the change")
    assert fields(person) == ["Fen", "Lower", "Upper"]
    person.window.close()

    person = open_window()
    person.click("Undo")
    assert fields(person) == ["Lower", "Marsh", "Upper"]


def test_another_route_is_one_click_away_and_general_talk_is_labelled(person, show, monkeypatch):
    chat = Answer("chat", "Paris.", "Capital?", route="chat", confident=True)
    monkeypatch.setattr(
        person.workspace, "reroute", lambda answer, route, job, scope: chat if route == "chat" else None
    )
    card = show(
        Answer("declined", "No table has that.", "Capital?", route="table", other_routes=("chat",), as_of="live")
    )
    assert "From your tables\n· Live" in words(card)
    person.click("Just ask the model instead")
    assert "Not from your data" in words(person.card)


def test_what_documents_alone_do_not_answer_is_offered_to_the_model_first(person, show, write, harvest):
    declined = Answer("declined", "Nothing says.", "Capital?", route="documents", other_routes=("table", "chat"))
    person.drop(write("bees.md", "# Bees\n\n| Hive | Frames |\n|---|---|\n| Oak | 9 |\n| Elm | 11 |\n| Ash | 8 |\n"))
    assert "Just ask the model instead" in [each.text() for each in shown(show(declined), QPushButton)]
    person.drop(harvest)
    assert "Use the tables instead" in [each.text() for each in shown(show(declined), QPushButton)]


def test_another_route_keeps_to_the_chosen_sources(person, model, show, write, harvest):
    model.will_reply("SELECT sum(Crates) FROM harvest")
    person.drop(harvest, write("wages.csv", "Picker,Pay\nAda,3\n"))
    person.menu("harvest.csv", person.window.page.composer)
    show(Answer("chat", "Many.", "What is the total of crates?", route="chat", other_routes=("table",)))
    person.click("Use the tables instead")
    assert person.card.answer.rows == ((24,),)
    assert "Picker" not in model.prompts[0]


def test_a_plan_shows_its_steps_and_their_code(person, show):
    step = Answer(
        "statistics", "It is 4.", title="Double it", code="result = 2 * 2", call='{"tool": "python"}', confident=True
    )
    card = show(Answer("statistics", "It is 4, then.", call='{"tool": "plan"}', parts=(step,), confident=True))
    assert "Step 1: Double it" in words(card)
    person.click("Code")
    assert shown(card, QPlainTextEdit)[0].toPlainText() == "result = 2 * 2"


def test_an_excerpt_always_holds_its_mark():
    chance = random.Random(5)
    for _ in range(200):
        before, after = ("".join(chance.choices("ab \n字😀", k=chance.randrange(900))) for _ in range(2))
        mark = "X" + "y" * chance.randrange(500)
        text, (span,) = excerpt(Citation("", None, before + mark + after, (mark,)))
        assert text[span.start : span.stop] == mark
