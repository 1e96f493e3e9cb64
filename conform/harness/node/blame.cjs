// Reports an exception, with the facts that tell whose making it is.
"use strict";
const { sep } = require("node:path");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");

const FRAME = /^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm;
const NOT_FOUND = /^Cannot find (?:module|package) '(.+?)'/;
const NOT_EXPORTED = /^Package subpath '\.(.*?)' is not defined by "exports" in .*node_modules\/(.+?)\/package\.json/;
const CONSTRUCTORS = /^.*(\n\s+at new \w*(Error|Exception) .*)*/;
const uncut = new WeakMap();
let firstCall = true;
let cutsStacks = false;

// A library may cut every frame from its errors' stacks, so a whole one is kept aside. That is slow:
// it is done for a first call, which is how conform confirms an exception, and once it has been needed.
function keepStacks() {
  const capture = Error.captureStackTrace;
  Error.stackTraceLimit = 100;
  Error.captureStackTrace = function captureStackTrace(error, above) {
    capture(error, above ?? captureStackTrace);
    if (above && (firstCall || cutsStacks)) capture(uncut.set(error, {}).get(error), captureStackTrace);
  };
  return () => (firstCall = false);
}

function parseFrames(stack) {
  return [...stack.matchAll(FRAME)].map(([, file, line]) => ({
    file: file.startsWith("file:") ? fileURLToPath(file) : file,
    line,
  }));
}

function frames(error) {
  // A message may quote another stack.
  const found = parseFrames(String(error?.stack ?? "").replace(error?.message || "", ""));
  cutsStacks ||= found.length === 0;
  return found.length ? found : parseFrames(String(uncut.get(error)?.stack).replace(CONSTRUCTORS, ""));
}

// The error and those that it wraps, outermost first.
function causes(error) {
  const found = [error];
  for (const each of found) {
    if (found.length < 20) found.push(...[each?.cause, each?.errors].flat().filter((inner) => inner instanceof Error));
  }
  return found.filter(Boolean);
}

function missingModule(error, inEnvironment) {
  const message = String(error.message);
  const subpath = NOT_EXPORTED.exec(message);
  const missing = subpath ? subpath[2] + subpath[1] : NOT_FOUND.exec(message)?.[1];
  if (!missing) return undefined;
  const importer = error.requireStack?.[0] ?? / imported from (.*)$/m.exec(message)?.[1];
  const byLibrary = importer && inEnvironment(importer);
  return {
    missing: missing.replace(/^\/.*\/node_modules\//, ""),
    importer: byLibrary ? importer : undefined,
  };
}

function blame(error, { root, code }) {
  const inEnvironment = (file) => file.startsWith(`${root}${sep}node_modules${sep}`);
  const inTarget = ({ file }) => code.some((folder) => file.startsWith(folder + sep));
  const isError = typeof error?.message === "string";
  const throws = {
    name: isError && error.name ? String(error.name) : typeof error,
    message: isError ? error.message : typeof error === "string" ? error : inspect(error),
  };
  const reply = { throws, origin: "probe" };
  const stack = frames(error);
  if (stack.length === 0) reply.origin = "unclear";
  else if (stack.some(inTarget)) reply.origin = inEnvironment(stack[0].file) ? "library" : "unclear";
  const inProbe = ({ file }) => !inEnvironment(file) && !file.startsWith(__dirname);
  const own = stack.find(inProbe);
  if (own && reply.origin !== "library") reply.at = `${own.file}:${own.line}`;
  for (const cause of causes(error)) {
    const [source] = frames(cause);
    if (cause !== error) reply.because = `${cause.name}: ${cause.message}`;
    // The library has only wrapped what the probe's callback threw.
    if (source && inProbe(source) && reply.origin === "library") {
      Object.assign(reply, { origin: "unclear", at: `${source.file}:${source.line}` });
    }
    Object.assign(reply, missingModule(cause, inEnvironment));
    if (cause.code === "ERR_ACCESS_DENIED") reply.fault = `denied: ${cause.permission ?? cause.message}`;
    if (/^Array buffer allocation failed/.test(cause.message)) reply.fault = "ran out of memory";
  }
  return reply;
}

module.exports = { blame, keepStacks };
