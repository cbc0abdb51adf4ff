import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


@pytest.fixture(autouse=True)
def _patient_listing(monkeypatch):
    """On a busy computer, a server that is there could seem not to be."""
    monkeypatch.setattr("tallyroom.models.ollama_server._LISTING_SECONDS", 120)


@pytest.fixture
def serve():
    """Starts a server on a free loopback port that gives each request to `respond`, and returns its address."""
    servers = []

    def start(respond):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                respond(self)

            do_HEAD = do_POST = do_GET

            def begin(self, status, headers=None):
                self.send_response(status)
                for name, value in (headers or {}).items():
                    self.send_header(name, str(value))
                self.end_headers()

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.handle_error = lambda *_: None  # clients hang up on purpose
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
