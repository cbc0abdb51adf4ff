"""The window that a click on a citation opens: the page, with the passage marked."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QSpinBox, QStackedWidget, QWidget

from tallyroom.desktop.bridge import Failure
from tallyroom.desktop.documents.page_view import PageView
from tallyroom.desktop.documents.text_view import TextView
from tallyroom.desktop.look.parts import icon_button
from tallyroom.desktop.look.theme import theme
from tallyroom.desktop.look.widgets import STRETCH, OneLine, button, column, label, panel, row, tooltip
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Citation
from tallyroom.engine.documents.showing import Shown, find_citation, picture_of
from tallyroom.engine.tables.files import DOCUMENTS
from tallyroom.models.job import Job

_ZOOMS = (0.6, 0.8, 1.0, 1.25, 1.6, 2.0, 2.5)


def show_citation(session: Session, citation: Citation, parent: QWidget) -> "Viewer":
    viewer = Viewer(session, citation, parent)
    viewer.show()
    return viewer


class Viewer(QDialog):
    def __init__(self, session: Session, citation: Citation, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._citation = session, citation
        self._shown: Shown | None = None
        self._drawing: Job | None = None
        self._as_text = False
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(citation.source)

        self._title, self._file = OneLine(citation.source, "title", keep_end=False), OneLine("", "small")
        self._open = button(self.tr("Open original"), self._open_original, "quiet")
        self.notice = label("", "muted", selectable=True)
        self.page, self.text = PageView(), TextView()
        self._views = QStackedWidget()
        for view in (QWidget(), self.page, self.text):
            self._views.addWidget(view)
        self.number = QSpinBox(minimum=1, maximum=1)
        self.number.setKeyboardTracking(False)
        self.number.setAccessibleName(self.tr("Page number"))
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setFixedWidth(64)
        self._unit, self._count = label("", "muted", wrap=False), label("", "muted", wrap=False)
        self._previous = icon_button(self.tr("Previous page"), "left", self.number.stepDown)
        self._next = icon_button(self.tr("Next page"), "right", self.number.stepUp)
        self._turning = panel(row(self._previous, self._unit, self.number, self._count, self._next, gap=6))
        self._back = button(self.tr("Back to the passage"), self._return, "link")
        self._switch = button(self.tr("Show text"), self._switch_view, "quiet")
        self._bar = panel(row(self._turning, self._back, STRETCH, *self._zoom_buttons(), self._switch))
        heading = row(column(self._title, self._file, gap=2), self._open, grow=0)
        self.setLayout(
            column(
                heading,
                self.notice,
                panel(column(self._views, margins=3), "card"),
                self._bar,
                gap=10,
                margins=(24, 20, 24, 14),
                grow=2,
            )
        )
        for part in (self._open, self.notice, self._bar):
            part.hide()
        room = self.screen().availableSize()
        self.resize(min(880, room.width() - 40), min(900, room.height() - 60))

        self.number.valueChanged.connect(lambda: self._show())
        QShortcut(QKeySequence("Ctrl+PgUp"), self, self.number.stepDown)
        QShortcut(QKeySequence("Ctrl+PgDown"), self, self.number.stepUp)
        QShortcut(QKeySequence.StandardKey.Close, self, self.reject)
        theme().changed.connect(self._restyle)
        session.sources_changed.connect(self._close_if_removed)
        self.finished.connect(self._stop_drawing)
        sources = session.workspace.sources
        session.bridge.run(
            self, lambda job: find_citation(sources, citation), self._found, failed=self._missing, lane="browsing"
        )

    def _zoom_buttons(self) -> list[QWidget]:
        buttons: list[QWidget] = []
        keys = QKeySequence.StandardKey
        for sign, name, step, key in (
            ("−", self.tr("Zoom out"), -1, keys.ZoomOut),
            ("+", self.tr("Zoom in"), 1, keys.ZoomIn),
        ):
            made = button(sign, None, "quiet")
            made.clicked.connect(lambda _=False, step=step: self._zoom(step))
            made.setAccessibleName(name)
            made.setToolTip(tooltip(name))
            QShortcut(key, self, made.click)
            buttons.append(made)
        return buttons

    def _found(self, shown: Shown) -> None:
        document = shown.document
        self._title.setText(document.title)
        self._file.setText(" · ".join(filter(None, (document.file, document.date))))
        # A file is read by its contents, but opened by its suffix, which might make a program of it.
        self._open.setVisible(shown.original != "gone" and document.path.suffix.lower() in DOCUMENTS)
        self._unit.setText(
            self.tr("Slide") if document.format == "pptx" else self.tr("Page") if document.pages else self.tr("Part")
        )
        self._count.setText(self.tr("of {:,}").format(len(shown.parts)))
        self._turning.setVisible(len(shown.parts) > 1)
        self._switch.setVisible(shown.has_pictures)
        self._bar.show()
        self.number.setMaximum(len(shown.parts))
        self.number.setValue(shown.part + 1)
        notices = []
        if shown.original == "gone":
            notices.append(self.tr("The original has been moved or deleted. This is its text as it was read."))
        elif shown.original == "changed":
            notices.append(self.tr("The original has changed. This is its text as it was read."))
        if self._citation.quote and not shown.stretches:
            notices.append(self.tr("The document no longer has this passage: “{}”").format(self._citation.quote[:400]))
        self._say(" ".join(notices))
        self._shown, self._as_text = shown, not shown.has_pictures
        self._show()
        (self.text if self._as_text else self.page).setFocus()

    def _missing(self, failure: Failure) -> None:
        self._say(failure.message)
        self.text.setPlainText(self._citation.quote)
        self._views.setCurrentIndex(2 if self._citation.quote else 0)

    def _show(self, *, keep_place: bool = False) -> None:
        if not (shown := self._shown):
            return
        number = self.number.value()
        self._previous.setEnabled(number > 1)
        self._next.setEnabled(number < len(shown.parts))
        self._back.setVisible(bool(shown.stretches) and number != shown.part + 1)
        self._switch.setText(self.tr("Show page") if self._as_text else self.tr("Show text"))
        self._switch.setAccessibleName(self._switch.text())
        self._views.setCurrentWidget(self.text if self._as_text else self.page)
        if layout := self.layout():
            layout.activate()
        self._stop_drawing()
        if self._as_text:
            self.text.show_part(shown, number - 1, self.page.zoom)
            return
        pixels = self.page.pixels_wanted
        boxes = [(box, strong) for page, box, strong in shown.boxes if page == number]

        def draw(job: Job) -> QImage:
            width, height, rgb = picture_of(shown.document, number, pixels, job)
            return QImage(rgb, width, height, width * 3, QImage.Format.Format_RGB888).copy()

        def drawn(image: QImage) -> None:
            if number == self.number.value():
                self.page.show_page(image, boxes, keep_place=keep_place)

        self._drawing = self._session.bridge.run(self, draw, drawn, failed=self._undrawn, lane="browsing")

    def _undrawn(self, failure: Failure) -> None:
        self._say(failure.message)
        self._as_text = True
        self._show()

    def _say(self, text: str) -> None:
        self.notice.setText(text)
        self.notice.setVisible(bool(text))

    def _switch_view(self) -> None:
        self._as_text = not self._as_text
        self._show()

    def _zoom(self, step: int) -> None:
        self.page.zoom = _ZOOMS[min(max(_ZOOMS.index(self.page.zoom) + step, 0), len(_ZOOMS) - 1)]
        self.page.fit()
        self._show(keep_place=True)

    def _return(self) -> None:
        if self._shown:
            self.number.setValue(self._shown.part + 1)

    def _restyle(self) -> None:
        if self._as_text:
            self._show()

    def _open_original(self) -> None:
        if self._shown:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._shown.document.path))

    def _close_if_removed(self) -> None:
        if all(source.name != self._citation.origin for source in self._session.sources):
            self.reject()

    def _stop_drawing(self) -> None:
        if self._drawing:
            self._session.bridge.stop(self._drawing)
