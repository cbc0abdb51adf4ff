"""One open connection for each wire protocol: read-only, limited in time, streaming, and cancellable.

Every session keeps UTC, so that nothing depends on how the server was set up.
"""

import socket
import ssl
import struct
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any, ClassVar, Literal

from tallyroom.engine.live.address import Address, Family, is_loopback
from tallyroom.engine.live.errors import ServerError
from tallyroom.models.connection_log import note_connection

CONNECT_SECONDS = 10
_GRACE_SECONDS = 30
_ROWS_PER_BATCH = 2048
_BYTES_PER_BATCH = 4 * 2**20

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
            size = max(1, min(_ROWS_PER_BATCH, _BYTES_PER_BATCH * len(rows[:16]) // max(weight, 1)))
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
        self.raw._usock.settimeout(seconds + _GRACE_SECONDS)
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
            if len(context.rows) >= _ROWS_PER_BATCH or size > _BYTES_PER_BATCH:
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
        if code == "28P01" or "password" in text.lower().partition('"')[0] or "'NoneType'" in text:
            return "password", text
        if code == "57014":
            return "time", text
        return "connection" if code.startswith(("08", "57P")) else "statement", text


class MysqlLink(Link):
    alchemy = "mysql+pymysql"

    def _open(self) -> None:
        self.raw = self._connect()
        self.version = self._run("SELECT version()")
        self.scheme = next((name for name in ("mariadb", "tidb") if name in self.version.lower()), "mysql")
        self._run(
            f"SET NAMES utf8mb4 COLLATE {exact_collation(self.scheme)}",
            # Without ANSI_QUOTES and NO_BACKSLASH_ESCAPES, text is read as sqlglot writes it.
            "SET SESSION sql_mode = 'NO_UNSIGNED_SUBTRACTION', time_zone = '+00:00', net_write_timeout = 3600,"
            " max_sort_length = 8192",
        )
        if self.scheme != "tidb":
            self._run("SET SESSION TRANSACTION READ ONLY")

    def _connect(self) -> Any:
        import pymysql

        address, tls = self.address, self._tls()
        return pymysql.connect(
            host=address.host,
            port=address.port,
            user=address.user,
            password=(self.password or "").encode(),
            database=address.database or None,
            charset="utf8mb4",
            ssl=tls,
            ssl_disabled=not tls,
            connect_timeout=CONNECT_SECONDS,
            read_timeout=CONNECT_SECONDS,
            cursorclass=pymysql.cursors.SSCursor,
            program_name="Tallyroom",
        )

    def begin(self, seconds: float) -> None:
        self.raw._read_timeout = seconds + _GRACE_SECONDS
        milliseconds = max(1, round(seconds * 1000))
        limit = (
            f"max_statement_time = {seconds}" if self.scheme == "mariadb" else f"max_execution_time = {milliseconds}"
        )
        # TiDB has no read-only transactions, and refuses the words.
        self._run(f"SET SESSION {limit}", "START TRANSACTION" + " READ ONLY" * (self.scheme != "tidb"))

    def cursor(self) -> Any:
        import pymysql

        return self.raw.cursor(pymysql.cursors.Cursor)

    def cancel(self) -> None:
        note_connection("Cancel a query", self.address.place)
        with closing(self._connect()) as other:
            other.query(f"KILL QUERY {self.raw.thread_id():d}")

    def close(self) -> None:
        # Otherwise the driver would read the rest of an abandoned result, only to throw it away.
        if self.raw._result:
            self.raw._result.unbuffered_active = False
        super().close()

    @classmethod
    def trouble(cls, error: BaseException) -> tuple[Trouble, str]:
        code, text = error.args if len(error.args) == 2 and not isinstance(error, OSError) else (0, str(error))
        if code in (1045, 1698):
            return "password", text
        if code in (1969, 3024):
            return "time", text
        return "connection" if code in (0, 1053, 1317, 1927) or 2000 <= code < 3000 else "statement", text


class SqlServerLink(Link):
    alchemy, extra = "mssql+pytds", "sqlserver"

    def _open(self) -> None:
        import certifi
        import pytds

        address = self.address
        self.raw = pytds.connect(
            address.host,
            address.database or None,
            address.user,
            self.password or "",
            port=address.port,
            login_timeout=CONNECT_SECONDS,
            # Left to itself, the driver tries a port that refuses it again and again.
            sock=socket.create_connection((address.host, address.port), CONNECT_SECONDS),
            disable_connect_retry=True,
            appname="Tallyroom",
            readonly=True,
            cafile=None if address.tls == "off" else self._authorities() or certifi.where(),
            validate_host=address.tls == "verify",
        )
        self.version = str(self._run("SELECT @@VERSION")).partition(" (")[0]

    def begin(self, seconds: float) -> None:
        """SQL Server has no read-only transaction and no time limit. The driver's transaction is always rolled back,
        and the caller cancels at the limit."""
        self._run(f"SET LOCK_TIMEOUT {round(seconds * 1000)}")

    @classmethod
    def trouble(cls, error: BaseException) -> tuple[Trouble, str]:
        number = getattr(error, "number", 0)
        return "password" if number == 18456 else "statement" if number else "connection", str(error)


class OracleLink(Link):
    alchemy, extra = "oracle+oracledb", "oracle"

    def _open(self) -> None:
        import oracledb

        oracledb.defaults.fetch_decimals, oracledb.defaults.fetch_lobs = True, False
        address, tls = self.address, self._tls()
        self.raw = oracledb.connect(
            user=address.user,
            password=self.password,
            host=address.host,
            port=address.port,
            service_name=address.database,
            protocol="tcps" if tls else "tcp",
            ssl_context=tls,
            ssl_server_dn_match=address.tls == "verify",
            tcp_connect_timeout=CONNECT_SECONDS,
        )
        self.version = f"Oracle {self.raw.version}"
        self._run("ALTER SESSION SET TIME_ZONE = '+00:00' NLS_SORT = BINARY NLS_COMP = BINARY")

    def begin(self, seconds: float) -> None:
        self.raw.call_timeout = round(seconds * 1000)
        self._run("SET TRANSACTION READ ONLY")

    def cancel(self) -> None:
        self.raw.cancel()

    @classmethod
    def trouble(cls, error: BaseException) -> tuple[Trouble, str]:
        text = str(error)
        if text.startswith(("ORA-01017", "DPY-4001")):
            return "password", text
        if text.startswith("DPY-4024"):
            return "time", text
        return "statement" if text.startswith("ORA-") else "connection", text


class TrinoLink(Link):
    alchemy, extra = "trino", "trino"

    def _open(self) -> None:
        import requests
        import trino

        address = self.address
        if self.password and address.tls == "off" and not is_loopback(address.host):
            raise ServerError("Trino takes a password only over TLS.")
        web = requests.Session()
        web.trust_env = False  # or a proxy from the environment would get the queries
        web.verify = address.tls == "verify" and (self._authorities() or True)
        self.raw = trino.dbapi.Connection(
            address.host,
            address.port,
            address.user or "tallyroom",
            "Tallyroom",
            address.database or None,
            http_scheme="http" if address.tls == "off" else "https",
            auth=trino.auth.BasicAuthentication(address.user, self.password) if self.password else None,
            allow_insecure_auth=address.tls == "off",
            http_session=web,
            timezone="UTC",
            max_attempts=1,
        )
        self.version = f"Trino {self._run('SELECT version()')}"

    def begin(self, seconds: float) -> None:
        self._run(f"SET SESSION query_max_run_time = '{max(1, round(seconds * 1000))}ms'")
        self._run("START TRANSACTION READ ONLY")

    def end(self) -> None:
        self._run("ROLLBACK")

    @classmethod
    def trouble(cls, error: BaseException) -> tuple[Trouble, str]:
        name, text = getattr(error, "error_name", ""), str(getattr(error, "message", error))
        if name:
            return "time" if name == "EXCEEDED_TIME_LIMIT" else "statement", text
        return "password" if "error 401" in text else "connection", text


LINKS: dict[Family, type[Link]] = {
    "postgres": PostgresLink,
    "mysql": MysqlLink,
    "tsql": SqlServerLink,
    "oracle": OracleLink,
    "trino": TrinoLink,
}


def exact_collation(scheme: str) -> str:
    """The one under which case, accents and trailing spaces all count, as they do in DuckDB."""
    return "utf8mb4_nopad_bin" if scheme == "mariadb" else "utf8mb4_0900_bin"


def _unless_odd(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Python has no date for infinity or for a year BC, so those stay text, as DuckDB writes it."""

    def read(text: str) -> object:
        try:
            return parse(text)
        except ValueError:
            return f"{text[:10]} (BC){text[10:-3]}" if text.endswith(" BC") else text

    return read
