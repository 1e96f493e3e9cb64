// Preloaded before a draft's script: guards it as a worker is guarded, and notes the values that it prints.
"use strict";
const { writeFileSync } = require("node:fs");
const { format } = require("node:util");
const { guardNetwork } = require("../../harness/node/network.cjs");
const { encode } = require("../../harness/node/values.cjs");

const { network, labels, notes } = JSON.parse(process.env.CONFORM_LAUNCH);
const { log } = console;
const seen = [];

guardNetwork(network, new Set());

console.log = (...args) => {
  log(...args);
  const [text, value, message] = args;
  const label = labels[seen.length];
  if (text === `${label}: threw %s: %s`) {
    seen.push(`{"throws":${encode({ name: format("%s", value), message: format("%s", message) })}}`);
  } else if (text === `${label}: %j` || text === `${label}: %O`) {
    seen.push(`{"value":${encode(value)}}`);
  }
  if (seen.length === labels.length) {
    writeFileSync(notes, `[${seen.join()}]`);
    process.exit(0); // a timer that the package has left would keep it waiting
  }
};
