// What both probes need: three tools, and a claim file's options turned into the library's.
const { ConditionalRequirement } = require("beeai-framework/agents/requirement/requirements/conditional");
const { Emitter } = require("beeai-framework/emitter/emitter");
const { StringToolOutput, Tool, ToolError } = require("beeai-framework/tools/base");
const { z } = require("zod");

// Each tool has a class of its own, since a requirement may name a tool by class.
function makeTool(name) {
  class ScriptedTool extends Tool {
    name = name;
    description = `The ${name} tool.`;
    emitter = Emitter.root.child({ namespace: ["tool", name], creator: this });
    inputSchema() {
      return z.object({ turn: z.number(), fail: z.boolean() });
    }
    async _run({ fail }) {
      if (fail) throw new ToolError(`${name} failed`);
      return new StringToolOutput("done");
    }
  }
  Object.defineProperty(ScriptedTool, "name", { value: name }).register();
  return new ScriptedTool();
}

const tools = { alpha: makeTool("alpha"), beta: makeTool("beta"), gamma: makeTool("gamma") };

const ran = (state, name) => state.steps.some((step) => step.tool?.name === name);
const CHECKS = {
  "alpha has run": (state) => ran(state, "alpha"),
  "alpha has not run": (state) => !ran(state, "alpha"),
  "under 3 steps": (state) => state.steps.length < 3,
};

// "gamma" is the name, "gamma instance" the tool and "gamma class" its class.
function target(text) {
  const [name, form] = text.split(" ");
  return { instance: tools[name], class: tools[name].constructor }[form] ?? name;
}

function requirement({ targetTool = "beta", ...options }) {
  if (options.customChecks) options.customChecks = options.customChecks.map((name) => CHECKS[name]);
  return new ConditionalRequirement(target(targetTool), options);
}

// "beta!" is a call of beta that fails.
const parseStep = (text) => ({ name: text.replace("!", ""), fail: text.endsWith("!") });

module.exports = { parseStep, requirement, tools };
