"""The tools that a real agent offers, turn by turn, to a model that follows a script."""

from typing import Any

from beeai_agent import run_agent
from beeai_tools import requirement


async def observe(options: dict[str, Any], input: dict[str, Any]) -> dict[str, Any]:
    requirements = [requirement(**options)]
    if "rival" in input:  # forced on the first step, with priority 20
        requirements.append(requirement(input["rival"], force_at_step=1, priority=20))
    return {"turns": (await run_agent(input["script"], requirements)).turns}
