"""Fixtures for tests that need a database server."""

import shutil
import tempfile
from contextlib import ExitStack

import pytest

from tests.servers import SERVERS


@pytest.fixture(scope="session")
def started():
    """Starts each server at its first use."""
    running = {}

    def start(name):
        kind = SERVERS[name]
        if not kind.programs():
            pytest.skip(f"{kind.title} is not installed; see docs/databases.md")
        if name not in running:
            # Not pytest's own folder, which the server's account may not enter.
            folder = tempfile.mkdtemp(prefix="tallyroom-server-")
            stack.callback(shutil.rmtree, folder, ignore_errors=True)
            running[name] = stack.enter_context(kind(folder))
        return running[name]

    with ExitStack() as stack:
        yield start


@pytest.fixture(scope="session", params=["postgresql", "mariadb"])
def server(request, started):
    return started(request.param)


@pytest.fixture(scope="session")
def postgres(started):
    return started("postgresql")


@pytest.fixture(scope="session")
def mariadb(started):
    return started("mariadb")


@pytest.fixture(scope="session", autouse=True)
def _no_keyring():
    """No test, and no command that one starts, touches the person's own keyring."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
        yield


@pytest.fixture
def stored_passwords():
    """Gives the test a keyring, and is its content."""
    import keyring.backend
    import keyring.backends.fail

    stored = {}

    class Memory(keyring.backend.KeyringBackend):
        priority = 5

        def get_password(self, service, username):
            return stored.get(username)

        def set_password(self, service, username, password):
            stored[username] = password

        def delete_password(self, service, username):
            del stored[username]

    keyring.set_keyring(Memory())
    yield stored
    keyring.set_keyring(keyring.backends.fail.Keyring())
