// JavaScript values to JSON text and back. What JSON lacks gets a tagged form; docs/probes.md lists them.
"use strict";
const { inspect, types } = require("node:util");

const TAG = "$conform";
const MAX_DEPTH = 100;
const MAX_SIZE = 8 << 20;
const { stringify } = JSON;

const causeKey = (error) => ("cause" in error ? ["cause"] : []);

class TooLarge extends Error {}

function encode(root) {
  const ancestors = [];
  let size = 0;

  function spend(amount) {
    if ((size += amount) > MAX_SIZE) throw new TooLarge(`the observation is larger than ${MAX_SIZE >> 20} MiB`);
  }

  const tagged = (tag, members = "") => `{"${TAG}":${stringify(tag)}${members && ","}${members}}`;
  const holding = (tag, inner) => tagged(tag, `"value":${value(inner)}`);
  const members = (object, keys) => keys.map((key) => `${value(key)}:${value(object[key])}`).join();

  function list(items) {
    const parts = [];
    for (const item of items) parts.push(value(item));
    return `[${parts.join()}]`;
  }

  function value(item) {
    spend(2);
    switch (typeof item) {
      case "string":
        spend(item.length);
        return item.isWellFormed() ? stringify(item) : holding("string", stringify(item));
      case "number":
        return Number.isFinite(item) ? stringify(item) : holding("number", String(item));
      case "boolean":
        return String(item);
      case "undefined":
        return tagged("undefined");
      case "bigint":
      case "symbol":
        return holding(typeof item, String(item));
      case "function":
        return holding("function", Function.prototype.toString.call(item));
    }
    if (item === null) return "null";
    const ancestor = ancestors.indexOf(item);
    if (ancestor >= 0) return holding("cycle", ancestors.length - ancestor);
    if (ancestors.push(item) > MAX_DEPTH) throw new TooLarge(`the observation is nested deeper than ${MAX_DEPTH}`);
    const text = object(item);
    ancestors.pop();
    return text;
  }

  function object(item) {
    if (Array.isArray(item)) return list(item);
    const prototype = Object.getPrototypeOf(item);
    const keys = ArrayBuffer.isView(item) ? [] : Object.keys(item);
    const awkward = keys.some((key) => key === TAG || !key.isWellFormed());
    const name = item.constructor?.name;
    if (prototype === null || prototype === Object.prototype || (name === "Object" && !item[Symbol.toStringTag])) {
      return awkward ? holding("object", Object.entries(item)) : `{${members(item, keys)}}`;
    }
    if (types.isDate(item)) return holding("date", item.toJSON());
    if (types.isRegExp(item)) return holding("regexp", String(item));
    if (item instanceof Map) return holding("map", [...item]);
    if (item instanceof Set) return holding("set", [...item]);
    if (types.isUint8Array(item) || types.isAnyArrayBuffer(item)) {
      spend(item.byteLength);
      return holding("bytes", Buffer.from(item).toString("hex"));
    }
    const tag = `instance ${name || item[Symbol.toStringTag]}`;
    if (item instanceof Error) return tagged(tag, members(item, [...new Set(["name", "message", ...keys, ...causeKey(item)])]));
    if (typeof item.toJSON === "function") return holding(tag, item.toJSON());
    if (item[Symbol.iterator] && keys.length === 0) return tagged(tag, `"value":${list(item)}`);
    if (awkward) return holding(tag, Object.entries(item));
    return keys.length ? tagged(tag, members(item, keys)) : holding(tag, inspect(item));
  }

  return value(root);
}

const REVIVERS = {
  bigint: BigInt,
  bytes: (hex) => Buffer.from(hex, "hex"),
  date: (text) => new Date(text),
  map: (entries) => new Map(entries),
  number: Number,
  object: Object.fromEntries,
  regexp: (text) => new RegExp(text.slice(1, text.lastIndexOf("/")), text.slice(text.lastIndexOf("/") + 1)),
  set: (items) => new Set(items),
  string: JSON.parse,
  undefined: () => undefined,
};

// The constructors above would make something else of any other value, without a word.
const FITTING = {
  bytes: (hex) => typeof hex === "string" && /^([\da-f]{2})*$/i.test(hex),
  date: (text) => typeof text === "string" && !Number.isNaN(Date.parse(text)),
  map: Array.isArray,
  number: (text) => text === "NaN" || (/\S/.test(text ?? "") && !Number.isNaN(Number(text))),
  regexp: (text) => /^\/.*\/\w*$/s.test(text),
  set: Array.isArray,
};

// The value that a claim file means by tagged forms.
function revive(item) {
  if (typeof item !== "object" || item === null) return item;
  if (Array.isArray(item)) return item.map(revive);
  if (!(TAG in item)) return Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, revive(inner)]));
  if (!Object.hasOwn(REVIVERS, item[TAG])) throw new Error(`a claim file cannot pass a "${item[TAG]}" to Node`);
  if (FITTING[item[TAG]]?.(item.value) === false) throw new Error(`${stringify(item)} is no "${item[TAG]}" value`);
  return REVIVERS[item[TAG]](revive(item.value));
}

module.exports = { encode, revive, TAG, TooLarge };
