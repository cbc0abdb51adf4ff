import io
import random
from importlib.resources import files

import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.engine.documents.read.pdfs import lines, pdf, table, text

ORCHARD = (
    "The orchard was planted on the southern slope, where the frost drains away in spring and the pears ripen a "
    "full week earlier than they do in the valley below the mill."
)
PRESS = (
    "The press was bought at auction and rebuilt over one winter by two of the members, who had never seen such a "
    "machine before and had no drawings to work from at all."
)
CRATES = [["Fruit", "Crates", "Value"], ["Pears", "10", "$1,204.50"], ["Plums", "5", "$80.00"], ["Figs", "2", "$7.25"]]


def texts(content):
    return [block.text for block in content.blocks]


@pytest.mark.parametrize("seed", range(6))
def test_columns_are_read_in_order_whatever_order_the_file_has(read, seed):
    chance = random.Random(seed)
    wide = f"{PRESS} {ORCHARD}"
    page = [text(150, 80, "The Year at the Fruit Cooperative", 20, "Bold"), *lines(72, 110, wide, 105)]
    page += [*lines(72, 190, ORCHARD), *lines(320, 190 + chance.choice((0, 5, 12)), PRESS)]
    page += [text(72, 280, "Next year", 10, "Bold"), *lines(72, 296, wide, 105)]
    chance.shuffle(page)
    content = read("a.pdf", pdf(page))
    assert texts(content) == ["The Year at the Fruit Cooperative", wide, ORCHARD, PRESS, "Next year", wide]
    assert [block.level for block in content.blocks] == [1, 0, 0, 0, 2, 0]


def test_a_sentence_runs_on_into_the_next_column(read):
    whole = f"{ORCHARD[:-1]} and {PRESS.lower()}"
    cut = whole.index(" the press")
    assert texts(read("a.pdf", pdf(lines(72, 200, whole[:cut]) + lines(320, 200, whole[cut + 1 :])))) == [whole]


def test_running_headers_and_page_numbers_go_and_what_differs_stays(read):
    pages = [
        [text(72, 40, "Fruit Cooperative, confidential"), text(72, 70, f"Invoice {1040 + n}"), *lines(72, 200, words)]
        for n, words in enumerate((ORCHARD, PRESS, ORCHARD), 1)
    ]
    content = read("a.pdf", pdf(*([*page, text(280, 760, f"Page {n} of 3")] for n, page in enumerate(pages, 1))))
    assert [(block.page, block.text) for block in content.blocks][:4] == [
        (1, "Invoice 1041"),
        (1, ORCHARD),
        (2, "Invoice 1042"),
        (2, PRESS),
    ]
    assert len(content.blocks) == 6


def test_a_broken_word_is_mended_and_a_real_hyphen_is_kept(read):
    broken = [
        "Every long-term member may ask the manage-",
        "ment for a loan, which is given on a very long-",
        "term basis.",
    ]
    content = read("a.pdf", pdf([text(72, 200 + 12 * n, line) for n, line in enumerate(broken)]))
    assert texts(content) == [
        "Every long-term member may ask the management for a loan, which is given on a very long-term basis."
    ]


def test_a_reference_to_a_footnote_does_not_join_the_figure_before_it(read):
    page = ["BT /Plain 10 Tf 72 600 Td (The fee is $100) Tj /Plain 6 Tf 0 0 Td ET", text(137.5, 188, "2", 6)]
    assert texts(read("a.pdf", pdf(page))) == ["The fee is $100²"]


