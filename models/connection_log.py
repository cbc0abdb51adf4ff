"""A log of every connection that the app makes. It holds addresses and purposes, never what was sent."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tallyroom.models.home import home_folder


@dataclass(frozen=True)
class Connection:
    time: datetime
    purpose: str
    address: str


def log_file() -> Path:
    return home_folder() / "connections.jsonl"


def note_connection(purpose: str, address: str) -> None:
    """Call before connecting. `address` is a host and port, with no path, user or password."""
    line = json.dumps([datetime.now(UTC).isoformat(timespec="seconds"), purpose, address], ensure_ascii=False)
    # A full disk must not also cut the person off from their model or database.
    with suppress(OSError):
        home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with log_file().open("a", encoding="utf-8") as file:
            print(line, file=file)


def connections() -> tuple[Connection, ...]:
    """The latest first."""
    found = []
    with suppress(FileNotFoundError):
        for line in log_file().read_text(encoding="utf-8", errors="replace").splitlines():
            with suppress(ValueError):  # a line that a crash cut short
                time, purpose, address = json.loads(line)
                found.append(Connection(datetime.fromisoformat(time), purpose, address))
    return tuple(reversed(found))
