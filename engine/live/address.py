"""Where a database server is and how to reach it. An Address never holds the password."""

import ipaddress
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from tallyroom.models.errors import TallyroomError

Family = Literal["postgres", "mysql", "tsql", "oracle", "trino"]
"""A wire protocol with its SQL, under sqlglot's name for that."""
Tls = Literal["verify", "encrypt", "off"]

SECONDS = 120


class Product(NamedTuple):
    title: str
    family: Family
    port: int


PRODUCTS = {
    "postgresql": Product("PostgreSQL", "postgres", 5432),
    "mysql": Product("MySQL", "mysql", 3306),
    "mariadb": Product("MariaDB", "mysql", 3306),
    "mssql": Product("SQL Server", "tsql", 1433),
    "oracle": Product("Oracle", "oracle", 1521),
    "cockroachdb": Product("CockroachDB", "postgres", 26257),
    "tidb": Product("TiDB", "mysql", 4000),
    "trino": Product("Trino", "trino", 8080),
}
"""By the scheme of its URL."""

_OTHER_SCHEMES = {"postgres": "postgresql", "sqlserver": "mssql", "cockroach": "cockroachdb"}
_OTHER_OPTIONS = {"sslmode": "tls", "sslrootcert": "ca", "ssl_ca": "ca", "schemas": "schema", "table": "tables"}
# "prefer" and "allow" would fall back to plain text without a word, so they get the default.
_SSL_MODES = {
    "disable": "off",
    "require": "encrypt",
    "verify-ca": "verify",
    "verify-full": "verify",
    "prefer": "",
    "allow": "",
}
_FORM = "Write it as postgresql://USER@HOST:PORT/DATABASE, with %40 for an @ in the password or in an option."


@dataclass(frozen=True)
class Address:
    scheme: str
    """A key of PRODUCTS."""
    host: str
    port: int = 0
    """0 for the product's own."""
    user: str = ""
    database: str = ""
    """On Oracle the service name, and on Trino the catalog."""
    tls: Tls | Literal[""] = ""
    """Empty for the default: "off" on this computer, "verify" anywhere else."""
    ca: str = ""
    """A PEM file of the authorities to trust, in place of the system's."""
    seconds: int = SECONDS
    """How long one query may run on the server."""

    def __post_init__(self) -> None:
        if self.scheme not in PRODUCTS:
            raise TallyroomError(f"Tallyroom connects to these kinds of URL: {', '.join(PRODUCTS)}.")
        if not self.host or any(mark in self.host for mark in " /@?#[]"):
            raise TallyroomError("Give the server's host name or IP address, such as db.example.com.")
        if self.tls not in ("", *get_args(Tls)):
            raise TallyroomError("The option tls is one of verify, encrypt and off.")
        object.__setattr__(self, "port", self.port or self.product.port)
        default = "off" if is_loopback(self.host) and not self.ca else "verify"
        object.__setattr__(self, "tls", self.tls or default)

    @property
    def product(self) -> Product:
        return PRODUCTS[self.scheme]

    @property
    def catalogue_seconds(self) -> int:
        """A short limit on questions must not keep the list of tables from being read."""
        return max(self.seconds, SECONDS)

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def account(self) -> str:
        """What a password belongs to."""
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        return f"{self.scheme}://{user}{self.place}/{quote(self.database, safe='')}"

    @property
    def url(self) -> str:
        options = {"tls": self.tls, "ca": self.ca, "timeout": self.seconds if self.seconds != SECONDS else ""}
        return f"{self.account}?{urlencode({name: value for name, value in options.items() if value})}"


class Wanted(NamedTuple):
    """All that a URL says."""

    address: Address
    schemas: tuple[str, ...]
    tables: tuple[str, ...]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def read_url(url: str) -> tuple[Wanted, str | None]:
    """Also the password, if the URL has one. No error repeats any of the URL, since any part may be the password."""
    scheme, _, rest = url.strip().partition("://")
    scheme = scheme.lower().partition("+")[0]
    # People paste passwords with a bare #, / or @, so the last @ ends the password.
    login, _, rest = rest.rpartition("@")
    user, has_password, password = login.partition(":")
    if any(mark in user + login.partition("@")[2] for mark in "/?") or ("?" in password and "=" in password):
        raise TallyroomError(f"The database URL could not be read. {_FORM}")
    try:
        parts = urlsplit(f"//{rest}")
        host, port = parts.hostname or "", parts.port or 0
    except ValueError:
        raise TallyroomError(f"The host or port in the database URL could not be read. {_FORM}") from None
    options = {_OTHER_OPTIONS.get(name, name): value for name, value in parse_qsl(parts.query)}
    if options.keys() - {"tls", "ca", "timeout", "schema", "tables", "user", "password", "service_name"}:
        raise TallyroomError("The database URL has an unknown option. There are tls, ca, timeout, schema and tables.")
    seconds = options.get("timeout", str(SECONDS))
    if not seconds.isdecimal() or not 1 <= int(seconds) <= 86_400:
        raise TallyroomError("The option timeout is a number of seconds, from 1 to 86400.")
    scheme, tls = _OTHER_SCHEMES.get(scheme, scheme), options.get("tls", "")
    database, _, schema = parts.path.removeprefix("/").partition("/")
    address = Address(
        scheme,
        host,
        port,
        unquote(user) or options.get("user", ""),
        unquote(database) or options.get("service_name", ""),
        _SSL_MODES.get(tls, tls),  # type: ignore[arg-type]
        options.get("ca", ""),
        int(seconds),
    )
    wanted = Wanted(address, _listed(options.get("schema", unquote(schema))), _listed(options.get("tables", "")))
    return wanted, unquote(password) if has_password else options.get("password")


def address_of(url: str) -> Address:
    return read_url(url)[0].address


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))
