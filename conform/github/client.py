"""A client of GitHub's REST API. The token goes to the API's own origin and nowhere else."""

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar
from urllib.parse import urljoin, urlsplit

import msgspec
import requests

from conform import __version__
from conform.errors import ConformError
from conform.progress import Progress
from conform.values import Json

T = TypeVar("T")

MAX_PAGES = 100
MAX_BYTES = 256 << 20
_TIMEOUT = 30  # seconds of silence
_TRIES = 4
_REDIRECTS = 5
_LONGEST_WAIT = 130  # seconds: enough for the search's limit, which is by the minute
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?(/.*)?", re.ASCII | re.IGNORECASE)
_REMEDIES = {
    401: "Check the token in GITHUB_TOKEN.",
    403: "Check the token's permissions.",
    404: "Check the repository's name, and that the token can see it.",
}


class GitHubError(ConformError):
    def __init__(self, cause: str, remedy: str = "", status: int | None = None) -> None:
        super().__init__(cause, remedy)
        self.status = status


class _Answer(msgspec.Struct, frozen=True):
    response: requests.Response
    body: bytes


class _Refusal(msgspec.Struct, frozen=True):
    message: str = ""


def repository_name(text: str) -> str:
    """`owner/name`, checked, because it becomes part of paths and queries."""
    if not re.fullmatch(r"[\w-]+/(?!\.\.?$)[\w.-]+", text, re.ASCII):
        raise GitHubError(f"`{text}` is not a GitHub repository", "Write OWNER/NAME.")
    return text


