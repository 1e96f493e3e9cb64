// Loads a probe so that its bare imports get the target's copy, whatever lies around the probe.
"use strict";
const Module = require("node:module");
const { join, sep } = require("node:path");
const { pathToFileURL } = require("node:url");

function redirectImports(root, shadowed) {
  const data = `${pathToFileURL(root)}/`;
  const redirect = (specifier, context, next) =>
    !isBare(specifier) || context.parentURL?.startsWith(`${data}node_modules/`)
      ? next(specifier, context)
      : specifier === shadowed?.name
        ? { url: shadowed.url, shortCircuit: true }
        : next(specifier, { ...context, parentURL: data });
  if (Module.registerHooks) return void Module.registerHooks({ resolve: redirect });
  // Before Node 22.15, hooks run on a thread of their own and arrive there as source.
  const constants = `const { data, shadowed } = ${JSON.stringify({ data, shadowed })}`;
  const source = `${constants}; ${isBare}; export const resolve = ${redirect};`;
  Module.register(`data:text/javascript,${encodeURIComponent(source)}`);
}

function isBare(specifier) {
  return !/^([./#]|[a-z]+:)/.test(specifier);
}

async function loadProbe({ name, root, probe }) {
  const inTarget = new Module(join(root, "probe.cjs"));
  inTarget.filename = inTarget.id;
  inTarget.paths = [join(root, "node_modules")];
  const outside = (file) => file && !file.startsWith(root + sep);

  const resolve = Module._resolveFilename;
  // A target that is named like one of Node's own modules would never be loaded by its name.
  const main = Module.isBuiltin(name) && resolve.call(Module, join(root, "node_modules", name), inTarget);
  const shadowed = main ? { name, url: pathToFileURL(main).href } : null;
  Module._resolveFilename = function (request, parent, ...rest) {
    if (main && request === name && (parent === inTarget || outside(parent?.filename))) return main;
    return resolve.call(this, request, isBare(request) && outside(parent?.filename) ? inTarget : parent, ...rest);
  };

  if (typeof probe !== "string") {
    inTarget._compile("module.exports = { require, import: (name) => import(name) };", inTarget.filename);
    const load = (module) => inTarget.exports.import(module === shadowed?.name ? shadowed.url : module);
    return require("./builtin.cjs").builtinProbe(probe, { ...inTarget.exports, import: load });
  }

  // Import hooks slow every start, so a CommonJS probe gets them only if it may import.
  let redirected = false;
  const redirectOnce = () => redirected || ((redirected = true), redirectImports(root, shadowed));
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, file, ...rest) {
    if (outside(file) && /\bimport\s*\(/.test(source)) redirectOnce();
    if (outside(file) && /^\s*import\s[^(]|^\s*export\s.*\sfrom\s/m.test(source)) {
      // Hooks on their own thread miss what a required ES module imports, and it would get another copy.
      if (!Module.registerHooks) throw new Error(`${file} is an ES module: use import, not require`);
      redirectOnce();
    }
    return compile.call(this, source, file, ...rest);
  };
  const loaded = probe.endsWith(".cjs") ? require(probe) : (redirectOnce(), await import(pathToFileURL(probe)));
  const observe = [loaded, loaded?.default, loaded?.observe, loaded?.default?.observe].find(
    (candidate) => typeof candidate === "function",
  );
  if (!observe) throw new Error("the probe exports no function; export `observe(options, input)` as its default");
  return observe;
}

module.exports = { loadProbe };
