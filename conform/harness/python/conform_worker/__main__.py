"""Loads one probe against one target and observes. It judges nothing.

docs/architecture.md describes the protocol.
"""

import os
import sys
from collections.abc import Awaitable
from functools import cache
from json import dumps, loads
from typing import Any

from .blame import blame
from .builtin import builtin_probe
from .callbacks import Callbacks
from .guards import confine, guard_network
from .load import load_probe
from .values import TAG, TooLarge, encode, revive


@cache
def event_loop() -> Any:
    """One for the worker's life, since packages bind their objects to the first loop they see."""
    import asyncio

    return asyncio.new_event_loop()


def serve(requests: Any, replies: Any) -> None:
    setup = loads(requests.readline())
    blocked: dict[str, None] = {}
    denied: list[str] = []
    worker = os.getpid()

    def send(reply: dict[str, Any]) -> None:
        if os.getpid() != worker:
            os._exit(0)  # a fork of the probe's has returned
        if blocked:
            reply["blocked"] = list(blocked)
            blocked.clear()
        if denied:
            reply["fault"] = f"denied: {denied[0]}"
        denied.clear()
        replies.write(dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
        replies.flush()

    guard_network(setup["network"], blocked)
    if setup["confined"]:
        confine(denied, setup["network"])
    try:
        probe = setup["probe"]
        observe = load_probe(probe, setup["name"]) if isinstance(probe, str) else builtin_probe(probe)
    except Exception as error:
        send(blame(error, setup))
        return
    denied.clear()
    callbacks = Callbacks(setup) if setup["trace"] else None
    send({"value": "ready"})
    for line in requests:
        tagged = TAG.encode() in line
        for call in loads(line):
            try:
                value = observe(*(revive(call) if tagged else call))
                if isinstance(value, Awaitable):
                    value = event_loop().run_until_complete(value)
                reply = {"value": encode(value)}
                if callbacks and (slip := callbacks.swallowed()):
                    reply["swallowed"] = slip
            except TooLarge as error:
                reply = {"fault": str(error)}
            except SystemExit:
                raise
            except BaseException as error:
                reply = blame(error, setup)
            send(reply)


if __name__ == "__main__":
    # The worker's own folder has served its purpose, and the probe's folder is the user's.
    sys.path.remove(os.environ.pop("PYTHONPATH"))
    sys.dont_write_bytecode = True
    channels = [int(number) for number in sys.argv[1:]]
    del sys.argv[1:]
    for channel in channels:
        os.set_inheritable(channel, False)
    serve(os.fdopen(channels[0], "rb"), os.fdopen(channels[1], "wb"))
