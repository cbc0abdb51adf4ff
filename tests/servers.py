"""Private PostgreSQL and MariaDB servers on loopback, for the tests and the benchmarks."""

import datetime
import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

USER = "analyst"
PASSWORD = "s3cr#t/p@ss wörd"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_certificate(folder):
    """A certificate for localhost that is its own authority."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    day = datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + 30 * day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (folder / "server.crt").write_bytes(certificate.public_bytes(pem))
    (folder / "server.key").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    (folder / "server.key").chmod(0o600)


class Server:
    """The account may write, so that the tests show that it is Tallyroom which does not."""

    def __init__(self, folder, *, tls=True):
        self.folder, self.port, self.tls = Path(folder), free_port(), tls
        self.certificate = self.folder / "server.crt"
        # Neither server agrees to run as root.
        self._owner = self.system_user if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._process = None

    def __enter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        write_certificate(self.folder)
        (self.folder / "password").write_text(PASSWORD, encoding="utf-8")
        if self._owner:
            for path in (self.folder, *self.folder.iterdir()):
                shutil.chown(path, self._owner)
        if not (self.folder / "data").exists():
            subprocess.run(self._set_up(), user=self._owner, cwd=self.folder, check=True, capture_output=True)
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(self._command(), user=self._owner, cwd=self.folder, stdout=log, stderr=log)
        deadline = time.monotonic() + 300
        while True:
            try:
                return self.execute("SELECT 1")
            except Exception:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    self.stop()
                    raise RuntimeError((self.folder / "log").read_text()) from None
                time.sleep(0.2)

    def stop(self):
        self._process.send_signal(self.stop_signal)
        self._process.wait(120)

    def url(self, database, options="", *, password=PASSWORD, host="127.0.0.1"):
        login = USER if password is None else f"{USER}:{quote(password, safe='')}"
        return f"{self.scheme}://{login}@{host}:{self.port}/{database}{'?' * bool(options)}{options}"

    def database(self, *statements, name=None):
        """The name of a new database in which these have been run."""
        name = name or f"db_{uuid.uuid4().hex[:8]}"
        self.execute(f"CREATE DATABASE {name}")
        self.execute(*statements, database=name)
        return name

    def running(self, words):
        """The ids of Tallyroom's statements that are at work and have these words."""
        return [pid for pid, sql in self.execute(self._running()) if words in (sql or "")]

    def execute(self, *statements, database=None):
        with closing(self.connect(database)) as connection:
            cursor = connection.cursor()
            for statement in statements:
                cursor.execute(statement)
            return [tuple(row) for row in cursor.fetchall()] if cursor.description else []


class Postgres(Server):
    scheme, title, system_user, stop_signal = "postgresql", "PostgreSQL", "postgres", 2

    @staticmethod
    def programs():
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
        found = debian[-1] if debian else shutil.which("initdb")
        return found and Path(found).resolve().parent

    def connect(self, database=None):
        import pg8000

        connection = pg8000.connect(USER, "127.0.0.1", database or "postgres", self.port, PASSWORD, ssl_context=False)
        connection.autocommit = True
        return connection

    def _running(self):
        ours = "application_name = 'Tallyroom' AND backend_type = 'client backend'"
        return f"SELECT pid, query FROM pg_stat_activity WHERE {ours} AND state = 'active'"

    def cut_off(self, pid):
        self.execute(f"SELECT pg_terminate_backend({pid})")

    def _set_up(self):
        # A language's alphabet, as on most real servers, sorts otherwise than DuckDB does.
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"]
        login = ["-U", USER, "--pwfile=password", "--auth=scram-sha-256"]
        return [self.programs() / "initdb", "-D", "data", "--no-sync", *login, *locale]

    def _command(self):
        settings = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "fsync": "off",
            "timezone": "America/Lima",
            "ssl": "on" if self.tls else "off",
            "ssl_cert_file": self.certificate,
            "ssl_key_file": self.folder / "server.key",
        }
        return [self.programs() / "postgres", "-D", "data", *(f"--{name}={value}" for name, value in settings.items())]


