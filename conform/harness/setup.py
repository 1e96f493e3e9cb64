"""What a worker is started with: its command, its environment and its first message."""

import os
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from conform.claims.format import BuiltinProbe
from conform.targets.model import Installed

# A larger batch may be answered this many calls at a time, which is quicker but hides which one broke.
SMALL_BATCH = 32

_HERE = Path(__file__).parent
# Warm workers are short-lived and fill the cores, so V8's background threads only take time from them.
# Node refuses to start on a flag that it lacks, so later versions than were tried get none.
_V8_FLAGS = (
    *("--single-threaded-gc", "--no-incremental-marking", "--max-inlined-bytecode-size-cumulative=200"),
    *("--min-semi-space-size=4", "--max-semi-space-size=4", "--initial-old-space-size=128"),
)
_FOR_THE_NETWORK = (
    *("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"),
    *("NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "SSL_CERT_DIR", "SSL_CERT_FILE"),
)


class Settings(Struct, frozen=True):
    timeout: float = 10
    network: Literal["offline", "loopback", "allowed"] = "offline"
    env: dict[str, str] = {}
    confined: bool = False  # no child processes, and no writes outside the scratch folder


class Setup(Struct, frozen=True):
    target: Installed
    probe: Path | BuiltinProbe
    settings: Settings
    warm: bool = False  # tuned for many calls, at the price of a slower start
    trace: bool = False  # follow every exception, caught or not, which is slow

    @property
    def can_trace(self) -> bool:
        """The built-in probe has no code that could be at fault, and a confined Node has no debugger."""
        return isinstance(self.probe, Path) and not (self.target.registry == "npm" and self.settings.confined)

    @property
    def traces_exceptions(self) -> bool:
        """Whether tracing tells more of an exception that escapes. Python's tracebacks are always whole."""
        return self.can_trace and self.target.registry == "npm"

    def command(self, scratch: str) -> list[str]:
        if self.target.registry == "pypi":
            return [self.target.executable, "-s", "-P", "-u", "-m", "conform_worker"]
        version = tuple(map(int, self.target.runtime.split()[1].split(".")[:2]))
        flags = list(_V8_FLAGS) if self.warm and version < (27,) else []
        if self.settings.confined:
            stable = version >= (23, 5) or (22, 13) <= version < (23, 0)
            flags += ["--permission" if stable else "--experimental-permission", "--no-warnings"]
            flags += ["--allow-fs-read=*", f"--allow-fs-write={scratch}"]
            if isinstance(self.probe, Path) and version < (22, 15):
                flags.append("--allow-worker")  # the hooks that redirect a probe's imports run on a thread
        return [self.target.executable, *flags, str(_HERE / "node" / "worker.cjs")]

    def environment(self, scratch: str) -> dict[str, str]:
        """Built up from nothing, so that no token can be in it."""
        inherited = ("PATH", *(_FOR_THE_NETWORK if self.settings.network == "allowed" else ()))
        env = {name: os.environ[name] for name in inherited if name in os.environ}
        env |= {"HOME": scratch, "TMPDIR": scratch, "LANG": "C.UTF-8", "TZ": "UTC", "PYTHONHASHSEED": "0"}
        env |= self.settings.env
        if self.target.registry == "pypi":
            env["PYTHONPATH"] = str(_HERE / "python")
        return env

    def greeting(self) -> bytes:
        message = {
            "name": self.target.name,
            "small_batch": SMALL_BATCH,
            "trace": self.trace,
            "can_trace": self.can_trace,
            "root": self.target.root.resolve(),
            "code": [path.resolve() for path in self.target.code],
            "probe": self.probe,
            "network": self.settings.network,
            "confined": self.settings.confined,
        }
        return msgspec.json.encode(message, enc_hook=str)
