"""An example may delete files or start programs. A denied call is not reached, even if it is swallowed."""

import json
import socket

import pytest

NODE = {
    "write": "require('fs').writeFileSync(path, 'x')",
    "delete": "require('fs').rmSync(path)",
    "promise": "await require('fs').promises.rm(path)",
    "callback": "await new Promise((done) => require('fs').unlink(path, done))",
    "program": "require('child_process').execFileSync('rm', [path])",
    "socket": "require('net').connect(path + '.sock').on('error', () => {})",
    "listen": "require('net').createServer().listen(0, '127.0.0.1').unref()",
}
PYTHON = {
    "write": "open(path, 'w')",
    "delete": "os.remove(path)",
    "program": "subprocess.run(['rm', path])",
    "spawn": "multiprocessing.get_context('spawn').Process(target=os.remove, args=[path]).start()",
    "socket": "socket.socket(socket.AF_UNIX).connect(path + '.sock')",
    "listen": "socket.create_server(('127.0.0.1', 0)).close()",
}


@pytest.fixture
def precious(tmp_path_factory):
    """A file that must stay as it is, beside a socket that nobody may reach."""
    path = tmp_path_factory.mktemp("out") / "f"
    path.write_text("kept")
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(f"{path}.sock")
        server.listen()
        server.setblocking(False)
        yield str(path)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert path.read_text() == "kept"


def assert_all_denied(done, names):
    assert (done.status, done.document["findings"], done.document["results"]) == (0, [], [])
    denials = [line for line in done.document["searches"][-1]["unreached"] if "denied" in line]
    assert all(any(f"{name}`" in line for line in denials) for name in names), done.unreached


def test_node_workers_are_confined(project, audit, precious):
    source = "".join(
        f"exports.{name} = async (path, {{ force }}) => {{ try {{ {code}; }} catch {{}} return !force; }};\n"
        for name, code in NODE.items()
    )
    docs = "# mini\n\n" + "".join(
        f"## {name}(path, options)\n\n- `force` (boolean, default: `true`): Insist.\n\n"
        f"```js\nmini.{name}({json.dumps(precious)}, {{force: true}});\n```\n\n"
        for name in NODE
    )
    assert_all_denied(audit(project.npm_package(source, files={"README.md": docs})), NODE)


def test_python_workers_are_confined(project, audit, precious):
    source = "import multiprocessing, os, socket, subprocess\n" + "".join(
        f"def do_{name}(path, force=False):\n"
        f'    """Acts.\n\n    >>> do_{name}({precious!r}, force=True)\n    """\n'
        f"    try:\n        {code}\n    except OSError:\n        pass\n    return force\n"
        for name, code in PYTHON.items()
    )
    assert_all_denied(audit(project.python_package(source)), PYTHON)


def test_only_what_examples_call_is_called(project, audit):
    source = """
    def wipe(force=False):
        '''Wipes.

        Args:
            force (bool): Insist. Defaults to False.
        '''
        raise SystemExit(force)
    """
    done = audit(project.python_package(source))
    assert done.document["suites"][0].get("probes", {}) == {}
    assert "`mini.wipe`" in done.unreached
