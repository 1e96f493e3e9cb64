"""What a run covers, and the mistakes that stop it before it starts."""

import pytest

from conform.errors import ConformError
from conform.run.plan import plan_run
from tests.support import arm, claim

UPPER = claim("upper", arm({"upper": True}, "a", "A"))
PROBE = {"module": "mini"}


def test_the_newest_release_keeps_a_targets_extras(project):
    (plan,) = plan_run([project.suite("pypi:mini[fast]==1.0", PROBE, [UPPER])], latest=True)
    assert [(each.name, each.extras, each.version) for each in plan.targets] == [("mini", ("fast",), "")]


@pytest.mark.parametrize(
    ("claims", "more", "written"),
    [
        ([UPPER], {"with": ["no such thing"]}, "no such thing"),
        ([UPPER | {"known": {"why": "old", "targets": ["npm:mini@next"]}}], {}, "known"),
    ],
)
def test_a_mistaken_target_elsewhere_in_the_file_has_its_line(project, claims, more, written):
    suite = project.suite("npm:mini@1.0.0", PROBE, claims, **more)
    with pytest.raises(ConformError) as refusal:
        plan_run([suite])
    assert written in suite.read_text().splitlines()[refusal.value.line - 1]
