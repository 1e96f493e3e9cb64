// The built-in probe: one call of one export.
"use strict";
const { revive } = require("./values.cjs");

const IMPORT_ONLY = ["ERR_REQUIRE_ESM", "ERR_REQUIRE_ASYNC_MODULE", "ERR_PACKAGE_PATH_NOT_EXPORTED"];

async function load(name, target) {
  try {
    return target.require(name);
  } catch (error) {
    if (!IMPORT_ONLY.includes(error?.code)) throw error;
    return target.import(name);
  }
}

// `default` is the module itself in CommonJS, and an ES module may keep its names on its default export.
function find(module, path) {
  const [first, ...rest] = path.split(".");
  let owner = first in Object(module) ? module : module?.default;
  let found = first === "default" && (typeof module === "function" || !owner) ? module : owner?.[first];
  for (const step of rest) [owner, found] = [found, found?.[step]];
  return [owner, found];
}

async function builtinProbe({ module, export: path, args = ["$input"] }, target) {
  const [owner, callee] = find(await load(module, target), path);
  if (typeof callee !== "function") throw new Error(`this version of ${module} has no function \`${path}\``);
  const isClass = /^class\b/.test(Function.prototype.toString.call(callee));
  const slots = args.includes("$options") ? args : [...args, "$options"];
  return (options, input) => {
    const filled = slots.flatMap((slot) => {
      if (slot === "$inputs" && !Array.isArray(input)) throw new TypeError("$inputs needs a list as the input");
      if (slot === "$inputs") return input;
      return [slot === "$options" ? options : slot === "$input" ? input : revive(slot)];
    });
    return isClass ? new callee(...filled) : callee.apply(owner, filled);
  };
}

module.exports = { builtinProbe };
