from pathlib import Path

import pytest
from msgspec.structs import replace

from conform.errors import ConformError
from conform.results.merge import merge
from conform.results.model import Shard
from conform.results.store import to_json
from tests.report.documents import cell, column, document

PLAN = [(suite, f"npm:pad@{version}") for suite in ("z", "a") for version in (2, 1, 3)]


def run(pairs):
    return document(*(cell(claim, "pass", target, suite) for suite, target in pairs for claim in "yx"))


def shards(count):
    return [
        replace(run(PLAN[n::count]), shard=Shard(n + 1, count, "plan", tuple(range(len(PLAN))[n::count])))
        for n in range(count)
    ]


def merged(documents):
    return merge([(Path(f"file{n}"), each) for n, each in enumerate(documents)])


@pytest.mark.parametrize("count", [1, 2, 4, 8])
def test_shards_in_any_order_give_the_bytes_of_the_unsharded_run(count):
    assert to_json(merged(shards(count)[::-1])) == to_json(run(PLAN))


def test_two_requests_for_one_release_keep_the_first():
    pinned = document(cell())
    newest = document(cell(), columns=[column("npm:pad@1.0.0", requested="npm:pad")])
    parts = [replace(each, shard=Shard(n + 1, 2, "plan", (n,))) for n, each in enumerate((pinned, newest))]
    assert merged(parts[::-1]) == pinned


def altered(**fields):
    first, second = shards(2)
    return [first, replace(second, shard=replace(second.shard, **fields))]


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        (shards(3)[::2], "shard 2/3 is missing"),
        ([*shards(2), shards(2)[0]], "file2: is shard 1/2, and so is file0"),
        (altered(plan="other"), "file1: is a shard of another run than file0"),
        (altered(count=3), "another run"),
        ([shards(2)[0], replace(shards(2)[1], conform="9")], "another run"),
        (altered(pairs=()), "parts do not agree"),
        (altered(index=5), "parts do not agree"),
        ([run(PLAN)], "is not a shard"),
    ],
)
def test_anything_but_one_whole_run_is_refused(documents, message):
    with pytest.raises(ConformError, match=message):
        merged(documents)
