"""Runs a composite action as GitHub's runner would: its shell steps really, and stand-ins for its `uses`."""

import fnmatch
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import unquote

import yaml

from tests.github.standin import JOB_TOKEN, REPOSITORY
from tests.support import ROOT

SERVER = "https://github.example"


def commands_in(log):
    """The workflow commands that the runner would obey: (name, properties, message)."""
    obeyed, stop_word = [], None
    for line in re.split(r"\r\n|\r|\n", log):
        found = re.match(r"\s*::([\w-]+) ?(.*?)::(.*)", line) or re.search(r"##\[([\w-]+) ?(.*?)\](.*)", line)
        if not found:
            continue
        if stop_word:
            stop_word = None if found[1] == stop_word else stop_word
        elif found[1] == "stop-commands":
            stop_word = found[3]
        else:
            pairs = (pair.split("=", 1) for pair in found[2].split(",") if pair)
            obeyed.append((found[1], {name: unquote(value) for name, value in pairs}, unquote(found[3])))
    assert stop_word is None
    return obeyed


class Job:
    def __init__(self, api, workspace, temp, run, *, caches, installed=True, env=None):
        self.api, self.workspace, self.temp, self.run, self.caches = api, workspace, temp, run, caches
        self.log, self.summary, self.page = "", "", None
        self._env = env or {}
        temp.mkdir()
        if installed:  # as an earlier use of the Action in this job leaves it, which saves a real install
            python = temp / "conform-venv/bin/python"
            python.parent.mkdir(parents=True)
            python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
            python.chmod(0o755)
            (temp / "conform-venv/source").write_text(f"{ROOT.resolve()}\n")

    def uses(self, folder=".", **inputs):
        action = yaml.safe_load((ROOT / folder / "action.yml").read_text())
        given = {name.replace("_", "-"): value for name, value in inputs.items()}
        assert given.keys() <= action["inputs"].keys()
        self._context = defaultdict(
            str,
            {f"inputs.{name}": given.get(name, each["default"]) for name, each in action["inputs"].items()},
        )
        self._context |= {"github.action_path": str(ROOT / folder), "github.token": JOB_TOKEN}
        self._context |= {"runner.temp": str(self.temp), "github.run_attempt": "1"}
        self.failed = False
        for step in action["runs"]["steps"]:
            outcome = "skipped"
            if self._due(step.get("if", "true")):
                outputs, worked = self._shell(step) if "run" in step else self._stand_in(step)
                outcome = "success" if worked else "failure"
                self._context |= {f"steps.{step.get('id')}.outputs.{name}": outputs[name] for name in outputs}
                self.failed |= not worked and not step.get("continue-on-error")
            self._context[f"steps.{step.get('id')}.outcome"] = outcome
        self.outputs = {name: self._fill(each["value"]) for name, each in action["outputs"].items()}
        self.commands = commands_in(self.log)
        assert "Traceback" not in self.log, self.log
        return self

    def _due(self, condition):
        condition = condition.removeprefix("${{").removesuffix("}}")
        return self._evaluate(condition) and (not self.failed or re.search(r"always|cancelled", condition))

    def _evaluate(self, expression):
        words = {
            "&&": "and",
            "||": "or",
            "!": "not ",
            "always()": "True",
            "cancelled()": "False",
            "true": "True",
        }
        python = re.sub(
            r"'[^']*'|&&|\|\||!(?!=)|\w+\(\)|[a-z][\w.-]+",
            lambda x: x[0] if x[0][0] == "'" else words.get(x[0]) or repr(self._context[x[0]]),
            expression.strip(),
        )
        return eval(python)

    def _fill(self, text):
        return re.sub(r"\$\{\{(.*?)\}\}", lambda found: self._evaluate(found[1]), str(text))

    def _shell(self, step):
        assert step["shell"] == "bash" and "${{" not in step["run"]
        files = {name: self.temp / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_ENV")}
        files["GITHUB_PATH"] = self.temp / "GITHUB_PATH"
        for file in files.values():
            file.write_text("")
        env = {name: value for name, value in os.environ.items() if not name.startswith(("GITHUB_", "GH_"))}
        env |= {
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": self.api.url,
            "GITHUB_SERVER_URL": SERVER,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_REF_NAME": "main",
            "GITHUB_RUN_ID": self.run,
            "GITHUB_WORKSPACE": self.workspace,
            "RUNNER_TEMP": self.temp,
            "RUNNER_OS": "Linux",
            **files,
            **self._env,
            **{name: self._fill(value) for name, value in step.get("env", {}).items()},
        }
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=self.workspace,
            env={name: str(value) for name, value in env.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=600,
        )
        self.log += done.stdout.decode()
        self.summary += files["GITHUB_STEP_SUMMARY"].read_text()
        assert not files["GITHUB_ENV"].read_text() and not files["GITHUB_PATH"].read_text()
        outputs = dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
        return outputs, done.returncode == 0

    def _stand_in(self, step):
        given = {name: self._fill(value) for name, value in step["with"].items()}
        path = Path(given.get("path", ""))
        match step["uses"].partition("@")[0].removeprefix("actions/"):
            case "upload-artifact" | "upload-pages-artifact":
                if files := {file.name: file.read_bytes() for file in path.glob("*")}:
                    self.api.add_artifact(given["name"], self.run, files)
                return {"artifact-url": f"{SERVER}/artifacts/{len(self.api.artifacts)}"}, True
            case "download-artifact":
                artifacts = self.api.files_of(self.run)
                names = fnmatch.filter(artifacts, given.get("pattern") or given["name"])
                for name in names:
                    (folder := path / name if len(names) > 1 else path).mkdir(parents=True)
                    for file, content in artifacts[name].items():
                        (folder / file).write_bytes(content)
                return {}, bool(names) or "pattern" in given
            case "cache/restore":
                if hit := given["key"] in self.caches:
                    shutil.copytree(self.caches[given["key"]], path, symlinks=True, dirs_exist_ok=True)
                return {"cache-hit": str(hit).lower()}, True
            case "cache/save":
                self.caches[given["key"]] = path
                return {}, True
            case "deploy-pages":
                self.page = self.api.files_of(self.run)[given["artifact_name"]]
                return {"page_url": f"{SERVER}/pages"}, True
        raise AssertionError(step["uses"])
