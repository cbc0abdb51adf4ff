"""SQL Server, Oracle and Trino, whose drivers are extras."""

import socket
from typing import Any

from tallyroom.engine.live.address import is_loopback
from tallyroom.engine.live.drivers.link import (
    CONNECT_SECONDS,
    Link,
    Trouble,
)
from tallyroom.engine.live.errors import ServerError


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
        web.hooks["response"].append(self._join_transaction)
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
        if self.raw._client_session.transaction_id != "NONE":
            self._run("ROLLBACK")
            self.raw._client_session.transaction_id = "NONE"

    def lend(self) -> None:
        """SQLAlchemy leaves results unread, which cancels their queries and would abort a transaction."""
        self.end()

    def _join_transaction(self, response: Any, **options: Any) -> None:
        """The driver follows only the transactions that it starts itself, and it can't start a read-only one."""
        if started := response.headers.get("X-Trino-Started-Transaction-Id"):
            self.raw._client_session.transaction_id = started

    @classmethod
    def trouble(cls, error: BaseException) -> tuple[Trouble, str]:
        name, text = getattr(error, "error_name", ""), str(getattr(error, "message", error))
        if name:
            return "time" if name == "EXCEEDED_TIME_LIMIT" else "statement", text
        return "password" if "error 401" in text else "connection", text
