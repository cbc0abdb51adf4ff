from decimal import Decimal

import pytest

from tallyroom.engine import TallyroomError, Workspace
from tests.scripted import ScriptedModel

LOANS = "Date,Member,Title,Fine\n2025-01-10,M1,Atlas,$2.00\n2025-01-20,M2,Atlas,$9.50\n2025-02-15,M1,Almanac,$0.50\n"
RULES = "# Lending rules\n\nA loan can be renewed twice at the front desk.\n\nThe reading room closes at dusk.\n"


@pytest.fixture(scope="module")
def _library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("routing")
    (folder / "loans.csv").write_text(LOANS)
    (folder / "rules.md").write_text(RULES)
    with Workspace() as workspace:
        workspace.add(folder / "loans.csv")
        workspace.add(folder / "rules.md")
        yield workspace


@pytest.fixture
def ask(_library):
    _library.use_model(model := ScriptedModel())

    def ask(question, *replies, **options):
        model.will_reply(*replies)
        return _library.ask(question, **options)

    return ask


def test_one_box_takes_questions_for_tables_documents_and_the_workspace(ask):
    total = ask("What is the total fine?", "SELECT sum(Fine) FROM loans")
    assert (total.route, total.rows) == ("table", ((Decimal(12),),))
    assert "documents" in total.other_routes and "table" not in total.other_routes

    passage = ask("When does the reading room close?", "at dusk")
    assert (passage.route, passage.citations[0].source) == ("documents", "rules.md")

    assert ask("How many tables and documents are there?").text == (
        "There is 1 table: loans. There is 1 document: rules.md."
    )
    assert ask("What is 17% of 2,340?").route == "statistics"


def test_one_click_takes_another_route(ask, _library):
    conversation = _library.new_conversation()
    first = ask("When does the reading room close?", "at dusk", conversation=conversation)
    _library.use_model(model := ScriptedModel())
    model.will_reply("Most close in the evening.")

    second = _library.reroute(first, "chat")

    assert (second.route, second.question) == ("chat", first.question)
    assert _library.answers(conversation) == (first, second)


def test_general_knowledge_is_labelled_and_has_no_figure_from_the_model(ask):
    answer = ask("Why is Everest famous?", "It is a mountain. It is 8,849 metres high. Climbers love it.")

    assert (answer.kind, answer.text, answer.confident) == ("chat", "It is a mountain. Climbers love it.", False)
    assert "not from your data" in answer.reading
    assert ask("Why is Everest famous?", "It is eight thousand metres high.").kind == "declined"


def test_what_a_named_document_does_not_say_is_not_left_to_the_model(ask):
    assert ask("What do the rules say about parking?").kind == "declined"


@pytest.mark.parametrize("message", ["Hello!", "thanks a lot", "What can you do?", "你好", "你能做什么？"])
def test_small_talk_needs_no_model(ask, _library, message):
    assert not _library.needs_model(message)
    assert ask(message).kind == "chat"


def test_a_question_for_every_document_is_not_answered_from_a_few_passages(ask):
    answer = ask("How many of these documents mention a penalty?")

    assert (answer.kind, answer.route) == ("clarify", "extraction")


def test_a_source_out_of_scope_is_not_used(ask):
    answer = ask("When does the reading room close?", "Missing: room", scope=["loans.csv"], route="table")

    assert (answer.kind, answer.citations) == ("declined", ())
    assert "documents" not in answer.other_routes
    with pytest.raises(TallyroomError, match="no source named"):
        ask("Total fine", scope=["fines.csv"])
