from tallyroom.desktop.documents.viewer import show_citation
from tallyroom.engine.answer import Citation
from tests.desktop.windows import words
from tests.engine.documents.read.pdfs import pdf, text


def opened(person, *citation):
    viewer = show_citation(person.window.session, Citation(*citation), person.window)
    person.wait()
    return viewer


def marked(viewer):
    pieces, block = [], viewer.text.document().begin()
    while block.isValid():
        fragments = (each.fragment() for each in block.begin())
        pieces += [each.text() for each in fragments if each.charFormat().background().style().value]
        block = block.next()
    return pieces


def test_a_pdf_opens_at_the_marked_page_and_as_text_once_it_has_moved(person, tmp_path):
    path = tmp_path / "rules.pdf"
    path.write_bytes(pdf([text(72, 200, "Members vote.")], [text(72, 396, "The fee is five pounds.")]))
    person.drop(path)
    citation = ("rules.pdf", 2, "The fee is five pounds.", (), "rules.pdf")
    viewer = opened(person, *citation)
    picture = viewer.page.paper.grab().toImage()
    middle = [picture.pixelColor(x, picture.height() // 2 - 4) for x in range(picture.width())]
    assert viewer.number.value() == 2 and any(colour.red() > 250 and colour.blue() < 150 for colour in middle)
    person.click("Previous page", viewer)
    assert not viewer.page.paper.boxes
    person.click("Back to the passage", viewer)
    assert viewer.page.paper.boxes
    viewer.close()

    path.unlink()
    viewer = opened(person, *citation)
    assert "has been moved" in words(viewer)
    assert viewer.text.isVisible() and marked(viewer) == ["The fee is five pounds."]
    viewer.close()


def test_text_is_shown_as_text_and_scrolled_to_the_passage(person, write):
    filler = "".join(f"Paragraph {number} is about pears.\n\n" for number in range(330))
    passage = "🍐 <img src=x> The fee is five pounds."
    person.drop(write("rules.txt", f"{filler}{passage}\n\n{filler}"))
    viewer = opened(person, "rules.txt", None, passage, ("five pounds",), "rules.txt")
    assert marked(viewer) == ["🍐 <img src=x> The fee is ", "five pounds", "."]
    assert viewer.number.value() == 2 and viewer.text.viewport().rect().contains(viewer.text.cursorRect())
    viewer.close()

    viewer = opened(person, "rules.txt", None, "The fee is nine pounds.", (), "rules.txt")
    assert "no longer has this passage" in words(viewer)
    viewer.close()
    viewer = opened(person, "old.txt", None, "", (), "old.txt")
    assert "no longer in the workspace" in words(viewer)
    viewer.close()
