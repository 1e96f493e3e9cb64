"""Keeps probes off the network and, when asked, off the machine. It stops accidents, not malice."""

import errno
import os
import re
import socket
import sys
from collections.abc import Callable
from typing import Any

_LOOPBACK = re.compile(r"localhost|(::ffff:)?127(\.\d+){3}|::1", re.IGNORECASE)
_NUMERIC = re.compile(r"[\d.]*|.*:.*")
_STARTS_A_PROGRAM = {
    "os.exec", "os.fork", "os.forkpty", "os.kill", "os.killpg", "os.posix_spawn", "os.system",
    "subprocess.Popen",
}  # fmt: skip
# The audit events that change files, and how many of their first arguments are paths.
_CHANGES_FILES = {
    "os.chmod": 1, "os.chown": 1, "os.link": 2, "os.mkdir": 1, "os.remove": 1, "os.removexattr": 1,
    "os.rename": 2, "os.rmdir": 1, "os.setxattr": 1, "os.symlink": 2, "os.truncate": 1, "os.utime": 1,
    "shutil.rmtree": 1, "sqlite3.connect": 1,
}  # fmt: skip
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def guard_network(network: str, blocked: dict[str, None]) -> None:
    """Wraps the socket module: an audit hook would fire only after the name had been looked up."""
    if network == "allowed":
        return

    def check_address(sock: socket.socket, *args: Any) -> None:
        address = args[-1] if args else None
        if sock.family not in (socket.AF_INET, socket.AF_INET6) or not isinstance(address, tuple):
            return
        if network != "loopback" or not _LOOPBACK.fullmatch(str(address[0])):
            blocked[f"{address[0]}:{address[1]}"] = None
            raise OSError(errno.ENETUNREACH, os.strerror(errno.ENETUNREACH))

    def check_name(host: Any = None, *_args: Any, **_keywords: Any) -> None:
        name = host.decode() if isinstance(host, bytes) else str(host or "")
        if not _LOOPBACK.fullmatch(name) and not _NUMERIC.fullmatch(name):
            blocked[name] = None
            raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    def check_reverse(host: str) -> None:
        if not _LOOPBACK.fullmatch(host):
            raise socket.herror(2, "Host name lookup failure")

    for method in ("connect", "connect_ex", "sendto", "sendmsg"):
        _check_before(socket.socket, method, check_address)
    for function in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        _check_before(socket, function, check_name)
    _check_before(socket, "gethostbyaddr", check_reverse)


def _check_before(owner: Any, name: str, check: Callable[..., None]) -> None:
    original = getattr(owner, name)

    def checked(*args: Any, **keywords: Any) -> Any:
        check(*args, **keywords)
        return original(*args, **keywords)

    setattr(owner, name, checked)


def confine(denied: list[str], network: str) -> None:
    """Denies child processes, writes outside the working folder and, when offline, servers."""
    scratch = os.path.realpath(".") + os.sep

    def outside(path: Any) -> bool:
        if isinstance(path, int):
            return False
        real = os.path.realpath(os.fsdecode(path))
        return real != os.devnull and not (real + os.sep).startswith(scratch)

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            forbidden = args[2] & _WRITING and outside(args[0])
        elif event in _CHANGES_FILES:
            forbidden = any(map(outside, args[: _CHANGES_FILES[event]]))
        elif event in ("socket.connect", "socket.sendto"):
            forbidden = args[0].family == socket.AF_UNIX  # daemons take orders through local sockets
        else:
            forbidden = event in _STARTS_A_PROGRAM or event == "socket.listen"
        if forbidden:
            denied.append(event)
            raise PermissionError(errno.EACCES, f"{event} is denied")

    sys.addaudithook(hook)
    if network == "offline":
        _check_before(socket.socket, "listen", lambda *_: hook("socket.listen", ()))
    # multiprocessing starts its children through this, which raises no audit event.
    _check_before(__import__("_posixsubprocess"), "fork_exec", lambda *_: hook("os.fork", ()))
