"""A fault costs its own arm and nothing else, in both harnesses."""

import os
import signal
import socket
import subprocess
import time

import psutil
import pytest

from tests.support import CONFORM, arm, claim

NODE = """
    const { spawn } = require("node:child_process");
    const fs = require("node:fs");
    const acts = {
      hang: () => new Promise(() => setInterval(() => {}, 50)),
      spin: () => { for (;;); },
      exit: () => process.exit(3),
      signal: () => process.kill(process.pid, "SIGKILL"),
      memory: () => { for (const kept = []; ; ) kept.push(Buffer.alloc(1 << 27, 1)); },
      flood: () => { for (let i = 0; i < 17; i++) fs.writeSync(1, "x".repeat(1e6) + "last words\\n"); },
      huge: () => { throw_away = "x".repeat(9 << 20); return throw_away; },
      deep: () => Array.from({ length: 200 }).reduce((inner) => [inner], []),
      noise: () => { console.log('{"value":"forged"}'); console.error("x".repeat(1e6)); },
      timer: () => void setInterval(() => {}, 1000),
      bomb: () => void setImmediate(() => { throw new Error("late"); }),
      child: (mark) => { for (const detached of [false, true]) spawn("sleep", [mark], { detached }); },
      wait: (mark) => { acts.child(mark); acts.spin(); },
    };
    module.exports = async (options, [act, mark]) => {
      if (!options.on) return "off";
      console.log("last words");
      return (await acts[act]?.(mark)) ?? "on";
    };
"""
PYTHON = """
    import functools, os, subprocess, sys, threading, time

    def spin():
        while True: pass

    def memory():
        kept = []
        while True: kept.append(b"x" * (1 << 27))

    def flood():
        for _ in range(17): print("x" * 10**6 + "last words")

    def child(mark):
        for detached in (False, True): subprocess.Popen(["sleep", mark], start_new_session=detached)

    def observe(options, input):
        if not options.get("on"):
            return "off"
        print("last words")
        return {
            "hang": lambda: time.sleep(999),
            "spin": spin,
            "exit": lambda: sys.exit(3),
            "signal": lambda: os.kill(os.getpid(), 9),
            "memory": memory,
            "flood": flood,
            "huge": lambda: "x" * (9 << 20),
            "deep": lambda: functools.reduce(lambda inner, _: [inner], range(200), []),
            "noise": lambda: print('{"value":"forged"}') or print("x" * 10**6, file=sys.stderr),
            "timer": lambda: threading.Timer(999, print).start(),
            "bomb": lambda: threading.Timer(0.3, os._exit, [1]).start(),
            "child": lambda: child(input[1]),
            "wait": lambda: child(input[1]) or spin(),
        }.get(input[0], lambda: None)() or "on"
"""


def acting(act, *more):
    return claim("on", arm({"on": True}, [act, *more], "on"), id=act)


def sleepers(mark):
    return [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", mark]]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        ("hang", "timed out after 2 s"),
        ("spin", "timed out after 2 s"),
        ("exit", "exited with status 3"),
        ("signal", "ended by a signal"),
        ("memory", "ran out of memory"),
        ("flood", "printed more than 16 MB"),
        ("huge", "larger than 8 MiB"),
        ("deep", "nested deeper than 100"),
    ],
)
def test_a_fault_costs_its_arm_alone(language, act, cause):
    timeout = 2 if "timed" in cause else 60
    language.suite(NODE, PYTHON, [acting("before"), acting(act), acting("after")], timeout=timeout)
    run = language.project.run("--jobs", "1")
    assert run.verdicts == {"before": "pass", act: "error", "after": "pass"}
    assert cause in run.results[act]["reason"]
    if act not in ("huge", "deep", "flood"):
        assert run.results[act]["reason"].endswith("last words")
    assert run.status == 2


def test_printing_and_leftovers_are_no_error(language):
    mark = f"900.{os.getpid()}"
    acts = [acting("noise"), acting("timer"), acting("bomb"), acting("child", mark), acting("after")]
    language.suite(NODE, PYTHON, acts)
    assert set(language.project.run().verdicts.values()) == {"pass"}
    until(lambda: not sleepers(mark))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_an_interrupted_run(language, how):
    mark = f"901.{os.getpid()}"
    language.suite(NODE, PYTHON, [acting("wait", mark)], timeout=300)
    with subprocess.Popen([*CONFORM, "run", "suite.yaml"], cwd=language.project.folder) as running:
        until(lambda: len(sleepers(mark)) == 2)
        family = psutil.Process(running.pid).children(recursive=True)
        detached = [each for each in sleepers(mark) if os.getsid(each.pid) == each.pid]
        running.send_signal(how)
    if how == signal.SIGKILL:  # nothing is left to look for a child that started its own session
        detached[0].kill()
    else:
        assert running.returncode == 130
    until(lambda: not any(each.is_running() and each.status() != "zombie" for each in family))


