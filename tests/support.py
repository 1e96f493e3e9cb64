"""A user's project in a temporary folder, driven through the real command."""

import json
import os
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
CONFORM = [sys.executable, "-m", "conform"]


def conform(*args, cwd=ROOT, env=None, timeout=600):
    done = subprocess.run(
        [*CONFORM, *map(str, args)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert f'File "{ROOT / "conform"}' not in done.stderr, done.stderr
    return done


def claim(option, *arms, **more):
    return {"id": option, "option": option, "says": f"About {option}.", "arms": list(arms), **more}


def arm(options, input, value, **more):
    return {"options": options, "input": input, "expect": {"value": value}, **more}


class Run:
    def __init__(self, done):
        assert done.stdout, done.stderr
        self.status = done.returncode
        self.document = json.loads(done.stdout)
        self.results = {result["claim"]: result for result in self.document["results"]}
        self.verdicts = {
            name: " ".join(filter(None, (result["verdict"], result["kind"])))
            for name, result in self.results.items()
        }


class Project:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def npm_package(self, source, *, folder="mini", version="1.0.0", files=None, **manifest):
        """A package named `mini`. Returns its target."""
        self.write(f"{folder}/package.json", json.dumps({"name": "mini", "version": version, **manifest}))
        for name, text in {"index.js": source, **(files or {})}.items():
            self.write(f"{folder}/{name}", text)
        return f"npm:./{folder}"

    def python_package(self, source, *, version="1.0.0", files=None):
        """A wheel named `mini`. Returns its target."""
        name, info = f"mini-{version}-py3-none-any.whl", f"mini-{version}.dist-info"
        content = {f"mini/{path}": text for path, text in {"__init__.py": source, **(files or {})}.items()}
        content[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: mini\nVersion: {version}\n"
        content[f"{info}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        content[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*content, f"{info}/RECORD"])
        with zipfile.ZipFile(self.folder / name, "w") as wheel:
            for path, text in content.items():
                wheel.writestr(zipfile.ZipInfo(path), textwrap.dedent(text))
        return f"pypi:./{name}"

    def suite(self, target, probe, claims, *, name="suite", **more):
        """A claim file, with local docs that hold its sentences."""
        bullets = "".join(f"- `{each['option']}`: {each['says']}\n" for each in claims)
        self.write(f"{name}.md", f"# Options\n\n{bullets}")
        targets = [target] if isinstance(target, str) else target
        suite = {"format": 1, "docs": {"source": f"{name}.md"}, "targets": targets, "probe": probe}
        return self.write(f"{name}.yaml", json.dumps({**suite, "claims": claims, **more}, indent=1))

    def conform(self, *args, **how):
        return conform(*args, cwd=self.folder, **how)

    def run(self, *args, suite="suite.yaml", **how):
        return Run(self.conform("run", suite, "--json", *args, **how))
