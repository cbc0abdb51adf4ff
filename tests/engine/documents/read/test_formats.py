import random
import zipfile
from pathlib import Path

import docx
import pptx
import pytest
from docx.oxml import parse_xml
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from tallyroom.engine.documents.read import limits
from tallyroom.engine.documents.read.about import date_of, title_of
from tallyroom.engine.documents.read.blocks import grid_of
from tallyroom.engine.documents.read.limits import Unreadable
from tests.engine.documents.read.pdfs import LOCKED, pdf

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
NOTICE = "果园管理办法\n\n第一条 果园每年春季修剪一次，秋季采收以后施肥。\n\n第二条 会员可以优先购买当年的梨和李子。\n"


def kinds(content):
    return [(block.kind, block.text) for block in content.blocks]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_the_same_text_gives_the_same_blocks_in_any_encoding(read, encoding):
    blocks = read("a.txt", NOTICE.replace("\n", "\r\n"), encoding).blocks
    assert blocks == read("b.txt", NOTICE).blocks
    assert [block.kind for block in blocks] == ["heading", "item", "item"]


@pytest.mark.parametrize(
    ("content", "is_table"),
    [
        ("name,crates\nAnn,3\nBo,4\n", True),
        ("name, crates\nAnn, 3\nBo, 4\n", True),
        ("Harvest 2024\n\nname\tremark\nAnn\tPicked early, and all of it by hand.\nBo\tLate.\n", True),
        ("姓名;箱数\n张三;3\n", True),
        ("crates\n3\n4\n5\n", True),
        ('[{"a": 1}]', True),
        ("Dear Ann,\n\nThe pears are ripe, so come soon.\n\nYours, Bo\n", False),
        ("Pears ripen first, then plums.\nFigs come last, in autumn.\nWe pick by hand, as ever.\n", False),
        ("We sold 1,200 crates of pears last year.", False),
        ("\tThe pears are ripe.\n\tThe plums are not.\n", False),
        ("1.\tPick the fruit.\n2.\tWash it well.\n3.\tPress it.\n", False),
        ("果园位于南坡,春季霜冻较少。\n梨比山谷里的早熟,大约一周。\n", False),
        ("Name: Ann\nField: Upper\nCrates: 3\n", False),
    ],
)
def test_a_text_file_is_a_table_only_if_it_is_delimited(read, content, is_table):
    assert (read("a.txt", content) is None) == is_table


def test_wrapped_lines_are_joined_and_a_list_is_not(read):
    wrapped = "The orchard was planted on the southern slope, where the\nMarch frosts drain away early.\n"
    assert kinds(read("a.txt", f"Orchard\n=======\n\n{wrapped}- pears\n- plums\n")) == [
        ("heading", "Orchard"),
        ("paragraph", " ".join(wrapped.split())),
        ("item", "- pears"),
        ("item", "- plums"),
    ]


def test_markdown(read):
    content = read(
        "a.md",
        "---\ntitle: Year book\ndate: 2024-05-06\n---\n## Press\nIt **cost** [little](http://x.invalid).\n\n"
        "![The old press](p.png)\n\n3. Wash\n\n```\na  b\n```\n"
        "| Fruit | Crates |\n|--|--|\n| Pears | 3 |\n| Figs | 4 |\n",
    )
    assert kinds(content)[2:7] == [
        ("heading", "Press"),
        ("paragraph", "It cost little."),
        ("caption", "The old press"),
        ("item", "3. Wash"),
        ("code", "a  b"),
    ]
    assert content.tables[0].rows == [["Fruit", "Crates"], ["Pears", "3"], ["Figs", "4"]]
    assert (title_of(content, Path("a.md")), date_of(content, Path("a.md"))) == ("Year book", "2024-05-06")


def test_a_web_page_loses_its_trimmings_and_keeps_its_spans(read):
    content = read(
        "a.html",
        "<nav><a>Home</a></nav><script>let a</script><p hidden>Gone</p><table><tr><td><h1>Har<b>vest</b></h1>"
        "<p>10<sup>3</sup> &lt;img&gt;<figure><figcaption>The slope</figcaption></figure>"
        "<table><tr><th>Field<th>Fruit<th>Crates<tr><td rowspan=2>Upper<td>Pears<td>3<tr><td>Figs<td>4</table></table>",
    )
    assert kinds(content)[:3] == [("heading", "Harvest"), ("paragraph", "10³ <img>"), ("caption", "The slope")]
    assert kinds(content)[-1] == ("row", "Field: Upper | Fruit: Figs | Crates: 4")
    assert [table.merges for table in content.tables] == [[((1, 0), (2, 0))]]


