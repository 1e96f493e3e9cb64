"""Runs a draft's script: guards it as a worker is guarded, and notes the values that it prints."""

import json
import os
import runpy
import sys
from pathlib import Path
from typing import Any

from conform_worker.guards import confine, guard_network  # type: ignore[import-not-found]
from conform_worker.values import encode  # type: ignore[import-not-found]


def launch(script: str, network: str, confined: bool, labels: list[str], notes: str) -> None:
    seen: list[dict[str, Any]] = []
    shown: list[Any] = [None]

    def noting_repr(value: Any) -> str:
        shown[0] = value
        return repr(value)

    def noting_print(*args: Any, **keywords: Any) -> None:
        print(*args, **keywords)
        text = args[0] if args and isinstance(args[0], str) else None
        if text == f"{labels[len(seen)]}:":
            seen.append({"value": encode(shown[0])})
        elif text == f"{labels[len(seen)]}: raised":
            seen.append({"throws": {"name": type(shown[0]).__name__, "message": str(shown[0])}})
        if len(seen) == len(labels):
            Path(notes).write_text(json.dumps(seen))
            os._exit(0)  # a thread that the package has left would keep it waiting

    sys.path.remove(os.environ.pop("PYTHONPATH"))
    sys.path.insert(0, str(Path(script).parent.absolute()))
    sys.dont_write_bytecode = True
    guard_network(network, {})
    if confined:
        confine([], network)
    runpy.run_path(script, {"repr": noting_repr, "print": noting_print}, "__main__")


if __name__ == "__main__":
    launch(sys.argv.pop(), **json.loads(os.environ["CONFORM_LAUNCH"]))
