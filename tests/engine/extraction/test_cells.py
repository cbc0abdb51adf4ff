import json
import random
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from tallyroom.engine.documents.document import Document
from tallyroom.engine.documents.passages import Passage
from tallyroom.engine.extraction.plan import Cell, Field
from tallyroom.engine.extraction.reading import read_row
from tallyroom.engine.extraction.values import reading_for, readings_of, spans_of
from tallyroom.models.errors import UnfitReply
from tallyroom.models.job import Job

DOCUMENT = Document("0" * 32, "post", "letter.txt", Path("letter.txt"), "Letter")
TOTAL, DUE = Field("total", type="number"), Field("due", type="date")


def read(model, text, said, *later):
    passages = [Passage(DOCUMENT, page, "", part) for page, part in enumerate(text.split("\f"), 1)]
    model.will_reply(json.dumps({field.name: value for field, value in said.items()}), *later)
    return read_row(list(said), passages, model, Job())


def value(statement, field):
    return statement and next(iter(readings_of(statement.written, field).values()))


@pytest.mark.parametrize(
    ("text", "said", "expected"),
    [
        ("The total is $1,204.50, net.", "1204.5", ("1204.50", "$")),
        ("The total is $2.5 million.", "2.5", ("2500000", "$")),
        ("Total: 1.234,56 € in all", "1.234,56", ("1234.56", "€")),
        ("Total: 12 500 EUR", "12500", ("12500", "€")),
        ("Total: -$40", "40", ("-40", "$")),
        ("Total (1,200)", "1,200", ("-1200", "")),
        ("A total of twelve crates", "12", ("12", "")),
        ("The total was 17% in May", "17", ("0.17", "%")),
        ("Total 40 kg", "40 kg", ("40", "kg")),
        ("total：三万五千元。", "三万五千元", ("35000", "元")),
        ("total：１２．５万元", "12.5万", ("125000", "元")),
        ("The total is $980.", "$1,960", None),
        ("The total is 3 boxes at $20.", "60", None),
    ],
)
def test_a_figure_is_read_by_code_from_the_text_and_never_from_the_model(model, text, said, expected):
    (statement,) = read(model, text, {TOTAL: said}, "not stated")

    assert value(statement, TOTAL) == (expected and (Decimal(expected[0]), expected[1]))


@pytest.mark.parametrize(
    ("text", "said", "expected"),
    [
        ("Due on March 5th, 2024.", "2024-03-05", date(2024, 3, 5)),
        ("Due 25/12/2023.", "25/12/2023", date(2023, 12, 25)),
        ("due：2024年3月5日", "2024年3月5日", date(2024, 3, 5)),
        ("Due from 1 May 2024 to 9 June 2024", "9 June 2024", date(2024, 6, 9)),
        ("Due 25-Dec-2023.", "25-Dec-2023", date(2023, 12, 25)),
        ("Due 3.Okt.23.", "3.Okt.23", date(2023, 10, 3)),
        ("Due next Friday.", "next Friday", None),
        ("Due on 5 March.", "5 March 2024", None),
    ],
)
def test_a_date_is_only_one_that_the_text_gives_with_its_year(model, text, said, expected):
    (statement,) = read(model, text, {DUE: said})

    assert value(statement, DUE) == (expected and (expected, ""))


def test_any_figure_or_date_is_found_in_a_sentence_and_can_be_typed_back():
    chance = random.Random(5)
    for _ in range(200):
        amount = Decimal(chance.randrange(10 ** chance.randrange(3, 12))).scaleb(-2)
        day = date(1990, 1, 1) + timedelta(chance.randrange(15_000))
        figure = chance.choice(["${:,}", "{:,} kg", "EUR {}", "{}元", "{}%"]).format(amount)
        spelled = day.strftime(chance.choice(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%Y年%m月%d日", "%d-%b-%Y"]))
        for field, written, expected in (
            (TOTAL, figure, amount / 100 if "%" in figure else amount),
            (DUE, spelled, day),
        ):
            text = f"It came to {written}, we hear."
            (span,) = spans_of(field.type, text)
            (reading,) = readings_of(text[slice(*span)], field).values()
            assert reading[0] == expected, text
            assert reading in readings_of(Cell(*reading).text, field).values()


@pytest.mark.parametrize(
    ("field", "cells", "expected"),
    [
        (DUE, ["01/02/2024", "12/25/2024"], ("month-first", False)),
        (DUE, ["01/02/2024", "3 May 2024"], ("day-first", True)),
        (DUE, ["01/02/2024", "12/25/2024", "25/12/2024"], ("day-first", True)),
        (TOTAL, ["1.200", "7,5"], ("decimal-comma", False)),
        (TOTAL, ["1,200"], ("decimal-point", False)),
    ],
)
def test_the_other_cells_say_how_an_unclear_one_is_read(field, cells, expected):
    assert reading_for(readings_of(cell, field) for cell in cells) == expected


def test_words_that_the_document_lacks_or_has_for_another_column_are_dropped(model):
    said = {Field("order number"): "K-17", Field("invoice number"): "k-17", Field("buyer"): "Olga Fenn"}

    order, invoice, buyer = read(model, "Thank you. Invoice K-17 is attached.", said)

    assert (order, invoice.written, invoice.citation.marked, buyer) == (None, "K-17", ("K-17",), None)


def test_a_choice_counts_for_the_column_that_it_stands_beside(model):
    levels = ("low", "high")
    said = {Field("risk", choices=levels): "high", Field("priority", choices=levels): "high"}

    risk, priority = read(model, "The pump leaks. This has high priority.", said, "not stated")

    assert (risk, priority.written) == (None, "high")


def test_a_choice_in_other_words_is_kept_if_the_model_confirms_it_and_is_cited(model):
    said = {Field("state", choices=("open", "closed")): "closed"}

    (state,) = read(model, "The pump leaked. All is mended now.", said, "closed", '"All is mended now."')

    assert (state.written, state.citation.marked) == ("closed", ("All is mended now.",))


def test_a_figure_that_the_row_overlooked_is_offered_again_unless_it_has_a_column(model):
    said = {Field("tax", type="number"): "$5", TOTAL: None}

    _, total = read(model, "Tax $5. Sent on 3 May 2024. Total $45.", said, "$45")

    assert total.written == "$45"
    assert model.prompts[-1].endswith("Options: $45 / not stated")


def test_only_the_passages_that_matter_are_read(model):
    pages = [f"Clause {n} concerns the upkeep of the garden and its hedges." for n in range(400)]
    pages[271] = "The deposit is £900."

    (deposit,) = read(model, "\f".join(pages), {Field("deposit", type="number"): "£900"})

    assert deposit.citation.page == 272
    assert len(model.messages[0][-1].content) < 1200


def test_a_row_that_the_model_cannot_finish_is_read_in_halves(model):
    model.will_reply(UnfitReply("long"), UnfitReply("long"), '{"total": "7"}')

    row = read_row([Field("summary"), TOTAL], [Passage(DOCUMENT, 1, "", "Total 7")], model, Job())

    assert [each and each.written for each in row] == [None, "7"]
