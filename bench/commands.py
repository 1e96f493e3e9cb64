"""Every other command, on a small and a large input, first and again.

Run from the project's folder: python -m bench.commands
"""

import os
import tempfile
from pathlib import Path

from bench.timing import CONFORM, seconds

SMALL, LARGE = 20, 2_000
ARM = "    arms: [{{options: {{o{n}: true}}, input: a, expect: {{value: a!}}}}]\n"
# In an order in which each finds what it needs. With each, the worst exit status that it may give.
COMMANDS = {
    "scrape": ("scrape mini/README.md", 0),
    "init": ("init mini/README.md --target npm:./mini --out {round}.yaml", 0),
    "sync": ("sync suite.yaml", 0),
    "accept": ("accept suite.yaml", 0),
    "run --out": ("run suite.yaml --out part --shard 1/1", 1),
    "merge": ("merge part --out out", 1),
    "report": ("report out --out again", 0),
    "diff": ("diff out out", 0),
    "draft": ("draft out --out drafts", 0),
    "explore": ("explore suite.yaml", 0),
    "audit": ("audit npm:./mini", 1),
    "weekly": ("weekly suite.yaml --out weekly", 1),
}


def write_project(folder: Path, count: int) -> None:
    """A package with so many documented options, of which the first does nothing."""
    (folder / "mini").mkdir()
    (folder / "mini" / "package.json").write_text('{"name": "mini", "version": "1.0.0"}')
    names = ", ".join(f"'o{n}'" for n in range(1, count))
    (folder / "mini" / "index.js").write_text(
        f"const known = new Set([{names}]);\n"
        "const marks = (options) => Object.keys(options).some((key) => options[key] && known.has(key));\n"
        "module.exports = (text, options = {}) => (marks(options) ? `${text}!` : text);"
    )
    usage = "# mini\n\n```js\nconst mini = require('mini');\nmini('a', {o1: true});\n```\n\n## Options\n\n"
    bullets = "".join(f"- `o{n}` (boolean): Adds mark number {n}.\n" for n in range(count))
    (folder / "mini" / "README.md").write_text(usage + bullets)
    head = (
        "format: 1\ndocs: {source: mini/README.md}\ntargets: [npm:./mini]\nprobe: {module: mini}\nclaims:\n"
    )
    claim = "  - id: o{n}\n    option: o{n}\n    says: Adds mark number {n}.\n" + ARM
    (folder / "suite.yaml").write_text(head + "".join(claim.format(n=n) for n in range(count)))


def main() -> None:
    times: dict[str, list[float]] = {name: [] for name in COMMANDS}
    for count in (SMALL, LARGE):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            os.environ["CONFORM_CACHE"] = scratch
            write_project(folder, count)
            for name, (line, status) in COMMANDS.items():
                for round in ("first", "again"):
                    times[name].append(seconds([CONFORM, *line.format(round=round).split()], folder, status))
    print(f"{'':12}{f'{SMALL} claims':>16}{f'{LARGE:,} claims':>16}   100 times the claims, again")
    for name, each in times.items():
        columns = "".join(f"{taken:8.2f}" for taken in each)
        print(f"{name:12}{columns}   {each[3] / each[1]:5.1f} times as long")


if __name__ == "__main__":
    main()
