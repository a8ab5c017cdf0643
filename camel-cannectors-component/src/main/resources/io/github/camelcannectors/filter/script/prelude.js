// Prepares a fresh global scope, and returns the functions through which Java makes and reads its values.
(function (log) {
  "use strict";
  const { defineProperty, getPrototypeOf, keys } = Object;
  const { from, isArray } = Array;
  const { stringify } = JSON;
  const plain = Object.prototype;

  const two = (number) => String(number).padStart(2, "0");
  const day = (d) => `${two(d.getMonth() + 1)}/${two(d.getDate())}/${String(d.getFullYear()).padStart(4, "0")}`;
  const time = (d) => `${two(d.getHours())}:${two(d.getMinutes())}:${two(d.getSeconds())}`;
  const printing = (format) =>
    function () {
      return isNaN(this.getTime()) ? "Invalid Date" : format(this);
    };
  Date.prototype.toLocaleDateString = printing(day);
  Date.prototype.toLocaleTimeString = printing(time);
  Date.prototype.toLocaleString = printing((d) => `${day(d)}, ${time(d)}`);

  const at = (level) => (...values) => void log(level, ...values);
  const console = { log: at("INFO"), info: at("INFO"), debug: at("DEBUG"), warn: at("WARN"), error: at("ERROR") };
  defineProperty(globalThis, "console", { value: console, writable: true, configurable: true });

  const classes = { DATE: Date, SET: Set, MAP: Map, BYTES: Uint8Array, PROMISE: Promise, ERROR: Error };
  const types = { function: "FUNCTION", symbol: "SYMBOL", bigint: "BIGINT" };

  return {
    array: (...elements) => elements,
    object(...members) {
      const object = {};
      for (let i = 0; i < members.length; i += 2) {
        const key = members[i];
        if (key === "__proto__") {
          defineProperty(object, key, { value: members[i + 1], writable: true, enumerable: true, configurable: true });
        } else {
          object[key] = members[i + 1];
        }
      }
      return object;
    },
    // The name of a Kind, followed by the keys as JSON where they count. For OBJECT, only the keys.
    outline(value) {
      if (typeof value !== "object") {
        return types[typeof value] ?? "PRIMITIVE";
      }
      if (isArray(value)) {
        return "ARRAY";
      }
      if (getPrototypeOf(value) === plain) {
        return stringify(keys(value));
      }
      const kind = keys(classes).find((name) => value instanceof classes[name]) ?? "";
      return kind === "" || kind === "ERROR" ? kind + stringify(keys(value)) : kind;
    },
    elements: (iterable) => from(iterable),
    text: (value) => String(value),
  };
});
