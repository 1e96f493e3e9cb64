"""Faults that were reported in public, each judged by the docs that ship in the package."""

import functools

import pytest

from conform.targets import parse_target, published_versions
from tests.support import ROOT, Run, conform

# suite, claim, the faulty version, the kind of its failure, the mended version, the verdict there
CASES = [
    ("claims/js-yaml", "noArrayIndent", "3.12.1", "scope", "3.12.2", "pass"),
    ("claims/networkx", "root", "2.8.6", "inert", "2.8.7", "pass"),
    ("claims/picomatch", "posix", "4.0.7", "default", None, None),
    ("claims/tabulate", "floatfmt", "0.10.0", "interaction", None, None),
    ("claims/tabulate", "disable_numparse", "0.10.0", "interaction", None, None),
    ("tests/cases/networkx-lattice", "niter", "3.6.1", "default", None, None),
    ("tests/cases/normalize-url", "ignoredQueryParameters", "1.6.0", "inert", "1.6.1", "stale"),
    ("tests/cases/picomatch-failglob", "failglob", "4.0.3", "inert", "4.0.4", "stale"),
    ("tests/cases/query-string-numbers", "parseNumbers", "6.8.2", "interaction", "6.8.3", "pass"),
    ("tests/cases/query-string-types", "types", "9.3.0", "interaction", "9.3.1", "pass"),
    ("tests/cases/quick-lru", "maxSize", "7.1.0", "contradicted", "7.2.0", "stale"),
    ("tests/cases/sanitize-html", "allowedIframeHostnames", "1.19.1", "default", "1.19.2", "stale"),
    ("tests/cases/slugify", "regex_pattern", "6.0.0", "contradicted", "6.0.1", "stale"),
    ("tests/cases/tabulate-maxcolwidth", "maxcolwidth", "0.9.0", "rejected", "0.10.0", "stale"),
]


@functools.cache
def run(suite):
    return Run(conform("run", f"{suite}.yaml", "--json"))


@pytest.mark.parametrize("case", CASES, ids=[case[1] for case in CASES])
def test_a_real_fault_fails_until_its_code_or_its_sentence_is_mended(case):
    suite, claim, faulty, kind, mended, afterwards = case
    document = run(suite).document
    versions = {column["target"]: column["version"] for column in document["suites"][0]["columns"]}
    cells = {(each["claim"], versions[each["target"]]): each for each in document["results"]}

    assert (cells[claim, faulty]["verdict"], cells[claim, faulty]["kind"]) == ("fail", kind)
    assert cells[claim, faulty]["place"]["line"]
    if mended:
        assert cells[claim, mended]["verdict"] == afterwards


@pytest.mark.parametrize("suite", sorted({case[0] for case in CASES if case[0].startswith("claims/")}))
def test_an_example_suite_holds_nothing_unexpected(suite):
    assert run(suite).status == 0


def test_versions_are_listed_from_the_default_index():
    assert {"0.9.0", "0.10.0"} <= set(published_versions(parse_target("pypi:tabulate", ROOT)))
