"""Text that would act in some format, and a document that holds it in every field that others fill."""

from msgspec.structs import replace

from conform.results.model import (
    Check,
    Liveness,
    Mention,
    Place,
    Search,
    Seen,
    Sentence,
    Sighting,
    Workaround,
)
from tests.report.documents import arm, cell, column, document, finding

HOSTILE = [
    "<script>window.hit=1</script>",
    '"><img src=x onerror="window.hit=1">',
    "</pre></td></table><!-- ]]> &amp; &#60;",
    "a | b \\| c ||",
    "`one` ``two`` ``` three",
    "@octocat and @org/team and me@example.org",
    "#123 owner/repo#1 GH-1",
    "https://example.com/x www.example.com [a](https://example.com) ![b](https://example.com/b.png)",
    "$x^2$ :smile: *a* _b_ ~~c~~",
    "::error::boom",
    "first\n::error::boom\r::warning::boom\n\n# title",
    "word " * 11 + "::error::boom " * 12,
    "x ##[error]boom",
    "\x00\x07\x08\x0b\x7f\x85\u2028\u202e\uffff",
    "\x1b[31mred\x1b]8;;https://example.com\x1b\\ \x9b2J",
    "{{ 7 * 7 }} {% raw %} {0}",
    "javascript:window.hit=1",
]


def poisoned(text):
    target = f"npm:{text}"
    place = Place(text, 3, text)
    call = Seen({text: text}, text, {"value": text}, error=text)
    mention = Mention(text, 1, text, text, text)
    sentence = Sentence(text, text, Place(f"https://example.org/{text}", 1, f"https://example.org/{text}"))
    bad_arm = replace(
        arm(text),
        call=call,
        control=replace(call, input=None),
        contrast=call,
        checks=(Check(text, text, [text], {text: 1}, False),),
        workarounds=(Workaround(text, call, True),),
    )
    shared = {"target": target, "suite": text, "says": text, "option": text, "place": place, "note": text}
    witness = (Sighting(target, text, call), Sighting(text, text, call))
    return document(
        cell(
            text,
            "fail",
            arms=(bad_arm, bad_arm),
            known=text,
            liveness=Liveness(text, text, text, text, text),
            mentions=(mention,),
            **shared,
        ),
        *(cell(text + each, each, reason=text, now=text, **shared) for each in ("error", "stale", "skipped")),
        findings=[
            finding(
                proven,
                (text,),
                id=text,
                summary=text,
                sentences=(sentence,),
                evidence=(text,),
                witness=witness,
            )
            for proven in (True, False)
        ],
        searches=[Search(text, target, text, text, 1, text, (text,))],
        columns=[
            column(
                target,
                package=text,
                version=text,
                runtime=text,
                notes=(text,),
                blocked=(text,),
                unclaimed=(sentence,),
            )
        ],
        title=text,
        source=text,
        section=text,
    )


def earlier(text):
    return document(cell(text, target=f"npm:{text}", suite=text, says=text + "."), cell("gone", says=text))
