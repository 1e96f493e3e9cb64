// The rule that a requirement gives after a hand-built list of steps.
const { parseStep, requirement, tools } = require("./tools.cjs");

const failure = new Error("failed");

module.exports = async function observe(options, input) {
  const subject = requirement(options);
  await subject.init(Object.values(tools));
  const steps = input.steps.map(parseStep).map(({ name, fail }) => ({ tool: tools[name], error: fail ? failure : null }));
  const [{ target, allowed, forced, preventStop }] = await subject.run({ steps });
  return { target, allowed, forced, preventStop, ...(input.name && { named: subject.name === input.name }) };
};