def test_chinese_lines_are_joined_without_spaces(read):
    page = [
        text(72, 200, "果园位于南坡，春季霜冻较少，梨比山谷里的"),
        text(72, 213, "早熟一周。"),
        text(72, 260, "图1 果园全景"),
    ]
    content = read("a.pdf", pdf(page))
    assert [(block.kind, block.text) for block in content.blocks] == [
        ("paragraph", "果园位于南坡，春季霜冻较少，梨比山谷里的早熟一周。"),
        ("caption", "图1 果园全景"),
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_is_found_with_or_without_lines(read, ruled):
    page = [*lines(72, 120, ORCHARD, 105), text(72, 190, "Table 1: Harvest"), *table(200, CRATES, ruled=ruled)]
    content = read("a.pdf", pdf([*page, *lines(72, 310, PRESS, 105)]))
    (found,) = content.tables
    assert (found.rows, found.page, found.label) == (CRATES, 1, "Table 1: Harvest")
    assert texts(content)[-2:] == ["Fruit: Figs | Crates: 2 | Value: $7.25", PRESS]


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("repeated", [True, False])
@pytest.mark.parametrize(("start", "rest"), [(5, 1), (5, 4), (1, 6)])
def test_a_table_that_runs_over_the_page_is_one_table(read, ruled, repeated, start, rest):
    rows = [[f"Lot {chr(65 + n)}", str(n + 7), f"${n * 3}.50"] for n in range(start + rest)]
    first = table(600, [CRATES[0], *rows[:start]], ruled=ruled)
    second = table(60, CRATES[:repeated] + rows[start:], ruled=ruled)
    content = read("a.pdf", pdf([*first, text(300, 760, "1")], [*second, *lines(72, 300, PRESS), text(300, 760, "2")]))
    assert [found.rows for found in content.tables] == [[CRATES[0], *rows]]
    assert [block.page for block in content.blocks] == [1] * (start + 1) + [2] * (rest + 1)


def test_a_row_that_is_cut_by_the_end_of_the_page_is_mended(read):
    first = table(600, CRATES[:3], ruled=True)
    second = table(60, [["from the wall", "", ""], CRATES[3], ["Limes", "", ""]], ruled=True)
    (found,) = read("a.pdf", pdf(first, second)).tables
    assert [row[0] for row in found.rows] == ["Fruit", "Pears", "Plums from the wall", "Figs", "Limes"]


def test_a_cell_that_wraps_stays_in_its_row(read):
    page = [*table(200, CRATES[:2]), text(76, 241, "from the upper field"), *table(246, CRATES[2:])]
    assert read("a.pdf", pdf(page)).tables[0].rows[1] == ["Pears from the upper field", "10", "$1,204.50"]


def test_contents_and_lists_are_not_tables(read):
    contents = table(200, [["Orchard", "2"], ["Press", "5"], ["Accounts", "9"], ["Members", "12"], ["Index", "20"]])
    steps = table(400, [["1.", "Pick"], ["2.", "Wash"], ["3.", "Press"]], xs=(72, 90))
    content = read("a.pdf", pdf(contents + steps))
    assert content.tables == []
    assert [block.text for block in content.blocks if block.kind == "item"] == ["1. Pick", "2. Wash", "3. Press"]


@pytest.mark.parametrize(("turn", "corner"), [("", (0, 1)), ("/Rotate 90", (0, 0))])
def test_a_page_set_sideways_is_read_and_its_places_are_as_shown(read, turn, corner):
    content = read("a.pdf", pdf(["0 1 -1 0 792 0 cm", *lines(40, 60, ORCHARD)], each=turn))
    assert texts(content) == [ORCHARD]
    left, top, right, bottom = content.places[0].box
    assert (round((left + right) / 2), round((top + bottom) / 2)) == corner


@pytest.mark.parametrize("seed", range(30))
def test_no_word_is_lost_from_the_body_of_any_page(read, seed):
    chance, pages, words = random.Random(seed), [], []
    for _ in range(3):
        page = []
        places = [(x, y) for x in range(72, 520, 64) for y in range(130, 330, 14)]
        for x, y in chance.sample(places, chance.choice((0, 3, 30, 100))):
            words.append(chance.choice(("{}", "{}.5", "${}", "lot{}", "Lot{}:", "Lot{}.")).format(1000 + len(words)))
            page.append(text(x, y, chance.choice(("", "", "1. ", "- ")) + words[-1], chance.choice((6, 9, 9, 9, 11))))
        for _ in range(chance.choice((0, 6, 40))):
            (x, y), (far, low) = chance.choice(places), chance.choice(places)
            page.append(f"{x - 3} {790 - y} {far - x} {y - low} re S")
        pages.append(page)
    found = " ".join(texts(read("a.pdf", pdf(*pages))))
    assert [word for word in words if word.rstrip(".") not in found] == []


def scan(*rows):
    picture = Image.new("RGB", (700, 260), "white")
    font = ImageFont.truetype(str(files("tallyroom.assets") / "fonts" / "NotoSansCJKsc-Regular.otf"), 30)
    for number, row in enumerate(rows):
        ImageDraw.Draw(picture).text((40, 40 + 110 * number), row, "black", font)
    return picture


@pytest.mark.parametrize(("name", "angle"), [("a.png", 88), ("a.pdf", 0)])
def test_a_scan_is_read_in_both_languages_even_on_its_side(read, name, angle):
    rows = ["The press cost 4,250 pounds in all.", "果园每年收获梨三百箱。"]
    saved = io.BytesIO()
    scan(*rows).rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white").save(saved, name[2:])
    content = read(name, saved.getvalue())
    assert (texts(content), content.scanned) == (rows, (1,))
    left, top, right, bottom = content.places[0].box
    assert (right if angle else bottom) < 0.5 and 0 < left < right < 1 and 0 < top < bottom < 1
    assert content.packed()