def test_workers_get_no_tokens_and_a_scratch_folder(language):
    language.suite(
        "module.exports = () => ({ env: { ...process.env }, files: require('fs').readdirSync('.') });",
        "import os\ndef observe(options, input): return {'env': dict(os.environ), 'files': os.listdir()}",
        [acting("look")],
        env={"FIXED": "1"},
    )
    run = language.project.run(env={"GITHUB_TOKEN": "secret", "NPM_TOKEN": "secret"})
    seen = run.results["look"]["arms"][0]["call"]["observation"]["value"]
    assert "secret" not in seen["env"].values()
    assert seen["env"]["FIXED"] == "1"
    assert seen["files"] == []
    assert not os.path.exists(seen["env"]["HOME"])  # noqa: PTH110


FETCHER = (
    """
    exports.get = (port, options) => new Promise((resolve, reject) => {
      if (!options.on) return resolve("off");
      const socket = require("net").connect(port, "127.0.0.1", () => resolve(socket.end() && "on"));
      socket.on("error", options.swallow ? () => resolve("fallback") : reject);
    });
    """,
    """
    import socket
    def get(port, on=False, swallow=False):
        if not on: return "off"
        try: socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            if swallow: return "fallback"
            raise
        return "on"
    """,
)


@pytest.mark.parametrize(
    ("network", "verdict"), [("offline", "error"), ("loopback", "pass"), ("allowed", "pass")]
)
def test_a_blocked_connection_is_an_error_and_is_noted(language, network, verdict):
    with socket.create_server(("127.0.0.1", 0), backlog=128) as server:
        port = server.getsockname()[1]
        quiet = claim("on", arm({"on": True, "swallow": True}, port, "on"), id="swallowed")
        language.suite(
            'module.exports = (options, port) => require("mini").get(port, options);',
            "import mini\ndef observe(options, port): return mini.get(port, **options)",
            [claim("on", arm({"on": True}, port, "on")), quiet],
            package=FETCHER,
            **({} if network == "offline" else {"network": network}),
        )
        run = language.project.run()
    assert run.verdicts == {"on": verdict, "swallowed": verdict}
    blocked = run.document["suites"][0]["columns"][0].get("blocked")
    assert blocked == ([f"127.0.0.1:{port}"] if network == "offline" else None)


def test_an_undeclared_import_names_the_line_to_add(language):
    language.suite(
        'module.exports = require("mini");',
        "import mini",
        [acting("any")],
        package=('require("left-pad");', "import tomli_w"),
    )
    run = language.project.run()
    assert run.verdicts == {"any": "error"}
    (note,) = run.document["suites"][0]["columns"][0]["notes"]
    assert "with:" in note
    assert language.pick("index.js", "__init__.py") in note


def test_a_version_that_lacks_the_api_is_an_error(language):
    language.suite("", "", [acting("any")])
    project = language.project
    for probe in (
        {"module": "mini", "export": "newer"},
        {"module": language.pick("mini/newer", "mini.newer")},
    ):
        project.suite(
            language.pick("npm:./mini", "pypi:./mini-1.0.0-py3-none-any.whl"), probe, [acting("any")]
        )
        result = project.run().results["any"]
        assert result["verdict"] == "error"
        assert "newer" in result["reason"]


def test_a_leaking_worker_is_replaced(language):
    language.suite(
        "const kept = []; module.exports = (o) => [!!o.on, kept.push(Buffer.alloc(8 << 20, 1)) > 60];",
        "kept = []\ndef observe(o, input): return [bool(o), kept.append(b'x' * (8 << 20)) or len(kept) > 60]",
        [claim("on", *(arm({"on": 1}, n, [True, False]) for n in range(60)))],
    )
    result = language.project.run("--jobs", "1").results["on"]
    assert result["verdict"] == "pass"
    assert not any(each.get("confirmed") for each in result["arms"])


def test_a_miss_after_a_connection_that_was_blocked_on_import_is_an_error(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        library = f"""
            import contextlib, socket
            with contextlib.suppress(OSError): socket.create_connection({server.getsockname()})
            def shout(text, upper=False, rich=False): return text.upper() if upper else text
        """
        claims = [
            claim("upper", arm({"upper": True}, "a", "A")),
            claim("rich", arm({"rich": True}, "a", "*a")),
        ]
        project.suite(project.python_package(library), {"module": "mini", "export": "shout"}, claims)
        assert project.run().verdicts == {"upper": "pass", "rich": "error"}


def test_a_confined_suite_cannot_write_outside_its_scratch_folder(language):
    outside = language.project.folder / "written"
    language.suite(
        "module.exports = async (o, f) => o.on ? (await import('fs')).writeFileSync(f, '') ?? 'on' : 0;",
        "def observe(o, file): return open(file, 'w').close() or 'on' if o else 0",
        [
            claim("on", arm({"on": 1}, path, "on"), id=name)
            for name, path in (("in", "x"), ("out", str(outside)))
        ],
        confined=True,
    )
    assert language.project.run().verdicts == {"in": "pass", "out": "error"}
    assert not outside.exists()


def test_a_fault_in_a_large_batch_is_pinned_on_its_own_arm(language):
    arms = [arm({"on": True}, ["exit" if number == 700 else "any", number], "on") for number in range(900)]
    language.suite(NODE.replace("console.log(", "void ("), PYTHON, [claim("on", *arms)])
    outcomes = [each["outcome"] for each in language.project.run("--jobs", "1").results["on"]["arms"]]
    assert outcomes == ["met"] * 700 + ["error"] + ["met"] * 199
