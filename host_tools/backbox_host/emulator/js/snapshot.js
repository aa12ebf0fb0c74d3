// Saves everything that can be reached from an object, and later puts it back in place.
// What a closure or a #private field holds is out of reach, so no state of the emulated chip may live there.

module.exports = class Snapshot {
  #saved = new Map();

  constructor(root, leftOut = []) {
    const seen = new Set(leftOut);
    for (const waiting = [root]; waiting.length; ) {
      const object = waiting.pop();
      if (typeof object !== 'object' || object === null || seen.has(object)) continue;
      seen.add(object);
      if (ArrayBuffer.isView(object)) {
        if (!seen.has(object.buffer)) this.#saved.set(object.buffer, object.buffer.slice(0));
        seen.add(object.buffer);
      } else {
        const copy = Array.isArray(object) ? object.slice() : { ...object };
        this.#saved.set(object, copy);
        for (const value of Object.values(copy)) waiting.push(value);
      }
    }
  }

  restore() {
    for (const [object, copy] of this.#saved) {
      if (object instanceof ArrayBuffer) {
        new Uint8Array(object).set(new Uint8Array(copy));
        continue;
      }
      if (Array.isArray(object)) object.length = copy.length;
      for (const key of Object.keys(object)) if (!(key in copy)) delete object[key];
      for (const key of Object.keys(copy)) if (object[key] !== copy[key]) object[key] = copy[key];
    }
  }
};