class GitHub:
    """Takes its address from GITHUB_API_URL and its token, if any, from GITHUB_TOKEN or GH_TOKEN."""

    def __init__(
        self,
        progress: Progress | None = None,
        env: Mapping[str, str] = os.environ,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._api = (env.get("GITHUB_API_URL") or "https://api.github.com").strip().rstrip("/")
        self._token = (env.get("GITHUB_TOKEN") or env.get("GH_TOKEN") or "").strip()
        self._progress = progress or Progress(quiet=True)
        self._sleep = sleep
        self._session = requests.Session()
        # With no `auth` of its own, requests would send what .netrc holds.
        self._session.auth = self._sign
        if not _ADDRESS.fullmatch(self._api):
            raise GitHubError("GITHUB_API_URL is not a server's address", "Write https://HOST/api/v3.")
        if not re.fullmatch(r"[!-~]*", self._token):
            raise GitHubError("the token has a space or another odd character in it", _REMEDIES[401])

    def get(self, path: str, shape: type[T], **query: str | int) -> T:
        return _parse(self._ask("GET", self._api + path, query), shape)

    def pages(self, path: str, shape: type[T], **query: str | int) -> Iterator[T]:
        """Each page in turn, fetched when it is wanted."""
        url, query = self._api + path, {"per_page": 100, **query}
        for _ in range(MAX_PAGES):
            answer = self._ask("GET", url, query)
            yield _parse(answer, shape)
            if "next" not in answer.response.links:
                return
            url, query = urljoin(url, answer.response.links["next"]["url"]), {}
        raise GitHubError(f"GitHub's list {path} has more than {MAX_PAGES} pages")

    def write(self, method: str, path: str, shape: type[T], **body: Json) -> T:
        return _parse(self._ask(method, self._api + path, {}, body), shape)

    def download(self, path: str) -> bytes:
        """A file. GitHub redirects to its storage, which is asked without the token."""
        return self._ask("GET", self._api + path, {}, may_leave=True).body

    def _at_home(self, url: str) -> bool:
        return [part.lower() for part in urlsplit(url)[:2]] == [p.lower() for p in urlsplit(self._api)[:2]]

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._token and self._at_home(request.url or ""):
            request.headers["Authorization"] = f"Bearer {self._token}"
        return request

    def _ask(
        self,
        method: str,
        url: str,
        query: Mapping[str, str | int],
        body: Json = None,
        may_leave: bool = False,
    ) -> _Answer:
        for _ in range(_REDIRECTS):
            if not (may_leave or self._at_home(url)):
                cause = f"GitHub's answer points to another server, {urlsplit(url).hostname}"
                raise GitHubError(cause, "Check GITHUB_API_URL.")
            answer = self._persist(method, url, query, body)
            if not answer.response.is_redirect:
                if not answer.response.ok:
                    raise _refused(answer)
                return answer
            url, query = urljoin(url, answer.response.headers["Location"]), {}
        raise GitHubError("GitHub redirects without end", "Check GITHUB_API_URL.")

    def _persist(self, method: str, url: str, query: Mapping[str, str | int], body: Json) -> _Answer:
        # A POST that failed midway may have been carried out, and a second one would make a duplicate.
        repeatable = method != "POST"
        tries = 0
        while True:
            tries += 1
            try:
                answer = self._send(method, url, query, body)
            except (requests.RequestException, ValueError) as error:
                # The error's own text may quote a signed address.
                if tries == _TRIES or not repeatable or isinstance(error, ValueError):
                    cause = f"{urlsplit(url).hostname or url} cannot be reached ({type(error).__name__})"
                    raise GitHubError(cause, "Check the network and GITHUB_API_URL.") from None
                self._sleep(tries / 2)
                continue
            if (wait := _rate_limit(answer, tries)) is not None:
                if tries == _TRIES or wait > _LONGEST_WAIT:
                    advice = "" if self._token else ", or set GITHUB_TOKEN for a higher limit"
                    remedy = f"Try again in {wait / 60 + 0.5:.0f} min{advice}."
                    raise GitHubError("GitHub's rate limit is used up", remedy)
                self._progress.say(f"Waiting {wait:.0f} s for GitHub's rate limit")
                self._sleep(wait)
            elif answer.response.status_code >= 500 and repeatable and tries < _TRIES:
                self._sleep(tries / 2)
            else:
                return answer

    def _send(self, method: str, url: str, query: Mapping[str, str | int], body: Json) -> _Answer:
        headers = {"Accept": "application/vnd.github+json", "User-Agent": f"conform/{__version__}"}
        with self._session.request(
            method,
            url,
            params=query,
            json=body,
            headers=headers,
            timeout=_TIMEOUT,
            allow_redirects=False,
            stream=True,
        ) as response:
            data = bytearray()
            for chunk in response.iter_content(1 << 16):
                data += chunk
                if len(data) > MAX_BYTES:
                    raise GitHubError(f"GitHub's answer is larger than the limit of {MAX_BYTES >> 20} MiB")
        return _Answer(response, bytes(data))


def _rate_limit(answer: _Answer, tries: int) -> float | None:
    """Seconds to wait, in the order that GitHub's documentation gives, or None if this is no rate limit."""
    status, headers = answer.response.status_code, answer.response.headers
    if status not in (403, 429):
        return None
    if (after := headers.get("Retry-After", "")).isdecimal():
        return float(after)
    if headers.get("X-RateLimit-Remaining") == "0" and headers.get("X-RateLimit-Reset", "").isdecimal():
        return max(float(headers["X-RateLimit-Reset"]) - time.time(), 0) + 1
    return 60.0 * 2 ** (tries - 1) if status == 429 or b"rate limit" in answer.body.lower() else None


def _refused(answer: _Answer) -> GitHubError:
    response = answer.response
    try:
        message = msgspec.json.decode(answer.body, type=_Refusal).message[:300]
    except msgspec.DecodeError:
        message = response.reason
    request = f"{response.request.method} {urlsplit(response.url).path}"
    remedy = "Try again later." if response.status_code >= 500 else _REMEDIES.get(response.status_code, "")
    cause = f"GitHub answered {response.status_code} to {request}: {message}"
    return GitHubError(cause, remedy, response.status_code)


def _parse(answer: _Answer, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(answer.body, type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise GitHubError(f"GitHub's answer cannot be read: {error}", "Check GITHUB_API_URL.") from error
