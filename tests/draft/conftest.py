import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.targets.conftest import registry, server  # noqa: F401


@pytest.fixture
def published(registry, tmp_path, monkeypatch):  # noqa: F811
    """Publishes a version of `mini` on a loopback registry."""
    monkeypatch.setenv("CONFORM_CACHE", str(tmp_path / "cache"))

    def publish(version, source, readme=""):
        files = {"index.js": source, "README.md": readme}
        registry.npm("mini", version, files, repository="https://github.com/example/mini")
        return f"npm:mini@{version}"

    return publish


@pytest.fixture
def site():
    """A loopback server. `site.answer` maps a request's path to a status and a text or JSON body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            running.requests.append(self.path)
            status, body = running.answer(self.path)
            data = (body if isinstance(body, str) else json.dumps(body)).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.url, running.requests = f"http://127.0.0.1:{running.server_port}", []
        running.answer = lambda path: (200, "")
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()
