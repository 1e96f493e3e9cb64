// Reports an exception, with the facts that tell whose making it is.
"use strict";
const { sep } = require("node:path");
const { fileURLToPath } = require("node:url");
const { inspect } = require("node:util");

const FRAME = /^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm;
const NOT_FOUND = /^Cannot find (?:module|package) '(.+?)'/;
const NOT_EXPORTED = /^Package subpath '\.(.*?)' is not defined by "exports" in .*node_modules\/(.+?)\/package\.json/;

function frames(error) {
  // A message may quote another stack.
  const stack = String(error?.stack ?? "").replace(error?.message || "", "");
  return [...stack.matchAll(FRAME)].map(([, file, line]) => ({
    file: file.startsWith("file:") ? fileURLToPath(file) : file,
    line,
  }));
}

function* causes(error) {
  for (let depth = 0; error && depth < 10; error = error.cause, depth++) yield error;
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
  const own = stack.find(({ file }) => !inEnvironment(file) && !file.startsWith(__dirname));
  if (own && reply.origin !== "library") reply.at = `${own.file}:${own.line}`;
  for (const cause of causes(error)) {
    Object.assign(reply, missingModule(cause, inEnvironment));
    if (cause.code === "ERR_ACCESS_DENIED") reply.fault = `denied: ${cause.permission ?? cause.message}`;
    if (/^Array buffer allocation failed/.test(cause.message)) reply.fault = "ran out of memory";
  }
  return reply;
}

module.exports = { blame };
