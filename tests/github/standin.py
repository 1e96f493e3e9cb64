"""Loopback stand-ins for GitHub's API and for the storage that it redirects downloads to."""

import io
import json
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit

JOB_TOKEN = "job-token-for-tests"
USER_TOKEN = "user-token-for-tests"
BOT = "github-actions[bot]"
REPOSITORY = "owner/sample"
_LOGINS = {f"Bearer {JOB_TOKEN}": BOT, f"Bearer {USER_TOKEN}": "maintainer"}


class Server:
    """Gives the `scripted` answers first, each a status, a body and perhaps headers."""

    def __init__(self):
        self.requests, self.scripted = [], []
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                url = urlsplit(self.path)
                sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = SimpleNamespace(
                    method=self.command,
                    path=url.path,
                    query=dict(parse_qsl(url.query)),
                    authorization=self.headers.get("Authorization"),
                    body=json.loads(sent) if sent else None,
                )
                outer.requests.append(request)
                status, body, *headers = outer.scripted.pop(0) if outer.scripted else outer.route(request)
                data = body if isinstance(body, bytes) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(data), **(headers[0] if headers else {})}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

            do_GET = do_POST = do_PATCH = answer

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def route(self, request):
        return 404, {"message": "Not Found"}

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class Api(Server):
    """One repository's issues and artifacts. Lists come two to a page."""

    def __init__(self, storage):
        super().__init__()
        self.issues, self.comments, self.artifacts = [], [], []
        self.refused = None  # a pattern of "METHOD path"
        self._storage = storage

    def add_issue(self, login, body, **fields):
        number = len(self.issues) + 1
        address = f"https://github.example/{REPOSITORY}/issues/{number}"
        made = {"number": number, "html_url": address, "state": "open", "user": {"login": login}}
        self.issues.append({**made, "body": body, **fields})
        return self.issues[-1]

    def add_artifact(self, name, run, files, expired=False, **of_run):
        of_run = {"id": run, "repository_id": 1, "head_repository_id": 1, "head_branch": "main", **of_run}
        made = {"id": len(self.artifacts) + 1, "name": name, "expired": expired, "workflow_run": of_run}
        self.artifacts.append((made, files))

    def files_of(self, run):
        """The run's artifacts by name; a later upload replaces an earlier one."""
        return {made["name"]: files for made, files in self.artifacts if made["workflow_run"]["id"] == run}

    def route(self, request):
        line = f"{request.method} {request.path.removeprefix(f'/repos/{REPOSITORY}')}"
        login, query = _LOGINS.get(request.authorization), request.query
        if not login:
            return 401, {"message": "Bad credentials"}
        if (self.refused and re.match(self.refused, line)) or (line == "GET /user" and login == BOT):
            return 403, {"message": "Resource not accessible by integration"}
        if request.body and (len(request.body["body"]) > 65536 or len(request.body.get("title", "")) > 256):
            return 422, {"message": "Validation Failed"}
        if line == "GET /user":
            return 200, {"login": login}
        if line == "GET /issues":
            listed = [each for each in self.issues if query.get("state", "open") in ("all", each["state"])]
            return 200, *self._page(request, [e for e in listed if e["user"]["login"] == query["creator"]])
        if line == "POST /issues":
            return 201, self.add_issue(login, **request.body)
        if found := re.fullmatch(r"PATCH /issues/(\d+)", line):
            self.issues[int(found[1]) - 1].update(request.body)
            return 200, self.issues[int(found[1]) - 1]
        if re.fullmatch(r"POST /issues/\d+/comments", line):
            self.comments.append(request.body["body"])
            return 201, {}
        if line == "GET /actions/artifacts":
            page, headers = self._page(request, [e for e, _ in self.artifacts if e["name"] == query["name"]])
            return 200, {"artifacts": page}, headers
        if found := re.fullmatch(r"GET /actions/artifacts/(\d+)/zip", line):
            self._storage.scripted.append((200, _zipped(self.artifacts[int(found[1]) - 1][1])))
            return 302, b"", {"Location": f"{self._storage.url}/signed"}
        return super().route(request)

    def _page(self, request, items):
        number = int(request.query.get("page", 1))
        following = f"{self.url}{request.path}?{urlencode({**request.query, 'page': number + 1})}"
        headers = {"Link": f'<{following}>; rel="next"'} if len(items) > 2 * number else {}
        return items[::-1][2 * number - 2 : 2 * number], headers


def _zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
