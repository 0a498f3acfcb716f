"use strict";

// Reads the C API with Clang, so that no binding repeats it by hand.

const { execFileSync } = require("node:child_process");
const path = require("node:path");

/**
 * @typedef {{kind: "void" | "bool" | "text" | "time" | "callback", name?: undefined}
 *   | {kind: "number" | "enum" | "struct" | "handle", name: string}
 *   | {kind: "pointer", to: Type, isConst: boolean, name?: undefined}
 *   | {kind: "array", of: Type, count: number, name?: undefined}} Type
 * @typedef {{name: string, type: Type, about: string}} Field
 * @typedef {{name: string, fields: Field[], isUnion: boolean, about: string}} Struct
 * @typedef {{name: string, value: number, about: string}} Constant
 * @typedef {{name: string, parameters: Field[], result: Type, about: string}} Call
 * @typedef {{structs: Map<string, Struct>, enums: Map<string, Constant[]>, calls: Call[]}} Api
 * @typedef {{kind: string, name?: string, text?: string, value?: string, opcode?: string, tagUsed?: string,
 *   type: {qualType: string}, inner?: Declaration[]}} Declaration A node of Clang's syntax tree.
 */

const HEADERS = ["cine.h", "director.h", "story.h"];
const NUMBERS = ["int32_t", "uint32_t", "uint64_t", "size_t", "float", "double", "char"];
/** @type {Record<string, string>} */
const ALIASES = { cine_token: "uint32_t", cine_text_id: "int32_t" };

/** @type {(node: Declaration, kind: string) => Declaration[]} */
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @param {Declaration} node */
function commentOf(node) {
  /** @type {(part: Declaration) => string} */
  const textOf = (part) => part.text ?? (part.inner ?? []).map(textOf).join("");
  const text = children(node, "FullComment").map(textOf).join("").replace(/\s+/g, " ").trim();
  return text.startsWith("----") ? "" : text;
}

/** @type {(written: string, api: Api) => Type} */
function parseType(written, api) {
  if (written.includes("(*)")) return { kind: "callback" };
  if (written === "const char *") return { kind: "text" };
  const array = /^(.*)\[(\d+)\]$/.exec(written);
  if (array) return { kind: "array", of: parseType(array[1], api), count: Number(array[2]) };
  const name = written.replace(/^const |const$/g, "").trim();
  if (name.endsWith("*")) {
    const to = parseType(name.slice(0, -1).trim(), api);
    const isOpaque = to.kind === "struct" && !api.structs.has(to.name);
    return isOpaque ? { kind: "handle", name: to.name } : { kind: "pointer", to, isConst: written.startsWith("const") };
  }
  if (name === "void") return { kind: "void" };
  if (name === "bool" || name === "_Bool") return { kind: "bool" };
  if (name === "cine_time") return { kind: "time" };
  if (NUMBERS.includes(name) || name in ALIASES) return { kind: "number", name: ALIASES[name] ?? name };
  if (!name.startsWith("cine_")) throw new Error(`The bindings do not know the type ${written}.`);
  return { kind: api.enums.has(name) ? "enum" : "struct", name };
}

/**
 * A struct without a name is named after its member, as `cine_blip_details`.
 * @type {(record: Declaration, name: string, api: Api) => void}
 */
function addStruct(record, name, api) {
  /** @type {Field[]} */
  const fields = [];
  /** @type {Declaration | undefined} */
  let unnamed;
  for (const node of record.inner ?? []) {
    if (node.kind === "RecordDecl") unnamed = node;
    if (node.kind !== "FieldDecl") continue;
    const written = unnamed ? `cine_${node.name}_details` : node.type.qualType;
    if (unnamed) addStruct(unnamed, written, api);
    unnamed = undefined;
    fields.push({ name: node.name ?? "", type: parseType(written, api), about: commentOf(node) });
  }
  api.structs.set(name, { name, fields, isUnion: record.tagUsed === "union", about: commentOf(record) });
}

/** @type {(node: Declaration) => Constant} */
function constantOf(node) {
  return { name: node.name ?? "", value: Number(children(node, "ConstantExpr")[0].value), about: commentOf(node) };
}

/** @type {(node: Declaration, api: Api) => Call} */
function callOf(node, api) {
  const parameters = children(node, "ParmVarDecl").map((each) => ({
    name: each.name ?? "",
    type: parseType(each.type.qualType, api),
    about: "",
  }));
  const result = parseType(node.type.qualType.split("(")[0].trim(), api);
  return { name: node.name ?? "", parameters, result, about: commentOf(node) };
}

/** @param {string} clang */
function readApi(clang) {
  const include = path.resolve(__dirname, "../../runtime/include/cine");
  const options = ["-xc", "-fsyntax-only", "-fparse-all-comments", "-Xclang", "-ast-dump=json", `-I${include}`, "-"];
  const input = HEADERS.map((header) => `#include <${header}>\n`).join("");
  /** @type {Declaration} */
  const tree = JSON.parse(execFileSync(clang, options, { input, encoding: "utf8", maxBuffer: 1 << 28 }));
  /** @type {Api} */
  const api = { structs: new Map(), enums: new Map(), calls: [] };
  // Each enumeration follows the name of its type.
  let lastType = "";
  for (const node of tree.inner ?? []) {
    const name = node.name ?? "";
    if (node.kind === "EnumDecl" && lastType.startsWith("cine_") && !(lastType in ALIASES))
      api.enums.set(lastType, children(node, "EnumConstantDecl").map(constantOf));
    if (!name.startsWith("cine_")) continue;
    if (node.kind === "TypedefDecl") lastType = name;
    if (node.kind === "RecordDecl" && children(node, "FieldDecl").length > 0) addStruct(node, name, api);
    if (node.kind === "FunctionDecl") api.calls.push(callOf(node, api));
  }
  return api;
}

module.exports = { HEADERS, readApi };
