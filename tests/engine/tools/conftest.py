import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from tallyroom.engine import Workspace
from tests.engine.tools.farm import Farm, write_farm
from tests.scripted import ScriptedModel


@pytest.fixture(scope="session")
def _farm_workspace(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("workspace"), model=ScriptedModel()) as workspace:
        workspace.add(write_farm(tmp_path_factory.mktemp("farm")))
        yield workspace


@pytest.fixture
def farm(_farm_workspace, model):
    """One workspace serves every test that only asks."""
    _farm_workspace.use_model(model)
    return Farm(_farm_workspace)


@pytest.fixture
def server():
    """A loopback mock. Set `reply` to (status, headers, body); `seen` has each request's line and headers."""
    mock = SimpleNamespace(seen=[], reply=(200, {}, {}))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mock.seen.append((self.path, [f"{name}: {value}" for name, value in self.headers.items()]))
            status, headers, body = mock.reply
            content = json.dumps(body).encode()
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(content)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listening:
        thread = threading.Thread(target=listening.serve_forever, args=(0.01,))
        thread.start()
        mock.host = f"127.0.0.1:{listening.server_port}"
        yield mock
        listening.shutdown()
        thread.join()
