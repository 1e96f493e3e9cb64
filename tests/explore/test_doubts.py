"""What looks like a fault of the docs, and may not be one."""

import pytest

ON = [True]
JOIN = "text = text.split(' ').join(o.gap ?? %r); return o.upper ? text.toUpperCase() : text;"
TRIM = "if (o.trim ?? %s) text = text.trim(); return text;"


@pytest.mark.parametrize(("real", "proven"), [("  ", []), ("\t", []), ("-", ["default:gap"])])
def test_a_default_whose_spaces_a_page_collapses_is_a_lead(library, search, real, proven):
    library(JOIN % real, {"gap": "Joins. Default: ' '.", "upper": "Capitals."}, {"gap": ["+"], "upper": ON})
    found = search()
    assert "default:gap" in found.findings
    assert found.proven == proven


@pytest.mark.parametrize(
    ("passed", "real", "proven"),
    [
        ("{trim: false, ...o}", "true", []),
        ("{trim: o.trim ?? false}", "true", []),
        ("{trim: !!o.trim}", "true", []),
        ("{trim: o.trim}", "false", []),
        ("{...o}", "false", ["default:trim"]),
    ],
)
def test_a_default_that_the_probe_supplies_is_not_proven(project, library, search, passed, real, proven):
    project.write("probe.cjs", f"module.exports = (o, text) => require('mini').shape(text, {passed});")
    library(TRIM % real, {"trim": "Trims. Default: true."}, probe="probe.cjs")
    found = search()
    assert (list(found.findings), found.proven) == (["default:trim"], proven)


def test_an_option_that_the_types_deprecate_is_not_called_inert(library, search):
    types = (
        "export function shape(t: string, o: {\ntrim?: boolean;\n/** @deprecated */\nold?: boolean}): any;"
    )
    library(TRIM % "false", {"trim": "Trims.", "old": "Tidies."}, {"old": ON}, files={"index.d.ts": types})
    assert search().findings == {}


def test_every_call_of_a_witness_must_hold_in_a_fresh_process(library, search):
    """Only a worker that has served `pad` alone from its cache hides that option's own effect."""
    body = """const cache = (globalThis.cache ??= {});
        const made = (o.upper ? text.toUpperCase() : text) + (o.pad ? '_' : '');
        return o.upper ? made : (cache[text] ??= made);"""
    library(body, {"upper": "Capitals.", "pad": "Pads."}, {"upper": ON, "pad": ON})
    assert search("--jobs", "1").findings == {}


def test_a_changed_default_is_a_divergence_of_its_option(project, library, search):
    old, new = (
        project.npm_package(
            f"exports.shape = (text, o) => {{ {TRIM % real} }};", folder=real, version=version
        )
        for real, version in (("false", "1.0.0"), ("true", "2.0.0"))
    )
    library("", {"trim": "Trims."}, {"trim": [True, False]}, target=[old, new])
    found = search()
    assert list(found.findings) == ["divergence:trim"]
    assert found.calls("divergence:trim") == [({}, " Ab c ")] * 2


def test_a_slip_that_the_library_swallows_proves_no_default(project, library, search):
    callback = "() => (o.upper.toString(), text)"
    project.write("probe.cjs", f"module.exports = (o, text) => require('mini').shape({callback}, o);")
    body = "try { return o.upper === false ? text() : text().toUpperCase(); } catch { return null; }"
    library(body, {"upper": "Capitals. Default: true."}, probe="probe.cjs")
    assert search().proven == []
