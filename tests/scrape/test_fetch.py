import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from urllib3 import HTTPResponse

from conform.errors import ConformError
from conform.scrape import fetch, limits, read_docs
from conform.values import is_url
from tests.scrape.pages import PAGES, SAID

PAGE = PAGES["table.md"].encode()


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Gives its `answers` in turn, and then the last again. None is silence."""
    monkeypatch.setenv("CONFORM_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(fetch, "_RETRY", fetch._RETRY.new(backoff_factor=0))
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.headers)
            answer = server.answers[min(len(server.asked), len(server.answers)) - 1]
            if answer is None:
                over.wait()
                return
            status, headers, body = answer
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}/docs"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        over.set()
        server.shutdown()


def fetched(server, *answers):
    server.answers = answers
    return [(e.option, e.default, e.text) for e in read_docs(server.url, base=Path()).entries]


def test_a_missing_charset_means_utf8_and_the_type_decides_the_format(server):
    assert fetched(server, (200, {"Content-Type": "text/plain"}, PAGE)) == SAID
    assert fetched(server, (200, {"Content-Type": "text/html"}, PAGES["minified.html"].encode())) == SAID


def test_a_stated_charset_is_obeyed(server):
    body = PAGES["table.md"].encode("gb18030")
    assert fetched(server, (200, {"Content-Type": "text/plain; charset=gb18030"}, body)) == SAID


def test_redirects_are_followed_and_passing_faults_retried(server):
    moved = (302, {"Location": "/index.d.ts"}, b"")
    assert fetched(server, (503, {}, b""), moved, (200, {}, PAGES["index.d.ts"].encode())) == SAID


def test_the_body_of_a_redirect_is_not_downloaded(server, monkeypatch):
    bodies, decode = [], HTTPResponse.read

    def read(*arguments, **options):
        bodies.append(decode(*arguments, **options))
        return bodies[-1]

    monkeypatch.setattr(HTTPResponse, "read", read)
    assert fetched(server, (302, {"Location": "/a.md"}, b"moved"), (200, {}, PAGE)) == SAID
    assert b"moved" not in bodies


def test_an_unchanged_page_is_not_sent_again_and_a_failure_never_falls_back_on_it(server):
    answers = (200, {"ETag": '"1"'}, PAGE), (304, {}, b""), (500, {}, b"")
    assert fetched(server, *answers) == fetched(server, *answers) == SAID
    assert server.asked[1]["If-None-Match"] == '"1"'
    with pytest.raises(ConformError, match="answered 500"):
        fetched(server, *answers)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, {}, PAGE), "answered 404"),
        ((302, {"Location": "/docs"}, b""), "Exceeded 10 redirects"),
        ((200, {"Content-Length": 9999}, PAGE), "cannot be fetched"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2 << 20))), "larger than the limit"),
        (None, "timed out"),
    ],
    ids=["missing", "loop", "cut short", "too large", "silent"],
)
def test_a_page_that_cannot_be_had_whole_is_an_error(server, monkeypatch, answer, message):
    monkeypatch.setattr(limits, "PAGE_BYTES", 1 << 20)
    if answer is None:
        monkeypatch.setattr(fetch, "TIMEOUT", 0.05)
    with pytest.raises(ConformError, match=message):
        fetched(server, answer)


def test_a_github_page_stands_for_its_file():
    page = "https://github.com/a/b/blob/main/docs/c.md?plain=1#L3"
    assert is_url(page)
    assert fetch.raw_address(page) == "https://raw.githubusercontent.com/a/b/main/docs/c.md"
