// Prepares a fresh global scope, and returns the functions through which Java makes and reads its values.
(function (log) {
  "use strict";
  const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames, getPrototypeOf, hasOwn } = Object;
  const { from, isArray } = Array;
  const plain = Object.prototype;

  // GraalJS counts what a host's object inherits, such as "constructor", among its own properties.
  const owns = (object, key) =>
    hasOwn(object, key) && (!(key in plain) || getOwnPropertyNames(object).includes(String(key)));
  Object.hasOwn = owns;
  plain.hasOwnProperty = function hasOwnProperty(key) {
    return owns(this, key);
  };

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

  // Intl is there only for Unicode's order of text. As without it, no method heeds a locale.
  if (typeof Intl === "object") {
    const { compare } = new Intl.Collator();
    delete globalThis.Intl;
    String.prototype.localeCompare = function localeCompare(other) {
      return compare(this, other);
    };
    String.prototype.toLocaleLowerCase = String.prototype.toLowerCase;
    String.prototype.toLocaleUpperCase = String.prototype.toUpperCase;
    Number.prototype.toLocaleString = BigInt.prototype.toLocaleString = function toLocaleString() {
      return this.toString();
    };
  }

  const at = (level) => (...values) => void log(level, ...values);
  const console = { log: at("INFO"), info: at("INFO"), debug: at("DEBUG"), warn: at("WARN"), error: at("ERROR") };
  defineProperty(globalThis, "console", { value: console, writable: true, configurable: true });

  // The positions of Kind's constants.
  const OBJECT = 0, ARRAY = 1, FIRST_CLASS = 5, PRIMITIVE = 11;
  const types = { function: 2, symbol: 3, bigint: 4 };
  const classes = [Date, Set, Map, Uint8Array, Promise, Error];

  function rareKind(value) {
    if (typeof value !== "object") {
      return types[typeof value] ?? PRIMITIVE;
    }
    const found = classes.findIndex((type) => value instanceof type);
    return found < 0 ? OBJECT : FIRST_CLASS + found;
  }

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
    pin(object, key) {
      const pinned = object[key];
      defineProperty(object, key, {
        get: () => pinned,
        set(value) {
          defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
        },
      });
    },
    isPinned: (object, key) => getOwnPropertyDescriptor(object, key).set !== undefined,
    kind: (value) => (getPrototypeOf(value) === plain ? OBJECT : isArray(value) ? ARRAY : rareKind(value)),
    elements: (iterable) => from(iterable),
    text: (value) => String(value),
  };
});
