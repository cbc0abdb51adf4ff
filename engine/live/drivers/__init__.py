"""One open connection for each wire protocol: read-only, limited in time, streaming, and cancellable.

Every session keeps UTC, so that nothing depends on how the server was set up. A driver is imported when it is used.
"""

from tallyroom.engine.live.address import Family
from tallyroom.engine.live.drivers.extras import OracleLink, SqlServerLink, TrinoLink
from tallyroom.engine.live.drivers.link import CONNECT_SECONDS, Emit, Link
from tallyroom.engine.live.drivers.mysql import MysqlLink, exact_collation
from tallyroom.engine.live.drivers.postgres import PostgresLink

__all__ = ["CONNECT_SECONDS", "LINKS", "Emit", "Link", "exact_collation"]

LINKS: dict[Family, type[Link]] = {
    "postgres": PostgresLink,
    "mysql": MysqlLink,
    "tsql": SqlServerLink,
    "oracle": OracleLink,
    "trino": TrinoLink,
}
