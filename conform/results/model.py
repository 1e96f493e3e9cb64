"""The results document: all that any report needs.

Users store these documents, so a field may be added with a default but never renamed or removed.
It holds no time and no absolute path of the cache, so equal runs give equal bytes.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from conform.values import Json, Options

FORMAT = 1

Verdict: TypeAlias = Literal["skipped", "stale", "untested", "error", "fail", "pass", "inconclusive"]
Kind: TypeAlias = Literal["default", "scope", "interaction", "rejected", "inert", "contradicted"]
FindingKind: TypeAlias = Literal[Kind, "divergence", "undocumented"]


class _Record(Struct, frozen=True, omit_defaults=True):
    pass


class Place(_Record, frozen=True):
    """Where a sentence stands in the docs."""

    file: str  # a path from the working folder, a URL, or `package:PATH`
    line: int | None = None
    url: str | None = None  # a link that opens at the sentence


class Seen(_Record, frozen=True):
    """One call of a probe and what came of it."""

    options: Options
    input: Json
    observation: Json  # {"value": …} or {"throws": …}; null if the call gave none
    error: str | None = None  # why it cannot count against the library
    expect: dict[str, Json] = {}


class Check(_Record, frozen=True):
    """One observable, side by side. One that cannot be evaluated reads {"$conform": "unreadable"}."""

    observable: str
    documented: Json
    observed: Json
    control: Json
    met: bool
    unchanged: bool = False  # documented to equal the control


class Workaround(_Record, frozen=True):
    name: str
    call: Seen
    works: bool


class ArmResult(_Record, frozen=True):
    name: str
    probe: str  # a key of the suite's `probes`
    outcome: Literal["met", "missed", "doubtful", "error"]
    call: Seen
    control: Seen
    checks: tuple[Check, ...] = ()  # given for the deciding arm and those not met
    confirmed: bool = False  # observed again in fresh processes
    contrast: Seen | None = None  # in the check of a default: the call with another value
    workarounds: tuple[Workaround, ...] = ()


class Liveness(_Record, frozen=True):
    """The arm in which changing options alone moved the missed observable."""

    claim: str
    arm: str
    observable: str
    one: Json
    other: Json


class Mention(_Record, frozen=True):
    """A line of the installed code that names an option, or the field in which it is stored."""

    file: str  # within the package
    line: int
    function: str
    name: str
    text: str


class Result(_Record, frozen=True):
    """The verdict on one claim for one target: a cell of the matrix."""

    suite: str
    claim: str
    option: str
    says: str
    target: str
    verdict: Verdict
    kind: Kind | None
    row: str = ""  # cells of one suite group with the same row stand side by side
    owner: str | None = None
    reason: str | None = None  # for skipped, stale, error and inconclusive: why, and what to do
    known: str | None = None  # why a failure is accepted on this target
    note: str | None = None
    now: str | None = None  # a stale sentence's new wording
    place: Place | None = None
    claim_line: int | None = None
    arms: tuple[ArmResult, ...] = ()
    deciding: int | None = None  # an index into `arms`
    liveness: Liveness | None = None
    mentions: tuple[Mention, ...] = ()

    @property
    def status(self) -> int:
        """This cell's part in the exit status; not 0 means that it needs someone's attention."""
        if self.verdict == "error":
            return 2
        if self.verdict == "fail":
            return int(self.known is None)
        if self.verdict == "pass":
            return int(self.known is not None)
        return int(self.verdict in ("stale", "inconclusive"))


class Sentence(_Record, frozen=True):
    option: str
    says: str
    place: Place | None = None


class ProbeRecord(_Record, frozen=True):
    """A probe file with its text, or the settings of the built-in probe."""

    file: str | None = None
    source: str | None = None
    builtin: Json = None
    helpers: dict[str, str] = {}  # the files that it imports, by their paths from its folder


class Column(_Record, frozen=True):
    """A target as one suite ran on it. Only `target` and `requested` are known if it would not install."""

    target: str
    requested: str
    registry: str = ""
    package: str = ""
    version: str = ""
    runtime: str = ""
    install_line: str = ""
    repository: str | None = None
    notes: tuple[str, ...] = ()  # install notes
    blocked: tuple[str, ...] = ()  # connections that were attempted and refused
    unclaimed: tuple[Sentence, ...] = ()  # documented sentences that have no claim
    path: str | None = None  # a local target's folder or archive, from the working folder


class SuiteRecord(_Record, frozen=True):
    name: str
    file: str
    title: str
    group: str  # suites that share their arms have one group and one matrix
    source: str
    docs_checked: bool  # false if the sentences are as recorded and the docs were not read
    columns: tuple[Column, ...]
    section: str | tuple[str, ...] | None = None
    language: str | None = None
    probes: dict[str, ProbeRecord] = {}
    env: dict[str, str] = {}
    left_out: int = 0  # claims that a filter left out
    # The claim file's settings, with which a draft installs the target and runs its script.
    beside: tuple[str, ...] = ()
    build: bool = False
    network: Literal["offline", "loopback", "allowed"] = "offline"
    timeout: float = 10
    confined: bool = False


class Sighting(_Record, frozen=True):
    """One call of a finding's witness."""

    target: str
    probe: str
    call: Seen


class Finding(_Record, frozen=True):
    """Something that a search turned up. Unless it is proven, it is a lead."""

    kind: FindingKind
    options: tuple[str, ...]
    proven: bool
    witness: tuple[Sighting, ...]  # the telling call first, then those that it is compared with
    id: str = ""
    summary: str = ""
    suite: str = ""
    targets: tuple[str, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    mentions: tuple[Mention, ...] = ()
    evidence: tuple[str, ...] = ()  # static evidence and further facts, a sentence each


class Search(_Record, frozen=True):
    """What one search covered, and what it could not reach."""

    suite: str
    target: str
    probe: str
    covered: str
    calls: int = 0
    error: str | None = None
    unreached: tuple[str, ...] = ()


class Shard(_Record, frozen=True):
    index: int  # from 1
    count: int
    plan: str  # a digest of all the run's suite-and-target pairs
    pairs: tuple[int, ...]  # the place in that plan of each column here, in order


class Results(_Record, frozen=True):
    format: int
    conform: str
    results: tuple[Result, ...]
    findings: tuple[Finding, ...]
    suites: tuple[SuiteRecord, ...]
    searches: tuple[Search, ...] = ()
    shard: Shard | None = None

    @property
    def status(self) -> int:
        """The exit status of a run. A shard may have nothing to check: the merged results decide that."""
        worst = max((result.status for result in self.results), default=0)
        checked = any(result.verdict not in ("skipped", "untested") for result in self.results)
        return worst if checked or self.shard else 2
