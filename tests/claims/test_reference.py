import re

import msgspec

from conform.claims import format
from tests.support import ROOT, Project

PAGE = (ROOT / "docs" / "claim-file.md").read_text(encoding="utf-8")


def test_the_reference_names_every_key():
    specs = [spec for spec in vars(format).values() if getattr(spec, "__module__", "") == format.__name__]
    keys = {
        field.encode_name
        for spec in specs
        if isinstance(spec, type)
        for field in msgspec.structs.fields(spec)
    }
    assert "says" in keys
    assert keys - set(re.findall(r"`(?:docs\.)?(\w+)`", PAGE)) == set()


def test_the_opening_example_passes(tmp_path):
    project = Project(tmp_path)
    project.write("suite.yaml", re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1])
    assert project.run().verdicts == {"dot": "pass"}