class MariaDb(Server):
    scheme, title, system_user, stop_signal = "mysql", "MariaDB", "mysql", 15

    @staticmethod
    def programs():
        found = shutil.which("mariadbd", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
        return found and shutil.which("mariadb-install-db") and Path(found).parent

    def connect(self, database=None):
        import pymysql

        login = {"user": USER, "password": PASSWORD.encode(), "database": database, "ssl_disabled": True}
        return pymysql.connect(host="127.0.0.1", port=self.port, autocommit=True, sql_mode="ANSI_QUOTES", **login)

    def _running(self):
        return "SELECT id, info FROM information_schema.processlist WHERE command = 'Query' AND id <> connection_id()"

    def cut_off(self, pid):
        self.execute(f"KILL CONNECTION {pid}")

    def _options(self):
        return ["--no-defaults", f"--datadir={self.folder / 'data'}", "--innodb-log-file-size=16M"]

    def _set_up(self):
        return ["mariadb-install-db", *self._options(), "--skip-test-db"]

    def _command(self):
        account = f"{USER}@'127.0.0.1'"
        grant = f"SET NAMES utf8mb4;\nGRANT ALL ON *.* TO {account} IDENTIFIED BY '{PASSWORD}' WITH GRANT OPTION;\n"
        (self.folder / "start.sql").write_text(grant, encoding="utf-8")
        return [
            self.programs() / "mariadbd",
            *self._options(),
            f"--port={self.port}",
            "--bind-address=127.0.0.1",
            "--skip-name-resolve",
            f"--socket={self.folder / 'socket'}",
            f"--init-file={self.folder / 'start.sql'}",
            "--character-set-server=utf8mb4",
            "--default-time-zone=-05:00",
            "--innodb-flush-log-at-trx-commit=0",
            "--debug-no-sync",
            *[f"--ssl-cert={self.certificate}", f"--ssl-key={self.folder / 'server.key'}"] * self.tls,
        ]


class Trino(Server):
    """One node with tables in memory. TALLYROOM_TEST_TRINO names a conda environment that has trino-server."""

    scheme, title, system_user, stop_signal = "trino", "Trino", None, 9

    @staticmethod
    def programs():
        return (prefix := os.environ.get("TALLYROOM_TEST_TRINO")) and Path(prefix)

    def connect(self, database=None):
        import trino

        return trino.dbapi.connect("127.0.0.1", self.port, USER, catalog="memory", schema=database, max_attempts=1)

    def url(self, database, options=""):
        return f"trino://{USER}@127.0.0.1:{self.port}/memory/{database}?{options}"

    def database(self, *statements):
        self.execute(f"CREATE SCHEMA {(name := f'db_{uuid.uuid4().hex[:8]}')}")
        self.execute(*statements, database=name)
        return name

    def _running(self):
        return "SELECT query_id, query FROM system.runtime.queries WHERE source = 'Tallyroom' AND \"end\" IS NULL"

    def _set_up(self):
        (self.folder / "plugin").mkdir()
        (self.folder / "plugin/memory").symlink_to(self.programs() / "opt/trino-server/plugin/memory")
        (self.folder / "etc/catalog").mkdir(parents=True)
        (self.folder / "etc/catalog/memory.properties").write_text("connector.name=memory\n")
        (self.folder / "etc/config.properties").write_text(
            "node.environment=test\nnode.bind-ip=127.0.0.1\nnode.internal-address=127.0.0.1\n"
            f"http-server.http.port={self.port}\ndiscovery.uri=http://127.0.0.1:{self.port}\n"
        )
        return ["mkdir", "data"]

    def _command(self):
        light = ["-Xmx2G", "-XX:TieredStopAtLevel=1", "-XX:+UseG1GC", "-Djdk.attach.allowAttachSelf=true"]
        where = ["-cp", self.programs() / "opt/trino-server/lib/*", "-Dconfig=etc/config.properties"]
        return [self.programs() / "bin/java", *light, *where, "io.trino.server.TrinoServer"]


SERVERS = {"postgresql": Postgres, "mariadb": MariaDb, "trino": Trino}
