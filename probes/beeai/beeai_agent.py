"""A real agent on a model that follows a script."""

import json
from typing import Any

from beeai_framework.agents.requirement import RequirementAgent
from beeai_framework.backend import AssistantMessage, ChatModel, ChatModelOutput, MessageToolCallContent
from beeai_tools import TOOLS, parse_step


class ScriptedModel(ChatModel):
    model_id = "scripted"
    provider_id = "ollama"

    def __init__(self, script: list[str]) -> None:
        super().__init__()
        self.script = [parse_step(step) for step in script]
        self.turns: list[dict[str, Any]] = []

    async def _create(self, input: Any, run: Any) -> ChatModelOutput:
        self.system_prompt = input.messages[0].text
        offered = sorted(tool.name for tool in input.tools)
        self.turns.append({"offered": offered, "forced": getattr(input.tool_choice, "name", None)})
        if self.script and self.script[0][0] in offered:
            name, fail = self.script.pop(0)
        else:
            name, fail = next(name for name in ("final_answer", "beta", *offered) if name in offered), False
        # The arguments vary, because the agent withholds a tool that is called twice alike.
        turn = len(self.turns)
        arguments = {"response": "done"} if name == "final_answer" else {"turn": turn, "fail": fail}
        call = MessageToolCallContent(id=str(turn), tool_name=name, args=json.dumps(arguments))
        return ChatModelOutput(output=[AssistantMessage(call)])

    async def _create_stream(self, input: Any, run: Any) -> Any:
        yield await self._create(input, run)


async def run_agent(script: list[str], requirements: list[Any]) -> ScriptedModel:
    llm = ScriptedModel(script)
    await RequirementAgent(llm=llm, tools=list(TOOLS.values()), requirements=requirements).run("Go.")
    return llm
