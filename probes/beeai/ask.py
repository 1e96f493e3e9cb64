"""What a real agent asks permission for, and what it then runs and offers."""

import re
from io import StringIO
from typing import Any
from unittest.mock import patch

from beeai_agent import run_agent
from beeai_framework.agents.requirement.requirements.ask_permission import AskPermissionRequirement
from beeai_tools import TOOLS, ran, target


async def observe(options: dict[str, Any], input: dict[str, Any]) -> dict[str, Any]:
    handled: list[str] = []

    def handler(tool: Any, _input: Any) -> bool:
        handled.append(tool.name)
        return input["approve"]

    async def async_handler(tool: Any, tool_input: Any) -> bool:
        return handler(tool, tool_input)

    if "handler" in options:
        options["handler"] = {"plain": handler, "async": async_handler}[options["handler"]]
    for key in options.keys() & {"include", "exclude"}:
        options[key] = [target(text) for text in options[key]]
    ran.clear()
    answers = StringIO(("yes\n" if input["approve"] else "no\n") * len(input["script"]))
    with patch("sys.stdin", answers), patch("sys.stdout", StringIO()) as prompts:
        llm = await run_agent(input["script"], [AskPermissionRequirement(**options)])
    asked = re.findall("alpha|beta|gamma", prompts.getvalue())
    shown = [name for name, tool in TOOLS.items() if tool.description in llm.system_prompt]
    return {"asked": asked, "handled": handled, "ran": list(ran), "turns": llm.turns, "shown": shown}
