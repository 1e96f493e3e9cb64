// Beside Node's permission model: notes each denial, since a library may swallow it. It stops accidents, not malice.
"use strict";

function confine(denied, network) {
  // Node gives `permission` to the error of every denial, whether thrown, passed to a callback or rejected.
  Object.defineProperty(Error.prototype, "permission", {
    configurable: true,
    set(value) {
      if (this.code === "ERR_ACCESS_DENIED") denied.push(value);
      Object.defineProperty(this, "permission", { value, configurable: true, enumerable: true, writable: true });
    },
  });

  function deny(permission) {
    throw Object.assign(new Error(`${permission} is denied`), { code: "ERR_ACCESS_DENIED", permission });
  }

  // The permission model covers no signals, ports or local sockets, through which daemons take orders.
  process.kill = () => deny("Signal");
  const { Server, Socket } = require("node:net");
  if (network === "offline") Server.prototype.listen = () => deny("Listen");
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (...args) {
    const [first] = Array.isArray(args[0]) ? args[0] : args;
    if (first?.path || (typeof first === "string" && Number.isNaN(Number(first)))) deny("LocalSocket");
    return connect.apply(this, args);
  };
}

module.exports = { confine };
