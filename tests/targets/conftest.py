"""Tiny packages, and a loopback server that is both an npm registry and a PyPI index."""

import io
import json
import os
import ssl
import subprocess
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from conform.targets import install, parse_target


class Registry(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {}
        self.packuments = {}
        self.requests = []
        self.authorization = None
        self.tls = None
        self.on_request = lambda path: None

    def npm(self, name, version, files=None, *, tag="latest", **manifest):
        manifest |= {"name": name, "version": version}
        files = {
            "index.js": f"module.exports = '{version}'",
            "package.json": json.dumps(manifest),
            **(files or {}),
        }
        path = f"/{name}/-/{version}.tgz"
        self.pages[path] = tarball("package", files)
        packument = self.packuments.setdefault(name, {"name": name, "versions": {}, "dist-tags": {}})
        packument["versions"][version] = manifest | {"dist": {"tarball": self.url + path}}
        packument["dist-tags"][tag] = version
        self.pages[f"/{name}"] = json.dumps(packument).encode()
        return self.pages[path]

    def wheel(self, name, version, files=None, *metadata, yanked=False):
        stem = f"{name.replace('-', '_')}-{version}"
        files = {
            **(files or {f"{name.replace('-', '_')}/__init__.py": f"VERSION = '{version}'"}),
            f"{stem}.dist-info/METADATA": "\n".join(
                ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *metadata, ""]
            ),
            f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        }
        record = f"{stem}.dist-info/RECORD"
        files[record] = "".join(f"{path},,\n" for path in [*files, record])
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        return self._list(name, f"{stem}-py3-none-any.whl", content.getvalue(), "data-yanked" * yanked)

    def sdist(self, name, version):
        """Its build backend is inside it, so that building needs no other package."""
        wheel = self.wheel(name, version)
        del self.pages[f"/simple/{name}/"][-1]
        filename = f"{name}-{version}-py3-none-any.whl"
        files = {
            "pyproject.toml": "[build-system]\nrequires=[]\nbuild-backend='backend'\nbackend-path=['.']",
            "backend.py": f"def build_wheel(folder, *_, **__):\n"
            f"    with open(folder + '/{filename}', 'wb') as file: file.write({wheel!r})\n"
            f"    return '{filename}'\n",
        }
        return self._list(name, f"{name}-{version}.tar.gz", tarball(f"{name}-{version}", files))

    def _list(self, name, filename, content, attribute=""):
        self.pages[f"/files/{filename}"] = content
        link = f'<a href="/files/{filename}" {attribute}>{filename}</a>'
        self.pages.setdefault(f"/simple/{name}/", []).append(link)
        return content

    def secure(self, folder):
        """Switches to HTTPS, under an authority of its own whose certificate is `ca.pem` in `folder`."""
        new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        leaf = (
            "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -CA ca.pem -CAkey ca.key"
        )
        for command in (
            f"{new} -subj /CN=ca -keyout ca.key -out ca.pem -addext keyUsage=keyCertSign",
            f"{new} -subj /CN=registry -keyout leaf.key -out leaf.pem {leaf}",
        ):
            subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(folder / "leaf.pem", folder / "leaf.key")
        self.url = self.url.replace("http:", "https:")

    def get_request(self):
        connection, address = super().get_request()
        return self.tls.wrap_socket(connection, server_side=True) if self.tls else connection, address

    def handle_error(self, request, client_address):
        """Tests kill clients in the middle of a request."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        self.server.requests.append(self.path)
        self.server.on_request(path)
        page = self.server.pages.get(path)
        refused = self.server.authorization not in (None, self.headers["Authorization"])
        self.send_response(401 if refused else 404 if page is None else 200)
        body = (
            b"{}" if refused or page is None else "".join(page).encode() if isinstance(page, list) else page
        )
        self.send_header("Content-Type", "text/html" if isinstance(page, list) else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


def tarball(top, files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for path, text in files.items():
            member = tarfile.TarInfo(f"{top}/{path}")
            member.size, member.mtime = len(text.encode()), 1_700_000_000
            archive.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The user's folder, which is also the current one. The cache lies beside it."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("CONFORM_CACHE", str(tmp_path / "cache"))
    return folder


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A registry that no setting names yet, for a user who has no settings."""
    for name in list(os.environ):
        if name.lower().startswith(("npm_config_", "uv_", "pip_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    for name in (
        "XDG_CONFIG_HOME",
        "XDG_CONFIG_DIRS",
        "UV_CACHE_DIR",
        "npm_config_cache",
        "npm_config_userconfig",
    ):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("npm_config_fetch_retries", "0")
    monkeypatch.setenv("UV_HTTP_RETRIES", "0")
    with Registry() as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def registry(server, monkeypatch):
    monkeypatch.setenv("npm_config_registry", server.url)
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"{server.url}/simple")
    return server


@pytest.fixture
def get(project):
    return lambda text, *beside, **options: install(
        parse_target(text, project), beside, base=project, **options
    )


@pytest.fixture
def write(project):
    def write(folder, files):
        for name, content in files.items():
            path = project / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content if isinstance(content, str) else json.dumps(content))
        return project / folder

    return write
