"""The rule that a requirement gives after a hand-built list of steps."""

from typing import Any

from beeai_framework.agents.requirement.types import RequirementAgentRunState, RequirementAgentRunStateStep
from beeai_framework.memory import UnconstrainedMemory
from beeai_framework.tools import StringToolOutput, ToolError
from beeai_tools import TOOLS, parse_step, requirement


async def observe(options: dict[str, Any], input: dict[str, Any]) -> dict[str, Any]:
    subject = requirement(**options)
    await subject.init(tools=list(TOOLS.values()), ctx=None)
    steps = [
        RequirementAgentRunStateStep(
            id=str(number),
            iteration=number,
            tool=TOOLS[name],
            input={},
            output=StringToolOutput("done"),
            error=ToolError("failed") if fail else None,
        )
        for number, (name, fail) in enumerate(map(parse_step, input["steps"]))
    ]
    state = RequirementAgentRunState(
        result=None, memory=UnconstrainedMemory(), iteration=len(steps), steps=steps
    )
    (rule,) = await subject.run(state)
    seen = {
        "target": rule.target,
        "allowed": rule.allowed,
        "forced": rule.forced,
        "preventStop": rule.prevent_stop,
    }
    return seen | {"named": subject.name == input["name"]} if "name" in input else seen
