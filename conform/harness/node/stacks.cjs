// Where an exception was thrown, also when its own stack does not say.
"use strict";
const { fileURLToPath } = require("node:url");

const FRAME = /^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm;
const CONSTRUCTORS = /^.*(\n\s+at new \w*(Error|Exception) .*)*/;
const uncut = new WeakMap();
// Every exception of the call, caught or not, if the worker traces them.
const traced = [];

const frame = (file, line) => ({ file: file.startsWith("file:") ? fileURLToPath(file) : file, line });
const telling = ({ file }) => file.startsWith("/") && file !== require.main.filename;
const parse = (stack) => [...stack.matchAll(FRAME)].map(([, file, line]) => frame(file, line)).filter(telling);

const { captureStackTrace: capture, stackTraceLimit } = Error;
let keeping = false;

function captureStackTrace(error, above) {
  capture(error, above ?? captureStackTrace);
  if (above) capture(uncut.set(error, {}).get(error), captureStackTrace);
}

// Stacks are made long, and a whole one is kept aside in case the library cuts its frames.
function keepStacks(keep) {
  if (keep === keeping) return;
  keeping = keep;
  const settings = keep ? { captureStackTrace, stackTraceLimit: 100 } : { captureStackTrace: capture, stackTraceLimit };
  for (const [name, value] of Object.entries(settings)) Reflect.set(Error, name, value);
}

// Only the debugger sees where a string was thrown, or an exception that the library caught.
function traceThrows() {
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
}

// Innermost first, without Node's own and the worker's loop.
function frames(error) {
  // A message may quote another stack.
  const own = parse(String(error?.stack ?? "").replace(error?.message || "", ""));
  if (own.length) return own;
  const kept = parse(String(uncut.get(error)?.stack).replace(CONSTRUCTORS, ""));
  const matches = ({ value, className }) =>
    Object(error) === error ? className === (error.constructor?.name ?? "Object") : Object.is(value, error);
  return kept.length ? kept : (traced.findLast(matches)?.stack ?? []);
}

module.exports = { frames, keepStacks, traced, traceThrows };
