import pytest

from tallyroom.engine.live.servers import Visit
from tallyroom.engine.workspace import Workspace
from tests.engine.live.shop import shop


@pytest.fixture(scope="session")
def shop_database(server):
    """Shared, so no test may change it."""
    return shop(server)


@pytest.fixture
def workspace(tmp_path, model):
    with Workspace(tmp_path / "workspace", model=model) as opened:
        yield opened


@pytest.fixture
def sent(monkeypatch):
    """Every query that goes to a server."""
    queries, batches = [], Visit.batches
    monkeypatch.setattr(Visit, "batches", lambda visit, sql: queries.append(sql) or batches(visit, sql))
    return queries
