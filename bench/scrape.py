"""Times scraping beside markdown-it alone, and against the size of a page and the number of claims.

Run from the project's folder: python -m bench.scrape
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from markdown_it import MarkdownIt

from conform.scrape import read_docs

PROSE = """\
The **client** keeps a pool of connections, and [retries](#retries) a request that fails before any byte
of the response has arrived. Call `close()` when you are done, or the process will not exit.

"""
PART = """\
## connect{n}(url, options)

{prose}```js
const client = connect{n}('https://example.org', {{
  retries{n}: 3, // try hard
  timeout{n}: 500,
}});
```

### Options

- `retries{n}` (number, default: `2`): How often a request is repeated. Use `0` to turn retries off.
- `mode{n}` (string): One of `'fast'` or `'safe'`, e.g. for tests. Defaults to `'safe'`.

| Name | Type | Default | Description |
| --- | --- | --- | --- |
| `timeout{n}` | `number` | `1000` | Milliseconds to wait for the *first* byte. |
| `agent{n}` | `Agent` | | The agent that opens connections. |

#### keepAlive{n}

Type: `boolean`<br>
Default: `true`

Keeps idle connections open. See [pooling](#pooling).

### Notes

{prose}- Connections are shared between clients.
- A closed client cannot be opened again.

"""
ENTRIES = 5  # in each part


def page(parts: int) -> str:
    return "# Client\n\n" + "".join(PART.format(n=n, prose=PROSE * 2) for n in range(parts))


def seconds(work: Callable[[], object]) -> float:
    """The best of three runs, in processor time, so that other work on the machine matters little."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def scrape(folder: Path, source: str, parts: int) -> None:
    assert len(read_docs(source, base=folder).entries) == parts * ENTRIES


def locate_all(folder: Path, source: str) -> None:
    """Half of the claims stand and half have been reworded."""
    docs = read_docs(source, base=folder)
    for index, entry in enumerate(docs.entries):
        docs.locate(entry.option, entry.sentences[0] + " Always." * (index % 2))


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "site").mkdir()
        paths = [folder / "site" / f"{number}.md" for number in range(1000)]
        for path in paths:
            path.write_text(page(2), encoding="utf-8")
        (folder / "short.md").write_text(page(40), encoding="utf-8")
        (folder / "long.md").write_text(page(400), encoding="utf-8")
        parser = MarkdownIt("commonmark").enable("table")

        def parse() -> None:
            for path in paths:
                parser.parse(path.read_text(encoding="utf-8"))

        rows = [
            ("1,000 pages, beside markdown-it alone", lambda: scrape(folder, "site", 2000), parse, 2),
            (
                "a page ten times as long",
                lambda: scrape(folder, "long.md", 400),
                lambda: scrape(folder, "short.md", 40),
                13,
            ),
            (
                "2,000 claims located, beside 200",
                lambda: locate_all(folder, "long.md"),
                lambda: locate_all(folder, "short.md"),
                13,
            ),
        ]
        missed = 0
        for name, work, baseline, limit in rows:
            measured, base = seconds(work), seconds(baseline)
            print(f"{name:40} {measured:6.2f} s / {base:5.2f} s = {measured / base:5.2f} (limit {limit})")
            missed += measured / base > limit
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
