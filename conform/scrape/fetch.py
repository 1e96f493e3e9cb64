"""Fetches a page by URL. A copy is kept only to ask the server whether it has changed."""

import hashlib
import re
import time
from contextlib import suppress
from email.message import Message
from urllib.parse import urldefrag, urlsplit

import msgspec
import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError
from urllib3.util import Retry

from conform import __version__
from conform.errors import ConformError
from conform.files import cache_folder, decode, write_atomically
from conform.progress import Progress
from conform.scrape import limits
from conform.scrape.formats import format_of
from conform.scrape.sources import Page

TIMEOUT = 20  # seconds of silence
DEADLINE = 120  # seconds for the whole body
_RETRY = Retry(
    total=3,
    backoff_factor=0.3,
    status_forcelist=(429, 500, 502, 503, 504),
    raise_on_status=False,
    retry_after_max=30,
)
_BLOB = re.compile(r"https?://(?:www\.)?github\.com/([^/]+/[^/]+)/(?:blob|raw)/([^?#]+).*", re.I)
_REMEDY = "Check the address and the network, or save the page and give its path."


class _Copy(msgspec.Struct, frozen=True):
    conditions: dict[str, str]
    format: str
    text: str


def raw_address(url: str) -> str:
    """The address of the file itself, where `url` is GitHub's page about it."""
    blob = _BLOB.fullmatch(url)
    return f"https://raw.githubusercontent.com/{blob[1]}/{blob[2]}" if blob else urldefrag(url).url


def fetch_page(url: str, progress: Progress) -> Page:
    progress.say(f"Fetching {url}")
    kept = cache_folder() / "pages" / hashlib.sha256(url.encode(errors="replace")).hexdigest()
    try:
        old = msgspec.json.decode(kept.read_bytes(), type=_Copy)
    except (OSError, msgspec.DecodeError):
        old = None
    try:
        copy = _download(url, old)
    except (requests.RequestException, HTTPError, ValueError) as error:
        raise ConformError(f"cannot be fetched: {_reason(error)}", _REMEDY, file=url) from error
    if copy is not old and copy.conditions:
        with suppress(ConformError):  # a cache that cannot be written costs only a download
            write_atomically(kept, msgspec.json.encode(copy))
    module = urlsplit(url).path.rpartition("/")[2].partition(".")[0] if copy.format == "python" else None
    return Page(url, copy.format, copy.text, module)


def _download(url: str, old: _Copy | None) -> _Copy:
    headers = {"User-Agent": f"conform/{__version__}", **(old.conditions if old else {})}
    with requests.Session() as session:
        session.max_redirects = 10
        session.hooks["response"].append(_drop_redirect_body)
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
        with session.get(raw_address(url), headers=headers, timeout=TIMEOUT, stream=True) as response:
            if old and response.status_code == 304:
                return old
            if response.status_code != 200:
                cause = f"cannot be fetched: the server answered {response.status_code} {response.reason}"
                raise ConformError(cause, _REMEDY, file=url)
            body = _body(response, url)
    content = Message()
    content["Content-Type"] = response.headers.get("Content-Type", "")
    format = format_of(urlsplit(response.url).path) or "text"
    if content.get_content_type().endswith(("/html", "/xhtml+xml")) and body.lstrip(
        b"\xef\xbb\xbf \t\r\n"
    ).startswith(b"<"):
        format = "html"
    validators = {"If-None-Match": "ETag", "If-Modified-Since": "Last-Modified"}
    conditions = {ask: response.headers[name] for ask, name in validators.items() if name in response.headers}
    return _Copy(conditions, format, _text(body, content.get_content_charset(), url))


def _drop_redirect_body(response: requests.Response, **_: object) -> None:
    """requests would read it whole, past the limits of size and time."""
    if response.is_redirect:
        response.close()


def _text(body: bytes, charset: str | None, url: str) -> str:
    try:
        return body.decode(charset).removeprefix("\ufeff") if charset else decode(body, url)
    except (LookupError, UnicodeError) as error:
        raise ConformError(f"is not {charset} text, as its server says", _REMEDY, file=url) from error


def _body(response: requests.Response, url: str) -> bytes:
    body, deadline = bytearray(), time.monotonic() + DEADLINE
    while chunk := response.raw.read1(1 << 16, decode_content=True):
        body += chunk
        if len(body) > limits.PAGE_BYTES:
            cause = f"is larger than the limit of {limits.PAGE_BYTES >> 20} MiB"
            raise ConformError(cause, "Give the address of one page.", file=url)
        if time.monotonic() > deadline:
            raise ConformError(f"cannot be fetched: it took more than {DEADLINE} s", _REMEDY, file=url)
    return bytes(body)


def _reason(error: BaseException) -> str:
    """The innermost cause, since the outer ones repeat it among object addresses."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or str(error)
