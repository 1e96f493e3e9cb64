// Reports an exception, with the facts that tell whose making it is.
"use strict";
const { readFileSync } = require("node:fs");
const { inspect } = require("node:util");
const { frames } = require("./stacks.cjs");
const { traced, traceThrows } = require("./trace.cjs");

const NOT_FOUND = /^Cannot find (?:module|package) '(.+?)'/;
const NOT_EXPORTED = /^Package subpath '\.(.*?)' is not defined by "exports" in .*node_modules\/(.+?)\/package\.json/;
const PACKAGE = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;
// What the engine throws at a slip, where a callback that means to fail throws an Error.
const SLIPS = ["TypeError", "ReferenceError"];

// The error and those that it wraps, under whatever key, outermost first.
function causes(error) {
  const found = new Set([error]);
  for (const each of found) {
    if (Object(each) !== each || found.size > 20) continue;
    const held = Object.values(Object.getOwnPropertyDescriptors(each)).flatMap(({ value }) => value);
    for (const inner of held) if (inner instanceof Error) found.add(inner);
  }
  return [...found];
}

class Code {
  constructor({ root, code, probe }) {
    this.installed = ({ file }) => file.startsWith(`${root}/node_modules/`);
    this.target = ({ file }) => code.some((folder) => file.startsWith(`${folder}/`));
    this.probe = (frame) => !this.installed(frame) && !frame.file.startsWith(__dirname);
    this.builtin = typeof probe !== "string";
  }

  // A package may pass on a dependency's function, and then none of its own code is on the stack.
  reachedLibrary(stack) {
    if (stack.some(this.target)) return true;
    const entered = stack.findLast(this.installed);
    if (!entered) return false;
    const imported = new RegExp(`["']${PACKAGE.exec(entered.file)[1]}["'/]`);
    return !stack.filter(this.probe).some(({ file }) => imported.test(source(file)));
  }

  // Whether the probe threw, or a package that the probe itself called, even from within a callback.
  isProbes(stack) {
    const own = stack.findIndex(this.probe);
    return own === 0 || (own > 0 && !this.reachedLibrary(stack.slice(0, own + 1)));
  }

  origin(name, stack) {
    const [top] = stack;
    if (!top) return this.builtin ? "library" : "untraced";
    if (!this.reachedLibrary(stack)) return "probe";
    if (this.installed(top) && !this.isProbes(stack)) return "library";
    return SLIPS.includes(name) ? "probe" : "unclear";
  }
}

function source(file) {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

function missingModule(error, code) {
  const message = String(error?.message);
  const subpath = NOT_EXPORTED.exec(message);
  const missing = subpath ? subpath[2] + subpath[1] : NOT_FOUND.exec(message)?.[1];
  if (!missing) return undefined;
  const file = error.requireStack?.[0] ?? / imported from (.*)$/m.exec(message)?.[1];
  return {
    missing: missing.replace(/^\/.*\/node_modules\//, ""),
    importer: file && code.installed({ file }) ? file : undefined,
  };
}

function blame(error, setup) {
  const code = new Code(setup);
  const isError = typeof error?.message === "string";
  const throws = {
    name: isError && error.name ? String(error.name) : typeof error,
    message: isError ? error.message : typeof error === "string" ? error : inspect(error),
  };
  const stack = frames(error, traced);
  const reply = { throws, origin: code.origin(throws.name, stack) };
  let own = stack.find(code.probe);
  const [, ...wrapped] = causes(error);
  // The library may only have wrapped what the probe's callback threw, with or without keeping it.
  const isRetold = (each) => headline(each) && throws.message.includes(headline(each).replace(/^\w*Error: /, ""));
  const inner = wrapped.map((cause) => [SLIPS.includes(cause.name), frames(cause, traced)]);
  for (const each of setup.trace ? escaped(code) : []) {
    if (isError ? each.description === error.stack : each.stack === stack) continue;
    if (!isMeant(each, code)) inner.push([SLIPS.includes(each.className), each.stack]);
    else if (isRetold(each)) inner.push([false, each.stack]);
  }
  for (const [isSlip, its] of inner) {
    if (!code.isProbes(its) || reply.origin === "probe") continue;
    [reply.origin, own] = [isSlip ? "probe" : "unclear", its.find(code.probe)];
  }
  if (own && reply.origin !== "library") reply.at = `${own.file}:${own.line}`;
  for (const cause of [error, ...wrapped]) {
    if (cause !== error) reply.because = `${cause.name}: ${cause.message}`;
    Object.assign(reply, missingModule(cause, code));
    if (cause?.code === "ERR_ACCESS_DENIED") reply.fault = `denied: ${cause.permission ?? cause.message}`;
    if (/^Array buffer allocation failed/.test(cause?.message)) reply.fault = "ran out of memory";
  }
  return reply;
}

const headline = ({ description, value }) => String(description ?? value).split("\n")[0];

// The probe's traced exceptions, but for those that it caught before any of the library's code was left.
function escaped(code) {
  const depth = (stack) => stack.filter(code.target).length;
  const isCaught = ({ stack, next = [] }) =>
    next[0] && code.probe(next[0]) && depth(next) >= depth(stack) && /\bcatch\b/.test(source(next[0].file));
  return traced.filter((each) => code.isProbes(each.stack) && !isCaught(each));
}

// A callback that means to fail says `throw` or `reject`.
function isMeant({ stack: [top] }, code) {
  const line = code.probe(top) ? source(top.file).split("\n")[top.line - 1] : "";
  return /^(throw|rej)/.test(line?.slice(top.column));
}

function traceCallbacks(setup) {
  const code = new Code(setup);
  traceThrows((stack) => code.isProbes(stack));
}

// A slip in a probe's callback, which the library caught before it returned.
function swallowed(setup) {
  const code = new Code(setup);
  const slip = escaped(code).find((each) => !isMeant(each, code));
  const own = slip?.stack.find(code.probe);
  return slip && `${headline(slip)} (at ${own.file}:${own.line})`;
}

// Whether a longer or uncut stack could add nothing.
function isPlain(error, setup) {
  return frames(error).some(new Code(setup).target) && causes(error).every((cause) => frames(cause).length);
}

module.exports = { blame, isPlain, swallowed, traceCallbacks };
