// Makes connections fail as on a machine that is offline. It stops accidents, not malice.
"use strict";

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1|::ffff:127(\.\d+){3})$/i;

function guardNetwork(network, blocked) {
  if (network === "allowed") return;
  const dgram = require("node:dgram");
  const dns = require("node:dns");
  const net = require("node:net");
  const permitted = (host) => network === "loopback" && LOOPBACK.test(host);

  function refuse(code, syscall, address) {
    blocked.add(address.toWellFormed());
    return Object.assign(new Error(`${syscall} ${code} ${address}`), { code, syscall });
  }

  function wrap(owner, name, replacement) {
    const original = owner[name];
    owner[name] = Object.defineProperties(function (...args) {
      return replacement.call(this, args, () => original.apply(this, args));
    }, Object.getOwnPropertyDescriptors(original));
  }

  wrap(net.Socket.prototype, "connect", function (args, proceed) {
    const [first, second] = Array.isArray(args[0]) ? args[0] : args;
    const given = typeof first === "object" ? first : { port: first, host: typeof second === "string" && second };
    const host = given.host || "localhost";
    if (given.path || Number.isNaN(Number(given.port)) || permitted(host)) return proceed();
    const error = refuse("ENETUNREACH", "connect", `${host}:${given.port}`);
    this.connecting = true;
    setImmediate(() => this.destroy(error));
    return this;
  });

  for (const name of ["connect", "send"]) {
    wrap(dgram.Socket.prototype, name, function (args, proceed) {
      const host = args.slice(1).findLast((arg) => typeof arg === "string") ?? "localhost";
      if (permitted(host)) return proceed();
      const error = refuse("ENETUNREACH", name, host);
      const callback = typeof args.at(-1) === "function" ? args.at(-1) : () => this.emit("error", error);
      process.nextTick(callback, error);
    });
  }

  for (const api of [dns, dns.promises]) {
    for (const owner of [api, api.Resolver.prototype]) {
      for (const name of Object.getOwnPropertyNames(owner).filter((key) => /^(lookup|resolve|reverse)/.test(key))) {
        wrap(owner, name, (args, proceed) => {
          const host = String(args[0]);
          // Listening looks these up, and no query leaves the machine for them.
          if (name === "lookup" && (net.isIP(host) || LOOPBACK.test(host))) return proceed();
          const error = refuse("EAI_AGAIN", "getaddrinfo", host);
          return api === dns ? process.nextTick(args.at(-1), error) : Promise.reject(error);
        });
      }
    }
  }
}

module.exports = { guardNetwork };
