// Follows exceptions with the debugger, which alone sees where a string was thrown, or one that was caught.
"use strict";
const { frame, telling } = require("./stacks.cjs");

// Every exception of the call. One that is `followed` has `next`: the frames where the program went on.
const traced = [];
let tracing = false;

// False if it is at work already.
function traceThrows(followed = () => false) {
  if (tracing) return false;
  const session = new (require("node:inspector").Session)();
  const urls = new Map();
  let following;
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params: { data, callFrames } }) => {
    const all = callFrames.map(({ location: { scriptId, lineNumber, columnNumber } }) => ({
      ...frame(urls.get(scriptId) ?? "", lineNumber + 1),
      column: columnNumber,
    }));
    const stack = all.filter(telling);
    if (following) following.next = telling(all[0] ?? { file: "" }) ? stack : [];
    following = undefined;
    if (!data) return;
    traced.push({ ...data, stack });
    if (!followed(stack)) return;
    following = traced.at(-1);
    session.post("Debugger.stepInto");
  });
  session.post("Debugger.enable");
  session.post("Debugger.setPauseOnExceptions", { state: "all" });
  return (tracing = true);
}

module.exports = { traced, traceThrows };
