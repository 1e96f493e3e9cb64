// Where an exception was thrown, also when its own stack does not say.
"use strict";
const { fileURLToPath } = require("node:url");

const FRAME = /^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm;
const CONSTRUCTORS = /^.*(\n\s+at new \w*(Error|Exception) .*)*/;
const uncut = new WeakMap();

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

// Innermost first, without Node's own and the worker's loop.
function frames(error, traced = []) {
  // A message may quote another stack.
  const own = parse(String(error?.stack ?? "").replace(error?.message || "", ""));
  if (own.length && !uncut.get(error)?.hiding) return own;
  const kept = parse(String(uncut.get(error)?.stack).replace(CONSTRUCTORS, ""));
  const matches = ({ value, className }) =>
    Object(error) === error ? className === (error.constructor?.name ?? "Object") : Object.is(value, error);
  return [kept, own, traced.findLast(matches)?.stack].find((stack) => stack?.length) ?? [];
}

module.exports = { frame, frames, keepStacks, telling };
