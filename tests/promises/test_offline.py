"""The system calls of the app and of all its children, in a network namespace that has no way out."""

import os
import re
import socket

import pytest

from tallyroom.models.connection_log import connections
from tallyroom.models.embedder import LocalEmbedder
from tallyroom.models.install import import_embedder
from tallyroom.models.job import Job
from tests.promises.namespaces import require, run, unshared
from tests.promises.samples import WORD, write_documents, write_embedder, write_tables
from tests.promises.traces import files_with

_CALLS = "connect,sendto,sendmsg,sendmmsg,listen,?open,openat,?creat"
_PROXIES = ("http_proxy", "https_proxy", "all_proxy")
# The C library asks its cache, nscd, for the user's name too. Asking it for a host shows in what is sent.
_CONNECTING = re.compile(r"\b(connect\((?!.*/nscd/socket)|listen\(|send\w+\(.*(AF_INET|hosts\\0))")
_LOOKING_UP = re.compile(r'"/etc/(hosts|resolv\.conf|host\.conf|gai\.conf)"')
# Devices, compiled code, the cache of fonts, and the file by which Python tries out the temporary folder.
_HARMLESS = re.compile(r"^/dev/(null|shm/sem\.)|\.pyc\b|/fontconfig/|/TMPDIR/\w{8}$")
_WRITING = re.compile(r'open\w*\((?:\w+, )?"([^"]*)", [\w|]*O_(?:WRONLY|RDWR)')


@pytest.fixture
def address():
    """A port of our own, which refuses connections."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture
def traced(tmp_path, address):
    """Runs Python, and gives what it printed as errors and the lines of the trace."""
    start = [
        *unshared("--net"),
        "strace",
        "--seccomp-bpf",
        "-fqq",
        "-e",
        f"trace={_CALLS}",
        "-o",
        str(tmp_path / "trace"),
    ]
    require([*start, "true"])
    # Whatever switches a library's telemetry off must come from the app, not from the machine that tests it.
    kept = ("PATH", "LANG", "PYTHON", "LD_LIBRARY_PATH", "TALLYROOM_HOME", "OLLAMA_HOST", "HF_ENDPOINT")
    environment = {name: value for name, value in os.environ.items() if name.startswith(kept)}
    environment |= {spelling: address for name in _PROXIES for spelling in (name, name.upper())}
    environment |= {"QT_QPA_PLATFORM": "offscreen", "LANGUAGE": "en"}
    for name in ("HOME", "TMPDIR"):
        (tmp_path / name).mkdir()
        environment[name] = str(tmp_path / name)

    def traced(*python):
        errors = run(start, *python, environment=environment).stderr
        return errors, (tmp_path / "trace").read_text().splitlines()

    return traced


def attempts(trace):
    return [line for line in trace if _CONNECTING.search(line) or _LOOKING_UP.search(line)]


def test_the_trace_shows_a_connection_and_a_look_up_by_a_child(traced, address):
    port = address.rpartition(":")[2]
    for attempt in (f"socket().connect_ex(('127.0.0.1', {port}))", "gethostbyname('localhost')"):
        child = (
            f"import subprocess, sys; subprocess.run([sys.executable, '-c', {f'import socket; socket.{attempt}'!r}])"
        )
        assert attempts(traced("-c", child)[1])


def test_no_feature_tries_the_network_or_leaves_data_outside_the_workspace(
    traced, address, tiny_gguf, tmp_path, home, monkeypatch
):
    for folder in (given := tmp_path / "given", exports := tmp_path / "exports"):
        folder.mkdir()
    write_tables(given / "tables")
    write_documents(given / "documents", address)
    monkeypatch.setattr(LocalEmbedder, "embed_passages", lambda *_: [])  # the tour loads it, and once is slow enough
    import_embedder(write_embedder(given / "embedder"), Job())

    errors, trace = traced("-m", "tests.promises.tour", given, tiny_gguf, tmp_path / "workspace", exports)

    assert attempts(trace) == []
    assert connections() == ()
    assert WORD not in errors
    written = {found[1] for line in trace if (found := _WRITING.search(line))}
    ours = tuple(map(str, (tmp_path / "workspace", home, exports)))
    assert all(any(path.startswith(folder) for path in written) for folder in ours)
    assert [path for path in written if not path.startswith(ours) and not _HARMLESS.search(path)] == []
    assert [files_with(WORD, folder) for folder in (home, tmp_path / "HOME", tmp_path / "TMPDIR")] == [[], [], []]
