import json
import subprocess
import sys
from base64 import b64decode
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

import docx
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from selectolax.lexbor import LexborHTMLParser

from tallyroom.desktop.cli.main import main
from tallyroom.desktop.export.pages import pages_of
from tallyroom.desktop.export.process import rendered
from tallyroom.desktop.look.theme import theme
from tallyroom.engine import Workspace
from tallyroom.engine.answer import Answer, Chart, Citation

ROWS = (("华北", Decimal("1204.50")), ("<img src=x>", Decimal("3.25")))
CHARTED = Answer("table", "North leads.", "By region", True, reading="Total by region", columns=("r", "t"), rows=ROWS)
REPORT = Answer(
    "statistics",
    "年度销售 \x00<script>alert(1)</script>",
    title="Sales & more",
    confident=True,
    parts=(
        Answer(**{**vars(CHARTED), "chart": Chart("bar", 0, (1,))}),
        Answer("table", "", "All", True, columns=("Name", "=1+1"), rows=tuple((f"n{n}", n) for n in range(130))),
        Answer("documents", "25 days.", "Leave?", citations=(Citation("handbook.pdf", 4, "Staff get 25 days."),)),
    ),
)
SAID = (
    *("Sales & more", "年度销售", "<script>alert(1)</script>", "Computed: Total by region", "=1+1", "n99"),
    *("The first 100 of 130 rows", "Unsure", "handbook.pdf · page 4", "Staff get 25 days."),
)


@pytest.fixture
def render(qapp):
    theme()
    return lambda suffix: rendered(suffix, "", [REPORT])


def test_a_pdf_has_everything_as_text_and_repeats_a_tables_headings(render):
    content = render("pdf")
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]
    assert [words for words in (*SAID, "华北", "<img src=x>", "1,204.50") if words not in "".join(pages)] == []
    assert all("=1+1" in "".join(page.split()) for page in pages[:3])
    assert b"NotoSansCJK" in content


def test_a_web_page_runs_and_fetches_nothing_and_carries_its_chinese(render):
    page = LexborHTMLParser(source := render("html").decode())
    assert [words for words in SAID if words not in page.body.text()] == []
    assert not page.css("script, link, a")
    assert [image.attrs["src"][:14] for image in page.css("img")] == ["data:image/svg"]
    font = TTFont(BytesIO(b64decode(source.split("font/ttf;base64,")[1].split(")")[0])))
    assert font["glyf"][font.getBestCmap()[ord("售")]].numberOfContours > 0


def test_a_word_file_has_its_charts_and_embeds_its_chinese(render):
    content = BytesIO(render("docx"))
    document = docx.Document(content)
    cells = (cell.text for row in document.tables[0].rows for cell in row.cells)
    text = "\n".join([*(paragraph.text for paragraph in document.paragraphs), *cells])
    assert [words for words in SAID if words not in text] == []
    assert len(document.inline_shapes) == 1
    with ZipFile(content) as package:
        key = package.read("word/fontTable.xml").decode().split('fontKey="{')[1][:36].replace("-", "")
        font = package.read("word/fonts/chinese.odttf")
    plain = bytes(a ^ b for a, b in zip(font, bytes.fromhex(key)[::-1] * 2, strict=False)) + font[32:]
    assert ord("年") in TTFont(BytesIO(plain)).getBestCmap()


@pytest.fixture
def folder(tmp_path):
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.add_text("harvest", "Crop\tCrates\nPears\t10\nPlums\t5\n")
        review = workspace.new_conversation("Review")
        workspace.sql("SELECT i, 'row ' || i AS name FROM range(25000) AS t(i)", review)
        workspace.sql("SELECT Crop, sum(Crates) AS crates FROM harvest GROUP BY 1 ORDER BY 1", review)
    return str(tmp_path / "workspace")


def test_an_export_has_the_rows_past_the_cap(folder, tmp_path):
    assert main(["export", "--workspace", folder, "--answer", "1", "--out", str(tmp_path / "a.csv")]) == 0
    lines = (tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines()
    assert (len(lines), lines[-1]) == (25_001, "24999,row 24999")


def test_the_command_line_draws_a_dashboard_without_importing_qt(folder, tmp_path, capsys):
    assert main(["dashboard", "Farm", "--workspace", folder, "--pin", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["pins"][0]["rows"] == [["Pears", 10], ["Plums", 5]]
    code = "import sys; from tallyroom.desktop.cli.main import main; sys.exit(main() or 'PySide6' in sys.modules)"
    arguments = ["dashboard", "farm", "--workspace", folder, "--refresh", "--out", tmp_path / "a.pdf"]
    subprocess.run([sys.executable, "-c", code, *arguments], check=True)
    text = pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes())[0].get_textpage().get_text_range()
    assert "Farm" in text
    assert "Plums" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "a.txt"], "End the name a.txt with the format"),
        (["--out", "nowhere/a.pdf"], "There is no folder nowhere"),
        (["--out", "a.pdf", "--conversation", "Other"], 'There are "Review"'),
    ],
)
def test_a_bad_export_is_refused_with_the_reason(folder, capsys, monkeypatch, tmp_path, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "--workspace", folder, *arguments]) == 1
    assert message in capsys.readouterr().err


def test_a_page_cites_only_what_an_answer_rests_on_and_says_it_once():
    used, other = Citation("a.pdf", 1, "Figs keep a week.", ("Figs keep a week.",)), Citation("b.pdf", 2, "Gates lock.")
    found = Answer("documents", "A week\n“Figs keep a week.”", "How long?", True, citations=(used, other))
    declined = Answer("declined", "The documents don't say.", "Why?", citations=(other,))
    texts = [block.text for block in pages_of("Notes", [found, declined]).blocks[2:]]
    assert texts == ["How long?", "A week", "a.pdf · page 1", "Figs keep a week.", "Why?", "The documents don't say."]


def test_percentages_line_up_and_a_sign_stays_with_its_amount():
    answer = Answer("table", "It fell: -$5.", "Change?", True, columns=("%",), units=("%",), rows=((0.5,), (-0.0825,)))
    *_, sentence, table = pages_of("", [answer]).blocks
    assert table.rows == (("50.00%",), ("-8.25%",))
    assert sentence.text == "It fell: -\N{WORD JOINER}$5."
