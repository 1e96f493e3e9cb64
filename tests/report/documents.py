"""Results documents built by hand."""

from msgspec.structs import replace

from conform.results.model import (
    ArmResult,
    Check,
    Column,
    Finding,
    Liveness,
    Mention,
    Place,
    ProbeRecord,
    Result,
    Results,
    Search,
    Seen,
    Sentence,
    Sighting,
    SuiteRecord,
    Workaround,
)

TARGET = "npm:pad@1.0.0"
DOCS = "https://example.org/pad/options.md"


def seen(options, value):
    return Seen(options, {"text": "ab"}, {"value": value})


def arm(name="pads to four", documented="  ab", observed="ab", control="ab", **fields):
    met = documented == observed
    checks = (Check("value", documented, observed, control, met),)
    made = ArmResult(name, "pad", "met" if met else "missed", seen({"width": 4}, observed), seen({}, control))
    return replace(made, **{"checks": checks, "confirmed": not met, **fields})


def cell(claim="width", verdict="pass", target=TARGET, suite="pad", **fields):
    made = Result(suite, claim, claim, f"Sets the {claim}.", target, verdict, None, row=claim)
    made = replace(made, place=Place(DOCS, 12, f"{DOCS}#L12"), claim_line=7)
    if verdict == "pass":
        made = replace(made, arms=(arm(observed="  ab"),), deciding=0)
    if verdict == "fail":
        made = replace(
            made,
            kind="inert",
            arms=(arm(workarounds=(Workaround("use size", seen({"size": 4}, "  ab"), True),)),),
            deciding=0,
            liveness=Liveness("fill", "fills with dots", "value", "..ab", "ab"),
            mentions=(
                Mention("lib/pad.js", 3, "constructor", claim, "this.width = options.width"),
                Mention("lib/pad.js", 20, "clone", claim, "copy.width = this.width"),
                Mention("lib/pad.js", 22, "clone", claim, "check(copy.width)"),
            ),
        )
    return replace(made, **fields)


def column(target, **fields):
    registry, _, rest = target.partition(":")
    package, _, version = rest.replace("==", "@").rpartition("@")
    made = Column(target, target, registry, package, version, "node 20.1.0", f"npm install {rest}")
    return replace(made, **fields)


def document(*cells, findings=(), searches=(), columns=(), **suite_fields):
    """Suites and columns are derived from the cells, except for the `columns` given."""
    given = {each.target: each for each in columns}
    targets = {}
    for each in cells:
        targets.setdefault(each.suite, {})[each.target] = None
    suites = []
    for name, labels in targets.items():
        made = tuple(given.get(label) or column(label) for label in labels)
        suite = SuiteRecord(name, f"claims/{name}.yaml", f"The {name} options", name, DOCS, True, made)
        suites.append(replace(suite, **{"probes": {"pad": ProbeRecord("pad.cjs")}, **suite_fields}))
    return Results(1, "0.1.0", cells, tuple(findings), tuple(suites), tuple(searches))


def finding(proven=True, options=("trim",), **fields):
    witness = tuple(Sighting(TARGET, "pad", seen(each, "ab")) for each in ({options[0]: True}, {}))
    return replace(Finding("inert", options, proven, witness, suite="pad"), **fields)


def everything():
    """One cell of each verdict, with findings and notes."""
    return document(
        cell("fill"),
        cell("width", "fail"),
        cell("side", "fail", known="reported upstream", kind="contradicted"),
        cell("tabs", known="used to be ignored"),
        cell("locale", "error", reason="The probe timed out.\nRaise `timeout`."),
        cell("ellipsis", "stale", reason="The sentence has changed.", now="Sets the mark of a cut."),
        cell("strict", "inconclusive", reason="No control differs.", arms=(arm(),), deciding=0),
        cell("cache", "untested"),
        cell("agent", "skipped", reason="needs the network"),
        findings=[finding(False, ("wrap", "fill")), finding(summary="`trim` changed nothing.")],
        searches=[
            Search(
                "pad",
                TARGET,
                "pad",
                "9 options, singly and in pairs",
                1200,
                None,
                ("`onPad` takes a function",),
            )
        ],
        columns=[
            column(
                TARGET,
                notes=("Installed with --legacy-peer-deps.",),
                blocked=("example.org:443",),
                unclaimed=(Sentence("trim", "Trims the text first.", Place(DOCS, 30)),),
            )
        ],
        docs_checked=False,
    )


def large(claims, targets):
    """Every seventh claim fails, each target in its own way."""
    return document(
        *(
            cell(f"option{number}", "pass", f"npm:pad@1.{minor}.0")
            if number % 7
            else cell(f"option{number}", "fail", f"npm:pad@1.{minor}.0", arms=(arm(observed=minor),))
            for minor in range(targets)
            for number in range(claims)
        )
    )
