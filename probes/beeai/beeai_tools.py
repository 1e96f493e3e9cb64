"""What the probes need: three tools, and a claim file's options turned into the library's."""

from typing import Any

from beeai_framework.agents.requirement.requirements.conditional import ConditionalRequirement
from beeai_framework.tools import AnyTool, ToolError, tool

ran: list[str] = []


def make_tool(name: str) -> AnyTool:
    """Each tool has a class of its own, since a requirement may name a tool by class."""

    @tool(name=name, description=f"The {name} tool.")
    def run(turn: int, fail: bool) -> str:
        ran.append(name)
        if fail:
            raise ToolError(f"{name} failed")
        return "done"

    return run


TOOLS = {name: make_tool(name) for name in ("alpha", "beta", "gamma")}


def has_run(state: Any, name: str) -> bool:
    return any(step.tool and step.tool.name == name for step in state.steps)


CHECKS = {
    "alpha has run": lambda state: has_run(state, "alpha"),
    "alpha has not run": lambda state: not has_run(state, "alpha"),
    "under 3 steps": lambda state: len(state.steps) < 3,
}


def target(text: str) -> Any:
    """`gamma` is the name, `gamma instance` the tool and `gamma class` its class."""
    name, _, form = text.partition(" ")
    return {"instance": TOOLS[name], "class": type(TOOLS[name])}.get(form, name)


def requirement(target_tool: str = "beta", **options: Any) -> ConditionalRequirement[Any]:
    if "custom_checks" in options:
        options["custom_checks"] = [CHECKS[name] for name in options["custom_checks"]]
    return ConditionalRequirement(target(target_tool), **options)


def parse_step(text: str) -> tuple[str, bool]:
    """`beta!` is a call of beta that fails."""
    return text.rstrip("!"), text.endswith("!")
