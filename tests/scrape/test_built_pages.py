"""What site builders put around code and lists: tabs, captions and tables of contents."""

import pytest

LINES = ["{", "  size: 1, // Rows to keep", "  pad: 2, // Cells to add", "}"]
SPANS = "\n".join(f'<span class="line"><span>{line}</span></span>' for line in LINES)
DIVS = "".join(f'<div class="ec-line"><div class="code"><span>{line}</span></div></div>' for line in LINES)
FRAMES = {
    "lines in spans": (
        '<div><div><span>TypeScript</span><div><span class="sr-only">Copied</span></div></div>'
        f'<div><pre language="text"><code language="text">{SPANS}\n</code></pre></div></div>'
    ),
    "no preformatted element": f'<div class="language-js"><div>{DIVS}</div></div>',
    "lines in divisions": (
        '<figure><figcaption><span class="title">grid.config.mjs</span></figcaption>'
        f'<pre data-language="plaintext"><code>{DIVS}</code></pre><div><button>Copy</button></div></figure>'
    ),
}


@pytest.mark.parametrize("frame", FRAMES)
def test_a_frame_does_not_part_code_from_its_introduction(brief, frame):
    page = f'<main><span data-as="p">It takes these options:</span>{FRAMES[frame]}</main>'
    assert brief(page, "a.html") == [("size", None, "Rows to keep"), ("pad", None, "Cells to add")]


def tabs(**panels):
    labels = "".join(f'<li role="tab">{label}</li>' for label in panels)
    bodies = "".join(f'<div role="tabpanel">{body}</div>' for body in panels.values())
    return f'<div><div><ul role="tablist">{labels}</ul></div><div>{bodies}</div></div>'


def option(name):
    return f"<ul><li><code>{name}</code> (number): Rows to keep.</li></ul>"


def test_a_tab_gives_its_language_to_what_is_not_code(read):
    inner = tabs(Linux="<p>Yes.</p>", Windows="<p>No.</p>")
    page = "<h2>Options</h2>" + tabs(Python=inner + option("max_size"), TypeScript=option("maxSize"))
    assert [(e.option, e.language) for e in read(page, "a.html").entries] == [
        ("max_size", "py"),
        ("maxSize", "ts"),
    ]
    assert [entry.option for entry in read(page, "a.html", language="ts").entries] == ["maxSize"]


def test_a_table_of_contents_repeats_no_option(brief):
    links = "".join(f'<li><a href="#{name}">{name} <code>a | b</code></a></li>' for name in ("size", "pad"))
    assert brief(f'<h1>Props</h1><ul class="table-of-contents">{links}</ul>', "a.html") == []
