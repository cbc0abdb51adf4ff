"""The child process that draws documents and images, with no screen."""

import traceback
from collections.abc import Sequence

from PySide6.QtWidgets import QApplication

from tallyroom.desktop.charts.images import picture_of, png_of, svg_of
from tallyroom.desktop.export.pages import pages_of
from tallyroom.desktop.look.theme import theme
from tallyroom.engine.answer import Answer
from tallyroom.models.child import serve

_IMAGE_WIDTH = 760


def rendered(suffix: str, title: str, answers: Sequence[Answer]) -> bytes:
    if suffix in ("png", "svg"):
        assert answers[0].chart
        return (png_of if suffix == "png" else svg_of)(picture_of(answers[0], answers[0].chart), _IMAGE_WIDTH)
    pages = pages_of(title, answers)
    if suffix == "pdf":
        from tallyroom.desktop.export.pdf import pdf_of

        return pdf_of(pages)
    if suffix == "docx":
        from tallyroom.desktop.export.word import docx_of

        return docx_of(pages)
    from tallyroom.desktop.export.web import html_of

    return html_of(pages).encode()


class _Renderer:
    def __init__(self) -> None:
        self._application = QApplication([])
        theme()  # loads the fonts

    def render(self, suffix: str, title: str, answers: Sequence[Answer]) -> bytes | str:
        """The file, or a traceback."""
        try:
            return rendered(suffix, title, answers)
        except Exception:
            return traceback.format_exc()


if __name__ == "__main__":
    serve(_Renderer)
