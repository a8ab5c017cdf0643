// Prepares a fresh global scope, and returns the functions through which Java makes and reads its values.
(function (log) {
  "use strict";
  const { defineProperty, getPrototypeOf, keys } = Object;
  const { from, isArray } = Array;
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

  // In the order of Kind's constants, after OBJECT, ARRAY, FUNCTION, SYMBOL and BIGINT, and before PRIMITIVE.
  const classes = [Date, Set, Map, Uint8Array, Promise, Error];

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
    kind(value) {
      const type = typeof value;
      if (type !== "object") {
        return type === "function" ? 2 : type === "symbol" ? 3 : type === "bigint" ? 4 : 11;
      }
      if (isArray(value)) {
        return 1;
      }
      if (getPrototypeOf(value) === plain) {
        return 0;
      }
      const found = classes.findIndex((type) => value instanceof type);
      return found < 0 ? 0 : found + 5;
    },
    keys: (object) => keys(object),
    elements: (iterable) => from(iterable),
    text: (value) => String(value),
  };
});
