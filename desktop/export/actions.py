"""The window's exports: each asks where, then works in the background with its progress in the sidebar."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from tallyroom.desktop.export.files import export
from tallyroom.desktop.export.place import ask_where
from tallyroom.desktop.look.engine_words import translated
from tallyroom.desktop.look.notices import Working
from tallyroom.desktop.session import Session
from tallyroom.engine.answer import Answer


def export_answers(session: Session, title: str, answers: Sequence[Answer], parent: QWidget) -> None:
    """A report, a conversation or a dashboard."""
    formats = {
        "pdf": QCoreApplication.translate("Export", "PDF document"),
        "docx": QCoreApplication.translate("Export", "Word document"),
        "html": QCoreApplication.translate("Export", "Web page"),
    }
    if len(answers) > 1 or any(answer.parts for answer in answers):
        formats["xlsx"] = QCoreApplication.translate("Export", "Excel workbook")
    _ask(session, title, answers, formats, parent)


def export_rows(session: Session, answer: Answer, parent: QWidget) -> None:
    """Every row of the result. Of a truncated answer only `sql` and `columns` are needed."""
    formats = {
        "xlsx": QCoreApplication.translate("Export", "Excel workbook"),
        "csv": QCoreApplication.translate("Export", "CSV file"),
    }
    _ask(session, answer.title or answer.question, [answer], formats, parent)


def _ask(session: Session, title: str, answers: Sequence[Answer], formats: Mapping[str, str], parent: QWidget) -> None:
    ask_where(parent, title, formats, partial(_save, session, title, tuple(answers)))


def _save(session: Session, title: str, answers: Sequence[Answer], path: Path) -> None:
    def saved(notes: tuple[str, ...]) -> None:
        text = QCoreApplication.translate("Export", "Saved {}.").format(path.name)
        session.notify(" ".join([text, *map(translated, notes)]))

    working = Working(QCoreApplication.translate("Export", "Saving…"), path.name, "source")
    session.activity_started.emit(working)
    work = partial(export, session.workspace, answers, path, title=title)
    session.watch(working, work, saved, session.bridge.failed.emit, lane="exports")
