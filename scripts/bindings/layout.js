"use strict";

// Where the members of the C API's structs lie, and a C file that holds a compiler to that.

const { HEADERS } = require("./header");

/**
 * @import {Api, Type} from "./header"
 * @typedef {{size: number, alignment: number, offsets: number[]}} Layout
 */

/** @type {Record<string, number>} */
const NUMBER_SIZES = { int32_t: 4, uint32_t: 4, float: 4, uint64_t: 8, double: 8 };

/** @type {(size: number, alignment: number) => number} */
const aligned = (size, alignment) => Math.ceil(size / alignment) * alignment;

/** @type {(type: Type, api: Api, pointerSize: number) => Layout} */
function layoutOf(type, api, pointerSize) {
  if (type.kind === "array") {
    const item = layoutOf(type.of, api, pointerSize);
    return { ...item, size: item.size * type.count };
  }
  const struct = type.kind === "struct" && api.structs.get(type.name);
  if (!struct) {
    /** @type {Record<string, number | undefined>} */
    const sizes = { bool: 1, time: 8, enum: 4, number: NUMBER_SIZES[type.name ?? ""] };
    const size = sizes[type.kind] ?? pointerSize;
    return { size, alignment: size, offsets: [] };
  }
  /** @type {Layout} */
  const layout = { size: 0, alignment: 1, offsets: [] };
  for (const field of struct.fields) {
    const { size, alignment } = layoutOf(field.type, api, pointerSize);
    const offset = struct.isUnion ? 0 : aligned(layout.size, alignment);
    layout.offsets.push(offset);
    layout.size = Math.max(layout.size, offset + size);
    layout.alignment = Math.max(layout.alignment, alignment);
  }
  return { ...layout, size: aligned(layout.size, layout.alignment) };
}

/**
 * C that compiles only if every member lies where `layoutOf` says.
 * @type {(api: Api, pointerSize: number) => string}
 */
function layoutAssertions(api, pointerSize) {
  const lines = HEADERS.map((header) => `#include <cine/${header}>`);
  /** @type {(outer: string, prefix: string, type: Type, start: number) => void} */
  const assertMembers = (outer, prefix, type, start) => {
    const { offsets } = layoutOf(type, api, pointerSize);
    api.structs.get(type.name ?? "")?.fields.forEach((field, index) => {
      const offset = start + offsets[index];
      lines.push(`_Static_assert(offsetof(${outer}, ${prefix}${field.name}) == ${offset}, "");`);
      assertMembers(outer, `${prefix}${field.name}.`, field.type, offset);
    });
  };
  for (const name of api.structs.keys()) {
    if (name.endsWith("_details")) continue;
    lines.push(`_Static_assert(sizeof(${name}) == ${layoutOf({ kind: "struct", name }, api, pointerSize).size}, "");`);
    assertMembers(name, "", { kind: "struct", name }, 0);
  }
  return lines.join("\n") + "\n";
}

module.exports = { layoutAssertions, layoutOf };
