import random

import pytest

from tallyroom.engine.documents.document import Block
from tallyroom.engine.documents.passages import LONGEST, passages_of, sentences_of, size_of
from tests.shelves import Shelf

LONG = "The valve is checked on every shift and the reading goes in the log. " * 4


def cut(*blocks):
    return list(passages_of(Shelf().put("a.txt"), blocks))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. Reyes met J. R. Okafor in the U.S. Senate. They paid $3.50, i.e. nothing.", 2),
        ('She said "Stop." He did.[4] Was it 5 p.m. then? Yes.', 4),
        ("1. Open the lid.\n2. Pour.", 2),
        ("年假为十天。病假呢？“另计。”利率是3.5%。", 4),
    ],
)
def test_sentences_end_where_a_reader_would_stop(text, count):
    assert len(sentences_of(text)) == count


def test_a_passage_keeps_its_headings_and_never_runs_over_one_or_over_a_page():
    found = cut(
        Block("heading", "Plant", 1, 1),
        Block("heading", "Valves", 1, 2),
        Block("paragraph", "Close them.", 1),
        Block("paragraph", "Then wait.", 2),
        Block("heading", "Pumps", 2, 2),
        Block("caption", "Figure 1: a pump", 2),
        Block("heading", "Index", 2, 1),
    )
    assert [(each.page, each.heading, each.text) for each in found] == [
        (1, "Plant › Valves", "Close them."),
        (2, "Plant › Valves", "Then wait."),
        (2, "Plant › Pumps", "Figure 1: a pump"),
        (2, "Index", "Index"),
    ]


def test_a_list_stays_with_the_paragraph_that_opens_it():
    found = cut(
        Block("paragraph", LONG), Block("paragraph", LONG + "Bring:"), Block("item", "gloves"), Block("item", "keys")
    )
    assert [each.text.count("\n") for each in found] == [0, 2]


@pytest.mark.parametrize("seed", range(30))
def test_any_text_is_kept_whole_in_passages_that_fit(seed):
    rng = random.Random(seed)
    bits = rng.sample(["word ", "End. Next ", "年假", "。", "，", "x" * 700, "3.5", "\n", " | ", "Dr. ", "?"], k=5)
    text = "a" + "".join(rng.choices(bits, k=rng.randrange(1, 900)))
    found = cut(Block("paragraph", text))
    assert "".join("".join(each.text for each in found).split()) == "".join(text.split())
    assert all(each.text in text and size_of(each.text) <= LONGEST for each in found)
