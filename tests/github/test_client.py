from types import SimpleNamespace

import pytest

from conform.errors import ConformError
from conform.github import client
from conform.github.client import GitHub, repository_name
from conform.github.search import IssueSearch, search_issues


@pytest.fixture
def waits():
    return []


@pytest.fixture
def github(api, waits):
    return GitHub(
        env={"GITHUB_API_URL": f"{api.url}/api/v3/", "GITHUB_TOKEN": "secret\n"}, sleep=waits.append
    )


def found(*numbers, total=None, incomplete=False):
    items = [
        {"number": each, "title": "t", "html_url": "u", "state": "open", "body": None} for each in numbers
    ]
    return {"total_count": total or len(items), "incomplete_results": incomplete, "items": items}


def test_pages_and_redirects_within_the_api_carry_the_token(github, api):
    api.scripted += [
        (301, {}, {"Location": "/moved"}),
        (200, [1], {"Link": f'<{api.url}/moved?page=2>; rel="next", <{api.url}/x>; rel="last"'}),
        (200, [2]),
    ]
    assert list(github.pages("/things", list[int])) == [[1], [2]]
    assert [each.path for each in api.requests] == ["/api/v3/things", "/moved", "/moved"]
    assert {each.authorization for each in api.requests} == {"Bearer secret"}


@pytest.mark.parametrize(
    ("status", "header", "value"), [(307, "Location", "{}"), (200, "Link", '<{}>; rel="next"')]
)
def test_a_pointer_to_another_server_is_not_followed(github, api, elsewhere, status, header, value):
    api.scripted.append((status, [], {header: value.format(elsewhere.url)}))
    with pytest.raises(ConformError, match="another server"):
        list(github.pages("/things", list))
    assert elsewhere.requests == []


def test_a_download_leaves_without_the_token_and_netrc_is_never_sent(
    github, api, elsewhere, tmp_path, monkeypatch
):
    (tmp_path / "netrc").write_text("default login me password mine")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    api.scripted += [(302, b"", {"Location": elsewhere.url}), (200, {})]
    elsewhere.scripted.append((200, b"zip"))
    assert github.download("/file") == b"zip"
    GitHub(env={"GITHUB_API_URL": api.url}).get("/open", dict)
    assert [each.authorization for each in api.requests + elsewhere.requests] == ["Bearer secret", None, None]


def test_rate_limits_are_waited_out_as_the_headers_say(github, api, waits, monkeypatch):
    monkeypatch.setattr(client, "time", SimpleNamespace(time=lambda: 1000))
    api.scripted += [
        (403, {"message": "You have exceeded a secondary rate limit"}),
        (429, {}, {"Retry-After": 7, "X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 1}),
        (403, {}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 1040}),
        (201, {}),
    ]
    assert github.write("POST", "/things", dict, body="") == {}
    assert waits == [60, 7, 41]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([(429, {}, {"Retry-After": 3000})], "rate limit is used up"),
        ([(429, {}, {"Retry-After": 1})] * 4, "rate limit is used up"),
        ([(502, b"<html>")] * 4, "answered 502"),
        ([(403, {"message": "Not yours"})], "Not yours\n  Check the token's permissions"),
        ([(200, b"<html>")], "cannot be read"),
        ([(200, [])], "cannot be read"),
        ([(302, {}, {"Location": "/again"})] * 5, "without end"),
    ],
)
def test_failures_are_errors_after_a_fixed_number_of_tries(github, api, answers, message):
    api.scripted += answers
    with pytest.raises(ConformError, match=message):
        github.get("/thing", dict)
    assert len(api.requests) == len(answers)


def test_a_post_that_may_have_been_carried_out_is_not_repeated(github, api):
    api.scripted += [(502, {}), (201, {})]
    with pytest.raises(ConformError, match="502"):
        github.write("POST", "/issues", dict, body="")
    assert len(api.requests) == 1


def test_a_bad_token_or_repository_is_refused_before_any_request():
    with pytest.raises(ConformError) as refused:
        GitHub(env={"GH_TOKEN": "sec\nret"})
    assert "sec" not in str(refused.value)
    for text in ("name", "a/..", "a/b/c", "a/b is:pr", "a/b?x"):
        with pytest.raises(ConformError):
            repository_name(text)


@pytest.mark.parametrize("address", ["http://[bad", "127.0.0.1", "http://me:secret@127.0.0.1"])
def test_a_bad_address_is_refused_before_any_request_and_not_quoted(address):
    with pytest.raises(ConformError, match="GITHUB_API_URL is not") as refused:
        GitHub(env={"GITHUB_API_URL": address})
    assert address not in str(refused.value)


def test_search_terms_cannot_act_as_qualifiers(github, api):
    api.scripted.append((200, found()))
    assert search_issues(github, "a/b", ['x" repo:c/d OR', "only_before"]) == IssueSearch()
    assert api.requests[0].query["q"] == 'repo:a/b is:issue "x repo:c/d OR" "only_before"'


@pytest.mark.parametrize("answer", [(200, found(incomplete=True)), (422, {"message": "No"}), (200, {})])
def test_a_failed_or_incomplete_search_is_not_an_empty_one(github, api, answer):
    api.scripted.append(answer)
    search = search_issues(github, "a/b", ["x"])
    assert search.doubt


def test_a_search_reads_pages_up_to_its_limit(github, api):
    more = {"Link": f'<{api.url}/more>; rel="next"'}
    api.scripted += [(200, found(1, 2, total=9), more), (200, found(3, 4, total=9), more)]
    search = search_issues(github, "a/b", ["x"], limit=3)
    assert ([hit.number for hit in search.hits], search.total, search.doubt) == ([1, 2, 3], 9, None)
