"""What every connection can do."""

import ssl
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, ClassVar, Literal

from tallyroom.engine.live.address import Address
from tallyroom.engine.live.errors import ServerError
from tallyroom.models.connection_log import note_connection

CONNECT_SECONDS = 10
GRACE_SECONDS = 30
ROWS_PER_BATCH = 2048
BYTES_PER_BATCH = 4 * 2**20

Emit = Callable[[list[Any]], None]
Trouble = Literal["password", "time", "statement", "connection"]


class Link:
    """Used by one thread at a time, but for `cancel`."""

    alchemy: ClassVar[str]
    """SQLAlchemy's name for the dialect and driver."""
    extra: ClassVar[str] = ""
    """The extra of Tallyroom that installs the driver."""
    raw: Any

    def __init__(self, address: Address, password: str | None) -> None:
        self.address, self.password = address, password
        self.scheme = address.scheme
        """What the server turned out to be: a mysql:// URL often leads to MariaDB."""
        self.version = ""
        self._cursor: Any = None
        note_connection(f"Connect to {address.product.title}", address.place)
        self._open()

    def _open(self) -> None:
        raise NotImplementedError

    def begin(self, seconds: float) -> None:
        """Start a read-only transaction in which the server stops any statement after `seconds`."""
        raise NotImplementedError

    def end(self) -> None:
        self.raw.rollback()

    def lend(self) -> None:
        """Called before SQLAlchemy reads the catalogue."""

    def cursor(self) -> Any:
        """For small results."""
        return self.raw.cursor()

    def fetch(self, sql: str, emit: Emit) -> None:
        self._cursor = cursor = self.raw.cursor()
        cursor.execute(sql)
        size = 64
        while rows := cursor.fetchmany(size):
            emit(list(rows))
            weight = sum(len(value) if isinstance(value, str | bytes) else 8 for row in rows[:16] for value in row)
            size = max(1, min(ROWS_PER_BATCH, BYTES_PER_BATCH * len(rows[:16]) // max(weight, 1)))
        cursor.close()

    def cancel(self) -> None:
        if self._cursor:
            self._cursor.cancel()

    def close(self) -> None:
        with suppress(Exception):
            self.raw.close()

    @classmethod
    def trouble(cls, error: BaseException) -> tuple[Trouble, str]:
        """What kind of failure this is, and the server's words for it."""
        raise NotImplementedError

    def _run(self, *statements: str) -> Any:
        """The first value of the last statement, if it has any."""
        with closing(self.raw.cursor()) as cursor:
            for statement in statements:
                cursor.execute(statement)
            return cursor.fetchall()[0][0] if cursor.description else None

    def _tls(self) -> ssl.SSLContext | None:
        if self.address.tls == "off":
            return None
        try:
            context = ssl.create_default_context(cafile=self._authorities())
        except OSError:
            raise ServerError(f"{self.address.ca} can't be read as a PEM file of certificates.") from None
        if self.address.tls == "encrypt":
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context

    def _authorities(self) -> str | None:
        return str(Path(self.address.ca).expanduser()) if self.address.ca else None
