"""PostgreSQL and CockroachDB, through pg8000."""

import socket
import struct
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from tallyroom.engine.live.drivers.link import (
    BYTES_PER_BATCH,
    CONNECT_SECONDS,
    GRACE_SECONDS,
    ROWS_PER_BATCH,
    Emit,
    Link,
    Trouble,
)
from tallyroom.models.connection_log import note_connection


class PostgresLink(Link):
    alchemy = "postgresql+pg8000"

    def _open(self) -> None:
        import pg8000

        address, tls = self.address, self._tls()
        self.raw = pg8000.connect(
            address.user,
            address.host,
            address.database or None,
            address.port,
            self.password,
            ssl_context=tls or False,
            timeout=CONNECT_SECONDS,
            application_name="Tallyroom",
            startup_params={"client_encoding": "UTF8"},
        )
        self.raw.autocommit = True  # the transactions are ours
        # The driver's parsers for these take most of the time of a large copy.
        self.raw.register_in_adapter(pg8000.converters.DATE, _unless_odd(date.fromisoformat))
        for code in (pg8000.converters.TIMESTAMP, pg8000.converters.TIMESTAMPTZ):
            self.raw.register_in_adapter(code, _unless_odd(datetime.fromisoformat))
        self.version = str(self._run("SELECT version()")).partition(" (")[0].partition(" on ")[0]
        self.scheme = "cockroachdb" if "CockroachDB" in self.version else "postgresql"

    def begin(self, seconds: float) -> None:
        self.raw._usock.settimeout(seconds + GRACE_SECONDS)
        self._run(
            "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
            f"SET LOCAL statement_timeout = {max(1, round(seconds * 1000))}; SET LOCAL TIME ZONE 'UTC';"
            "SET LOCAL standard_conforming_strings = on; SET LOCAL DateStyle = 'ISO'; SET LOCAL extra_float_digits = 3"
        )

    def end(self) -> None:
        self._run("ROLLBACK")

    def fetch(self, sql: str, emit: Emit) -> None:
        """The driver gathers a whole result, and a cursor would cost the server its parallel plans. So rows are taken
        from the driver as they arrive."""
        gather, size = self.raw.handle_DATA_ROW, 0

        def take(data: bytes, context: Any) -> None:
            nonlocal size
            gather(data, context)
            size += len(data)
            if len(context.rows) >= ROWS_PER_BATCH or size > BYTES_PER_BATCH:
                rows, context.rows, size = context.rows, [], 0
                emit(rows)

        self.raw.message_types[b"D"] = take
        try:
            if rest := self.raw.execute_simple(sql).rows:
                emit(rest)
        finally:
            self.raw.message_types[b"D"] = gather

    def cancel(self) -> None:
        """The protocol's own request, which CockroachDB and PgBouncer know too, and which needs no login."""
        key = self.raw._backend_key_data
        note_connection("Cancel a query", self.address.place)
        with socket.create_connection((self.address.host, self.address.port), CONNECT_SECONDS) as line:
            line.sendall(struct.pack("!ii", 8 + len(key), 80877102) + key)
            line.recv(1)

    @classmethod
    def trouble(cls, error: BaseException) -> tuple[Trouble, str]:
        fields = error.args[0] if error.args and isinstance(error.args[0], dict) else {}
        code, text = fields.get("C", "08"), fields.get("M", str(error))
        # The driver trips over the missing password when the server asks for one.
        if code == "28P01" or "password" in text.lower().partition('"')[0] or "'NoneType'" in text:
            return "password", text
        if code == "57014":
            return "time", text
        return "connection" if code.startswith(("08", "57P")) else "statement", text


def _unless_odd(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Python has no date for infinity or for a year BC, so those stay text, as DuckDB writes it."""

    def read(text: str) -> object:
        try:
            return parse(text)
        except ValueError:
            return f"{text[:10]} (BC){text[10:-3]}" if text.endswith(" BC") else text

    return read
