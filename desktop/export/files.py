"""Saves answers to a file, in the format that its name gives. This module never imports Qt."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from tallyroom.desktop.results.kinds import is_query
from tallyroom.engine.answer import Answer, Row
from tallyroom.engine.reports.export_file import ExportError, drafted
from tallyroom.engine.reports.export_rows import Sheet, write_csv, write_xlsx
from tallyroom.engine.workspace import Workspace
from tallyroom.models.child import Child, ChildDied
from tallyroom.models.errors import TallyroomError
from tallyroom.models.job import Job

DOCUMENTS, ROWS, IMAGES = ("pdf", "docx", "html"), ("xlsx", "csv"), ("png", "svg")


def format_of(path: Path) -> str:
    """Refuses a name or a folder that won't do. Call it before any slow work whose result is to go there."""
    suffix = path.suffix.lower().lstrip(".")
    if suffix not in (known := (*DOCUMENTS, *ROWS, *IMAGES)):
        raise ExportError(f"End the name {path.name} with the format to write: .{', .'.join(known)}.")
    if not path.expanduser().parent.is_dir():
        raise ExportError(f"There is no folder {path.parent} to save {path.name} in.")
    return suffix


def export(
    workspace: Workspace, answers: Sequence[Answer], path: Path | str, job: Job | None = None, *, title: str = ""
) -> tuple[str, ...]:
    """Returns notes on anything that the format made it write differently.

    A document has every answer, and a workbook a sheet for each result. CSV takes the last result, and an image
    the last chart. A result that was cut at the row cap is run again, so that the file has all of it.
    """
    path, job = Path(path).expanduser(), job or Job()
    suffix, each = format_of(path), list(_with_parts(answers))
    if suffix in ROWS:
        results = [a for a in each if a.columns and not any(a.rows == part.rows for part in a.parts)]
        if not results:
            raise ExportError("There are no rows to save. Save it as PDF, DOCX or HTML instead.")
        sheets = [Sheet(a.title or a.question, a.columns, _all_rows(workspace, a, job), a.units) for a in results]
        if suffix == "xlsx":
            return write_xlsx(path, sheets, job)
        only_one = f"A CSV file holds one result, so it has the last of {len(sheets)}. An xlsx file holds them all."
        return (*write_csv(path, sheets[-1], job), *([only_one] if len(sheets) > 1 else []))
    if suffix in IMAGES:
        answers = [answer for answer in each if answer.chart][-1:]
    if not answers:
        raise ExportError("There is no chart to save." if suffix in IMAGES else "There are no answers to save yet.")
    with drafted(path) as draft:
        draft.write_bytes(_drawn(suffix, title, answers, job))
    return ()


def _with_parts(answers: Sequence[Answer]) -> Iterator[Answer]:
    for answer in answers:
        yield answer
        yield from _with_parts(answer.parts)


def _all_rows(workspace: Workspace, answer: Answer, job: Job) -> Iterator[Sequence[Row]]:
    if not answer.truncated:
        yield answer.rows
        return
    if not (answer.sql and is_query(answer)):
        raise ExportError("Only the first rows of this result were kept, and no query gives the rest. Narrow it first.")
    with closing(workspace.stream(answer.sql, job)) as batches:
        for batch in batches:
            if len(batch.columns) != len(answer.columns):
                raise ExportError("The table's columns have changed since this answer. Run it again, then save it.")
            yield batch.rows


def _drawn(suffix: str, title: str, answers: Sequence[Answer], job: Job) -> bytes:
    """In a child process: the command line has no Qt, and the window's thread must stay free."""
    job.report("Drawing the pages")
    child = Child("tallyroom.desktop.export.process", (), {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1"})
    try:
        outcome = child.call(job, "render", (suffix, title, tuple(answers)))
    except ChildDied as error:
        advice = "Drawing needs the libraries that the window does, though not a screen."
        raise ExportError(f"The pages could not be drawn. {advice}", str(error)) from error
    finally:
        child.kill()
    if isinstance(outcome, str):
        raise TallyroomError("Tallyroom ran into a fault of its own while drawing, so nothing was saved.", outcome)
    return bytes(outcome)
