// Where an exception was thrown, also when its own stack does not say.
"use strict";
const { fileURLToPath } = require("node:url");

const FRAME = /^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm;
const CONSTRUCTORS = /^.*(\n\s+at new \w*(Error|Exception) .*)*/;
const uncut = new WeakMap();
// Every exception of the call, caught or not, if the worker traces them.
const traced = [];
let tracing = false;

const frame = (file, line) => ({ file: file.startsWith("file:") ? fileURLToPath(file) : file, line });
const telling = ({ file }) => file.startsWith("/") && file !== require.main.filename;
const parse = (stack) => [...stack.matchAll(FRAME)].map(([, file, line]) => frame(file, line)).filter(telling);

const { captureStackTrace: capture, stackTraceLimit } = Error;

function captureStackTrace(error, above) {
  capture(error, above ?? captureStackTrace);
  if (!above) return;
  // An error's class cuts only its own constructors. Any other function hides the library's frames.
  const hiding = !Object.prototype.isPrototypeOf.call(Object(above.prototype), error);
  capture(uncut.set(error, { hiding }).get(error), captureStackTrace);
}

// Stacks are made long, and a whole one is kept aside in case the library cuts its frames.
function keepStacks(keep) {
  const settings = keep ? { captureStackTrace, stackTraceLimit: 100 } : { captureStackTrace: capture, stackTraceLimit };
  for (const [name, value] of Object.entries(settings)) Reflect.set(Error, name, value);
}

// Only the debugger sees where a string was thrown, or an exception that the library caught.
// False if it is at work already.
function traceThrows() {
  if (tracing) return false;
  const session = new (require("node:inspector").Session)();
  const urls = new Map();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params: { data, callFrames } }) => {
    const stack = callFrames
      .map(({ location }) => frame(urls.get(location.scriptId) ?? "", location.lineNumber + 1))
      .filter(telling);
    if (data) traced.push({ ...data, stack });
  });
  session.post("Debugger.enable");
  session.post("Debugger.setPauseOnExceptions", { state: "all" });
  return (tracing = true);
}

// Innermost first, without Node's own and the worker's loop.
function frames(error) {
  // A message may quote another stack.
  const own = parse(String(error?.stack ?? "").replace(error?.message || "", ""));
  if (own.length && !uncut.get(error)?.hiding) return own;
  const kept = parse(String(uncut.get(error)?.stack).replace(CONSTRUCTORS, ""));
  const matches = ({ value, className }) =>
    Object(error) === error ? className === (error.constructor?.name ?? "Object") : Object.is(value, error);
  return [kept, own, traced.findLast(matches)?.stack].find((stack) => stack?.length) ?? [];
}

module.exports = { frames, keepStacks, traced, traceThrows };
