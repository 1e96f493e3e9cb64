"""The page in a real browser."""

import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from conform.report import page as html
from conform.report import panels
from tests.report.documents import DOCS, cell, document, everything, large
from tests.report.hostile import HOSTILE, earlier, poisoned

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)  # as long as for an action; the default is 5 s
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, and fails if the page complains or asks for anything but itself."""
    trouble = []

    def open_(results, previous=None, fragment="", **context):
        file = tmp_path / "index.html"
        file.write_text(html.render(results, previous=previous), "utf-8")
        page = browser.new_page(offline=True, **context)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request", lambda request: request.url.startswith(file.as_uri()) or trouble.append(request.url)
        )
        page.goto(file.as_uri() + fragment)
        return page

    yield open_
    for context in browser.contexts:
        context.close()
    assert trouble == []


def shown(page):
    return page.locator(".claim:visible").all_text_contents()


def test_failures_come_first_and_link_to_the_docs(visit):
    page = visit(document(cell("a"), cell("b", "fail", known="reported"), cell("c", "fail")))
    assert shown(page) == ["c", "b", "a"]
    assert page.locator(".row th cite a").first.get_attribute("href") == f"{DOCS}#L12"


def test_evidence_and_filters_work_without_script(visit):
    page = visit(everything(), java_script_enabled=False)
    expect(page.locator("#search")).to_be_hidden()
    expect(page.locator(".panel:visible")).to_have_count(0)
    page.click("#pad--width td a")
    panel = page.locator(".panel:visible")
    for part in ("use size", "this.width = options.width", "Options alone moved"):
        expect(panel).to_contain_text(part)
    assert panel.locator(".calls mark").first.text_content() == '"width": 4'
    page.click("label:has-text('Fail')")
    assert shown(page) == ["width", "side"]
    page.click("label:has-text('Unexpected')")
    assert shown(page) == ["locale", "width", "tabs", "ellipsis", "strict"]


def test_search_narrows_the_rows_together_with_a_filter(visit):
    page = visit(everything())
    page.fill("#search", "SETS side")
    assert shown(page) == ["side"]
    page.click("label:has-text('Pass')")
    assert shown(page) == []
    expect(page.locator("output")).to_have_text("0 of 9 shown")


def test_the_keyboard_opens_and_closes_evidence(visit):
    page = visit(document(cell("width", "fail")))
    page.focus("#search")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".panel")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".panel")).to_be_hidden()


def test_a_link_opens_a_cell_whose_command_is_quoted_for_the_shell(visit):
    page = visit(document(cell("a b", "fail", "npm:pad@>=1; x")), fragment="#pad--a-b--npm-pad-1-x")
    command = shlex.split(page.locator(".command:visible").text_content())
    assert command == [
        "conform",
        "run",
        "claims/pad.yaml",
        "--claim",
        "a b",
        "--target",
        "npm:pad@>=1; x",
        "--fetch",
        "-v",
    ]


def test_claims_with_like_names_keep_their_own_links(visit):
    page = visit(document(cell("a b", "fail"), cell("a/b", "fail")))
    page.locator("td.fail a").last.click()
    expect(page.locator(".panel:visible blockquote p")).to_have_text("Sets the a/b.")


def test_it_shows_changes_notes_findings_and_limits(visit):
    page = visit(everything(), previous=document(cell("width")))
    expect(page.locator("#changes")).to_contain_text("Newly false")
    expect(page.locator("#pad--width td em")).to_have_text("newly false")
    expect(page.locator("#notes")).to_contain_text("--legacy-peer-deps")
    expect(page.locator("#findings")).to_contain_text("possibly inert (lead)")
    expect(page.locator("#not-measured")).to_contain_text("Sets the cache.")


@pytest.mark.parametrize("width", [360, 800, 1280])
def test_nothing_is_cut_off_or_scrolls_the_page_sideways(visit, width):
    page = visit(large(8, 10), viewport={"width": width, "height": 700})
    page.locator("td.fail a").last.click()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    if width != 800:
        assert page.locator(".matrix").evaluate("box => box.scrollWidth == box.clientWidth")


def test_it_follows_the_colour_scheme(visit):
    red = "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] * 1"
    dark, light = (visit(everything(), color_scheme=each).evaluate(red) for each in ("dark", "light"))
    assert dark < 50 < 200 < light


def test_a_large_page_gives_evidence_to_the_worst_rows_and_says_what_it_left_out(visit, monkeypatch):
    monkeypatch.setattr(panels, "_BUDGET", 700_000)
    page = visit(large(2000, 1))
    page.fill("#search", "option1995")
    page.click("#pad--option1995 td a")
    expect(page.locator("#pad--option1995 .panel")).to_be_visible()
    page.fill("#search", "option1999")
    page.click("#pad--option1999 td a")
    expect(page.locator("#shortened:target")).to_contain_text("results.json")


def test_hostile_text_does_nothing_even_without_the_policy(visit):
    text = " ".join(HOSTILE)
    page = visit(poisoned(text), earlier(text), bypass_csp=True)
    page.click("td.known a")
    assert page.evaluate("window.hit") is None
    expect(page.locator(".panel:visible")).to_contain_text("<script>window.hit=1</script>")
