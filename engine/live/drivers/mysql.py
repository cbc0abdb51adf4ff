"""MySQL, MariaDB and TiDB, through PyMySQL."""

from contextlib import closing
from typing import Any

from tallyroom.engine.live.drivers.link import CONNECT_SECONDS, GRACE_SECONDS, Link, Trouble
from tallyroom.models.connection_log import note_connection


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
        self.raw._read_timeout = seconds + GRACE_SECONDS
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


def exact_collation(scheme: str) -> str:
    """The one under which case, accents and trailing spaces all count, as they do in DuckDB."""
    return "utf8mb4_nopad_bin" if scheme == "mariadb" else "utf8mb4_0900_bin"
