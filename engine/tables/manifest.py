"""The list of sources on disk: one JSON file, replaced in one step."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any

from tallyroom.engine.documents.document import Document
from tallyroom.engine.tables.catalog import Column, Link, Table
from tallyroom.engine.tables.records import (
    AsideRow,
    Change,
    Choices,
    ColumnChoice,
    Condition,
    OddCell,
    Question,
    Report,
    SourceError,
    TableChoice,
)

FORMAT = 2
"""A release refuses a higher one. Fields are only ever added, with defaults, so a lower one reads as it is."""


@dataclass(frozen=True)
class Entry:
    """One source. Its files are named relative to the folder, so a workspace can be moved."""

    name: str
    path: str | None
    pasted: str | None = None
    database: str = ""
    fingerprint: str = ""
    encoding: str = ""
    notes: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    reports: dict[str, Report] = field(default_factory=dict)
    choices: Choices = field(default_factory=Choices)
    kind: str = "files"
    details: dict[str, Any] = field(default_factory=dict)
    documents: tuple[Document, ...] = ()
    problems: tuple[str, ...] = ()
    """A sentence for each document that could not be read."""
    unread_tables: tuple[str, ...] = ()
    """Likewise for each file of tables."""
    built_from: str = ""
    """A digest of all that the tables depend on, by which a change to text alone leaves them as they are."""
    changes: tuple[Change, ...] = ()
    unchanged: str = ""
    """While there are changes: the DuckDB file as it was imported."""


@dataclass(frozen=True)
class Manifest:
    entries: tuple[Entry, ...] = ()
    found_links: tuple[Link, ...] = ()
    added_links: tuple[Link, ...] = ()
    removed_links: tuple[Link, ...] = ()


def save(manifest: Manifest, path: Path) -> None:
    """With a spare copy: without the list, pasted cells and sources whose files have gone would be lost."""
    draft, text = path.with_suffix(".draft"), json.dumps({"format": FORMAT, **_plain(manifest)}, default=_plain)
    # Deleted first, so that it is never out of date, and so that a full disk has room for a removal.
    _spare(path).unlink(missing_ok=True)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    with suppress(OSError):
        draft.write_text(text, encoding="utf-8")
        draft.replace(_spare(path))


def load(path: Path) -> Manifest:
    with suppress(FileNotFoundError, _Damaged):
        return _read(path)
    with suppress(OSError, _Damaged):
        _read(_spare(path))
        _spare(path).replace(path)
    return _read(path) if path.exists() else Manifest()


class _Damaged(SourceError):
    pass


def _spare(path: Path) -> Path:
    return path.with_suffix(".spare.json")


def _read(path: Path) -> Manifest:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise SourceError("This workspace was saved by a newer Tallyroom. Update Tallyroom to open it.")
        return Manifest(
            tuple(_entry(entry, path.parent) for entry in data["entries"]),
            *(tuple(Link(**link) for link in data[key]) for key in ("found_links", "added_links", "removed_links")),
        )
    except (ValueError, KeyError, TypeError) as error:
        raise _Damaged(
            f"The list of sources, {path}, is damaged. Restore it from a backup, or move its whole folder away "
            "and add them again.",
            repr(error),
        ) from error


def change_from(data: dict[str, Any]) -> Change:
    return Change(**_tuples(data, conditions=tuple(Condition(**_tuples(each)) for each in data["conditions"])))


def _plain(value: object) -> Any:
    if isinstance(value, Document):
        return vars(value) | {"path": str(value.path)}
    if is_dataclass(value):
        return {item.name: getattr(value, item.name) for item in fields(value)}
    if isinstance(value, Path):
        return value.name
    raise TypeError(type(value))


def _tuples(data: dict[str, Any], **replaced: Any) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()} | replaced


def _entry(data: dict[str, Any], folder: Path) -> Entry:
    tables = tuple(
        Table(
            **_tuples(
                table,
                columns=tuple(Column(**_tuples(column)) for column in table["columns"]),
                database=folder / table["database"],
                found_in=tuple(map(tuple, table.get("found_in", ()))),
            )
        )
        for table in data["tables"]
    )
    reports = {name: _report(report) for name, report in data["reports"].items()}
    documents = tuple(Document(**_tuples(each, path=Path(each["path"]))) for each in data.get("documents", ()))
    changes = tuple(map(change_from, data.get("changes", ())))
    choices = _choices(data["choices"])
    return Entry(**_tuples(data, tables=tables, reports=reports, choices=choices, documents=documents, changes=changes))


def _report(data: dict[str, Any]) -> Report:
    return Report(
        **_tuples(
            data,
            top=tuple(map(tuple, data["top"])),
            set_aside=tuple(AsideRow(**_tuples(row)) for row in data["set_aside"]),
            odd_cells=tuple(OddCell(**cell) for cell in data["odd_cells"]),
            questions=tuple(Question(**_tuples(question)) for question in data["questions"]),
        )
    )


def _choices(data: dict[str, Any]) -> Choices:
    tables = {
        name: TableChoice(table["keep_rows"], {key: ColumnChoice(**value) for key, value in table["columns"].items()})
        for name, table in data["tables"].items()
    }
    return Choices(data["encoding"], _tuples(data["headers"]), tables)