@pytest.mark.parametrize("seed", range(20))
def test_any_markup_is_read_without_losing_a_word(read, seed):
    chance = random.Random(seed)
    tags = [
        "p",
        "div",
        "li",
        "ol",
        "h2",
        "table",
        "tr",
        "td",
        "td colspan=2",
        "td rowspan=3",
        "br",
        "b",
        "caption",
        "pre",
    ]
    parts = (f"<{chance.choice(('', '', '/'))}{chance.choice(tags)}> w{number}x " for number in range(60))
    found = " ".join(block.text for block in read("a.html", "".join(parts)).blocks)
    assert [number for number in range(60) if f"w{number}x" not in found] == []


def test_a_cell_that_spans_past_the_table_ends_with_it():
    assert grid_of([[("a", 9, 1), ("b", 1, 1)], [("c", 1, 1)]]) == ([["a", "b"], ["", "c"]], [((0, 0), (1, 0))])


def test_a_word_document_reads_as_if_its_changes_were_accepted(read):
    document = docx.Document()
    document.add_heading("Rules", 1)
    paragraph = document.add_paragraph("The fee is ")
    paragraph._p.append(parse_xml(f"<w:del {W}><w:r><w:delText>$5</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {W}><w:r><w:t>$7.</w:t></w:r></w:ins>"))
    for step in ("Pick", "Wash"):
        document.add_paragraph(step, "List Number")
    document.add_paragraph("Crates picked", "Caption")
    table = document.add_table(3, 3)
    for row, cells in zip(
        table.rows, (("Field", "Fruit", "Crates"), ("Upper", "Pears", "3"), ("", "Figs", "4")), strict=True
    ):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    content = read("a.docx", document)
    assert kinds(content)[:4] == [
        ("heading", "Rules"),
        ("paragraph", "The fee is $7."),
        ("item", "1. Pick"),
        ("item", "2. Wash"),
    ]
    assert kinds(content)[-1] == ("row", "Field: Upper | Fruit: Figs | Crates: 4")
    assert (content.tables[0].label, content.date) == ("Crates picked", None)


def test_slides_are_pages_with_their_notes_and_the_figures_of_their_charts(read):
    slides = pptx.Presentation()
    for title in ("Welcome", "Harvest"):
        slide = slides.slides.add_slide(slides.slide_layouts[5])
        slide.shapes.title.text = title
    for top, words in ((3_000_000, "Lower"), (1_500_000, "Upper")):
        slide.shapes.add_textbox(0, top, 9, 9).text_frame.text = words
    data = CategoryChartData()
    data.categories = ["Pears", "Figs"]
    data.add_series("Crates", [3, 4.5])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 4_000_000, 9, 9, data)
    slide.notes_slide.notes_text_frame.text = "Thank the pickers."
    content = read("a.pptx", slides)
    assert [(block.page, block.text) for block in content.blocks][:4] == [
        (1, "Welcome"),
        (2, "Harvest"),
        (2, "Upper"),
        (2, "Lower"),
    ]
    assert kinds(content)[-1] == ("note", "Thank the pickers.")
    assert content.tables[0].rows == [["category", "Crates"], ["Pears", "3"], ["Figs", "4.5"]]


@pytest.mark.parametrize(
    ("name", "opening", "expected"),
    [
        ("a.txt", "Date: 3 March 2021", "2021-03-03"),
        ("a.txt", "2021年3月4日", "2021-03-04"),
        ("a.txt", "Due date: 3 March 2021", None),
        ("a.txt", "Date: 03/04/2021", None),
        ("a.txt", "The mill burned down on 3 March 1921 and was never rebuilt.", None),
        ("minutes 2022-11-30.txt", "Minutes", "2022-11-30"),
    ],
)
def test_the_date_is_one_that_the_document_gives_for_itself(read, name, opening, expected):
    assert date_of(read(name, f"{opening}\n\nThe pears are ripe this week.\n"), Path(name)) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([], trailer=LOCKED), "password"),
        ("a.pdf", b"<html>Sign in</html>", "not a PDF"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Save it as DOCX"),
        ("a.md", bytes(range(256)) * 9, "not text"),
        ("a.txt", b"", "is empty"),
        ("a.html", "<table>" + "<tr><td>a<td colspan=49>b" * 50_000, "2,000,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_file_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(name, content)


def test_the_limits_are_met_before_anything_is_unpacked_or_read(read, tmp_path, monkeypatch):
    for limit in ("MOST_UNPACKED_XML", "MOST_TEXT_BYTES"):
        monkeypatch.setattr(limits, limit, 1_000)
    monkeypatch.setattr(limits, "MOST_PAGES", 2)
    with zipfile.ZipFile(tmp_path / "packed", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "")
        archive.writestr("word/document.xml", " " * 2_000)
    for name, content, cause in (
        ("a.docx", (tmp_path / "packed").read_bytes(), "unpacks to more"),
        ("a.md", "word " * 300, "the limit for its kind"),
        ("a.pdf", pdf([], [], []), "3 pages"),
    ):
        with pytest.raises(Unreadable, match=cause):
            read(name, content)
