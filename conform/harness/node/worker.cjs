// The Node worker: loads one probe against one target and observes. It judges nothing.
// docs/architecture.md describes the protocol.
"use strict";
const { readSync, writeSync } = require("node:fs");
const { blame, isPlain, swallowed, traceCallbacks } = require("./blame.cjs");
const { guardNetwork } = require("./network.cjs");
const { loadProbe } = require("./load.cjs");
const { keepStacks } = require("./stacks.cjs");
const { traced, traceThrows } = require("./trace.cjs");
const { encode, revive, TAG, TooLarge } = require("./values.cjs");

// Kept now, because a probe may replace the globals.
const { parse, stringify } = JSON;
const { setImmediate } = globalThis;
const [requests, replies] = process.argv.splice(2).map(Number);
const chunk = Buffer.allocUnsafe(1 << 16);
const blocked = new Set();
const denied = [];
const held = [];

// conform sends one line and then waits, so a line always ends where a read does.
function receive() {
  const parts = [];
  for (;;) {
    const size = readSync(requests, chunk, 0, chunk.length, null);
    if (size === 0) process.exit(0);
    parts.push(Buffer.from(chunk.subarray(0, size)));
    if (chunk[size - 1] === 10) return Buffer.concat(parts).toString();
  }
}

function hold(members) {
  if (blocked.size) members += `,"blocked":${stringify([...blocked])}`;
  if (denied.length) members = `"fault":${stringify(`denied: ${denied.splice(0)[0]}`)}`;
  blocked.clear();
  held.push(`{${members}}\n`);
}

function flush() {
  const lines = Buffer.from(held.splice(0).join(""));
  for (let sent = 0; sent < lines.length; ) sent += writeSync(replies, lines, sent);
}

function send(members) {
  hold(members);
  flush();
}

function factsOf(error, setup) {
  return error instanceof TooLarge ? { fault: error.message } : blame(error, setup);
}

function describe(facts) {
  return stringify(facts, (_, part) => (typeof part === "string" ? part.toWellFormed() : part)).slice(1, -1);
}

async function serve() {
  const setup = parse(receive());
  keepStacks(true);
  // Otherwise output queues in memory, to be counted against a later call or lost in a crash.
  for (const stream of [process.stdout, process.stderr]) stream._handle.setBlocking(true);
  guardNetwork(setup.network, blocked);
  if (setup.confined) require("./confine.cjs").confine(denied, setup.network);
  let observe;
  try {
    observe = await loadProbe(setup);
  } catch (error) {
    return send(describe(factsOf(error, setup)));
  }
  denied.length = 0;
  if (setup.trace) traceCallbacks(setup);
  send('"value":"ready"');
  for (;;) await observeBatch(receive(), observe, setup);
}

async function observeBatch(line, observe, setup) {
  const tagged = line.includes(TAG);
  const make = (call) => observe(...(tagged ? revive(call) : call));
  const calls = parse(line);
  const together = calls.length > setup.small_batch ? setup.small_batch : 1;
  // Whole stacks are slow, so a large batch does without them until an exception needs one.
  let whole = together === 1;
  keepStacks(whole);
  for (const call of calls) {
    let reply;
    traced.length = 0;
    try {
      reply = `"value":${encode(await make(call))}`;
      const slip = setup.trace && swallowed(setup);
      if (slip) reply += `,${describe({ swallowed: slip })}`;
    } catch (error) {
      let facts = factsOf(error, setup);
      // Parsed anew, as the probe may have changed its arguments.
      const again = () => make(parse(line)[calls.indexOf(call)]);
      if (!whole && !isPlain(error, setup)) {
        keepStacks((whole = true));
        facts = await retold(facts, again, setup);
      }
      if (facts.origin === "untraced" && setup.can_trace && traceThrows()) facts = await retold(facts, again, setup);
      reply = describe(facts);
    }
    hold(reply);
    if (held.length < together && call !== calls.at(-1)) continue;
    flush();
    // Packages free memory, and finish what they started, only when the event loop turns.
    await new Promise(setImmediate);
  }
}

// Making the call again only tells whose the exception was. It never replaces what was observed.
async function retold(facts, again, setup) {
  try {
    await again();
  } catch (error) {
    const more = factsOf(error, setup);
    if (stringify(more.throws) === stringify(facts.throws)) return more;
  }
  return facts;
}

process.once("beforeExit", () => send('"fault":"the probe\'s promise can never settle"'));
serve();
