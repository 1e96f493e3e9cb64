// The tools that a real agent offers, turn by turn, to a model that follows a script.
const { DummyChatModel } = require("beeai-framework/adapters/dummy/backend/chat");
const { RequirementAgent } = require("beeai-framework/agents/requirement/agent");
const { ChatModelOutput } = require("beeai-framework/backend/chat");
const { AssistantMessage } = require("beeai-framework/backend/message");
const { parseStep, requirement, tools } = require("./tools.cjs");

class ScriptedModel extends DummyChatModel {
  turns = [];

  constructor(script) {
    super();
    this.script = script.map(parseStep);
  }

  async _create(request) {
    const offered = request.tools.map((tool) => tool.name).sort();
    const turn = this.turns.push({ offered, forced: request.toolChoice?.name ?? null });
    const unscripted = ["final_answer", "beta", ...offered].find((name) => offered.includes(name));
    const { name, fail = false } = offered.includes(this.script[0]?.name) ? this.script.shift() : { name: unscripted };
    // The arguments vary, because the agent withholds a tool that is called twice alike.
    const input = name === "final_answer" ? { response: "done" } : { turn, fail };
    return new ChatModelOutput([new AssistantMessage({ type: "tool-call", toolCallId: `${turn}`, toolName: name, input })]);
  }
}

module.exports = async function observe(options, input) {
  const llm = new ScriptedModel(input.script);
  const requirements = [requirement(options)];
  // A rival is forced on the first step, with priority 20.
  if (input.rival) requirements.push(requirement({ targetTool: input.rival, forceAtStep: 1, priority: 20 }));
  await new RequirementAgent({ llm, tools: Object.values(tools), requirements }).run({ prompt: "Go." });
  return { turns: llm.turns };
};
